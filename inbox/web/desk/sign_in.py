"""Signing in and out, and setting a password through a link."""

import re

from flask import Blueprint, current_app, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import login_user

from inbox.accounts import passwords, two_factor
from inbox.accounts.models import User
from inbox.accounts.workspaces import all_workspaces
from inbox.core import clock, scope
from inbox.core.errors import Refusal
from inbox.core.mail import can_send_mail
from inbox.web.access import public
from inbox.web.protection import limiter
from inbox.web.replies import go_to, number, typed

routes = Blueprint("sign_in", __name__)

_CODE_WITHIN_SECONDS = 600


def admit(user: User, *, has_second_factor: bool = False) -> ResponseReturnValue:
    session.clear()
    if user.sealed_totp and not has_second_factor:
        session["half_in"] = (user.get_id(), clock.now().timestamp())
        return go_to(url_for("desk.sign_in.code_form", next=typed("next") or None))
    session.permanent = True
    login_user(user)
    wanted = typed("next")
    return go_to(
        wanted if re.fullmatch(r"/(?!/)[\w/?=&%.+-]*", wanted, re.ASCII) else url_for("desk.conversations.inbox")
    )


def _page(status: int = 200, **shown: object) -> ResponseReturnValue:
    demo = current_app.extensions.get("demo")
    return render_template("auth/sign_in.html", is_set_up=bool(all_workspaces()), demo=demo, **shown), status


@routes.get("/sign-in")
@public
def form() -> ResponseReturnValue:
    return _page()


@routes.post("/sign-in")
@limiter.limit(
    "10/5minutes", key_func=lambda: typed("email").strip().lower(), deduct_when=lambda reply: reply.status_code == 401
)
@limiter.limit("50/5minutes", deduct_when=lambda reply: reply.status_code == 401)
@public
def submit() -> ResponseReturnValue:
    accounts = passwords.accounts_opened_by(typed("email"), typed("password"))
    if not accounts:
        return _page(401, error="That email and password do not match. Check both and try again.")
    if len(accounts) == 1:
        return admit(accounts[0])
    session["may_open"] = [account.get_id() for account in accounts]
    names = {workspace.id: workspace.name for workspace in all_workspaces()}
    return render_template("auth/choose.html", choices=[names[account.workspace_id] for account in accounts])


@routes.post("/sign-in/workspace")
@public
def choose() -> ResponseReturnValue:
    chosen = session.get("may_open", [])[number("choice") :]
    user = passwords.user_by_session(chosen[0]) if chosen else None
    return admit(user) if user else redirect(url_for(".form"))


@routes.get("/sign-in/code")
@public
def code_form() -> str:
    return render_template("auth/code.html")


@routes.post("/sign-in/code")
@limiter.limit(
    "10/hour", key_func=lambda: session.get("half_in", [""])[0], deduct_when=lambda reply: reply.status_code == 401
)
@public
def submit_code() -> ResponseReturnValue:
    session_id, since = session.get("half_in", ("", 0))
    user = passwords.user_by_session(session_id) if clock.now().timestamp() - since < _CODE_WITHIN_SECONDS else None
    if user is None:
        return redirect(url_for(".form"))
    scope.enter(user.workspace_id)
    if not two_factor.passes(user, typed("code")):
        return render_template("auth/code.html", error="That code is wrong or was used already. Try the next one."), 401
    return admit(user, has_second_factor=True)


@routes.post("/sign-out")
@public
def sign_out() -> ResponseReturnValue:
    session.clear()
    response = current_app.make_response(go_to(url_for(".form")))
    # Unsent drafts are kept in the browser.
    response.headers["Clear-Site-Data"] = '"storage"'
    return response


@routes.get("/password")
@public
def forgot() -> str:
    return render_template("auth/forgot.html", can_mail=can_send_mail())


@routes.post("/password")
@limiter.limit("5/hour", key_func=lambda: typed("email").strip().lower())
@limiter.limit("30/hour")
@public
def request_reset() -> str:
    passwords.request_reset(typed("email"))
    return render_template("auth/forgot.html", is_sent=True)


@routes.get("/password/<token>")
@public
def password_form(token: str) -> str:
    return render_template("auth/password.html", user=passwords.user_by_link(token))


@routes.post("/password/<token>")
@public
def set_password(token: str) -> ResponseReturnValue:
    user = passwords.user_by_link(token)
    try:
        passwords.set_password(user, typed("password"))
    except Refusal as refusal:
        return render_template("auth/password.html", user=user, error=refusal.message), refusal.status
    return admit(user)
