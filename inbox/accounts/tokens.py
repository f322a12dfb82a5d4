"""API tokens. Only a hash is kept, so a token is shown once."""

import hashlib
import secrets
from collections.abc import Sequence

from sqlalchemy import bindparam, select

from inbox.accounts import audit
from inbox.accounts.models import ApiToken
from inbox.accounts.roles import Actor
from inbox.core import scope, typed
from inbox.core.db import atomic, session
from inbox.core.errors import Unauthenticated

_BY_DIGEST = select(ApiToken).where(ApiToken.digest == bindparam("digest"))


@atomic()
def issue_token(by: Actor, name: str, *, reads_memory_only: bool = False) -> str:
    name = typed.line(name, "The token's name", field="name", longest=80)
    secret = f"rg_{secrets.token_urlsafe(32)}"
    session.add(ApiToken(name=name, digest=_digest(secret), reads_memory_only=reads_memory_only))
    audit.record(by, f"Created the API token “{name}”")
    return secret


@atomic()
def revoke_token(by: Actor, token: ApiToken) -> None:
    audit.record(by, f"Revoked the API token “{token.name}”")
    session.delete(token)


def all_tokens() -> Sequence[ApiToken]:
    return session.scalars(select(ApiToken).order_by(ApiToken.id.desc())).all()


def enter_by_token(secret: str) -> ApiToken:
    token = session.scalar(_BY_DIGEST, {"digest": _digest(secret)}, execution_options=scope.EVERY_WORKSPACE)
    if token is None:
        raise Unauthenticated("Send a valid API token as “Authorization: Bearer TOKEN”.")
    scope.enter(token.workspace_id)
    return token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
