"""The word lists in `languages/`, merged, because customers mix languages within one message.

A list is a string of phrases separated by commas or line ends. In a phrase, `a|b` offers alternatives,
`a?` is optional, `#` is any number, and `*` stands for any start or end of a word.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from inbox.privacy.letters import fold

SHORTEST_STEM = 3
LONGEST_WORD = 48


@cache
def _languages() -> list[dict[str, Any]]:
    import tomllib

    paths = sorted(Path(__file__).with_name("languages").glob("*.toml"))
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]


@cache
def lists(section: str) -> dict[str, list[str]]:
    """Every list of a section, by name, folded."""
    merged: dict[str, list[str]] = defaultdict(list)
    for language in _languages():
        for name, text in language.get(section, {}).items():
            merged[name] += filter(None, map(str.strip, re.split("[,\n]", fold(text).replace("'", ""))))
    return dict(merged)


@cache
def terms(section: str, name: str) -> frozenset[str]:
    """One list of single words."""
    return frozenset(word for phrase in lists(section)[name] for word in phrase.replace("|", " ").split())


@cache
def replacements(name: str) -> dict[str, str]:
    """A `[words]` list of `from|from > to` entries, longest first."""
    entries = (entry.partition(">") for entry in lists("words")[name])
    pairs = [(source.strip(), to.strip()) for sources, _, to in entries for source in sources.split("|")]
    return dict(sorted(pairs, key=lambda pair: -len(pair[0])))


def without_prefix(word: str) -> Iterator[str]:
    for prefix, rest in replacements("prefixes").items():
        if word.startswith(prefix) and len(word) - len(prefix) >= SHORTEST_STEM - (len(prefix) > 1):
            yield rest + word[len(prefix) :]


def without_suffix(word: str) -> Iterator[str]:
    for suffix, rest in replacements("suffixes").items():
        if word.endswith(suffix) and len(word) - len(suffix) + len(rest) >= SHORTEST_STEM:
            yield word[: -len(suffix)] + rest


class Match(NamedTuple):
    """Words `first` up to, but not including, `stop` are a phrase of the lists named in `tags`."""

    first: int
    stop: int
    tags: frozenset[str]


@dataclass(slots=True)
class _Node:
    next: dict[str, "_Node"] = field(default_factory=dict)
    tags: frozenset[str] = frozenset()


class Phrases:
    """Finds a section's phrases. The longest wins, then the most literal, so an exception is just another phrase."""

    def __init__(self, section: str) -> None:
        self._root = _Node()
        self._patterns: set[str] = set()
        for tag, phrases in lists(section).items():
            for phrase in phrases:
                self._add(phrase, tag)
        self._inner = [pattern for pattern in self._patterns if pattern[0] == pattern[-1] == "*"]
        self._readings = lru_cache(maxsize=20_000)(self._read)

    def _add(self, phrase: str, tag: str) -> None:
        nodes = [self._root]
        for place in phrase.split():
            options = place.rstrip("?").split("|")
            self._patterns.update(options)
            reached = [node.next.setdefault(option, _Node()) for node in nodes for option in options]
            nodes = reached + nodes if place.endswith("?") else reached
        for node in nodes:
            node.tags |= {tag}

    def _read(self, word: str) -> list[tuple[str, int]]:
        """The patterns that a word fits, each with how loosely."""
        starts = [word, *without_prefix(word)]
        bare = {*starts, *(form for start in starts for form in without_suffix(start))}
        wild = {start[:size] + "*" for start in starts for size in range(1, len(start) + 1)}
        wild.update("*" + word[cut:] for cut in range(len(word)))
        wild.update(pattern for pattern in self._inner if pattern[1:-1] in word)
        looseness = dict.fromkeys(wild, 2) | dict.fromkeys(bare, 1) | {word: 0}
        return [(pattern, loose) for pattern, loose in looseness.items() if pattern in self._patterns]

    def _longest(self, readings: Sequence[Sequence[tuple[str, int]]], first: int) -> Match | None:
        best = None
        paths = [(self._root, 0)]
        for at in range(first, len(readings)):
            paths = [
                (node.next[pattern], so_far + loose)
                for node, so_far in paths
                for pattern, loose in readings[at]
                if pattern in node.next
            ]
            if not paths:
                break
            if ends := [(loose, node.tags) for node, loose in paths if node.tags]:
                least = min(loose for loose, _ in ends)
                best = Match(first, at + 1, frozenset(tag for loose, tags in ends if loose == least for tag in tags))
        return best

    def find(self, words: Sequence[str]) -> list[Match]:
        # Words with digits stay out of the cache: they are the ones that may be secrets.
        readings = [
            [("#", 1)] if word.isdigit() else self._readings(word[:LONGEST_WORD]) if word.isalpha() else [(word, 0)]
            for word in words
        ]
        matches = []
        at = 0
        while at < len(words):
            if readings[at] and (match := self._longest(readings, at)):
                matches.append(match)
                at = match.stop
            else:
                at += 1
        return matches

    def tags(self, words: Sequence[str]) -> set[str]:
        return {tag for match in self.find(words) for tag in match.tags}


@cache
def phrases(section: str) -> Phrases:
    return Phrases(section)
