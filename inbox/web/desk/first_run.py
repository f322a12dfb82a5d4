"""First set-up in the browser. Only whoever can read the server's output has the link."""

import hmac

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from inbox.accounts.passwords import hash_password
from inbox.accounts.workspaces import all_workspaces
from inbox.core.db import atomic
from inbox.core.errors import NotFound, Refusal
from inbox.core.secret import keyed_hash
from inbox.lifecycle.setup import create_workspace
from inbox.web.access import public
from inbox.web.desk.sign_in import admit
from inbox.web.replies import typed

routes = Blueprint("first_run", __name__)


def setup_path() -> str | None:
    """None once there is a workspace."""
    return None if all_workspaces() else f"/setup/{keyed_hash('first run', '')}"


def _check(token: str) -> None:
    if not hmac.compare_digest(f"/setup/{token}".encode(), (setup_path() or "").encode()):
        raise NotFound("This set-up link is wrong or was used already.")


@routes.get("/setup/<token>")
@public
def form(token: str) -> str:
    _check(token)
    return render_template("auth/setup.html")


@routes.post("/setup/<token>")
@public
def submit(token: str) -> ResponseReturnValue:
    _check(token)
    try:
        password_hash = hash_password(typed("password"))
        with atomic():
            _check(token)
            admin = create_workspace(
                typed("workspace"),
                email=typed("email"),
                admin_name=typed("name"),
                password_hash=password_hash,
                memory_on=bool(typed("memory")),
            )
    except Refusal as refusal:
        return render_template("auth/setup.html", error=refusal.message), refusal.status
    return admit(admin)
