"""Loads the language files. docs/reader.md describes their format."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from itertools import product
from typing import Any

from babel import Locale

from inbox.privacy.words import fold

Phrase = tuple[str, ...]

# Stands for every language we cannot read. It holds just enough to notice one, and to check a provider's claim.
FOREIGN = "other"
_FEWEST_LETTERS = 3
_SEPARATOR = re.compile(r"[,،\n]")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    is_latin: bool
    # Where every noun has a capital, as in German, one is no sign of a name.
    capitalises_nouns: bool
    # Joins the pieces of an address that came in several messages.
    comma: str
    # Articles, pronouns, prepositions and the like.
    common: frozenset[str]
    # Everyday words here that are cues elsewhere, such as the English "bar", which is "cash" in German.
    false_friends: frozenset[str]
    abbreviations: frozenset[str]
    # Words that are still recognised with a slip of the finger in them.
    misspelt: frozenset[str]
    # Written as part of the next word, as the Arabic "and", "with" and "the" are.
    prefixes: tuple[str, ...]
    # Cues that say how something is meant. Their words are never part of a name.
    grammar: Mapping[str, tuple[Phrase, ...]]
    # Cues that say what is talked about.
    things: Mapping[str, tuple[Phrase, ...]]


@cache
def languages() -> dict[str, Language]:
    folders = sorted(resources.files(__package__).joinpath("languages").iterdir(), key=lambda folder: folder.name)
    return {folder.name: _language(folder.name, _merged(folder)) for folder in folders if folder.is_dir()}


def _merged(folder: Traversable) -> dict[str, Any]:
    """A language's files are read as one, so it may be split up in any way."""
    data: dict[str, Any] = {}
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for key, value in tomllib.loads(file.read_text("utf-8")).items():
                data[key] = data.get(key, {}) | value if isinstance(value, dict) else value
    return data


@cache
def spelled_with_digits() -> frozenset[str]:
    """Known words such as "badfa3", where a digit stands for an Arabic letter."""
    tables = [table for language in languages().values() for table in (language.grammar, language.things)]
    known = {word for table in tables for phrases in table.values() for phrase in phrases for word in phrase}
    known.update(*(language.common for language in languages().values()))
    return frozenset(
        word for word in known if word.isalnum() and _FEWEST_LETTERS <= sum(map(str.isalpha, word)) < len(word)
    )


def _language(code: str, data: dict[str, Any]) -> Language:
    lists = {**data.get("lists", {}), **data["grammar"], **data["things"]}
    phrases = _Phrases(lists, data.get("spellings", {}))
    things = {tag: phrases.of(tag) for tag in data["things"]}
    for tag, name in _language_names(code):
        if name not in data.get("not_languages", "").split():
            things[tag] = (*things.get(tag, ()), tuple(re.findall(r"\w+", _plain(name))))
    return Language(
        code=code,
        is_latin=data["common"].split()[0].isascii(),
        capitalises_nouns=data.get("capitalises_nouns", False),
        comma=data.get("comma", ",") + " ",
        common=phrases.words(data["common"]),
        false_friends=phrases.words(data.get("false_friends", "")),
        abbreviations=phrases.words(data.get("abbreviations", "")),
        misspelt=phrases.words(data.get("misspelt", "")),
        prefixes=tuple(sorted(data.get("prefixes", "").split(), key=len, reverse=True)),
        grammar={tag: phrases.of(tag) for tag in data["grammar"]},
        things=things,
    )


def _language_names(code: str) -> Iterator[tuple[str, str]]:
    if code != FOREIGN:
        for named, name in Locale(code).languages.items():
            if len(named) == 2:
                yield f"language.{named}", name


def _plain(word: str) -> str:
    return fold(word).replace("'", "")


class _Phrases:
    """Expands the shorthand `a|b`, `optional?` and `@list` into every phrase it stands for."""

    def __init__(self, lists: dict[str, str], spellings: dict[str, str]) -> None:
        self._lists = lists
        self._spellings = str.maketrans(spellings)
        self._expanded: dict[str, tuple[Phrase, ...]] = {}

    def of(self, name: str) -> tuple[Phrase, ...]:
        if name not in self._expanded:
            self._expanded[name] = tuple(
                sum(parts, ())
                for entry in _SEPARATOR.split(self._lists[name])
                if entry.strip()
                for parts in product(*map(self._alternatives, entry.split()))
            )
        return self._expanded[name]

    def words(self, text: str) -> frozenset[str]:
        return frozenset(form for word in text.split() for form in self._spelled(word))

    def _alternatives(self, slot: str) -> list[Phrase]:
        found: list[Phrase] = [()] if slot.endswith("?") else []
        for word in slot.removesuffix("?").split("|"):
            found += self.of(word[1:]) if word.startswith("@") else [(form,) for form in self._spelled(word)]
        return found

    def _spelled(self, word: str) -> list[str]:
        respelled = word.translate(self._spellings)
        return [_plain(word)] if respelled == word else [_plain(word), _plain(respelled)]
