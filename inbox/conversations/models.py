from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import uuid4

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from inbox.accounts.models import User
from inbox.core import clock
from inbox.core.db import Base
from inbox.core.scope import Scoped
from inbox.customers.models import Customer, Identity

# The roles that the customer sees. The others are "note" (private) and "event" (assigned, resolved).
PUBLIC = ("customer", "agent", "bot")


class Delivery(StrEnum):
    """What became of a reply by email or WhatsApp, in the only order in which it can change."""

    QUEUED = "queued"
    SENDING = "sending"
    UNKNOWN = "unknown"
    SENT = "sent"
    FAILED = "failed"
    DELIVERED = "delivered"
    READ = "read"


def new_key() -> str:
    return uuid4().hex


class Conversation(Scoped, Base):
    __tablename__ = "conversations"
    __table_args__ = (
        UniqueConstraint("key", "workspace_id"),
        Index(None, "workspace_id", "status", "active_at"),
        Index(None, "assignee_id", "workspace_id", "status", "active_at"),
        Index(None, "customer_id", "workspace_id", "active_at"),
        Index(None, "identity_id", "workspace_id"),
        Index(None, "workspace_id", "id"),
        Index(None, "workspace_id", "status", "id"),
    )

    # Its id outside the desk: the one it was posted with, or a random one.
    key: Mapped[str] = mapped_column(default=new_key)
    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id", ondelete="CASCADE"))
    identity_id: Mapped[int] = mapped_column(ForeignKey("identities.id", ondelete="CASCADE"))
    channel: Mapped[str]
    origin: Mapped[str] = mapped_column(default="customer")
    subject: Mapped[str] = mapped_column(default="")
    # "open", "snoozed", "resolved" or "spam".
    status: Mapped[str] = mapped_column(default="open")
    snoozed_until: Mapped[datetime | None]
    assignee_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    awaits_answer: Mapped[bool] = mapped_column(default=False)
    # A person has taken it or was asked to, so the AI agent keeps quiet until it has been closed.
    is_with_person: Mapped[bool] = mapped_column(default=False)
    # The last message before it was last closed.
    closed_up_to: Mapped[int] = mapped_column(default=0)
    # The last public message or reopening.
    active_at: Mapped[datetime] = mapped_column(default=clock.now)
    customer_wrote_at: Mapped[datetime | None]
    closed_at: Mapped[datetime | None]
    last_message_id: Mapped[int] = mapped_column(default=0)
    # How many of its messages came through the API or an import, where a position can stand for an id.
    posted_messages: Mapped[int] = mapped_column(default=0)
    # The status that it was last posted with, so that posting it again does not undo what staff did since.
    posted_status: Mapped[str] = mapped_column(default="")
    # The last message that was learned from, and the last that a summary covers.
    learned_up_to: Mapped[int] = mapped_column(default=0)
    summarised_up_to: Mapped[int] = mapped_column(default=0)

    customer: Mapped[Customer] = relationship()
    identity: Mapped[Identity] = relationship()
    assignee: Mapped[User | None] = relationship()
    labels: Mapped[list["Label"]] = relationship(secondary="labellings", viewonly=True, order_by="Label.name")
    last_message: Mapped["Message | None"] = relationship(
        primaryjoin="foreign(Conversation.last_message_id) == Message.id", viewonly=True
    )


class Message(Scoped, Base):
    __tablename__ = "messages"
    __table_args__ = (
        UniqueConstraint("conversation_id", "key"),
        Index(None, "conversation_id", "id"),
        Index(
            None,
            "outside_id",
            sqlite_where=text("outside_id IS NOT NULL"),
            postgresql_where=text("outside_id IS NOT NULL"),
        ),
        Index(None, "workspace_id", sqlite_where=text("awaits_index = 1"), postgresql_where=text("awaits_index")),
    )

    conversation_id: Mapped[int] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"))
    # Chosen by the sender, so that sending again never doubles it.
    key: Mapped[str] = mapped_column(default=new_key)
    role: Mapped[str]
    text: Mapped[str]
    author: Mapped[str] = mapped_column(default="")
    sent_at: Mapped[datetime] = mapped_column(default=clock.now)
    received_at: Mapped[datetime] = mapped_column(default=clock.now)
    # Settled when it is written: naming oneself later does not make earlier words memory.
    may_teach: Mapped[bool] = mapped_column(default=False)
    is_redacted: Mapped[bool] = mapped_column(default=False)
    # Something learned from it was deleted, so no reader or model sees it again.
    is_withheld: Mapped[bool] = mapped_column(default=False)
    # Learning found no value of any field in it, so recall need not read it again before showing it.
    is_plain: Mapped[bool] = mapped_column(default=False)
    awaits_index: Mapped[bool] = mapped_column(default=False)
    # For an AI reply, its buttons and the ids of what it was given. For a mail, its folded text and its HTML.
    details: Mapped[Any] = mapped_column(JSON(none_as_null=True), nullable=True)
    # Its id in its channel, such as a Message-ID.
    outside_id: Mapped[str | None]
    delivery: Mapped[str] = mapped_column(default="")
    delivery_note: Mapped[str] = mapped_column(default="")

    attachments: Mapped[list["Attachment"]] = relationship(passive_deletes=True, order_by="Attachment.id")


class Attachment(Scoped, Base):
    __tablename__ = "attachments"

    message_id: Mapped[int] = mapped_column(ForeignKey("messages.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    # None for anything that is only ever downloaded.
    picture_type: Mapped[str | None]
    size: Mapped[int]
    content: Mapped[bytes] = mapped_column(deferred=True)


class Label(Scoped, Base):
    __tablename__ = "labels"

    name: Mapped[str]


class Labelling(Scoped, Base):
    __tablename__ = "labellings"
    __table_args__ = (UniqueConstraint("conversation_id", "label_id"),)

    conversation_id: Mapped[int] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"))
    label_id: Mapped[int] = mapped_column(ForeignKey("labels.id", ondelete="CASCADE"), index=True)


class ReadMark(Scoped, Base):
    __tablename__ = "read_marks"
    __table_args__ = (UniqueConstraint("conversation_id", "user_id"), Index(None, "user_id", "mentioned_in"))

    conversation_id: Mapped[int] = mapped_column(ForeignKey("conversations.id", ondelete="CASCADE"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    # Message ids.
    up_to: Mapped[int]
    mentioned_in: Mapped[int] = mapped_column(default=0)


class SavedReply(Scoped, Base):
    __tablename__ = "saved_replies"

    shortcut: Mapped[str]
    text: Mapped[str]
