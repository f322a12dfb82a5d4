from datetime import date, datetime

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from inbox.ai.reading import FieldSpec
from inbox.core import clock
from inbox.core.db import Base
from inbox.core.scope import Scoped

RETENTIONS = (90, 180, 365)
DEFAULT_RETENTION_DAYS = 180
LONGEST_THREAD_DAYS = 30
OPEN_THREAD = "Open thread"
# The kinds of note that tell of one chat, and not of the customer.
ABOUT_A_CHAT = (OPEN_THREAD, "Resolution")


class MemorySettings(Scoped, Base):
    __tablename__ = "memory_settings"
    __table_args__ = (UniqueConstraint("workspace_id"),)

    retention_days: Mapped[int] = mapped_column(default=DEFAULT_RETENTION_DAYS)
    thread_days: Mapped[int] = mapped_column(default=14)
    idle_hours: Mapped[int] = mapped_column(default=48)
    idle_look_back_days: Mapped[int] = mapped_column(default=14)
    # The last "Delete all memory". Nothing written before it is read again.
    wiped_at: Mapped[datetime] = mapped_column(default=clock.LONG_AGO)
    # When retention was last lengthened, and how old a message then had to be to have lapsed. Those stay unread.
    lengthened_at: Mapped[datetime] = mapped_column(default=clock.LONG_AGO)
    lapsed_before: Mapped[datetime] = mapped_column(default=clock.LONG_AGO)


class Field(Scoped, Base):
    __tablename__ = "fields"
    __table_args__ = (UniqueConstraint("workspace_id", "key"),)

    key: Mapped[str]
    name: Mapped[str]
    description: Mapped[str]
    choices: Mapped[list[str]] = mapped_column(JSON)
    is_custom: Mapped[bool]
    # None follows the workspace's retention.
    retention_days: Mapped[int | None]

    @property
    def spec(self) -> FieldSpec:
        return FieldSpec(self.key, self.name, self.description, tuple(self.choices))

    @property
    def switch(self) -> str:
        return f"field:{self.key}"


class Pause(Scoped, Base):
    """A time in which a switch was off, or a customer had opted out. What was written then is never read."""

    __tablename__ = "pauses"
    __table_args__ = (Index(None, "customer_id", "workspace_id"),)

    switch: Mapped[str]
    customer_id: Mapped[int | None] = mapped_column(ForeignKey("customers.id", ondelete="CASCADE"))
    since: Mapped[datetime] = mapped_column(default=clock.now)
    # None while the switch is still off.
    until: Mapped[datetime | None]


class Learned(Scoped, Base):
    """What facts, notes and summaries share: whose it is, where it came from, and when it was last seen."""

    __abstract__ = True

    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id", ondelete="CASCADE"), index=True)
    conversation_id: Mapped[int | None] = mapped_column(ForeignKey("conversations.id", ondelete="SET NULL"), index=True)
    # Every message that it rests on, the quoted one first.
    message_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    reader: Mapped[str] = mapped_column(default="")
    last_seen_at: Mapped[datetime] = mapped_column(index=True)


class Fact(Learned):
    """A value never changes in place. A new row takes over, so an id also tells which version someone saw."""

    __tablename__ = "facts"

    field: Mapped[str]
    label: Mapped[str]
    value: Mapped[str]
    quote: Mapped[str] = mapped_column(default="")
    entered_by: Mapped[str] = mapped_column(default="")
    # False for the one replaced or retired value that can be restored.
    is_current: Mapped[bool] = mapped_column(default=True)
    # Decides which statement is the newest. Staff's "Confirm" moves last seen, but not this.
    stated_at: Mapped[datetime]
    confirmations: Mapped[int] = mapped_column(default=1)
    confirmed_in: Mapped[list[int]] = mapped_column(JSON, default=list)


class Note(Learned):
    __tablename__ = "notes"

    kind: Mapped[str]
    text: Mapped[str]
    importance: Mapped[int]
    quote: Mapped[str]


class Summary(Learned):
    __tablename__ = "summaries"

    channel: Mapped[str]
    topic: Mapped[str]
    outcome: Mapped[str]
    note: Mapped[str]
    is_spam: Mapped[bool]


class CompanyNote(Scoped, Base):
    __tablename__ = "company_notes"

    company_id: Mapped[int] = mapped_column(ForeignKey("companies.id", ondelete="CASCADE"), index=True)
    text: Mapped[str]
    author: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)

    kind = "Fact"
    importance = 7


class Mark(Scoped, Base):
    """What stays of a deleted memory: keyed hashes of its key words, and no text."""

    __tablename__ = "marks"

    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id", ondelete="CASCADE"), index=True)
    kind: Mapped[str]
    field: Mapped[str] = mapped_column(default="")
    label: Mapped[str] = mapped_column(default="")
    words: Mapped[list[str]] = mapped_column(JSON)
    numbers: Mapped[list[str]] = mapped_column(JSON)
    # It holds against what was written up to this moment, or against everything if it is permanent.
    at: Mapped[datetime]
    is_permanent: Mapped[bool] = mapped_column(default=False)


class Tally(Scoped, Base):
    """A day's counts for one field. It names no customer."""

    __tablename__ = "tallies"
    __table_args__ = (UniqueConstraint("workspace_id", "day", "field", "event"),)

    day: Mapped[date]
    field: Mapped[str]
    event: Mapped[str]
    count: Mapped[int]
