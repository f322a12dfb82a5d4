"""Everything held about one customer, for a data request."""

from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import select

from inbox.accounts import audit
from inbox.accounts.roles import THE_CUSTOMER, Actor
from inbox.conversations.exchange import ConversationShape, CustomerShape
from inbox.conversations.models import PUBLIC, Attachment, Conversation, Message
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


class FileShape(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64")

    message_id: str
    name: str
    content: bytes = Field(description="URL-safe base64.")


class Export(BaseModel):
    customer: CustomerShape
    typed_email: str | None
    opted_out: bool
    identities: list[IdentityShape]
    memory: MemoryShape
    conversations: list[ConversationShape]
    files: list[FileShape]


def export(by: Actor, customer: Customer) -> Export:
    """The customer's own copy leaves out private notes, and chats that others sharing an identity may have written."""
    with atomic():
        audit.record(by, "Exported a customer's data", customer.id)
    is_own = by is THE_CUSTOMER
    roles = PUBLIC if is_own else (*PUBLIC, "note")
    theirs = session.scalars(select(Conversation).filter_by(customer_id=customer.id).order_by(Conversation.active_at))
    shown = [conversation for conversation in theirs if not (is_own and conversation.identity.is_shared)]
    files = select(Message.key, Attachment.name, Attachment.content).join(Message.attachments)
    files = files.where(
        Message.conversation_id.in_([conversation.id for conversation in shown]), Message.role.in_(roles)
    )
    return Export(
        customer=customer_shape(customer),
        typed_email=customer.typed_email or None,
        opted_out=customer.opted_out_at is not None,
        identities=list(identity_shapes(customer)),
        memory=memory_shape(holdings_of(customer)),
        conversations=[shape_of(conversation, roles) for conversation in shown],
        files=[FileShape(message_id=key, name=name, content=content) for key, name, content in session.execute(files)],
    )


def identity_shapes(customer: Customer) -> Iterator[IdentityShape]:
    for identity in customer.identities:
        key = None if identity.proof in (Proof.BROWSER, Proof.COMPANY) else identity.key
        yield IdentityShape(
            id=identity.id, channel=identity.channel, proof=identity.proof, key=key, is_shared=identity.is_shared
        )
