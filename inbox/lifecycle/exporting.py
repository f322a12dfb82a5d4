"""Everything held about one customer, for a data request."""

from collections.abc import Iterator

from pydantic import BaseModel
from sqlalchemy import select

from inbox.accounts import audit
from inbox.accounts.roles import THE_CUSTOMER, Actor
from inbox.conversations.exchange import ConversationShape, CustomerShape
from inbox.conversations.models import PUBLIC, Conversation
from inbox.conversations.posting import customer_shape, shape_of
from inbox.core.db import atomic, session
from inbox.customers.models import Customer, Proof
from inbox.memory.holdings import holdings_of
from inbox.memory.shapes import MemoryShape, memory_shape


class IdentityShape(BaseModel):
    id: int
    channel: str
    proof: str
    key: str | None
    is_shared: bool


class Export(BaseModel):
    customer: CustomerShape
    typed_email: str | None
    opted_out: bool
    identities: list[IdentityShape]
    memory: MemoryShape
    conversations: list[ConversationShape]


def export(by: Actor, customer: Customer) -> Export:
    """The customer's own copy leaves out private notes, and chats that others sharing an identity may have written."""
    with atomic():
        audit.record(by, "Exported a customer's data", customer.id)
    is_own = by is THE_CUSTOMER
    return Export(
        customer=customer_shape(customer),
        typed_email=customer.typed_email or None,
        opted_out=customer.opted_out_at is not None,
        identities=list(identity_shapes(customer)),
        memory=memory_shape(holdings_of(customer)),
        conversations=[
            shape_of(conversation, PUBLIC) if is_own else shape_of(conversation)
            for conversation in session.scalars(select(Conversation).filter_by(customer_id=customer.id).order_by("id"))
            if not (is_own and conversation.identity.is_shared)
        ],
    )


def identity_shapes(customer: Customer) -> Iterator[IdentityShape]:
    for identity in customer.identities:
        key = None if identity.proof in (Proof.BROWSER, Proof.COMPANY) else identity.key
        yield IdentityShape(
            id=identity.id, channel=identity.channel, proof=identity.proof, key=key, is_shared=identity.is_shared
        )
