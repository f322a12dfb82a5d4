"""The key words of a value, by which it is known again in another order, spelling or sentence."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil

from inbox.privacy.masking import MASK
from inbox.privacy.words import key_words

REMOVED = "[…]"
Seal = Callable[[str], str]

_TOKEN = re.compile(r"\S+")
_INNER_VOWELS = re.compile(r"(?<=.)[aeiouyاوي]")
_SHORT = 400
_FRAMING = (
    "prefers likes wants always usually never no please customer leave left put parcel package deliver delivery order "
    "prefiero siempre nunca dejar dejen paquete entrega bevorzuge lieber immer nie paket lieferung "
    "أفضل دائماً الطرد التوصيل"
)
_MOSTLY = 0.6
_NEARLY_ALL = 0.8
_TELLING_WORDS = 3


@dataclass(frozen=True, slots=True)
class Gist:
    words: frozenset[str]
    numbers: frozenset[str]

    @classmethod
    def of(cls, text: str, seal: Seal = str) -> "Gist":
        """`seal` turns each word into what is kept of it, such as a keyed hash."""
        words, numbers = (_keys_of_short if len(text) <= _SHORT else _keys)(text)
        return cls(frozenset(map(seal, words)), frozenset(map(seal, numbers)))

    @classmethod
    def point_of(cls, text: str, seal: Seal = str) -> "Gist":
        """A note without the words that wrap any wish: of "always leave parcels in the porch", the porch."""
        whole = cls.of(text, seal)
        return whole - cls.of(_FRAMING, seal) or whole

    def each_word(self) -> list["Gist"]:
        return [Gist(frozenset({word}), frozenset()) for word in self.words]

    def makes_the_point_of(self, other: "Gist") -> bool:
        return self.shared(other) >= max(1, _MOSTLY * min(len(self), len(other)))

    def __len__(self) -> int:
        return len(self.words) + len(self.numbers)

    def __or__(self, other: "Gist") -> "Gist":
        return Gist(self.words | other.words, self.numbers | other.numbers)

    def __sub__(self, other: "Gist") -> "Gist":
        return Gist(self.words - other.words, self.numbers - other.numbers)

    def shared(self, other: "Gist") -> int:
        return len(self.words & other.words) + len(self.numbers & other.numbers)

    def is_same_value(self, other: "Gist") -> bool:
        """One may say more than the other, but another house number or street makes another value."""
        if self.numbers - other.numbers and other.numbers - self.numbers:
            return False
        shared, shorter, longer = self.shared(other), *sorted((len(self), len(other)))
        return shared >= min(2, max(longer, 1)) and shared >= _NEARLY_ALL * shorter

    def is_reworded_by(self, other: "Gist") -> bool:
        """For sentences, where half of the words may change and the point stays."""
        shared, shorter = self.shared(other), min(len(self), len(other))
        return self.is_in(other) or (shared >= 2 and shared >= _MOSTLY * shorter)

    def is_in(self, text: "Gist") -> bool:
        shared = self.shared(text)
        if not shared or (self.words and not self.words & text.words):
            return False
        # "14 Elm" gives an address away without its town and postcode.
        names_the_door = bool(self.numbers & text.numbers) and shared >= len(self) / 3
        return names_the_door or shared >= ceil(_MOSTLY * len(self)) or shared > _TELLING_WORDS


def blank_out(text: str, gists: Iterable[Gist], seal: Seal = str) -> str:
    """The text with every passage removed that gives one of the gists away."""
    wanted = list(gists)
    whole = Gist.of(text, seal) if wanted else None
    for gist in wanted:
        if whole and gist.is_in(whole):
            text = _blank_passages(text, gist, seal)
            whole = Gist.of(text, seal)
    return text


def _blank_passages(text: str, gist: Gist, seal: Seal) -> str:
    hits = [(at, token) for at, token in enumerate(_TOKEN.finditer(text)) if gist.shared(Gist.of(token[0], seal))]
    passages: list[list[int]] = []
    previous = None
    for at, token in hits:
        if previous is not None and at - previous <= _TELLING_WORDS:
            passages[-1][1] = token.end()
        else:
            passages.append([token.start(), token.end()])
        previous = at
    kept, start = [], 0
    for begin, end in passages:
        if gist.is_in(Gist.of(text[begin:end], seal)):
            kept += [text[start:begin], REMOVED]
            start = end
    rest = "".join([*kept, text[start:]])
    return REMOVED if gist.is_in(Gist.of(rest, seal)) else rest


def _keys(text: str) -> tuple[list[str], list[str]]:
    keys = key_words(MASK.sub(" ", text))
    keys = keys - _commonplace() or keys
    numbers = {key for key in keys if any(character.isdigit() for character in key)}
    return [_skeleton(key) for key in keys - numbers], list(numbers)


# The same facts and notes are compared again with every recall.
_keys_of_short = lru_cache(maxsize=4096)(_keys)


def _skeleton(word: str) -> str:
    """Long words lose their vowels, where most misspellings and transliterations differ."""
    bones = _INNER_VOWELS.sub("", word)
    return bones if len(bones) >= 4 else word


@cache
def _commonplace() -> frozenset[str]:
    """Words that half of all addresses share, and so tell none apart."""
    return key_words("road, street, avenue, lane, flat, apartment, floor, building, calle, avenida, straße, شارع, شقة")
