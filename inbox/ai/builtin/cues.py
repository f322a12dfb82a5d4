"""Finds every known phrase in a run of words, in one pass."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from inbox.ai.builtin.vocabulary import FOREIGN, Language, Phrase, languages

_LONGEST_WORD = 40
_SHORTEST_STEM = 2
_SHORTEST_UNPREFIXED = 3
# Names travel between languages: "Calle Mayor" and "PayPal" are the same in an English message.
_NAMES = frozenset({"street", "named_street", "street_first", "unit", "place", "payment", "item", "language", "person"})


class Cue(NamedTuple):
    """`payment.cash` over words 3 and 4 is ("payment", "cash", 3, 5)."""

    tag: str
    value: str
    start: int
    end: int
    grammar: bool


class _Meaning(NamedTuple):
    tag: str
    value: str
    grammar: bool
    language: str


class _Node:
    __slots__ = ("children", "meanings")

    def __init__(self) -> None:
        self.children: dict[str, _Node] = {}
        self.meanings: tuple[_Meaning, ...] = ()


class _Index:
    def __init__(self) -> None:
        self.root = _Node()
        self.keys: set[str] = set()
        for language in languages().values():
            for grammar, table in ((True, language.grammar), (False, language.things)):
                for name, phrases in table.items():
                    tag, _, value = name.partition(".")
                    meaning = _Meaning(tag, value, grammar, language.code)
                    for phrase in phrases:
                        self._add(phrase, meaning)

    def _add(self, phrase: Phrase, meaning: _Meaning) -> None:
        node = self.root
        for key in phrase:
            if key not in node.children:
                node.children[key] = _Node()
                self.keys.add(key)
            node = node.children[key]
        node.meanings += (meaning,)


_index = cache(_Index)


def find_cues(words: Sequence[str], breaks: Sequence[int], language: Language | None) -> list[Cue]:
    """Cues in order of their start. None crosses punctuation, or lies inside a `neutral` idiom ("no problem")."""
    keys = [_keys(word) for word in words]
    found: list[Cue] = []
    idiom_end = 0
    for start in range(len(words)):
        here = _cues_from(start, keys, breaks, language, _belongs_to(words[start], language))
        if start < idiom_end:
            here = [cue for cue in here if cue.end > idiom_end]
        if idiom := next((cue for cue in here if cue.tag == "neutral"), None):
            idiom_end = idiom.end
            here = [cue for cue in here if cue.end >= idiom.end]
        found += here
    return found


def _belongs_to(word: str, language: Language | None) -> bool:
    return language is not None and (word in language.common or word in language.false_friends)


def _cues_from(
    start: int, keys: Sequence[tuple[str, ...]], breaks: Sequence[int], language: Language | None, native: bool
) -> list[Cue]:
    longest: dict[tuple[str, str], Cue] = {}
    nodes = [_index().root]
    end = start
    while nodes and end < len(keys) and (end == start or not breaks[end]):
        nodes = [node.children[key] for node in nodes for key in keys[end] if key in node.children]
        end += 1
        for node in nodes:
            for tag, value, grammar, code in node.meanings:
                if language is None or code == language.code or _may_borrow(tag, code, language, end - start, native):
                    longest[tag, value] = Cue(tag, value, start, end, grammar)
    return list(longest.values())


def _may_borrow(tag: str, lender: str, language: Language, size: int, native: bool) -> bool:
    """A lone English word in a German message is chance; a phrase, or a word in an Arabic message, is meant."""
    if size > 1:
        return tag not in ("neutral", "unit") or not native
    if native:
        return False
    return (
        tag in _NAMES
        or tag == "please"
        or language.code == FOREIGN
        or languages()[lender].is_latin != language.is_latin
    )


@lru_cache(maxsize=20_000)
def _keys(word: str) -> tuple[str, ...]:
    """Every key that the word matches: itself, `stem*`, `*ending`, and `#` or `##` for a number."""
    if len(word) > _LONGEST_WORD:
        return ()
    forms: list[str] = []
    if word[0].isdigit():
        forms += ["#", "##"] if word.isdigit() and 4 <= len(word) <= 6 else ["#"]
    if meant := _slips().get(word):
        return _keys(meant)
    for stem in unprefixed(word):
        forms.append(stem)
        forms += [stem[:size] + "*" for size in range(_SHORTEST_STEM, len(stem) + 1)]
    forms += ["*" + word[cut:] for cut in range(_SHORTEST_STEM + 1, len(word) - 1)]
    return tuple(dict.fromkeys(form for form in forms if form in _index().keys))


@cache
def _slips() -> dict[str, str]:
    """What a word that matters becomes with a letter dropped, doubled or swapped, unless that is a word too."""
    slips = {}
    for word in (word for language in languages().values() for word in language.misspelt):
        for at in range(1, len(word)):
            start, letter, rest = word[:at], word[at], word[at + 1 :]
            for slip in (start + rest, start + letter * 2 + rest, start + rest[:1] + letter + rest[1:]):
                slips[slip] = word
    known = _index().keys.union(*(language.common | language.false_friends for language in languages().values()))
    return {slip: word for slip, word in slips.items() if slip not in known and slip != word}


def unprefixed(word: str) -> Iterator[str]:
    """The word, and what it would be without an attached "and", "to" or "the"."""
    yield word
    for language in languages().values():
        if word not in language.common and word not in language.false_friends:
            for prefix in language.prefixes:
                stem = word.removeprefix(prefix)
                # After an article, which is longer than one letter, comes a noun and never a common word.
                is_possible = len(prefix) == 1 or stem not in language.common
                if stem != word and len(stem) >= _SHORTEST_UNPREFIXED and is_possible:
                    yield stem
