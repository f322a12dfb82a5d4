from flask import Blueprint, Response, render_template
from flask_login import login_user

from inbox.accounts import passwords, users
from inbox.accounts.roles import Role
from inbox.web.access import me, requires
from inbox.web.protection import limiter
from inbox.web.replies import done, typed

routes = Blueprint("profile", __name__, url_prefix="/profile")


@routes.get("")
@requires(Role.GUEST)
def show() -> str:
    return render_template("settings/profile.html")


@routes.post("")
@requires(Role.GUEST)
def rename() -> Response:
    users.rename(me(), typed("name"))
    return done("Saved.")


@routes.post("/available")
@requires(Role.AGENT)
def set_available() -> Response:
    users.set_available(me(), bool(typed("on")))
    return done()


@routes.post("/password")
@limiter.limit("20/5minutes")
@requires(Role.GUEST)
def change_password() -> Response:
    passwords.change_password(me(), typed("current"), typed("password"))
    login_user(me())
    return done("Password changed. Your other devices are signed out.")
