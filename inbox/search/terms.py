"""The words by which a text is found."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from inbox.privacy.letters import tokens
from inbox.privacy.words import key_words, words

# Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words, and Hangul attaches its particles.
_UNSPACED = re.compile(
    r"([\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+)"
)
_LONGEST_WORD = 60


def terms(text: str) -> list[str]:
    """Stems without filler words. An unspaced script gives each character and each pair."""
    return [term for word in words(text) for term in _terms_of(word[:_LONGEST_WORD] if word.isascii() else word)]


def matches(text: str, wanted: set[str]) -> Iterator[tuple[int, int]]:
    """Where the wanted terms stand in the text."""
    for token in tokens(text):
        found = wanted.intersection(_terms_of(token.word))
        if found and _UNSPACED.search(token.word):
            yield from (
                (at, at + 1) for at in range(token.start, token.end) if wanted.intersection(terms(text[at])[:1])
            )
        elif found:
            yield token.start, token.end


def _terms_of(word: str) -> tuple[str, ...]:
    if word.isascii() or not _UNSPACED.search(word):
        return _stems(word[:_LONGEST_WORD])
    found: list[str] = []
    for part in filter(None, _UNSPACED.split(word)):
        if _UNSPACED.match(part):
            found += [*part, *map("".join, pairwise(part))]
        else:
            found += _stems(part[:_LONGEST_WORD])
    return tuple(found)


@lru_cache(maxsize=50_000)
def _stems(word: str) -> tuple[str, ...]:
    return tuple(sorted(key_words(word)))
