"""Settings > Team."""

from flask import Blueprint, Response, render_template

from inbox.accounts import audit, passwords, two_factor, users, workspaces
from inbox.accounts.models import User
from inbox.accounts.roles import Role
from inbox.conversations.states import release_chats_of
from inbox.core.db import atomic
from inbox.core.errors import Refusal
from inbox.core.mail import can_send_mail
from inbox.core.scope import find
from inbox.web.access import actor, me, requires
from inbox.web.replies import done, own_address, typed

routes = Blueprint("team", __name__, url_prefix="/settings/team")


def _role() -> Role:
    if typed("role") not in Role.__members__:
        raise Refusal("Choose a role.", field="role")
    return Role[typed("role")]


def _link_dialog(user: User) -> str:
    link = own_address() + passwords.link_path(user)
    return render_template("settings/password_link.html", user=user, link=link, is_mailed=can_send_mail())


@routes.get("")
@requires(Role.ADMIN)
def index() -> str:
    return render_template("settings/team.html", team=users.team())


@routes.post("")
@requires(Role.ADMIN)
def invite() -> str:
    return _link_dialog(users.invite(actor(), email=typed("email"), name=typed("name"), role=_role()))


@routes.post("/<int:user_id>/link")
@requires(Role.ADMIN)
def new_link(user_id: int) -> str:
    user = find(User, user_id)
    with atomic():
        passwords.mail_link(user)
        audit.record(actor(), f"Made a password link for {user.name}")
    return _link_dialog(user)


@routes.delete("/<int:user_id>/two-factor")
@requires(Role.ADMIN)
def reset_two_factor(user_id: int) -> Response:
    two_factor.disable(actor(), find(User, user_id))
    return done("Two-factor sign-in was reset.")


@routes.post("/two-factor")
@requires(Role.ADMIN)
def require_two_factor() -> Response:
    two_factor.require(me(), bool(typed("on")))
    return done("Saved.")


@routes.post("/in-turn")
@requires(Role.ADMIN)
def assign_in_turn() -> Response:
    workspaces.assign_in_turn(actor(), bool(typed("on")))
    return done("Saved.")


@routes.post("/<int:user_id>/role")
@requires(Role.ADMIN)
def change_role(user_id: int) -> Response:
    user = find(User, user_id)
    with atomic():
        users.change_role(actor(), user, _role())
        release_chats_of(user)
    return done("Role changed.")


@routes.post("/<int:user_id>/active")
@requires(Role.ADMIN)
def set_active(user_id: int) -> Response:
    user = find(User, user_id)
    with atomic():
        users.set_active(actor(), user, bool(typed("on")))
        release_chats_of(user)
    return done("Saved.")
