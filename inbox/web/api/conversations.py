from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from inbox.accounts.users import user_by_email
from inbox.conversations import listing, messages, posting, states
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
    active_at: datetime


class ConversationPage(BaseModel):
    conversations: list[ConversationRow]
    next: int | None


class ConversationChange(Shape):
    status: Status | None = None
    assignee: Detail | None = None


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
    """Resolve, reopen, mark as spam or assign.

    The assignee is a teammate's email, or null for nobody.
    """
    conversation = listing.conversation_by_key(key)
    with atomic():
        if "assignee" in body.model_fields_set:
            states.assign(caller(), conversation, user_by_email(body.assignee) if body.assignee else None)
        if body.status:
            states.set_status(caller(), conversation, body.status)
    return _row(conversation)


@endpoint("POST", "/conversations/<path:key>/messages", creates=True)
def add_message(key: str, body: NewMessage) -> MessageShape:
    """Reply, or add a private note.

    The same message id again adds nothing.
    """
    message = messages.write(listing.conversation_by_key(key), body.role, body.text, key=body.id or "")
    return MessageShape(id=message.key, role=body.role, text=message.text, at=message.sent_at)


@endpoint("DELETE", "/conversations/<path:key>/messages/<path:message_key>")
def redact_message(key: str, message_key: str) -> None:
    """Redact a message, and remove what was learned from it."""
    if (message := messages.find_message(listing.conversation_by_key(key), message_key.replace("\0", ""))) is None:
        raise NotFound("No message in this conversation has this id.")
    redact(caller(), message)


def _row(conversation: Conversation) -> ConversationRow:
    return ConversationRow(
        id=conversation.key,
        channel=conversation.channel,
        status=conversation.status,
        customer=posting.customer_shape(conversation.customer),
        assignee=conversation.assignee.email if conversation.assignee else None,
        active_at=conversation.active_at,
    )
