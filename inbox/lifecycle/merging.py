"""Merging two customers, which is also how their channels are linked."""

from dataclasses import dataclass

from sqlalchemy import func, select, update

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.conversations.models import Conversation
from inbox.core.db import atomic, rehearsal, session
from inbox.core.errors import Refusal
from inbox.customers.identities import announce_memory, holder_of
from inbox.customers.models import Customer, Identity, Proof
from inbox.events.notices import notify_staff
from inbox.memory.expiry import expire
from inbox.memory.facts import keep_few_addresses, settle
from inbox.memory.forgetting import honour_marks, stored
from inbox.memory.holdings import Holdings, holdings_of
from inbox.memory.models import Fact, Mark, Note, Pause, Summary
from inbox.memory.notes import add_note
from inbox.memory.saving import keep_few_summaries
from inbox.memory.shapes import MemoryShape, memory_shape
from inbox.privacy.words import same_value


@dataclass(frozen=True, slots=True)
class Preview:
    details: dict[str, str]
    conversations: int
    is_opted_out: bool
    memory: MemoryShape


def preview_merge(by: Actor, kept: Customer, other: Customer) -> Preview:
    with rehearsal():
        merge(by, kept, other)
        return _describe(kept, holdings_of(kept))


@atomic()
def merge(by: Actor, kept: Customer, other: Customer) -> None:
    if kept.id == other.id:
        raise Refusal("Choose another customer to merge with.")
    for customer in (kept, other):
        expire(customer.id)
    their_notes = stored(Note, other.id)
    for kind in (Identity, Conversation, Fact, Summary, Mark, Pause):
        session.execute(update(kind).where(kind.customer_id == other.id).values(customer_id=kept.id))
    for note in their_notes:
        note.customer_id = kept.id
        add_note(note)
    _join_details(kept, other)
    _join_facts(kept.id)
    keep_few_summaries(kept.id)
    honour_marks(kept.id)
    announce_memory(kept.id)
    audit.record(by, f"Merged customer {other.id} into this one", kept.id)
    notify_staff("inbox", f"customer:{other.id}")
    session.delete(other)
    session.flush()
    session.expire_all()


def _join_details(kept: Customer, other: Customer) -> None:
    for proof, ours, theirs in ((Proof.EMAIL, kept.email, other.email), (Proof.PHONE, kept.phone, other.phone)):
        if ours and theirs and ours != theirs and holder_of(proof, theirs) is None:
            session.add(Identity(customer_id=kept.id, channel="", proof=proof, key=theirs))
    for detail in ("identifier", "name", "email", "typed_email", "phone", "company_id"):
        setattr(kept, detail, getattr(kept, detail) or getattr(other, detail))
    kept.opted_out_at = min(filter(None, (kept.opted_out_at, other.opted_out_at)), default=None)


def _join_facts(customer_id: int) -> None:
    facts = stored(Fact, customer_id)
    for place in {(fact.field, fact.label) for fact in facts}:
        values = [fact for fact in facts if (fact.field, fact.label) == place]
        current = sorted((fact for fact in values if fact.is_current), key=lambda fact: fact.stated_at)
        if len(current) == 2 and same_value(current[0].value, current[1].value):
            older, newer = current
            newer.confirmations += older.confirmations
            newer.confirmed_in = [*newer.confirmed_in, *older.confirmed_in]
            newer.message_ids = [*newer.message_ids, *older.message_ids]
            newer.last_seen_at = max(newer.last_seen_at, older.last_seen_at)
            values.remove(older)
            session.delete(older)
        settle(current[-1] if current else None, values)
    keep_few_addresses(customer_id)


def _describe(customer: Customer, held: Holdings) -> Preview:
    details = {
        "Name": customer.name,
        "Email": customer.email,
        "Phone": customer.phone,
        "Company": customer.company.name if customer.company else "",
        "Channels": ", ".join(dict.fromkeys(identity.channel for identity in customer.identities if identity.channel)),
    }
    conversations = session.scalars(select(func.count(Conversation.id)).filter_by(customer_id=customer.id)).one()
    return Preview(details, conversations, customer.opted_out_at is not None, memory_shape(held))
