"""Finds the phrases of `cues.toml` in a text."""

import tomllib
from functools import cache
from pathlib import Path

from inbox.privacy.letters import tokens
from inbox.privacy.words import words


def has(cue: str, text: str) -> bool:
    said = f" {' '.join(words(text))} "
    return any(f" {' '.join(phrase)} " in said for phrase in _phrases(cue))


def is_only(text: str, *cues: str) -> bool:
    rest = text
    while shorter := next((after for cue in cues if (after := opening(cue, rest)) is not None), None):
        rest = shorter
    return bool(words(text)) and shorter is not None


def opening(cue: str, text: str) -> str | None:
    """What follows the cue, if the text opens with it."""
    found = tokens(text)
    for phrase in _phrases(cue):
        if [token.word for token in found[: len(phrase)]] == phrase:
            return text[found[len(phrase) - 1].end :].lstrip(" ,:;،-–—") if len(found) > len(phrase) else ""
    return None


@cache
def _phrases(cue: str) -> list[list[str]]:
    """The longest first."""
    listed = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))[cue]
    return sorted(map(words, listed), key=len, reverse=True)
