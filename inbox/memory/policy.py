"""The memory settings as they stand: what is on, what may be read, and when a memory expires."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import and_, bindparam, func, or_, select

from inbox.conversations.models import Message
from inbox.core import clock
from inbox.core.db import session
from inbox.core.errors import NotFound
from inbox.customers.models import Customer
from inbox.memory.models import OPEN_THREAD, Fact, Field, Learned, MemorySettings, Note, Pause

MASTER, NOTES, SUMMARIES, CONSENT = "memory", "notes", "summaries", "consent"
_SETTINGS_AND_FIELDS = (
    select(MemorySettings, Field).join(Field, Field.workspace_id == MemorySettings.workspace_id).order_by(Field.id)
)
_CONCERNS_THEM = or_(Pause.customer_id.is_(None), Pause.customer_id == bindparam("customer"))
_PAUSES = select(Pause).where(_CONCERNS_THEM)
_DURING = (at.between(Pause.since, func.coalesce(Pause.until, at)) for at in (Message.sent_at, Message.received_at))
# `Policy.may_read` as a condition.
READABLE = and_(
    Message.may_teach,
    ~Message.is_withheld,
    Message.sent_at > bindparam("since"),
    or_(Message.sent_at > bindparam("lapsed_before"), Message.received_at > bindparam("lengthened_at")),
    ~select(Pause.id)
    .where(_CONCERNS_THEM, Pause.switch.in_((MASTER, CONSENT)), or_(*_DURING))
    .correlate(Message)
    .exists(),
)


@dataclass(frozen=True, slots=True)
class Policy:
    settings: MemorySettings
    fields: Sequence[Field]
    pauses: Sequence[Pause]

    def is_on(self, switch: str = MASTER) -> bool:
        return not any(pause.switch == switch and pause.until is None for pause in self.pauses)

    @property
    def fields_on(self) -> list[Field]:
        return [field for field in self.fields if self.is_on(field.switch)]

    def field(self, key: str) -> Field:
        if field := next((field for field in self.fields if field.key == key), None):
            return field
        raise NotFound(f"There is no such field. The fields are: {', '.join(field.key for field in self.fields)}.")

    def was_on(self, switch: str, message: Message) -> bool:
        """Both when the message was written and when it reached the desk."""
        return not any(
            pause.switch == switch and pause.since <= moment <= (pause.until or moment)
            for pause in self.pauses
            for moment in (message.sent_at, message.received_at)
        )

    def may_read(self, message: Message) -> bool:
        allowed = message.may_teach and not message.is_withheld and message.sent_at > self.settings.wiped_at
        had_lapsed = (
            message.sent_at <= self.settings.lapsed_before and message.received_at <= self.settings.lengthened_at
        )
        return allowed and not had_lapsed and self.was_on(MASTER, message) and self.was_on(CONSENT, message)

    def reading(self, customer_id: int, within: timedelta) -> dict[str, object]:
        """The values of `READABLE`, for messages no older than `within`."""
        return {
            "customer": customer_id,
            "since": max(clock.now() - within, self.settings.wiped_at),
            "lapsed_before": self.settings.lapsed_before,
            "lengthened_at": self.settings.lengthened_at,
        }

    def retention(self, field: Field | None = None) -> timedelta:
        return timedelta(days=(field and field.retention_days) or self.settings.retention_days)

    def note_life(self, kind: str) -> timedelta:
        return timedelta(days=self.settings.thread_days) if kind == OPEN_THREAD else self.retention()

    def expires_at(self, memory: Learned) -> datetime:
        if isinstance(memory, Note):
            return memory.last_seen_at + self.note_life(memory.kind)
        return memory.last_seen_at + self.retention(self.field(memory.field) if isinstance(memory, Fact) else None)

    def has_expired(self, memory: Learned) -> bool:
        return self.expires_at(memory) <= clock.now() or memory.last_seen_at <= self.settings.wiped_at


def current_policy(customer: Customer | None = None) -> Policy:
    """With a customer, it knows the times in which they had opted out too."""
    rows = session.execute(_SETTINGS_AND_FIELDS).all()
    pauses = session.scalars(_PAUSES, {"customer": customer.id if customer else 0}).all()
    return Policy(rows[0].MemorySettings, [row.Field for row in rows], pauses)
