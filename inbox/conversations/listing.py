"""Reading lists and threads. Every query is bounded, however much is stored."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Select, func, select, tuple_
from sqlalchemy.orm import joinedload, selectinload

from inbox.conversations.models import Conversation, Labelling, Message
from inbox.core.db import session
from inbox.core.errors import NotFound
from inbox.customers.models import Customer, Identity

VIEWS = ("mine", "unassigned", "all")
COUNTED_UP_TO = 1000


@dataclass(frozen=True, slots=True)
class Queue:
    view: str
    status: str
    user_id: int
    label_id: int = 0
    # The conversations that the "mentions" view lists, whatever their status.
    mentioned: Collection[int] = ()

    def query(self) -> Select[Conversation]:
        if self.view == "mentions":
            return select(Conversation).where(Conversation.id.in_(self.mentioned))
        found = select(Conversation).where(Conversation.status == self.status)
        if self.label_id:
            found = found.where(
                Conversation.id.in_(select(Labelling.conversation_id).filter_by(label_id=self.label_id))
            )
        if self.view == "all":
            return found
        return found.where(Conversation.assignee_id == (self.user_id if self.view == "mine" else None))

    def page(self, *, after: Conversation | None, limit: int) -> Sequence[Conversation]:
        return _newest(self.query(), after, limit)


def open_counts(user_id: int) -> dict[str, int]:
    capped = (Queue(view, "open", user_id).query().with_only_columns(Conversation.id) for view in VIEWS)
    counts = (select(func.count()).select_from(ids.limit(COUNTED_UP_TO).subquery()).scalar_subquery() for ids in capped)
    return dict(zip(VIEWS, session.execute(select(*counts)).one(), strict=True))


def conversations_of(customer_id: int, *, after: Conversation | None = None, limit: int) -> Sequence[Conversation]:
    return _newest(select(Conversation).where(Conversation.customer_id == customer_id), after, limit)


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
        found = found.where(Conversation.customer_id == customer.id)
    return session.scalars(found.where(Conversation.id < before) if before else found).all()


def latest_of(identity: Identity) -> Conversation | None:
    theirs = select(Conversation).where(Conversation.identity_id == identity.id)
    return session.scalar(theirs.order_by(Conversation.id.desc()).limit(1))


def conversation_by_key(key: str) -> Conversation:
    if conversation := session.scalar(select(Conversation).where(Conversation.key == key.replace("\0", ""))):
        return conversation
    raise NotFound("No conversation has this id.")


def latest_messages(conversation: Conversation, *, limit: int) -> list[Message]:
    """Oldest first."""
    found = select(Message).where(Message.conversation_id == conversation.id).order_by(Message.id.desc()).limit(limit)
    return list(session.scalars(found.options(selectinload(Message.attachments))))[::-1]


def last_words(conversation: Conversation, limit: int) -> Sequence[str]:
    """The customer's latest messages, the newest first."""
    theirs = select(Message.text).where(Message.conversation_id == conversation.id, Message.role == "customer")
    return session.scalars(theirs.order_by(Message.id.desc()).limit(limit)).all()


def count_from(conversation: Conversation, message_id: int) -> int:
    later = select(func.count(Message.id)).where(Message.conversation_id == conversation.id, Message.id >= message_id)
    return session.scalars(later).one()


def all_messages(conversation: Conversation, roles: Sequence[str]) -> Sequence[Message]:
    found = select(Message).where(Message.conversation_id == conversation.id, Message.role.in_(roles))
    return session.scalars(found.order_by(Message.id)).all()


def _newest(found: Select[Conversation], after: Conversation | None, limit: int) -> Sequence[Conversation]:
    if after:
        found = found.where(tuple_(Conversation.active_at, Conversation.id) < (after.active_at, after.id))
    related = (Conversation.customer, Conversation.assignee, Conversation.last_message)
    found = found.options(*map(joinedload, related), selectinload(Conversation.labels)).order_by(
        Conversation.active_at.desc(), Conversation.id.desc()
    )
    return session.scalars(found.limit(limit)).all()
