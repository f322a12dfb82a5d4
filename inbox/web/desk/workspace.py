"""Settings for the workspace and its widget."""

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from inbox.accounts import workspaces
from inbox.accounts.roles import Role
from inbox.core.typed import whole_number
from inbox.lifecycle import erasing
from inbox.web.access import actor, requires
from inbox.web.replies import done, own_address, typed

routes = Blueprint("workspace", __name__, url_prefix="/settings")


@routes.get("")
@requires(Role.ADMIN)
def show() -> str:
    return render_template("settings/workspace.html")


@routes.post("")
@requires(Role.ADMIN)
def save() -> ResponseReturnValue:
    minutes = whole_number(typed("minutes") or "0", "The inactivity timer", field="minutes", least=0, most=43_200)
    days = whole_number(typed("days") or "0", "The retention", field="days", least=0, most=36_500)
    is_new = days != workspaces.current_workspace().keep_resolved_days
    if days and is_new and not typed("confirmed") and (count := erasing.count_older_than(days)):
        return render_template("settings/delete_old.html", count=count)
    workspaces.change_workspace(actor(), name=typed("workspace"), inactivity_minutes=minutes, keep_resolved_days=days)
    return done("Saved.")


@routes.get("/widget")
@requires(Role.ADMIN)
def widget() -> str:
    secret = workspaces.identity_secret(workspaces.current_workspace())
    return render_template("settings/widget.html", address=own_address(), secret=secret)


@routes.post("/widget/origins")
@requires(Role.ADMIN)
def allow_origins() -> Response:
    workspaces.allow_origins(actor(), typed("origins"))
    return done("Saved.")


@routes.post("/widget/secret")
@requires(Role.ADMIN)
def replace_secret() -> Response:
    workspaces.replace_identity_secret(actor())
    return done("The secret was replaced.")
