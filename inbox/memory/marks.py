"""Marks keep what was deleted from coming back, without keeping what it was."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from functools import cache

from sqlalchemy import bindparam, select

from inbox.ai.reading import FieldSpec
from inbox.core import clock
from inbox.core.db import session
from inbox.core.scope import workspace_id
from inbox.core.secret import keyed_hash
from inbox.memory.fields import ADDRESS, LANGUAGE, PAYMENT, allowed_values, can_name, spoken_names
from inbox.memory.gist import Gist, blank_out
from inbox.memory.models import ABOUT_A_CHAT, Fact, Mark

NOTHING = Gist(frozenset(), frozenset())
_OF_CUSTOMER = select(Mark).filter_by(customer_id=bindparam("customer"))


class Kind(StrEnum):
    VALUE = "value"  # a fact's free text
    CHOICE = "choice"  # a fact's value from a list; or any value that the customer took back
    NAME = "name"  # a word for such a choice, like "cash", which other sentences use too
    ECHO = "echo"  # free text that lapsed or was pushed out: hidden from models, but free to be learned again
    SLOT = "slot"  # any value that a field had before
    NOTE = "note"
    SUMMARY = "summary"


_DELETED = (Kind.VALUE, Kind.NAME, Kind.NOTE)


class Marks:
    """One customer's marks."""

    def __init__(self, customer_id: int, rows: Iterable[Mark] | None = None) -> None:
        self.customer_id = customer_id
        self.rows = list(session.scalars(_OF_CUSTOMER, {"customer": customer_id}) if rows is None else rows)
        # The workspace is in the hash, and the customer is not, so that marks outlive a merge.
        self.seal = cache(lambda word: keyed_hash("mark", f"{workspace_id()}\0{word}")[:16])

    def gist(self, text: str) -> Gist:
        return Gist.of(text, self.seal)

    def leave(self, kind: Kind, gist: Gist, at: datetime, **details: object) -> None:
        words, numbers = sorted(gist.words), sorted(gist.numbers)
        mark = Mark(customer_id=self.customer_id, kind=kind, words=words, numbers=numbers, at=at, **details)
        session.add(mark)
        self.rows.append(mark)

    def leave_for_value(self, field: FieldSpec, fact: Fact, at: datetime, *, is_permanent: bool) -> None:
        details = {"field": field.key, "label": fact.label, "is_permanent": is_permanent}
        if allowed_values(field) or not self.gist(fact.value):
            self.leave(Kind.CHOICE, self.exact(fact.value), at, **details)
            for name in spoken_names(field.key, fact.value):
                self.leave(Kind.NAME, self.gist(name), at, **details)
        else:
            self.leave(Kind.VALUE, self.gist(fact.value), at, **details)

    def leave_echo(self, fact: Fact) -> None:
        if fact.field not in (PAYMENT, LANGUAGE):
            self.leave(Kind.ECHO, self.gist(fact.value), clock.now(), field=fact.field)

    def exact(self, value: str) -> Gist:
        return Gist(frozenset({self.seal(f"={value.casefold()}")}), frozenset())

    def against_value(self, field: str, value: str, at: datetime) -> list[Mark]:
        """Within its field a mark also holds against a rewording; in another, only against the very same words."""
        said = self.gist(value)
        return [
            *(
                mark
                for mark in self._holding(at, Kind.CHOICE)
                if mark.field == field and _gist(mark) == self.exact(value)
            ),
            *(
                mark
                for mark in self._holding(at, Kind.VALUE)
                if mark.field == field and _gist(mark).is_same_value(said)
            ),
            *(mark for mark in self._holding(at, Kind.NOTE) if _gist(mark) == Gist.point_of(value, self.seal)),
        ]

    def takes(self, fact: Fact) -> bool:
        """Whether a stored fact is the deleted one. The office in the same building as a deleted home is not."""
        against = self.against_value(fact.field, fact.value, fact.last_seen_at)
        return any(mark.label == fact.label or _gist(mark) == self.gist(fact.value) for mark in against)

    def blocks_fact(self, field: str, label: str, value: str, at: datetime) -> bool:
        outdated = any((mark.field, mark.label) == (field, label) for mark in self._holding(at, Kind.SLOT))
        return outdated or bool(self.against_value(field, value, at))

    def blocks_note(self, kind: str, text: str, quote: str, at: datetime) -> bool:
        said, point = self.gist(text), Gist.point_of(text, self.seal)
        values = self._naming(text, at, Kind.VALUE, *([Kind.NAME] if kind == "Preference" else []))
        summaries = self._holding(at, Kind.SUMMARY) if kind in ABOUT_A_CHAT else []
        return (
            any(_gist(mark).is_in(said) for mark in values)
            or any(_gist(mark).is_reworded_by(said) for mark in summaries)
            or any(_gist(mark).makes_the_point_of(point) for mark in self._holding(at, Kind.NOTE))
            or any(_gist(mark).is_same_value(Gist.point_of(quote, self.seal)) for mark in self._holding(at, Kind.NOTE))
        )

    def blocks_summary(self, text: str, at: datetime) -> bool:
        said = self.gist(text)
        named = any(_gist(mark).is_in(said) for mark in self._naming(text, at, *_DELETED))
        return named or any(_gist(mark).is_same_value(said) for mark in self._holding(at, Kind.SUMMARY))

    def clean_quote(self, quote: str, at: datetime, *, of: str) -> str:
        """The quote without what was deleted, or the memory's own text if that would leave too little of it."""
        cleaned = blank_out(quote, map(_gist, self._naming(quote, at, *_DELETED)), self.seal)
        own = Gist.of(of)
        return cleaned if own.shared(Gist.of(cleaned)) == own.shared(Gist.of(quote)) else of

    def clean_past(self, text: str, at: datetime) -> str:
        """A customer's message in the chat at hand. What they typed after a deletion stays, even after a Forget."""
        return blank_out(text, (_gist(mark) for mark in self._naming(text, at, *_DELETED) if at <= mark.at), self.seal)

    def clean_echoes(self, text: str, at: datetime) -> str:
        """Stricter, for our own messages and for other chats: a street or a town goes even without its number."""
        marks = self._naming(text, at, *_DELETED, Kind.ECHO)
        parts = (
            part
            for mark in marks
            if mark.field == ADDRESS or mark.kind == Kind.NOTE
            for part in _gist(mark).each_word()
        )
        return blank_out(text, [*map(_gist, marks), *parts], self.seal)

    def _naming(self, text: str, at: datetime, *kinds: Kind) -> list[Mark]:
        return [mark for mark in self._holding(at, *kinds) if can_name(text, mark.field)]

    def _holding(self, at: datetime, *kinds: Kind) -> list[Mark]:
        return [mark for mark in self.rows if mark.kind in kinds and (mark.is_permanent or at <= mark.at)]


def _gist(mark: Mark) -> Gist:
    return Gist(frozenset(mark.words), frozenset(mark.numbers))
