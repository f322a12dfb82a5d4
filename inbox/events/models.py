from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from inbox.core import clock
from inbox.core.db import Base
from inbox.core.scope import Scoped


class Job(Scoped, Base):
    """Work still to do. It holds ids, never text, and is deleted when done."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "lane", "due_at"), Index(None, "kind", "subject_id"))

    kind: Mapped[str]
    lane: Mapped[str]
    subject_id: Mapped[int]
    # For learning: the last message that had been written when the chat closed.
    up_to: Mapped[int] = mapped_column(default=0)
    # None once it has failed for good. While it runs, the end of its lease.
    due_at: Mapped[datetime | None] = mapped_column(default=clock.now)
    running: Mapped[bool] = mapped_column(default=False)
    attempts: Mapped[int] = mapped_column(default=0)
    cause: Mapped[str] = mapped_column(default="")
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class Period(Scoped, Base):
    """The last period in which a recurring job was queued; moving it on is what makes the job run once."""

    __tablename__ = "periods"
    __table_args__ = (UniqueConstraint("workspace_id", "kind"),)

    kind: Mapped[str]
    period: Mapped[str]
