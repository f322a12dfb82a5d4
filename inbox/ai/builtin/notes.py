"""The customer's lasting statements that fit no field, in their own words."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.facts import BUILT_IN_FIELDS
from inbox.ai.builtin.fields.address_shape import address_shapes
from inbox.ai.builtin.stance import LASTING
from inbox.ai.builtin.tokens import MASKED
from inbox.ai.reading import FactClaim, NoteClaim, NoteKind, Quote
from inbox.privacy.health import mentions_health, without_health

_MOST_NOTES = 8
_MOST_CLAIMS = 50
_LONGEST_NOTE = 300
_SURE_ADDRESS = 3

Kind = tuple[NoteKind, int]


def read_notes(chat: Chat, facts: Sequence[FactClaim]) -> list[NoteClaim]:
    # A field that is off must not come back as a note, so every built-in field is read here.
    claims = [*facts, *(claim for find in BUILT_IN_FIELDS.values() for claim in islice(find(chat), _MOST_CLAIMS))]
    quotes = [quote for claim in claims for quote in claim.quotes]
    notes: dict[str, NoteClaim] = {}
    for message in chat.unread():
        for note in _notes_in(message, _taken_by_fields(message, quotes)):
            notes[note.text.casefold()] = note
    return sorted(notes.values(), key=lambda note: -note.importance)[:_MOST_NOTES]


def _taken_by_fields(message: Message, quotes: Sequence[Quote]) -> set[Clause]:
    taken = {clause for clause in message.clauses if _speaks_of_field(clause)}
    for quote in quotes:
        if quote.turn == message.turn:
            first = message.text.find(quote.text)
            taken.update(message.clause_at[at] for at in message.words_within(first, first + len(quote.text)))
    for shape in address_shapes(message):
        if shape.evidence >= _SURE_ADDRESS and not shape.is_partial:
            taken.update(message.clause_at[shape.mention.start : shape.mention.end])
    return taken


def _speaks_of_field(clause: Clause) -> bool:
    message = clause.message
    if any(not message.tagged(cue.start, "also_a_document") for cue in clause.find("payment")):
        return True
    if clause.has("language") and not clause.has("learning", "household"):
        return True
    if clause.has("resides") and not clause.has("premises", "availability"):
        return True
    return clause.has("usual", "usual_place", "i_pay") or (clause.has("branch_word") and clause.has(*LASTING, "visit"))


def _notes_in(message: Message, taken: set[Clause]) -> Iterator[NoteClaim]:
    for sentence in message.sentences():
        for is_free, group in groupby(sentence, key=lambda clause: clause not in taken and _may_be_kept(clause)):
            if is_free and (note := _note_from(list(group))):
                yield note


def _may_be_kept(clause: Clause) -> bool:
    if MASKED in clause.message.words[clause.start : clause.end]:
        return False
    if clause.is_question and not (clause.has("request") and clause.has("habit", "onward", "never")):
        return False
    if clause.has("hypothetical") and not clause.sentence_has("premises", "habit"):
        return False
    return not clause.has("unsure", "one_off", "today") and (not clause.has("past") or clause.has("household"))


def _note_from(clauses: list[Clause]) -> NoteClaim | None:
    kinds = [found for clause in clauses if (found := _kind_of(clause))]
    if not kinds or any(clause.has("one_off") and not clause.content() for clause in clauses[0].sentence):
        return None
    telling = [clause for clause in clauses if _kind_of(clause) or (clause.content() and not clause.has("issue"))]
    quote = clauses[0].message.quote(telling[0].head, telling[-1].end)
    text = without_health(quote.text) if mentions_health(quote.text) else quote.text
    if not text or len(text) > _LONGEST_NOTE or (text != quote.text and not _stands_without_reason(text)):
        return None
    kind, importance = max(kinds, key=lambda kind: kind[1])
    text = " ".join(text.split())
    return NoteClaim(kind, text[0].upper() + text[1:], importance, quote)


def _stands_without_reason(text: str) -> bool:
    return any(_kind_of(clause) or (clause.has("without") and clause.content()) for clause in Message(text).clauses)


def _kind_of(clause: Clause) -> Kind | None:
    if not clause.content() and not clause.has("availability"):
        return None
    is_complaint = clause.has("trouble", "business") and not clause.has("premises", "onward", "prefer")
    if is_complaint or clause.has("dissatisfied", "satisfied"):
        return None
    if (
        clause.has("paperwork")
        and clause.has("rule", "habit", "onward")
        and clause.has("every", "habit", "onward", "my")
    ):
        return "Preference", 8
    if clause.has("lifestyle") and clause.has("own", "role"):
        return "Profile", 7
    if clause.has("habit", "onward", "prefer") or (clause.has("never") and not clause.has("issue")):
        return "Preference", 7 if clause.has("premises") else 6
    if clause.has("premises") and len(clause.sentence[0].message.words) > 3:
        return "Fact", 6
    if clause.has("taste") and not clause.has("want", "issue"):
        return "Preference", 5
    if clause.has("role") and not clause.has("issue"):
        return "Profile", 5
    if clause.has("household") and clause.has("owns", "my") and not clause.has("issue"):
        return "Fact", 5
    if clause.has("availability") and clause.has("own") and clause.has("just", "negation"):
        return "Fact", 5
    return None
