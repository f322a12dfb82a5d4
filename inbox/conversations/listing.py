"""Reading lists and threads. Every query is bounded, however much is stored."""

from collections.abc import Sequence

from sqlalchemy import bindparam, func, select, tuple_
from sqlalchemy.orm import joinedload, selectinload

from inbox.conversations.models import PUBLIC, Conversation, Message
from inbox.core.db import session
from inbox.core.errors import NotFound
from inbox.customers.models import Customer, Identity

_NEWEST_MESSAGES = (
    select(Message)
    .where(Message.conversation_id == bindparam("conversation"))
    .order_by(Message.id.desc())
    .limit(bindparam("limit"))
)
_THREAD = _NEWEST_MESSAGES.options(joinedload(Message.attachments))
_NEWEST_PUBLIC = _NEWEST_MESSAGES.where(Message.role.in_(PUBLIC))
_LAST_WORDS = _NEWEST_MESSAGES.with_only_columns(Message.text).where(Message.role == "customer")
_COUNT_FROM = select(func.count(Message.id)).where(
    Message.conversation_id == bindparam("conversation"), Message.id >= bindparam("first")
)
_LATEST = (
    select(Conversation)
    .where(Conversation.identity_id == bindparam("identity"))
    .order_by(Conversation.id.desc())
    .limit(1)
)


def conversations_of(customer_id: int, *, after: Conversation | None = None, limit: int) -> Sequence[Conversation]:
    found = select(Conversation).where(Conversation.customer_id == customer_id)
    if after:
        found = found.where(tuple_(Conversation.active_at, Conversation.id) < (after.active_at, after.id))
    found = found.options(joinedload(Conversation.last_message))
    return session.scalars(found.order_by(Conversation.active_at.desc(), Conversation.id.desc()).limit(limit)).all()


def by_creation(
    status: str | None, customer: Customer | None, *, before: int | None, limit: int
) -> Sequence[Conversation]:
    """An order that new messages do not change, for programs that page through everything."""
    related = (
        joinedload(Conversation.customer).joinedload(Customer.company),
        joinedload(Conversation.assignee),
        selectinload(Conversation.labels),
    )
    found = select(Conversation).options(*related).order_by(Conversation.id.desc()).limit(limit)
    if status:
        found = found.where(Conversation.status == status)
    if customer:
        # Adding zero keeps SQLite from walking every conversation in order, in search of theirs.
        found = (
            found.where(Conversation.customer_id == customer.id).order_by(None).order_by((Conversation.id + 0).desc())
        )
    return session.scalars(found.where(Conversation.id < before) if before else found).all()


def latest_of(identity: Identity) -> Conversation | None:
    return session.scalar(_LATEST, {"identity": identity.id})


def conversation_by_key(key: str) -> Conversation:
    if conversation := session.scalar(select(Conversation).where(Conversation.key == key.replace("\0", ""))):
        return conversation
    raise NotFound("No conversation has this id.")


def latest_messages(conversation: Conversation, *, limit: int) -> list[Message]:
    """Oldest first."""
    return list(session.scalars(_THREAD, {"conversation": conversation.id, "limit": limit}).unique())[::-1]


def latest_public(conversation: Conversation, *, limit: int) -> list[Message]:
    """Oldest first."""
    return list(session.scalars(_NEWEST_PUBLIC, {"conversation": conversation.id, "limit": limit}))[::-1]


def last_words(conversation: Conversation, limit: int) -> Sequence[str]:
    """The customer's latest messages, the newest first."""
    return session.scalars(_LAST_WORDS, {"conversation": conversation.id, "limit": limit}).all()


def count_from(conversation: Conversation, message_id: int) -> int:
    return session.scalars(_COUNT_FROM, {"conversation": conversation.id, "first": message_id}).one()


def all_messages(conversation: Conversation, roles: Sequence[str]) -> Sequence[Message]:
    found = select(Message).where(Message.conversation_id == conversation.id, Message.role.in_(roles))
    return session.scalars(found.order_by(Message.id)).all()
