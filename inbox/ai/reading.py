"""What a reader is given and what it hands back. Claims are untrusted until memory has checked them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Speaker = Literal["customer", "agent", "bot"]
Topic = Literal[
    "Billing", "Shipping", "Technical Issue", "Account Access", "Refund Request", "Complaint", "Pre-Sales", "Other"
]
Outcome = Literal["Resolved", "Unresolved", "Escalated"]
NoteKind = Literal["Fact", "Preference", "Profile", "Open thread", "Resolution"]


@dataclass(frozen=True, slots=True)
class Turn:
    """One message, already masked."""

    speaker: Speaker
    text: str
    at: datetime


@dataclass(frozen=True, slots=True)
class FieldSpec:
    key: str
    name: str
    description: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Transcript:
    turns: tuple[Turn, ...]
    fields: tuple[FieldSpec, ...]
    # Turns before this one were learned from already; they are context, and no fact or note may rest on them.
    new_from: int = 0
    # The summary covers the turns from this one on. None asks for no summary.
    summary_from: int | None = None
    wants_notes: bool = True


@dataclass(frozen=True, slots=True)
class Quote:
    """Words that stand, exactly so, in `Transcript.turns[turn]`."""

    turn: int
    text: str


@dataclass(frozen=True, slots=True)
class FactClaim:
    field: str
    value: str
    # Usually one; an address given over two messages has two.
    quotes: tuple[Quote, ...]
    # What the customer calls an address, such as "Office". Empty when they gave it no name.
    label: str = ""
    # The customer took `value` back ("I don't pay cash any more"). With an empty value, whatever is stored.
    retires: bool = False


@dataclass(frozen=True, slots=True)
class NoteClaim:
    kind: NoteKind
    text: str
    importance: int
    quote: Quote


@dataclass(frozen=True, slots=True)
class SummaryDraft:
    topic: Topic
    outcome: Outcome
    note: str


@dataclass(frozen=True, slots=True)
class Reading:
    """Facts are in the order they were said, so a later claim on a field overrides an earlier one."""

    facts: tuple[FactClaim, ...] = ()
    notes: tuple[NoteClaim, ...] = ()
    summary: SummaryDraft | None = None
