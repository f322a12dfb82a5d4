from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from inbox.accounts.users import user_by_email
from inbox.channels.replying import reply_in
from inbox.conversations import index, labels, listing, messages, posting, states
from inbox.conversations.exchange import (
    ConversationShape,
    CustomerShape,
    Detail,
    Key,
    MessageShape,
    Shape,
    Status,
    Text,
)
from inbox.conversations.models import Conversation
from inbox.core.db import atomic
from inbox.core.errors import NotFound
from inbox.customers.identities import customer_by_identifier
from inbox.lifecycle.erasing import redact
from inbox.web.api.endpoint import Paging, caller, endpoint


class ConversationQuery(Paging):
    status: Status | None = None
    customer: Key | None = None


class ConversationRow(BaseModel):
    id: str
    channel: str
    status: str
    customer: CustomerShape
    assignee: str | None
    labels: list[str]
    snoozed_until: datetime | None
    active_at: datetime


class ConversationPage(BaseModel):
    conversations: list[ConversationRow]
    next: int | None


class ConversationChange(Shape):
    status: Status | None = None
    assignee: Detail | None = None
    labels: list[Key] | None = Field(default=None, max_length=20, description="Replaces its labels.")
    snooze_hours: int | None = Field(default=None, ge=1, le=8760)


class SearchQuery(Paging):
    q: Key


class Hit(BaseModel):
    conversation: str
    message: MessageShape


class Hits(BaseModel):
    hits: list[Hit]
    next: int | None


class NewMessage(Shape):
    id: Key | None = None
    role: Literal["agent", "bot", "note"] = "agent"
    text: Text


@endpoint("POST", "/conversations")
def post_conversation(body: ConversationShape) -> ConversationShape:
    """Store a conversation.

    The same id again adds only new messages. What belongs to an erased past is left out.
    """
    conversation = posting.post(body)
    return posting.shape_of(conversation) if conversation else body.model_copy(update={"messages": []})


@endpoint("GET", "/conversations")
def list_conversations(query: ConversationQuery) -> ConversationPage:
    """List conversations, the last created first."""
    customer = customer_by_identifier(query.customer) if query.customer else None
    found = listing.by_creation(query.status, customer, before=query.before, limit=query.limit)
    return ConversationPage(
        conversations=list(map(_row, found)), next=found[-1].id if len(found) == query.limit else None
    )


@endpoint("GET", "/conversations/<path:key>")
def get_conversation(key: str) -> ConversationShape:
    """Read a conversation with its messages."""
    return posting.shape_of(listing.conversation_by_key(key))


@endpoint("PATCH", "/conversations/<path:key>")
def change_conversation(key: str, body: ConversationChange) -> ConversationRow:
    """Resolve, reopen, mark as spam, snooze, label or assign.

    The assignee is a teammate's email, or null for nobody.
    """
    conversation = listing.conversation_by_key(key)
    with atomic():
        if "assignee" in body.model_fields_set:
            states.assign(caller(), conversation, user_by_email(body.assignee) if body.assignee else None)
        if body.labels is not None:
            labels.replace_labels(conversation, body.labels)
        if body.snooze_hours:
            states.snooze(caller(), conversation, body.snooze_hours)
        if body.status:
            states.set_status(caller(), conversation, body.status)
    return _row(conversation)


@endpoint("POST", "/conversations/<path:key>/messages", creates=True)
def add_message(key: str, body: NewMessage) -> MessageShape:
    """Reply, or add a private note.

    The same message id again adds nothing.
    """
    message = reply_in(listing.conversation_by_key(key), body.role, body.text, key=body.id or "")
    return posting.message_shape(message)


@endpoint("DELETE", "/conversations/<path:key>/messages/<path:message_key>")
def redact_message(key: str, message_key: str) -> None:
    """Redact a message, and remove what was learned from it."""
    if (message := messages.find_message(listing.conversation_by_key(key), message_key.replace("\0", ""))) is None:
        raise NotFound("No message in this conversation has this id.")
    redact(caller(), message)


@endpoint("GET", "/messages")
def search_messages(query: SearchQuery) -> Hits:
    """Search all messages by keyword, the newest first."""
    found = index.search_messages(query.q, index.Filters(), before=query.before or 0, limit=query.limit)
    hits = [
        Hit(conversation=conversation.key, message=posting.message_shape(message)) for message, conversation in found
    ]
    return Hits(hits=hits, next=found[-1][0].id if len(found) == query.limit else None)


def _row(conversation: Conversation) -> ConversationRow:
    return ConversationRow(
        id=conversation.key,
        channel=conversation.channel,
        status=conversation.status,
        customer=posting.customer_shape(conversation.customer),
        assignee=conversation.assignee.email if conversation.assignee else None,
        labels=[label.name for label in conversation.labels],
        snoozed_until=conversation.snoozed_until,
        active_at=conversation.active_at,
    )
