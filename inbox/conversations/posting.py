"""Conversations in their outside shape: taking one in, and giving one out."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from inbox.conversations.exchange import ConversationShape, CustomerShape, MessageShape
from inbox.conversations.listing import all_messages
from inbox.conversations.messages import append, find_someone, publish_event, start
from inbox.conversations.models import PUBLIC, Conversation, Message
from inbox.conversations.states import move_to
from inbox.core import clock
from inbox.core.db import atomic, session
from inbox.core.errors import Conflict
from inbox.customers.erasures import erased_at
from inbox.customers.identities import find_customer, identify, outside_identifier
from inbox.customers.models import Customer, Proof
from inbox.customers.profiles import describe


@atomic()
def post(shape: ConversationShape, *, is_history: bool = False, learn: bool = True) -> Conversation | None:
    """Stores what is new in it. None if all of it belongs to a past that was erased.

    In history, an undated message teaches nothing; live, it was written now.
    """
    wanted = _not_erased(shape, is_history)
    if wanted is None:
        return None
    conversation = session.scalar(select(Conversation).where(Conversation.key == shape.id))
    is_new = conversation is None
    if conversation is None:
        identifier = shape.customer.identifier
        identity = identify(shape.channel, Proof.ACCOUNT, identifier, customer=find_customer(identifier))
        conversation = start(identity, key=shape.id, origin=shape.origin)
    elif find_customer(shape.customer.identifier) is not conversation.customer:
        raise Conflict(f"The conversation “{shape.id}” belongs to another customer.")
    _take_details(conversation.customer, shape.customer, overwrite=not is_history)
    fresh = _unseen(conversation, wanted, is_history)
    conversation.posted_messages = max(conversation.posted_messages + len(fresh), len(shape.messages))
    append(conversation, fresh, may_teach=learn)
    has_news = bool(fresh) or (shape.status != conversation.posted_status and not is_history)
    # Only a status that is spelled out takes it out of spam.
    stays_spam = conversation.status == "spam" and (
        shape.status == conversation.posted_status or "status" not in shape.model_fields_set
    )
    if is_new or (has_news and not stays_spam):
        move_to(conversation, shape.status, learn=learn, in_bulk=is_history)
    conversation.posted_status = shape.status
    if fresh and not is_history:
        for message in fresh:
            publish_event("message.created", conversation, message=message.key, role=message.role)
        find_someone(conversation)
    return conversation


def shape_of(conversation: Conversation, roles: Sequence[str] = (*PUBLIC, "note")) -> ConversationShape:
    return ConversationShape.model_construct(
        id=conversation.key,
        channel=conversation.channel,
        status="open" if conversation.status == "snoozed" else conversation.status,  # type: ignore[arg-type]
        origin=conversation.origin,  # type: ignore[arg-type]
        customer=customer_shape(conversation.customer),
        messages=list(map(message_shape, all_messages(conversation, roles))),
    )


def message_shape(message: Message) -> MessageShape:
    return MessageShape.model_construct(id=message.key, role=message.role, text=message.text, at=message.sent_at)  # type: ignore[arg-type]


def customer_shape(customer: Customer) -> CustomerShape:
    return CustomerShape.model_construct(
        identifier=outside_identifier(customer),
        name=customer.name or None,
        email=customer.email or None,
        phone=customer.phone or None,
        company=customer.company.name if customer.company else None,
    )


def _take_details(customer: Customer, given: CustomerShape, *, overwrite: bool) -> None:
    """Old history fills gaps, but does not bring back an old name or address."""
    details = given.model_dump(exclude={"identifier"})
    describe(customer, **{name: value for name, value in details.items() if overwrite or not getattr(customer, name)})


def _not_erased(shape: ConversationShape, is_history: bool) -> list[tuple[int, MessageShape]] | None:
    numbered = list(enumerate(shape.messages, start=1))
    gone = erased_at(("conversation", shape.id))
    since = gone or erased_at((Proof.ACCOUNT, shape.customer.identifier))
    if since is None:
        return numbered
    undated = clock.LONG_AGO if gone or is_history else clock.now()
    return [(position, message) for position, message in numbered if (message.at or undated) > since] or None


def _unseen(conversation: Conversation, wanted: list[tuple[int, MessageShape]], is_history: bool) -> list[Message]:
    stored = select(Message.key, Message.text).where(Message.conversation_id == conversation.id)
    known = {row.key: row.text for row in session.execute(stored)}
    now = clock.now()
    neighbour: datetime = next((message.at for _, message in wanted if message.at), now)
    fresh = []
    for position, message in wanted:
        by_position = f"#{position}"
        key, neighbour = message.id or by_position, message.at or neighbour
        was_posted = known.get(by_position) == message.text if message.id else position <= conversation.posted_messages
        if key in known or was_posted:
            continue
        known[key] = message.text
        sent_at = neighbour if is_history else message.at or now
        may_teach = bool(message.at) or not is_history
        fresh.append(Message(key=key, role=message.role, text=message.text, sent_at=sent_at, may_teach=may_teach))
    return fresh
