from collections.abc import Sequence

from sqlalchemy import select

from inbox.accounts.models import AuditEntry
from inbox.accounts.roles import Actor
from inbox.core.db import session


def record(by: Actor, action: str, customer_id: int | None = None) -> None:
    """`action` says what kind of thing was done, never to which value."""
    session.add(AuditEntry(actor=by.name, action=action, customer_id=customer_id))


def entries(*, before: int | None, limit: int) -> Sequence[AuditEntry]:
    newest = select(AuditEntry).order_by(AuditEntry.id.desc()).limit(limit)
    return session.scalars(newest.where(AuditEntry.id < before) if before else newest).all()
