"""The demo's shop, and the mail that a real desk would have sent."""

from datetime import timedelta

import jwt
from flask import Blueprint, render_template, request

from inbox.accounts.workspaces import all_workspaces
from inbox.channels.visitors import identity_key
from inbox.core import clock
from inbox.core.mail import shown_mail
from inbox.demo.seed import CAST

routes = Blueprint("demo", __name__, url_prefix="/demo")

_LANGUAGES = {"omar": "ar", "lucia": "es", "jonas": "de"}


@routes.get("/shop")
def shop() -> str:
    workspace, who = all_workspaces()[0], request.args.get("as", "")
    token = ""
    if details := CAST["customers"].get(who):
        token = jwt.encode({"sub": who, **details, "exp": clock.now() + timedelta(hours=12)}, identity_key(workspace))
    return render_template(
        "demo/shop.html",
        workspace=workspace,
        customers=CAST["customers"],
        who=who,
        token=token,
        speaks=_LANGUAGES.get(who, "en"),
    )


@routes.get("/mail")
def mail() -> str:
    return render_template("demo/mail.html", mails=list(shown_mail() or ()))
