"""The one way out of memory. It knows every place where a value can sit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Select, bindparam, delete, func, select, update

from inbox.accounts import audit
from inbox.accounts.roles import THE_CUSTOMER, Actor
from inbox.accounts.webhooks import publish
from inbox.conversations.models import Conversation, Message
from inbox.core import clock
from inbox.core.db import atomic, session
from inbox.customers.identities import announce_memory
from inbox.customers.models import Customer
from inbox.events.notices import notify_staff
from inbox.memory.check import plain_sentence
from inbox.memory.gist import Gist
from inbox.memory.marks import NOTHING, Kind, Marks
from inbox.memory.models import ABOUT_A_CHAT, OPEN_THREAD, CompanyNote, Fact, Learned, Note, Summary
from inbox.memory.policy import Policy, current_policy

Memory = TypeVar("Memory", bound=Learned)
_BATCH = 2000
KINDS: dict[str, type[Learned]] = {"facts": Fact, "notes": Note, "summaries": Summary}
_STORED: dict[type[Learned], Select[Any]] = {
    kind: select(kind).filter_by(customer_id=bindparam("customer")).order_by(kind.last_seen_at.desc(), kind.id.desc())
    for kind in KINDS.values()
}


@dataclass(frozen=True, slots=True)
class Counts:
    facts: int
    notes: int
    summaries: int
    company_notes: int = 0

    @property
    def learned(self) -> int:
        return self.facts + self.notes + self.summaries


def stored(kind: type[Memory], customer_id: int) -> Sequence[Memory]:
    """Newest first, and whether or not it has expired."""
    found: Sequence[Memory] = session.scalars(_STORED[kind], {"customer": customer_id}).all()
    return found


def all_stored(customer_id: int) -> list[Learned]:
    return [*stored(Fact, customer_id), *stored(Note, customer_id), *stored(Summary, customer_id)]


@atomic()
def forget(by: Actor, customer: Customer, kind: type[Learned], memory_id: int) -> bool:
    """Deletes one memory, and says whether it was there. The customer's own Forget holds for good."""
    memory = next((memory for memory in stored(kind, customer.id) if memory.id == memory_id), None)
    if memory is None:
        return False
    name = f"a fact ({memory.field})" if isinstance(memory, Fact) else f"a {kind.__name__.lower()}"
    audit.record(by, f"{'Forgot' if by is THE_CUSTOMER else 'Deleted'} {name}", customer.id)
    remove(customer.id, [memory], current_policy(), is_permanent=by is THE_CUSTOMER)
    return True


def forget_message(message: Message, customer: Customer) -> None:
    """Removes what was learned from the message. A fact that it only confirmed, or asked about, stays."""
    learned = []
    for memory in all_stored(customer.id):
        if message.id not in memory.message_ids:
            continue
        if isinstance(memory, Summary):
            session.delete(memory)
        elif memory.conversation_id == message.conversation_id and (
            message.role == "customer" or isinstance(memory, Note)
        ):
            learned.append(memory)
    remove(customer.id, learned, current_policy())


def retract(conversation: Conversation) -> None:
    """Undoes what a chat taught, now that it is spam. It leaves no marks, since that may prove a mistake."""
    facts = stored(Fact, conversation.customer_id)
    for fact in facts:
        if fact.conversation_id == conversation.id and not fact.entered_by:
            session.delete(fact)
            for earlier in _same_slot(fact, facts):
                earlier.is_current = earlier.is_current or fact.is_current
    session.execute(delete(Note).where(Note.conversation_id == conversation.id))
    conversation.learned_up_to = 0


def remove(
    customer_id: int,
    memories: Collection[Learned],
    policy: Policy,
    *,
    is_permanent: bool = False,
    expired: bool = False,
) -> None:
    """Deletes the memories, marks them, and clears their words out of everything else about the customer."""
    marks, now = Marks(customer_id, []), clock.now()
    facts = stored(Fact, customer_id)
    replaced = [old for fact in facts if fact in memories and fact.is_current for old in _same_slot(fact, facts)]
    for memory in {*memories, *replaced}:
        _drop(memory)
        if isinstance(memory, Fact):
            until = memory.last_seen_at if expired else now
            marks.leave_for_value(policy.field(memory.field).spec, memory, until, is_permanent=is_permanent)
            if expired:
                marks.leave_echo(memory)
            marks.leave(Kind.SLOT, NOTHING, memory.stated_at, field=memory.field, label=memory.label)
        elif not expired:
            _mark_sentence(memory, marks, now, is_permanent)
    _scrub(marks, spare_facts=not any(isinstance(memory, Fact) and memory.is_current for memory in memories))
    announce_memory(customer_id)


def honour_marks(customer_id: int) -> None:
    """After a merge, one customer's marks hold against what the other brought."""
    _scrub(Marks(customer_id), spare_facts=False)


def count_all() -> Counts:
    def count(kind: type[Learned] | type[CompanyNote], **only: bool) -> int:
        return session.scalars(select(func.count(kind.id)).filter_by(**only)).one()

    return Counts(count(Fact, is_current=True), count(Note), count(Summary), count(CompanyNote))


def delete_all(by: Actor, *, company_notes: bool = False) -> Counts:
    """Opt-outs and marks stay. It all counts as expired at once, and then goes in batches, between other writes."""
    counts = count_all()
    with atomic():
        current_policy().settings.wiped_at = wiped_at = clock.now()
        if company_notes:
            session.execute(delete(CompanyNote))
        audit.record(by, f"Deleted all memory{', with company notes' if company_notes else ''}")
        notify_staff("memory")
        publish("memory.deleted_all", dict)
    for kind in KINDS.values():
        batch = select(kind.id).where(kind.last_seen_at <= wiped_at).limit(_BATCH)
        while ids := session.scalars(batch).all():
            with atomic():
                session.execute(delete(kind).where(kind.id.in_(ids)).execution_options(synchronize_session=False))
    return Counts(counts.facts, counts.notes, counts.summaries, counts.company_notes if company_notes else 0)


def _same_slot(fact: Fact, facts: Sequence[Fact]) -> list[Fact]:
    return [other for other in facts if other is not fact and (other.field, other.label) == (fact.field, fact.label)]


def _mark_sentence(memory: Learned, marks: Marks, now: datetime, is_permanent: bool) -> None:
    if isinstance(memory, Note):
        said, quoted = (Gist.point_of(text, marks.seal) for text in (memory.text, memory.quote))
        # A note in other words than its quote, or in another language, is known again by either.
        for gist in [said] if said.is_in(quoted) else [said, quoted]:
            marks.leave(Kind.NOTE, gist, now, is_permanent=is_permanent)
    elif isinstance(memory, Summary):
        if is_permanent:
            marks.leave(Kind.SUMMARY, marks.gist(memory.note), now, is_permanent=True)
        for note in stored(Note, memory.customer_id):
            if note.kind in ABOUT_A_CHAT and set(note.message_ids) & set(memory.message_ids):
                _drop(note)


def _drop(memory: Learned) -> None:
    """Its messages stay in the conversation, but no reader or model sees them again."""
    if not (isinstance(memory, Note) and memory.kind == OPEN_THREAD):
        session.execute(update(Message).where(Message.id.in_(memory.message_ids)).values(is_withheld=True))
    session.delete(memory)


def _scrub(marks: Marks, *, spare_facts: bool) -> None:
    if not marks.rows:
        return
    for fact in stored(Fact, marks.customer_id):
        if not spare_facts and marks.takes(fact):
            _drop(fact)
        elif fact.quote:
            fact.quote = marks.clean_quote(fact.quote, clock.LONG_AGO, of=fact.value)
    for note in stored(Note, marks.customer_id):
        if marks.blocks_note(note.kind, note.text, note.quote, note.last_seen_at):
            _drop(note)
        else:
            note.quote = marks.clean_quote(note.quote, note.last_seen_at, of=note.text)
    for summary in stored(Summary, marks.customer_id):
        if marks.blocks_summary(summary.note, summary.last_seen_at):
            summary.note = plain_sentence(summary.topic, summary.outcome)
