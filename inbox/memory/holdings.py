"""What is held about a customer, for people to read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import get_args

from sqlalchemy import bindparam, select

from inbox.ai.reading import NoteKind
from inbox.conversations.models import Conversation
from inbox.core import clock
from inbox.core.db import session
from inbox.customers.models import Customer, Proof
from inbox.events.models import Job
from inbox.events.work import Work
from inbox.memory.company_notes import notes_of_company
from inbox.memory.expiry import expire
from inbox.memory.fields import ADDRESS, MOST_ADDRESSES
from inbox.memory.forgetting import stored
from inbox.memory.models import CompanyNote, Fact, Field, Note, Summary
from inbox.memory.policy import NOTES, SUMMARIES, Policy, current_policy

RECENT = timedelta(days=30)
_THEIRS = select(Conversation.id).where(Conversation.customer_id == bindparam("customer"))
_LEARNING = select(Job.id).where(Job.kind == Work.LEARN, Job.subject_id.in_(_THEIRS), Job.due_at.is_not(None)).limit(1)


class Standing(StrEnum):
    """Whether memory applies to a conversation, and if not, why."""

    APPLIES = "applies"
    OFF = "off"
    OPTED_OUT = "opted out"
    AUTOMATION = "automation"
    SHARED = "shared"
    COMPANY_ONLY = "company only"
    ANONYMOUS = "anonymous"


@dataclass(frozen=True, slots=True)
class Slot:
    """One field, or one labelled address. A retired fact has a replaced value and no current one."""

    field: Field
    label: str
    current: Fact | None
    replaced: Fact | None


@dataclass(frozen=True, slots=True)
class Holdings:
    policy: Policy
    slots: Sequence[Slot] = ()
    notes: Sequence[Note] = ()
    summaries: Sequence[Summary] = ()
    company_notes: Sequence[CompanyNote] = ()

    @property
    def facts(self) -> list[Fact]:
        return [slot.current for slot in self.slots if slot.current]

    @property
    def fields_with_room(self) -> list[Field]:
        taken = [fact.field for fact in self.facts]
        return [f for f in self.policy.fields_on if taken.count(f.key) < (MOST_ADDRESSES if f.key == ADDRESS else 1)]

    @property
    def notes_by_kind(self) -> dict[str, list[Note]]:
        groups = {kind: [note for note in self.notes if note.kind == kind] for kind in get_args(NoteKind)}
        return {kind: notes for kind, notes in groups.items() if notes}

    @property
    def needs_attention(self) -> bool:
        since: datetime = clock.now() - RECENT
        return any(s.outcome != "Resolved" and s.last_seen_at > since and not s.is_spam for s in self.summaries)

    def switched_on(self) -> "Holdings":
        is_on = self.policy.is_on
        return replace(
            self,
            slots=[slot for slot in self.slots if is_on(slot.field.switch)],
            notes=self.notes if is_on(NOTES) else (),
            summaries=self.summaries if is_on(SUMMARIES) else (),
            company_notes=self.company_notes if is_on(NOTES) else (),
        )


def standing_of(customer: Customer, policy: Policy, conversation: Conversation | None = None) -> Standing:
    identities = [conversation.identity] if conversation else customer.identities
    reasons = {
        Standing.OFF: not policy.is_on(),
        Standing.OPTED_OUT: customer.opted_out_at is not None,
        Standing.AUTOMATION: conversation is not None and conversation.origin != "customer",
        Standing.SHARED: bool(identities) and all(identity.is_shared for identity in identities),
        Standing.COMPANY_ONLY: bool(identities) and all(identity.proof == Proof.COMPANY for identity in identities),
        Standing.ANONYMOUS: customer.is_anonymous,
    }
    return next((reason for reason, holds in reasons.items() if holds), Standing.APPLIES)


def holdings_of(customer: Customer) -> Holdings:
    """Everything, whatever is switched off, so that it can be seen and deleted."""
    policy = current_policy(customer)
    facts, notes, summaries = stored(Fact, customer.id), stored(Note, customer.id), stored(Summary, customer.id)
    if any(map(policy.has_expired, [*facts, *notes, *summaries])):
        expire(customer.id)
        return holdings_of(customer)
    ranked = sorted(notes, key=lambda note: -note.importance)
    return Holdings(policy, slots_of(facts, policy), ranked, summaries, notes_of_company(customer.company_id))


def usable(customer: Customer, conversation: Conversation | None = None) -> tuple[Standing, Holdings]:
    return in_use(holdings_of(customer), customer, conversation)


def in_use(everything: Holdings, customer: Customer, conversation: Conversation | None) -> tuple[Standing, Holdings]:
    """What may be used now, in this conversation."""
    held = everything.switched_on()
    standing = standing_of(customer, held.policy, conversation)
    if standing is Standing.APPLIES:
        return standing, _without_shared(held, customer)
    return standing, Holdings(
        held.policy, company_notes=held.company_notes if standing is Standing.COMPANY_ONLY else ()
    )


def slots_of(facts: Sequence[Fact], policy: Policy) -> list[Slot]:
    by_place = {(fact.field, fact.label, fact.is_current): fact for fact in facts}
    return [
        Slot(field, label, by_place.get((field.key, label, True)), by_place.get((field.key, label, False)))
        for field in policy.fields
        for label in sorted({fact.label for fact in facts if fact.field == field.key})
    ]


def is_being_learned(customer: Customer) -> bool:
    return session.scalar(_LEARNING, {"customer": customer.id}) is not None


def _without_shared(held: Holdings, customer: Customer) -> Holdings:
    """What was learned from an identity before staff marked it Shared may be about somebody else."""
    if not (shared := [identity.id for identity in customer.identities if identity.is_shared]):
        return held
    chats = set(session.scalars(select(Conversation.id).where(Conversation.identity_id.in_(shared))))
    return replace(
        held,
        slots=[slot for slot in held.slots if not (slot.current and slot.current.conversation_id in chats)],
        notes=[note for note in held.notes if note.conversation_id not in chats],
        summaries=[summary for summary in held.summaries if summary.conversation_id not in chats],
    )
