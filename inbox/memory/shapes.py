"""Memory in its outside shape, for the API and for downloads."""

from datetime import datetime

from pydantic import BaseModel

from inbox.memory.holdings import Holdings
from inbox.memory.models import CompanyNote, Fact, Learned, Note, Summary
from inbox.memory.policy import Policy


class LearnedShape(BaseModel):
    id: int
    reader: str | None
    last_seen_at: datetime
    expires_at: datetime


class ReplacedShape(BaseModel):
    id: int
    value: str


class FactShape(LearnedShape):
    field: str
    label: str | None
    value: str
    quote: str | None
    entered_by: str | None
    confirmations: int
    replaced: ReplacedShape | None = None


class NoteShape(LearnedShape):
    kind: str
    text: str
    importance: int
    quote: str


class SummaryShape(LearnedShape):
    date: datetime
    channel: str
    topic: str
    outcome: str
    note: str
    is_spam: bool


class CompanyNoteShape(BaseModel):
    id: int
    kind: str
    text: str
    importance: int
    created_at: datetime


class MemoryShape(BaseModel):
    facts: list[FactShape]
    notes: list[NoteShape]
    summaries: list[SummaryShape]
    company_notes: list[CompanyNoteShape]


def memory_shape(held: Holdings) -> MemoryShape:
    return MemoryShape(
        facts=[fact_shape(slot.current, held.policy, slot.replaced) for slot in held.slots if slot.current],
        notes=[_note(note, held.policy) for note in held.notes],
        summaries=[_summary(summary, held.policy) for summary in held.summaries],
        company_notes=[company_note_shape(note) for note in held.company_notes],
    )


def fact_shape(fact: Fact, policy: Policy, replaced: Fact | None = None) -> FactShape:
    return FactShape(
        **dict(_learned(fact, policy)),
        field=fact.field,
        label=fact.label or None,
        value=fact.value,
        quote=fact.quote or None,
        entered_by=fact.entered_by or None,
        confirmations=fact.confirmations,
        replaced=ReplacedShape(id=replaced.id, value=replaced.value) if replaced else None,
    )


def company_note_shape(note: CompanyNote) -> CompanyNoteShape:
    return CompanyNoteShape.model_validate(note, from_attributes=True)


def _note(note: Note, policy: Policy) -> NoteShape:
    shared = dict(_learned(note, policy))
    return NoteShape(**shared, kind=note.kind, text=note.text, importance=note.importance, quote=note.quote)


def _summary(summary: Summary, policy: Policy) -> SummaryShape:
    own = {name: getattr(summary, name) for name in ("channel", "topic", "outcome", "note", "is_spam")}
    return SummaryShape(**dict(_learned(summary, policy)), **own, date=summary.last_seen_at)


def _learned(memory: Learned, policy: Policy) -> LearnedShape:
    expires_at = policy.expires_at(memory)
    return LearnedShape(
        id=memory.id, reader=memory.reader or None, last_seen_at=memory.last_seen_at, expires_at=expires_at
    )
