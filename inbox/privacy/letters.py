"""Characters and tokens, with the differences that do not matter taken out."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

# Letters that Unicode does not decompose, and Arabic variants that people type interchangeably.
_VARIANTS = str.maketrans("øłđıةىیېٱکگہھ’‘`ʼ", "oldiهييياككهه''''", "ـ")
# From here on (Indic scripts, Thai) a mark is a vowel, not an accent.
_VOWEL_MARKS = range(0x0900, 0x1AB0)
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u064b-\u065f\u0670\u0900-\u0963\u0971-\u0eff])"
_WORD = re.compile(rf"{_LETTER}+(?:(?:(?<=[^\W\d])['’`´ʼ](?=[^\W\d])|[\u00ad\u200b-\u200d\u2060]){_LETTER}+)*")


class Token(NamedTuple):
    start: int
    end: int
    word: str


class _Table(dict[int, str]):
    """A `str.translate` table that is filled as characters are met."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        self[code] = self._convert(chr(code))
        return self[code]


def _is_decoration(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Cf") and ord(character) not in _VOWEL_MARKS


def _fold_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if character == "´":
        return "'"
    parts = unicodedata.normalize("NFKD", character).casefold()
    return unicodedata.normalize("NFC", "".join(p for p in parts if not _is_decoration(p))).translate(_VARIANTS)


def _level_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    category = unicodedata.category(character)
    if category in ("Zs", "Cf") or character in "\t\r\ufe0f\u20e3":
        return " "
    if category == "Pd" or character == "−":
        return "-"
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    return {"،": ",", "٬": ",", "٫": ".", "؟": "?", "؛": ";"}.get(character, character)


_FOLDED = _Table(_fold_character)
_LEVELLED = _Table(_level_character)


def fold(text: str) -> str:
    """The text without case, accents, Arabic diacritics or letter variants, and with Western digits."""
    return text.translate(_FOLDED)


def level(text: str) -> str:
    """The text with ASCII digits, spaces and punctuation. Its length is unchanged, so positions carry over."""
    return text.translate(_LEVELLED)


def tokens(text: str) -> list[Token]:
    """Folded words with their places. Apostrophes go, because half of all writers leave them out."""
    found = (Token(*match.span(), fold(match[0]).replace("'", "")) for match in _WORD.finditer(text))
    return [token for token in found if token.word]
