"""Signing in, and the one-time links that set a password: invitations and resets alike."""

import hmac
from collections.abc import Sequence
from datetime import timedelta
from functools import cache

from itsdangerous import BadData
from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload
from werkzeug.security import check_password_hash, generate_password_hash

from inbox.accounts import audit
from inbox.accounts.models import User, new_nonce
from inbox.accounts.workspaces import current_workspace
from inbox.core import clock, scope
from inbox.core.db import atomic, release, session
from inbox.core.errors import NotFound, Refusal
from inbox.core.mail import can_send_mail, send_mail
from inbox.core.secret import signer
from inbox.core.settings import settings
from inbox.events.work import Work, enqueue

SHORTEST, LONGEST = 8, 200
INVITATION_LASTS, RESET_LASTS = timedelta(days=7), timedelta(hours=1)
_WITH_WORKSPACE = select(User).where(User.id == bindparam("id")).options(joinedload(User.workspace))


def hash_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refusal(f"A password needs {SHORTEST} to {LONGEST} characters.", field="password")
    return generate_password_hash(password)


def accounts_of(email: str) -> Sequence[User]:
    """A person's active accounts, in every workspace."""
    found = select(User).where(User.email == email.replace("\0", "").strip().lower(), User.is_active).order_by(User.id)
    return session.scalars(found.execution_options(**scope.EVERY_WORKSPACE)).all()


def accounts_opened_by(email: str, password: str) -> list[User]:
    accounts = [user for user in accounts_of(email) if user.password_hash]
    if not accounts:
        # The same wait as for a wrong password, so the time taken tells nobody who has an account.
        check_password_hash(_decoy_hash(), password)
    return [user for user in accounts if check_password_hash(user.password_hash or "", password)]


def user_by_session(session_id: str) -> User | None:
    user_id, _, nonce = session_id.partition(":")
    user = session.scalar(_WITH_WORKSPACE, {"id": int(user_id)}, execution_options=scope.EVERY_WORKSPACE)
    return user if user and user.is_active and hmac.compare_digest(user.nonce, nonce) else None


def link_path(user: User) -> str:
    return f"/password/{signer('password link').dumps(user.get_id())}"


def user_by_link(token: str) -> User:
    """Enters the user's workspace."""
    try:
        session_id, made_at = signer("password link").loads(token, return_timestamp=True)
        user = user_by_session(session_id)
    except BadData:
        user = None
    if user is None or clock.now() - made_at > (RESET_LASTS if user.password_hash else INVITATION_LASTS):
        raise NotFound("This link has expired or was used already. Ask for a new one.")
    scope.enter(user.workspace_id)
    return user


def set_password(user: User, password: str) -> None:
    """Ends the user's sessions and links."""
    password_hash = hash_password(password)
    with atomic():
        user.password_hash, user.nonce = password_hash, new_nonce()
        audit.record(user.actor, "Set a password")


def change_password(user: User, current: str, password: str) -> None:
    if not check_password_hash(user.password_hash or "", current):
        raise Refusal("That is not your current password.", field="current")
    set_password(user, password)


@atomic()
def mail_link(user: User) -> None:
    if can_send_mail():
        enqueue(Work.MAIL_PASSWORD_LINK, user.id)


def request_reset(email: str) -> None:
    for user in accounts_of(email):
        scope.enter(user.workspace_id)
        mail_link(user)


def send_link(user_id: int) -> None:
    user, workspace = scope.find(User, user_id), current_workspace().name
    link = settings().link(link_path(user))
    release()
    if user.password_hash:
        body = f"Choose a new password within an hour:\n\n{link}\n\nIf you did not ask for this, ignore this mail."
        send_mail(user.email, f"Reset your password for {workspace}", body)
    else:
        body = f"You are invited to the support desk of {workspace}. Choose a password within 7 days:\n\n{link}"
        send_mail(user.email, f"Join {workspace} on Regulars", body)


@cache
def _decoy_hash() -> str:
    return generate_password_hash(new_nonce())
