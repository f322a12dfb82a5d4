"""Finds where a model's quote really stands. Models tidy case, spacing and quote marks, and miscount turns."""

from collections.abc import Iterator
from typing import NamedTuple

from inbox.ai.provider.parts import Line, Part
from inbox.ai.reading import Quote, Transcript
from inbox.privacy.words import fold

_QUOTE_MARKS = frozenset("\"'“”„‟‚«»‹›")
_EDGE_PUNCTUATION = ".,;:!?،؟。"
# Shorter quotes ("by card") turn up by chance, so they are not moved away from a turn that holds them.
_DISTINCTIVE_WORDS = 3


class Located(NamedTuple):
    quote: Quote
    # The turn and the offset in it, for putting claims in the order they were said.
    position: tuple[int, int]


class _Match(NamedTuple):
    line: Line
    start: int
    end: int
    is_whole_words: bool


class QuoteFinder:
    def __init__(self, transcript: Transcript, part: Part) -> None:
        self._transcript = transcript
        self._lines = [(line, *_bare(line.text)) for line in part]

    def locate(self, text: str, named_turn: int | None, *, anyone: bool = False) -> Located:
        """The exact words. A quote that stands nowhere keeps the model's text, for memory's check to refuse."""
        wanted = _bare(text)[0]
        matches = list(self._matches(wanted)) or list(self._matches(wanted.strip(_EDGE_PUNCTUATION)))
        if not matches:
            turns = [line.turn for line, _, _ in self._lines]
            turn = named_turn if named_turn is not None and named_turn in turns else turns[-1]
            return Located(Quote(turn, text), (turn, 0))
        is_short = len(text.split()) < _DISTINCTIVE_WORDS

        def merit(match: _Match) -> tuple[int, ...]:
            turn = match.line.turn
            may_be_quoted = anyone or self._transcript.turns[turn].speaker == "customer"
            return (
                match.is_whole_words,
                is_short and turn == named_turn,
                may_be_quoted and turn >= self._transcript.new_from,
                0 if named_turn is None else -abs(turn - named_turn),
                turn,
                match.start,
            )

        line, start, end, _ = max(matches, key=merit)
        return Located(Quote(line.turn, line.text[start:end]), (line.turn, line.start + start))

    def _matches(self, wanted: str) -> Iterator[_Match]:
        for line, bare, offsets in self._lines:
            at = bare.find(wanted) if wanted else -1
            while at >= 0:
                span = offsets[at], offsets[at + len(wanted) - 1] + 1
                widened = _whole_words(line.text, *span)
                yield _Match(line, *widened, is_whole_words=widened == span)
                at = bare.find(wanted, at + len(wanted))


def _bare(text: str) -> tuple[str, list[int]]:
    """The folded text without spaces or quote marks, and where each of its characters came from."""
    kept = [
        (folded, offset)
        for offset, character in enumerate(text)
        for folded in fold(character)
        if not folded.isspace() and folded not in _QUOTE_MARKS
    ]
    return "".join(folded for folded, _ in kept), [offset for _, offset in kept]


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Widens the span, so that "4 Elm Road" cannot pass for a quote from "14 Elm Road"."""
    while start > 0 and _is_in_word(text[start - 1]) and _is_in_word(text[start]):
        start -= 1
    while end < len(text) and _is_in_word(text[end - 1]) and _is_in_word(text[end]):
        end += 1
    return start, end


def _is_in_word(character: str) -> bool:
    is_accent = not fold(character)
    # From Thai on, most scripts put no spaces between words.
    return is_accent or (character.isalnum() and character < "\u0e00")
