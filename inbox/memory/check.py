"""The one way into memory. It trusts no reader: every claim must rest on the customer's own words.

This half needs only the chat. `saving` adds what depends on the moment: switches, consent and forget marks.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from inbox.ai import builtin
from inbox.ai.reading import FactClaim, FieldSpec, NoteClaim, Quote, Reading, SummaryDraft, Transcript
from inbox.core.errors import Refusal
from inbox.memory.fields import ADDRESS, LONGEST_VALUE, MOST_ADDRESSES, allowed_values, label_for
from inbox.memory.gist import Gist
from inbox.memory.models import ABOUT_A_CHAT
from inbox.privacy.health import mentions_health, without_health
from inbox.privacy.masking import MASK, holds_secret, kinds_in, mask
from inbox.privacy.screening import NoteRefused, instructs_assistant, screen_note
from inbox.privacy.words import same_value

LONGEST_QUOTE = 400
LONGEST_SUMMARY = 400
LEAST_IMPORTANCE = 3
_ENDINGS = {"Resolved": "was settled", "Unresolved": "still needs an answer", "Escalated": "was passed on"}


@dataclass(frozen=True, slots=True)
class Refused:
    subject: str
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Checked:
    facts: tuple[FactClaim, ...]
    notes: tuple[NoteClaim, ...]
    summary: SummaryDraft | None
    refused: tuple[Refused, ...]


def check(reading: Reading, transcript: Transcript) -> Checked:
    facts: list[FactClaim] = []
    notes: list[NoteClaim] = []
    refused: list[Refused] = []
    for fact in reading.facts:
        try:
            facts.append(_checked_fact(fact, transcript))
        except Refusal as refusal:
            refused.append(Refused(fact.field, fact.value, refusal.message))
    free_text = {field.key for field in transcript.fields if not allowed_values(field)}
    values = [Gist.of(fact.value) for fact in facts if fact.field in free_text]
    for note in reading.notes if transcript.wants_notes else ():
        try:
            notes.append(_checked_note(note, transcript, values))
        except (Refusal, NoteRefused) as refusal:
            refused.append(Refused("note", note.text, refusal.message))
    summary = reading.summary if transcript.summary_from is not None else None
    return Checked(_last_word(facts), tuple(notes), summary and discreet(summary, values), tuple(refused))


def check_value(field: FieldSpec, value: str) -> str:
    """A value fit to keep, whether it was learned or a person typed it."""
    value = " ".join(value.replace("\0", "").split())
    if not value:
        raise Refusal(f"{field.name} is empty. Please fill it in.", field="value", code="content_required")
    if allowed := allowed_values(field):
        if choice := next((choice for choice in allowed if choice.casefold() == value.casefold()), None):
            return choice
        expected = f"one of: {', '.join(allowed)}" if field.choices else "a two-letter ISO 639-1 code, such as en"
        raise Refusal(f"{field.name} must be {expected}.", field="value")
    if len(value) > LONGEST_VALUE:
        message = f"That has {len(value):,} characters. Shorten it to {LONGEST_VALUE} or fewer."
        raise Refusal(message, field="value", code="too_long")
    check_harmless(value, field="value")
    return value


def check_harmless(text: str, *, field: str) -> None:
    if MASK.search(text) or holds_secret(text):
        kinds = " or ".join(kinds_in(text)) or "masked data"
        raise Refusal(f"Memory never holds {kinds}. Leave that out.", field=field, code="pii_unsalvageable")
    if mentions_health(text):
        message = "Memory never holds anything about health. Keep the wish (“no nuts”) and leave out the reason."
        raise Refusal(message, field=field, code="pii_unsalvageable")
    if instructs_assistant(text):
        raise Refusal("That reads as an order to the assistant. State a fact.", field=field, code="unsafe_content")


def discreet(summary: SummaryDraft, values: Iterable[Gist]) -> SummaryDraft:
    """The summary, with a plain sentence in place of one that gives a personal detail away."""
    note = " ".join(summary.note.replace("\0", "").split())
    said = Gist.of(note)
    try:
        check_harmless(note, field="note")
    except Refusal:
        note = ""
    if not note or len(note) > LONGEST_SUMMARY or any(value.is_in(said) for value in values):
        note = plain_sentence(summary.topic, summary.outcome)
    return replace(summary, note=note)


def plain_sentence(topic: str, outcome: str) -> str:
    return f"The customer's {'enquiry' if topic == 'Other' else f'chat ({topic.lower()})'} {_ENDINGS[outcome]}."


def _checked_fact(claim: FactClaim, transcript: Transcript) -> FactClaim:
    field = next((field for field in transcript.fields if field.key == claim.field), None)
    if field is None:
        raise Refusal("This field is off.")
    if not claim.quotes or not all(_stands(quote, transcript) for quote in claim.quotes):
        raise Refusal("The customer did not write the quoted words.")
    if objection := builtin.objection(claim, transcript):
        raise Refusal(objection)
    value = claim.value
    if value or not claim.retires:
        value = check_value(field, without_health(value) or value if mentions_health(value) else value)
    label = label_for(claim.field, claim.label)
    check_harmless(label, field="label")
    quotes = tuple(_safe_quote(quote, fallback=value) for quote in claim.quotes)
    return replace(claim, value=value, quotes=quotes, label=label)


def _checked_note(claim: NoteClaim, transcript: Transcript, values: list[Gist]) -> NoteClaim:
    if claim.importance < LEAST_IMPORTANCE:
        raise Refusal("It is too slight to keep.")
    if not _stands(claim.quote, transcript, staff_too=claim.kind == "Resolution"):
        raise Refusal("The customer did not write the quoted words.")
    text = screen_note(claim.text)
    check_harmless(text, field="text")
    said = Gist.of(text)
    if any(value.is_in(said) for value in values):
        raise Refusal("It repeats a fact.")
    if not _supported(said, claim, transcript):
        raise Refusal("The quoted words do not say this.")
    quote = _safe_quote(claim.quote, fallback=text)
    return replace(claim, text=text, importance=min(claim.importance, 10), quote=quote)


def _supported(said: Gist, claim: NoteClaim, transcript: Transcript) -> bool:
    """A lasting note may reword its message, but not bring numbers or most of its words from elsewhere."""
    if claim.kind in ABOUT_A_CHAT:
        return True
    message = Gist.of(transcript.turns[claim.quote.turn].text)
    return said.numbers <= message.numbers and said.shared(message) >= max(1, len(said) / 3)


def _stands(quote: Quote, transcript: Transcript, *, staff_too: bool = False) -> bool:
    if not transcript.new_from <= quote.turn < len(transcript.turns):
        return False
    turn = transcript.turns[quote.turn]
    return (staff_too or turn.speaker == "customer") and bool(quote.text.strip()) and quote.text in turn.text


def _safe_quote(quote: Quote, *, fallback: str) -> Quote:
    text = mask(without_health(quote.text) if mentions_health(quote.text) else quote.text).strip()
    return Quote(quote.turn, text if 0 < len(text) <= LONGEST_QUOTE else fallback)


def _last_word(claims: list[FactClaim]) -> tuple[FactClaim, ...]:
    """For each field and label, what stands at the end of the chat."""
    standing: dict[tuple[str, str], FactClaim] = {}
    for claim in sorted(claims, key=lambda claim: (claim.quotes[-1].turn, not claim.retires)):
        slot = (claim.field, claim.label)
        earlier = standing.get(slot)
        takes_back_another = claim.retires and claim.value and earlier and not same_value(claim.value, earlier.value)
        if not takes_back_another:
            standing.pop(slot, None)
            standing[slot] = claim
    surplus = [slot for slot in standing if slot[0] == ADDRESS][:-MOST_ADDRESSES]
    return tuple(claim for slot, claim in standing.items() if slot not in surplus)
