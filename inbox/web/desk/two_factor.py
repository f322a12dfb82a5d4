"""Setting up one's own two-factor sign-in."""

import segno
from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_login import login_user

from inbox.accounts import two_factor
from inbox.accounts.roles import Role
from inbox.core.errors import Refusal
from inbox.web.access import actor, me, requires
from inbox.web.protection import limiter
from inbox.web.replies import go_to, typed

routes = Blueprint("two_factor", __name__, url_prefix="/profile/two-factor")


@routes.get("")
@requires(Role.GUEST)
def show() -> str:
    if me().sealed_totp:
        return render_template("auth/two_factor.html")
    offer = two_factor.offer(me())
    picture = segno.make(offer.provisioning_uri()).svg_inline(scale=4, svgclass="qr", title="The code to scan")
    return render_template("auth/two_factor.html", secret=offer.secret, picture=picture)


@routes.post("")
@requires(Role.GUEST)
def enable() -> str:
    codes = two_factor.enable(me(), typed("code"))
    login_user(me())
    return render_template("auth/recovery_codes.html", codes=codes)


@routes.post("/off")
@limiter.limit("10/hour")
@requires(Role.GUEST)
def disable() -> ResponseReturnValue:
    if not two_factor.passes(me(), typed("code")):
        raise Refusal("That code is wrong or was used already. Try the next one.", field="code")
    two_factor.disable(actor(), me())
    return go_to(url_for("desk.profile.show"), "Two-factor sign-in is off.")
