"""Tells which language a text is in, by the words that the language files know."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from inbox.ai.builtin.cues import unprefixed
from inbox.ai.builtin.vocabulary import FOREIGN, Language, languages
from inbox.privacy.words import words

DEFAULT_LANGUAGE = "en"
_SAMPLE_CHARACTERS = 2_000
_CUE_WORD_WEIGHT = 0.6
_HEAD_START = 1.7
_TIE = 0.01
_LEAST_FOREIGN_VOTES = 1.2


def guess_language(texts: Sequence[str]) -> str:
    """The code of the known language that the texts are written in; English if unsure."""
    language = language_of_texts(texts)
    return DEFAULT_LANGUAGE if language is None or language.code == FOREIGN else language.code


def language_of_texts(texts: Iterable[str]) -> Language | None:
    return language_of(word for text in texts for word in words(text[:_SAMPLE_CHARACTERS]))


def language_of_chat(said: Sequence[str], replies: Sequence[str]) -> Language | None:
    """The customer's. English wins ties, so where they wrote next to none of it the replies have a say."""
    language = language_of_texts(said)
    if language is not None and language.code != DEFAULT_LANGUAGE:
        return language
    common = languages()[DEFAULT_LANGUAGE].common
    everyday = sum(word in common for text in said for word in words(text[:_SAMPLE_CHARACTERS]))
    return language if everyday > 1 else language_of_texts([*said, *replies])


def language_of(folded_words: Iterable[str], expected: Language | None = None) -> Language | None:
    """None when no language leads. `expected` has a head start, which decides for a message of a word or two."""
    votes: dict[str, float] = {expected.code: _HEAD_START} if expected else {}
    for word, count in Counter(folded_words).items():
        for code, weight in _votes().get(word) or _votes_by_form(word):
            votes[code] = votes.get(code, 0) + weight * count
    # One stray word may be a name: the "Uma" of "8 Uma Road" is no Portuguese.
    if votes.get(FOREIGN, 0) < _LEAST_FOREIGN_VOTES:
        votes.pop(FOREIGN, None)
    ranked = sorted(votes, key=votes.__getitem__, reverse=True)
    leaders = [code for code in ranked if votes[ranked[0]] - votes[code] < _TIE]
    if DEFAULT_LANGUAGE in leaders:
        return languages()[DEFAULT_LANGUAGE]
    return languages()[leaders[0]] if len(leaders) == 1 else None


def _votes_by_form(word: str) -> list[tuple[str, float]]:
    if word.isascii():
        return []
    return next((_votes()[stem] for stem in unprefixed(word) if stem in _votes()), _votes().get(word[0] + "*", []))


@cache
def _votes() -> dict[str, list[tuple[str, float]]]:
    """A word's vote is split between the languages that have it. `x*` votes for unknown words in x's script."""
    weights: dict[str, dict[str, float]] = {}
    for code, language in languages().items():
        # Names of places, brands and languages are the same everywhere, so only grammar counts.
        cue_words = {word for phrases in language.grammar.values() for phrase in phrases for word in phrase}
        for word in cue_words | language.false_friends:
            weights.setdefault(word, {})[code] = _CUE_WORD_WEIGHT
        for word in language.common:
            weights.setdefault(word, {})[code] = 1.0
            if not word[0].isascii() and not language.is_latin and code != FOREIGN:
                weights.setdefault(word[0] + "*", {})[code] = _CUE_WORD_WEIGHT
    return {
        word: [(code, weight / len(by_language)) for code, weight in by_language.items()]
        for word, by_language in weights.items()
    }
