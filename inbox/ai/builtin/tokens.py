"""Splits a text into words, noting the punctuation between them."""

import re
from dataclasses import dataclass, field
from functools import cache

from inbox.ai.builtin.vocabulary import languages
from inbox.privacy.letters import level, tokens
from inbox.privacy.masking import MASK

# How strongly a word is parted from the one before it.
JOINED, PAUSE, LINE, STOP = range(4)
MASKED = "[mask]"

_OPENING_CUES = ("subject", "please", "request", "label.home")
_PAUSE_MARK = re.compile(r"[,:()|]|\s-|-\s|[\u2600-\u27bf\U0001f300-\U0001faff]")
_STOP_MARK = re.compile(r"[!?;¿¡…。]|\.\.")


@dataclass(slots=True)
class Tokens:
    words: list[str] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    breaks: list[int] = field(default_factory=list)
    # The words that a question mark follows.
    questioned: set[int] = field(default_factory=set)


def tokenise(text: str) -> Tokens:
    masks = [(*match.span(), MASKED) for match in MASK.finditer(text)]
    unmasked = MASK.sub(lambda match: " " * len(match[0]), text) if masks else text
    levelled = level(unmasked)
    found = Tokens()
    last_end = 0
    for start, end, word in sorted([*tokens(unmasked), *masks]):
        gap = levelled[last_end:start]
        if "?" in gap:
            found.questioned.add(len(found.words) - 1)
        found.breaks.append(_strength(gap, found.words[-1], word) if found.words else STOP)
        found.words.append(word)
        found.spans.append((start, end))
        last_end = end
    if "?" in levelled[last_end:]:
        found.questioned.add(len(found.words) - 1)
    return found


def _strength(gap: str, before: str, after: str) -> int:
    if gap == " " or (len(gap) == 1 and gap in ".,:" and before[-1].isdigit() and after[0].isdigit()):
        return JOINED
    if _STOP_MARK.search(gap) or ("." in gap and gap != "." and not _dot_continues(before, after)):
        return STOP
    if "\n" in gap:
        return LINE
    return PAUSE if _PAUSE_MARK.search(gap) else JOINED


def _dot_continues(before: str, after: str) -> bool:
    """An abbreviation ("Apt. 4"), an initial, or an ordinal ("3. Stock")."""
    if before.isdigit():
        return len(before) <= 2 and after in _floor_words()
    if after in _sentence_openers():
        return False
    if before in _number_signs():
        # "No. 5", but "he says no. We'll wait".
        return after[0].isdigit()
    return (
        before in _abbreviations()
        or before.endswith(_abbreviated_endings())
        or (len(before) == 1 and before.isascii() and before not in "ikux")
    )


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset(word for language in languages().values() for word in language.abbreviations)


@cache
def _abbreviated_endings() -> tuple[str, ...]:
    return tuple(word[1:] for word in _abbreviations() if word.startswith("*"))


@cache
def _number_signs() -> frozenset[str]:
    return frozenset(
        phrase[0] for language in languages().values() for phrase in language.grammar.get("number_sign", ())
    )


@cache
def _floor_words() -> frozenset[str]:
    return frozenset(phrase[0] for language in languages().values() for phrase in language.things.get("floor", ()))


@cache
def _sentence_openers() -> frozenset[str]:
    """Words that start a sentence even after an abbreviation: "14 Elm Rd. I pay cash"."""
    tables = [language.grammar for language in languages().values()]
    openers = {phrase[0] for table in tables for cue in _OPENING_CUES for phrase in table.get(cue, ())}
    return frozenset(openers - {phrase[0] for table in tables for phrase in table.get("address_link", ())})
