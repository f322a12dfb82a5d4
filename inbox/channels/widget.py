"""The widget shows one timeline. Behind it, each matter is a conversation of its own."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload

from inbox.channels.visitors import Visitor, arrive
from inbox.conversations.attachments import File
from inbox.conversations.listing import latest_of
from inbox.conversations.messages import find_message, start, write
from inbox.conversations.models import PUBLIC, Conversation, Message
from inbox.core import clock
from inbox.core.db import atomic, session
from inbox.customers.models import Identity

_AFTERTHOUGHT = timedelta(minutes=10)
_SPAM_STAYS = timedelta(hours=24)
_THEIRS = select(Conversation.id).where(Conversation.identity_id == bindparam("identity"))
_RECENT = _THEIRS.order_by(Conversation.id.desc()).limit(bindparam("limit"))
_TIMELINE = (
    select(Message)
    .where(Message.conversation_id.in_(_RECENT), Message.role.in_(PUBLIC))
    .order_by(Message.id.desc())
    .limit(bindparam("limit"))
    .options(joinedload(Message.attachments))
)


def timeline(identity: Identity, *, limit: int) -> list[Message]:
    """Oldest first."""
    return list(session.scalars(_TIMELINE, {"identity": identity.id, "limit": limit}).unique())[::-1]


@atomic()
def say(visitor: Visitor, text: str, key: str, files: Sequence[File]) -> Message:
    identity = arrive(visitor)
    conversation = latest_of(identity)
    if conversation is None or not (find_message(conversation, key) or _goes_on(conversation, visitor)):
        conversation = start(identity)
    return write(conversation, "customer", text, key=key, files=files)


def _goes_on(conversation: Conversation, visitor: Visitor) -> bool:
    if conversation.closed_at is None:
        return True
    closed_for = clock.now() - conversation.closed_at
    if conversation.status == "spam":
        return closed_for < _SPAM_STAYS
    # A "thank you" from the page that saw the chat end belongs to it. A new visit is a new matter.
    return closed_for < _AFTERTHOUGHT and visitor.since < conversation.closed_at.timestamp()
