"""The one way out of memory to a model: what may be used now, for this customer, in this conversation."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import bindparam, func, select

from inbox.conversations.models import Conversation, Message
from inbox.core import clock
from inbox.core.db import session
from inbox.customers.models import Customer
from inbox.memory.discretion import Discretion
from inbox.memory.gist import Gist
from inbox.memory.holdings import RECENT, Holdings, Standing, holdings_of, in_use
from inbox.memory.models import CompanyNote, Fact, Note, Summary
from inbox.memory.past import Snippet, search_past
from inbox.memory.policy import READABLE, SUMMARIES, Policy

MOST_NOTES = 12
OWN_PLACES = 6
_RECENT_CHATS = select(func.count(Conversation.id)).where(
    Conversation.customer_id == bindparam("customer"),
    Conversation.id != bindparam("but"),
    Conversation.status != "spam",
    Conversation.active_at > bindparam("recently"),
    select(Message.id).where(Message.conversation_id == Conversation.id, READABLE).exists(),
)


@dataclass(frozen=True, slots=True)
class RecalledNote:
    id: int
    owner: str
    kind: str
    text: str
    importance: int
    at: datetime

    @property
    def rank(self) -> tuple[int, bool, datetime]:
        return self.importance, self.owner == "customer", self.at


@dataclass(frozen=True, slots=True)
class RecalledSummary:
    id: int
    date: datetime
    channel: str
    topic: str
    outcome: str
    note: str


@dataclass(frozen=True, slots=True)
class Recall:
    """Only `facts` holds the value of a fact. Whoever prompts a model gives it none before the customer's yes."""

    facts: Sequence[Fact] = ()
    notes: Sequence[RecalledNote] = ()
    summaries: Sequence[RecalledSummary] = ()
    recent_conversations: int = 0
    recent_escalations: int = 0
    snippets: Sequence[Snippet] = ()
    # There whenever there are facts, to tell when they expire.
    policy: Policy | None = None


def discretion_for(conversation: Conversation, released: Collection[int] = ()) -> Discretion:
    customer = conversation.customer
    everything = holdings_of(customer)
    return _discretion(customer, everything, in_use(everything, customer, conversation)[1], released)


def _discretion(customer: Customer, everything: Holdings, usable: Holdings, released: Collection[int]) -> Discretion:
    """A yes lasts only while its fact may be used."""
    facts = [fact for slot in everything.slots for fact in (slot.current, slot.replaced) if fact]
    return Discretion(customer.id, everything.policy, facts, {fact.id for fact in usable.facts}.intersection(released))


def recall(
    customer: Customer,
    message: str,
    conversation: Conversation | None = None,
    *,
    released: Collection[int] = (),
    searches: bool = True,
) -> Recall:
    everything = holdings_of(customer)
    standing, held = in_use(everything, customer, conversation)
    discretion = _discretion(customer, everything, held, released)
    notes = _notes(held, message, discretion)
    if standing is not Standing.APPLIES:
        return Recall(notes=notes)
    since = clock.now() - RECENT
    summaries = [_summary(s, discretion) for s in held.summaries if s.last_seen_at > since and not s.is_spam]
    here = conversation.id if conversation else 0
    return Recall(
        held.facts,
        notes,
        summaries,
        _count_recent(customer, held.policy, here) if held.policy.is_on(SUMMARIES) else 0,
        sum(summary.outcome == "Escalated" for summary in summaries),
        search_past(customer.id, message, held.policy, discretion, but=here) if searches else (),
        held.policy,
    )


def _notes(held: Holdings, message: str, discretion: Discretion) -> list[RecalledNote]:
    def recalled(note: Note | CompanyNote, owner: str, at: datetime) -> RecalledNote:
        return RecalledNote(note.id, owner, note.kind, note.text, note.importance, at)

    wanted = Gist.of(message)
    known = [
        *(recalled(note, "customer", note.last_seen_at) for note in held.notes),
        *(recalled(note, "company", note.created_at) for note in held.company_notes),
    ]
    preferred = sorted(known, key=lambda note: (Gist.of(note.text).shared(wanted), note.rank), reverse=True)
    reserved = [note for note in preferred if note.owner == "customer"][:OWN_PLACES]
    chosen = reserved + [note for note in preferred if note not in reserved][: MOST_NOTES - len(reserved)]
    chosen.sort(key=lambda note: note.rank, reverse=True)
    return [replace(note, text=discretion.without_facts(note.text)) for note in chosen]


def _summary(summary: Summary, discretion: Discretion) -> RecalledSummary:
    note = discretion.without_facts(summary.note)
    return RecalledSummary(summary.id, summary.last_seen_at, summary.channel, summary.topic, summary.outcome, note)


def _count_recent(customer: Customer, policy: Policy, but: int) -> int:
    values = policy.reading(customer.id, RECENT) | {"but": but, "recently": clock.now() - RECENT}
    return session.scalars(_RECENT_CHATS, values).one()
