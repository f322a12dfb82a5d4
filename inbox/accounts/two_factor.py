"""Two-factor sign-in with an authenticator app (TOTP), and recovery codes that work once."""

import base64
import hmac
import secrets

import pyotp

from inbox.accounts import audit
from inbox.accounts.models import User, new_nonce
from inbox.accounts.roles import Actor
from inbox.accounts.workspaces import current_workspace
from inbox.core import clock
from inbox.core.db import atomic
from inbox.core.errors import Conflict, Refusal
from inbox.core.secret import decrypt, encrypt, keyed_hash

RECOVERY_CODES = 8
_STEP_SECONDS = 30


def offer(user: User) -> pyotp.TOTP:
    """The secret to scan. It follows from the user's nonce, so nothing is stored until it is confirmed."""
    secret = base64.b32encode(bytes.fromhex(keyed_hash("two-factor offer", user.get_id()))).decode().rstrip("=")
    return pyotp.TOTP(secret, name=user.email, issuer=current_workspace().name)


@atomic()
def enable(user: User, code: str) -> list[str]:
    """Ends the user's other sessions, and gives their recovery codes."""
    if user.sealed_totp:
        raise Conflict("Two-factor sign-in is on already.")
    secret = offer(user).secret
    if not _takes_code(user, secret, code):
        raise Refusal("That code is not the one in your app. Check the phone's clock, and try the next.", field="code")
    codes = [f"{secrets.token_hex(3)}-{secrets.token_hex(3)}" for _ in range(RECOVERY_CODES)]
    user.sealed_totp, user.recovery_digests, user.nonce = encrypt(secret), list(map(_digest, codes)), new_nonce()
    audit.record(user.actor, "Switched two-factor sign-in on")
    return codes


@atomic()
def passes(user: User, code: str) -> bool:
    if _digest(code) in user.recovery_digests:
        user.recovery_digests = [digest for digest in user.recovery_digests if digest != _digest(code)]
        audit.record(user.actor, "Used a recovery code")
        return True
    return bool(user.sealed_totp) and _takes_code(user, decrypt(user.sealed_totp), code)


@atomic()
def disable(by: Actor, user: User) -> None:
    user.sealed_totp, user.recovery_digests, user.totp_step = "", [], 0
    audit.record(by, f"Switched two-factor sign-in off for {user.name}")


@atomic()
def require(by: User, on: bool) -> None:
    if on and not by.sealed_totp:
        raise Refusal("Set up two-factor sign-in in your own profile first.")
    current_workspace().requires_two_factor = on
    audit.record(by.actor, f"{'Required' if on else 'Stopped requiring'} two-factor sign-in")


def _takes_code(user: User, secret: str, code: str) -> bool:
    """Allows for a clock that is a step out, and takes no code twice."""
    now, typed = int(clock.now().timestamp()) // _STEP_SECONDS, "".join(code.split()).encode()
    for step in (now - 1, now, now + 1):
        if step > user.totp_step and hmac.compare_digest(pyotp.TOTP(secret).generate_otp(step).encode(), typed):
            user.totp_step = step
            return True
    return False


def _digest(code: str) -> str:
    return keyed_hash("recovery code", "".join(filter(str.isalnum, code.lower())))
