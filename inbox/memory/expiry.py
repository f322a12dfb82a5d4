"""Expiry. Whoever reads a customer's memory deletes what has expired first; the daily cleanup does the rest."""

from collections.abc import Iterator
from datetime import timedelta

from sqlalchemy import ColumnElement, and_, delete, func, or_, select

from inbox.core import clock
from inbox.core.db import atomic, in_short_transactions, session
from inbox.memory.forgetting import Counts, all_stored, remove
from inbox.memory.models import OPEN_THREAD, RETENTIONS, Fact, Learned, Mark, Note, Summary
from inbox.memory.policy import Policy, current_policy

_BATCH = 200


@atomic()
def expire(customer_id: int) -> None:
    policy = current_policy()
    if lapsed := [memory for memory in all_stored(customer_id) if policy.has_expired(memory)]:
        remove(customer_id, lapsed, policy, expired=True)


def expire_all() -> None:
    """In short transactions, so that replies go through meanwhile."""
    for kind, lapsed in _lapsed(current_policy()):
        while customer_ids := session.scalars(select(kind.customer_id).where(lapsed).limit(_BATCH)).all():
            list(in_short_transactions(set(customer_ids), expire))
            if session.scalar(select(kind.id).where(lapsed, kind.customer_id.in_(customer_ids)).limit(1)):
                # The retention was lengthened meanwhile.
                break


@atomic()
def drop_spent_marks() -> None:
    """A mark that is not permanent holds against older messages only, and past any retention none is read."""
    oldest = clock.now() - timedelta(days=max(RETENTIONS))
    session.execute(delete(Mark).where(~Mark.is_permanent, Mark.at < oldest))


def count_lapsed(policy: Policy) -> Counts:
    """How much would have expired under this policy."""
    shown = {Fact: Fact.is_current}
    return Counts(
        *(
            session.scalars(select(func.count(kind.id)).where(lapsed, shown.get(kind, True))).one()  # type: ignore[arg-type]
            for kind, lapsed in _lapsed(policy)
        )
    )


def _lapsed(policy: Policy) -> Iterator[tuple[type[Learned], ColumnElement[bool]]]:
    def older(kind: type[Learned], life: timedelta) -> ColumnElement[bool]:
        return kind.last_seen_at <= max(clock.now() - life, policy.settings.wiped_at)

    per_field = (and_(Fact.field == field.key, older(Fact, policy.retention(field))) for field in policy.fields)
    old_thread = and_(Note.kind == OPEN_THREAD, older(Note, policy.note_life(OPEN_THREAD)))
    # The first condition adds nothing but the use of the index.
    yield Fact, and_(older(Fact, min(map(policy.retention, policy.fields))), or_(*per_field))
    yield Note, or_(older(Note, policy.retention()), old_thread)
    yield Summary, older(Summary, policy.retention())
