"""Turns a model's reply into claims. What is well formed is kept; whether it is true is for memory to check."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, get_args

from inbox.ai.provider import failures
from inbox.ai.provider.completion import Reply
from inbox.ai.provider.connection import ProviderError
from inbox.ai.provider.parts import Part
from inbox.ai.provider.quotes import QuoteFinder
from inbox.ai.provider.salvage import json_values, unfenced, without_thinking
from inbox.ai.provider.values import choice_of, flag_of, integer_of, language_code, text_of
from inbox.ai.reading import FactClaim, FieldSpec, NoteClaim, NoteKind, Outcome, SummaryDraft, Topic, Transcript

Item = dict[str, Any]

_SECTIONS = ("facts", "notes", "summary")
_MAY_QUOTE_STAFF = ("Open thread", "Resolution")
_MIDDLING_IMPORTANCE = 5
# No part of a chat holds more; a model that writes more is looping.
_MOST_ITEMS = 100
_MOST_QUOTES = 4


class PlacedFact(NamedTuple):
    position: tuple[int, int]
    claim: FactClaim


@dataclass(slots=True)
class Claims:
    facts: list[PlacedFact] = field(default_factory=list)
    notes: list[NoteClaim] = field(default_factory=list)
    summary: SummaryDraft | None = None


def claims_in(reply: Reply, transcript: Transcript, part: Part) -> Claims:
    """Empty only when the model said that it found nothing. A reply that cannot be used raises ProviderError."""
    answer = without_thinking(reply.text)
    found = list(json_values(answer))
    documents = [(document, is_whole) for value, is_whole in found if (document := _document(value))]
    if documents:
        # A model that corrects itself does so further down.
        document, is_whole = documents[-1]
        items = [item for section in _SECTIONS for item in _listed(document.get(section))]
        lists = [document[section] for section in ("facts", "notes") if section in document]
        found_nothing = is_whole and [] in lists and not any(lists)
    else:
        items = [item for value, _ in found for item in _listed(value)]
        found_nothing = unfenced(answer) == "[]"
    claims = _claims([_lowered(item) for item in items if isinstance(item, dict)], transcript, part)
    if claims == Claims() and not found_nothing:
        cut_off = reply.cut_off or any(not is_whole for _, is_whole in found)
        raise ProviderError(failures.CUT_OFF if cut_off else failures.WRONG_SHAPE)
    return claims


def _document(value: object) -> Item | None:
    """The object with the sections, also from inside a wrapper such as {"answer": ...}."""
    if isinstance(value, dict) and any(section in _lowered(value) for section in _SECTIONS):
        return _lowered(value)
    inner = list(value.values()) if isinstance(value, dict) else value
    return _document(inner[0]) if isinstance(inner, list) and len(inner) == 1 else None


def _claims(items: list[Item], transcript: Transcript, part: Part) -> Claims:
    finder = QuoteFinder(transcript, part)
    facts = [_fact(item, transcript.fields, finder) for item in _first(items, having="field")]
    notes = [_note(item, finder) for item in _first(items, having="kind")]
    summaries = [_summary(item) for item in _first(items, having="outcome")]
    return Claims(list(filter(None, facts)), list(filter(None, notes)), next(filter(None, reversed(summaries)), None))


def _fact(item: Item, fields: tuple[FieldSpec, ...], finder: QuoteFinder) -> PlacedFact | None:
    key, value, retires = text_of(item["field"]), text_of(item.get("value")), flag_of(item.get("retires"))
    quoted = _quoted(item)
    if not key or not quoted or retires is None:
        return None
    # An empty value retires whatever is stored, so an unreadable one must not pass for empty.
    if not value and (not retires or item.get("value") not in ("", None)):
        return None
    by_name = {spec.name: spec for spec in fields} | {spec.key: spec for spec in fields}
    if name := choice_of(key, by_name):
        key = by_name[name].key
        value = language_code(value) if key == "language" else choice_of(value, by_name[name].choices) or value
    located = sorted({finder.locate(*quote) for quote in quoted}, key=lambda one: (one.position, one.quote.text))
    quotes = tuple(one.quote for one in located)
    return PlacedFact(located[-1].position, FactClaim(key, value, quotes, text_of(item.get("label")), retires))


def _note(item: Item, finder: QuoteFinder) -> NoteClaim | None:
    kind, text, quoted = choice_of(item["kind"], get_args(NoteKind)), text_of(item.get("text")), _quoted(item)
    if not kind or not text or not quoted:
        return None
    stated = integer_of(item.get("importance"))
    importance = _MIDDLING_IMPORTANCE if stated is None else min(max(stated, 1), 10)
    return NoteClaim(kind, text, importance, finder.locate(*quoted[0], anyone=kind in _MAY_QUOTE_STAFF).quote)


def _summary(item: Item) -> SummaryDraft | None:
    topic, outcome = choice_of(item.get("topic"), get_args(Topic)), choice_of(item["outcome"], get_args(Outcome))
    note = text_of(item.get("note"))
    return SummaryDraft(topic, outcome, note) if topic and outcome and note else None


def _quoted(item: Item) -> list[tuple[str, int | None]]:
    """Each quote with the turn that the model names for it."""
    given = _listed(item.get("quotes") or item.get("quote"))[:_MOST_QUOTES]
    quotes = [quote if isinstance(quote, dict) else {"text": quote, "turn": item.get("turn")} for quote in given]
    return [(text, integer_of(quote.get("turn"))) for quote in quotes if (text := text_of(quote.get("text")))]


def _first(items: list[Item], *, having: str) -> list[Item]:
    return [item for item in items if having in item][:_MOST_ITEMS]


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _lowered(item: Item) -> Item:
    return {key.lower(): value for key, value in item.items()}
