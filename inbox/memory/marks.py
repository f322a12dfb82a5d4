"""Marks keep what was deleted from coming back, without keeping what it was."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from functools import cache

from sqlalchemy import select

from inbox.ai.reading import FieldSpec
from inbox.core.db import session
from inbox.core.scope import workspace_id
from inbox.core.secret import keyed_hash
from inbox.memory.fields import ADDRESS, allowed_values, spoken_names
from inbox.memory.gist import Gist, blank_out
from inbox.memory.models import Mark

NOTHING = Gist(frozenset(), frozenset())

# Words that wrap any wish, and so say nothing about which one it is.
_FRAMING = "prefers likes wants always usually please customer prefiero siempre bevorzuge lieber immer أفضل دائماً"


class Kind(StrEnum):
    VALUE = "value"  # a fact's free text
    CHOICE = "choice"  # a fact's value from a list; or any value that the customer took back
    NAME = "name"  # a word for such a choice, like "cash", which other sentences use too
    SLOT = "slot"  # any value that a field had before
    NOTE = "note"
    SUMMARY = "summary"


class Marks:
    """One customer's marks."""

    def __init__(self, customer_id: int, rows: Iterable[Mark] | None = None) -> None:
        self.customer_id = customer_id
        self.rows = list(session.scalars(select(Mark).filter_by(customer_id=customer_id)) if rows is None else rows)
        # The workspace is in the hash, and the customer is not, so that marks outlive a merge.
        self.seal = cache(lambda word: keyed_hash("mark", f"{workspace_id()}\0{word}")[:16])

    def gist(self, text: str) -> Gist:
        return Gist.of(text, self.seal)

    def leave(self, kind: Kind, gist: Gist, at: datetime, **details: object) -> None:
        words, numbers = sorted(gist.words), sorted(gist.numbers)
        mark = Mark(customer_id=self.customer_id, kind=kind, words=words, numbers=numbers, at=at, **details)
        session.add(mark)
        self.rows.append(mark)

    def leave_for_value(self, field: FieldSpec, value: str, at: datetime, *, is_permanent: bool) -> None:
        details = {"field": field.key, "is_permanent": is_permanent}
        if allowed_values(field) or not self.gist(value):
            self.leave(Kind.CHOICE, self.exact(value), at, **details)
            for name in spoken_names(field.key, value):
                self.leave(Kind.NAME, self.gist(name), at, **details)
        else:
            self.leave(Kind.VALUE, self.gist(value), at, **details)

    def exact(self, value: str) -> Gist:
        return Gist(frozenset({self.seal(f"={value.casefold()}")}), frozenset())

    def against_value(self, field: str, value: str, at: datetime) -> list[Mark]:
        said = self.gist(value)
        choices = [mark for mark in self._holding(at, Kind.CHOICE) if mark.field == field]
        return [
            *(mark for mark in choices if _gist(mark) == self.exact(value)),
            *(mark for mark in self._holding(at, Kind.VALUE, Kind.NOTE) if _gist(mark).is_same_value(said)),
        ]

    def blocks_fact(self, field: str, label: str, value: str, at: datetime) -> bool:
        outdated = any((mark.field, mark.label) == (field, label) for mark in self._holding(at, Kind.SLOT))
        return outdated or bool(self.against_value(field, value, at))

    def blocks_note(self, kind: str, text: str, quote: str, at: datetime) -> bool:
        said, quoted, framing = self.gist(text), self.gist(quote), self.gist(_FRAMING)
        values = self._holding(at, Kind.VALUE, *([Kind.NAME] if kind == "Preference" else []))
        sentences = self._holding(at, Kind.NOTE, *([Kind.SUMMARY] if kind in ("Open thread", "Resolution") else []))
        return (
            any(_gist(mark).is_in(said) for mark in values)
            or any((_gist(mark) - framing).is_reworded_by(said - framing) for mark in sentences)
            or any(_gist(mark).is_same_value(quoted) for mark in self._holding(at, Kind.NOTE))
        )

    def blocks_summary(self, text: str, at: datetime) -> bool:
        said = self.gist(text)
        named = any(_gist(mark).is_in(said) for mark in self._holding(at, Kind.VALUE, Kind.NAME, Kind.NOTE))
        return named or any(_gist(mark).is_same_value(said) for mark in self._holding(at, Kind.SUMMARY))

    def touches(self, text: str, at: datetime) -> bool:
        marks = self._holding(at, Kind.VALUE, Kind.NAME, Kind.NOTE)
        said = self.gist(text) if marks else NOTHING
        # A street or a town gives part of an address away, even without the number.
        if any(mark.field == ADDRESS and said.words.intersection(mark.words) for mark in marks):
            return True
        return bool(marks) and (self._blank(text, marks) != text or self.blocks_note("Fact", text, text, at))

    def clean_quote(self, quote: str, at: datetime, *, of: str) -> str:
        """The quote without what was deleted, or the memory's own text if that would leave too little of it."""
        cleaned = self._blank(quote, self._holding(at, Kind.VALUE, Kind.NAME, Kind.NOTE))
        own = Gist.of(of)
        return cleaned if own.shared(Gist.of(cleaned)) == own.shared(Gist.of(quote)) else of

    def clean_past(self, text: str, at: datetime) -> str:
        """A message as a model may see it. What was typed after a deletion stays, even after a Forget."""
        marks = self._holding(at, Kind.VALUE, Kind.NAME, Kind.NOTE)
        return self._blank(text, [mark for mark in marks if at <= mark.at])

    def _blank(self, text: str, marks: list[Mark]) -> str:
        return blank_out(text, map(_gist, marks), self.seal)

    def _holding(self, at: datetime, *kinds: Kind) -> list[Mark]:
        return [mark for mark in self.rows if mark.kind in kinds and (mark.is_permanent or at <= mark.at)]


def _gist(mark: Mark) -> Gist:
    return Gist(frozenset(mark.words), frozenset(mark.numbers))
