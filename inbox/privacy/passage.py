"""A message prepared for masking: its words, and the labels among them that say what a value is."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from inbox.privacy.letters import level, tokens
from inbox.privacy.vocabulary import phrases, terms

KIND_NAMES = {
    "card": "a card number",
    "expiry": "a card's expiry date",
    "cvv": "a card security code",
    "password": "a password",
    "pin": "a PIN",
    "code": "a one-time or access code",
    "id": "an identity number",
    "iban": "an IBAN",
    "account": "an account number",
    "email": "an email address",
    "phone": "a phone number",
    "number": "a long number",
}
MASK = re.compile(rf"\[({'|'.join(KIND_NAMES)}) (\d{{1,6}})\]")
# Stands in for what is masked already, so that no pattern matches it again and positions stay true.
BLANK = "\0"
SENTENCE_END = re.compile(r"[.!?](?:\s|$)")


class Secret(NamedTuple):
    start: int
    end: int
    kind: str


class Label(NamedTuple):
    """A phrase of the `[labels]` lists, by its place in the text."""

    start: int
    end: int
    tags: frozenset[str]


def blank(text: str, spans: Iterable[tuple[int, int]], filler: str = BLANK) -> str:
    parts, at = [], 0
    for start, end in sorted(spans):
        if end > at:
            parts += [text[at:start], filler * (end - max(start, at))]
            at = end
    return "".join(parts) + text[at:]


def is_filler(word: str) -> bool:
    return word in terms("words", "stop") or word in terms("grammar", "links") or word in terms("grammar", "fillers")


class Passage:
    def __init__(self, text: str) -> None:
        masks = list(MASK.finditer(text))
        self.masked_kinds = {mask[1] for mask in masks}
        self.text = blank(level(text), (mask.span() for mask in masks))
        self.tokens = tokens(self.text)
        self.words = [token.word for token in self.tokens]
        self._starts = [token.start for token in self.tokens]
        self.labels = [
            Label(self.tokens[match.first].start, self.tokens[match.stop - 1].end, match.tags)
            for match in phrases("labels").find(self.words)
        ]
        self._label_ends = [label.end for label in self.labels]
        self.tags = frozenset(tag for label in self.labels for tag in label.tags)

    def _index(self, position: int) -> int:
        return bisect_left(self._starts, position)

    def words_between(self, start: int, end: int) -> list[str]:
        return self.words[self._index(start) : self._index(end)]

    def word_before(self, position: int) -> str:
        index = self._index(position)
        return self.words[index - 1] if index else ""

    def labels_before(self, position: int, reach: int) -> Iterator[Label]:
        """Nearest first, with at most `reach` words in between."""
        for index in range(bisect_right(self._label_ends, position) - 1, -1, -1):
            label = self.labels[index]
            if self._index(position) - self._index(label.end) > reach:
                return
            yield label

    def labels_after(self, position: int, reach: int) -> Iterator[Label]:
        for index in range(bisect_right(self._label_ends, position), len(self.labels)):
            label = self.labels[index]
            if self._index(label.start) - self._index(position) > reach:
                return
            if label.start >= position:
                yield label

    def follows(self, position: int, *tags: str, reach: int = 0) -> bool:
        """Whether such a label comes just before, in the same clause."""
        return any(
            not label.tags.isdisjoint(tags) and self._is_unbroken(label.end, position)
            for label in self.labels_before(position, reach)
        )

    def precedes(self, position: int, *tags: str, reach: int = 0) -> bool:
        return any(
            not label.tags.isdisjoint(tags) and self._is_unbroken(position, label.start)
            for label in self.labels_after(position, reach)
        )

    def _is_unbroken(self, start: int, end: int) -> bool:
        return end - start < 80 and not re.search(r"[,;!?\0]", self.text[start:end])
