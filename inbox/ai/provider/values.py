"""Reads the loosely typed values that models write."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from inbox.privacy.words import fold

Choice = TypeVar("Choice", bound=str)

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_NAMING_LANGUAGES = ("en", "ar", "es", "de")


def text_of(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return _UNSTORABLE.sub("", value).strip() if isinstance(value, str) else ""


def integer_of(value: object) -> int | None:
    match = re.fullmatch(r"(\d{1,9})(?:\.\d+)?", text_of(value))
    return int(match[1]) if match else None


def flag_of(value: object) -> bool | None:
    """False when absent, None when it is there but says neither yes nor no."""
    word = str(value).strip().lower()
    if word in ("true", "yes", "1"):
        return True
    return False if word in ("false", "no", "0", "none", "") else None


def choice_of(value: object, choices: Iterable[Choice]) -> Choice | None:
    """The choice that is meant: "open_thread" is "Open thread"."""
    text = text_of(value)
    alike = [choice for choice in choices if _plain(choice) == _plain(text)]
    return next((choice for choice in alike if choice == text), alike[0] if alike else None)


def language_code(value: str) -> str:
    """The ISO 639-1 code for "German", "Deutsch" or "de-AT". Anything else comes back as it is."""
    if tag := re.fullmatch(r"([A-Za-z]{2})(?:[-_]\w{2,4})*", value):
        return tag[1].lower()
    return _codes_by_name().get(_plain(value.partition("(")[0]), value)


@cache
def _codes_by_name() -> dict[str, str]:
    from babel import Locale, localedata

    codes = [code for code in map(str, Locale("en").languages) if len(code) == 2]
    own_names = [(Locale(code).languages.get(code), code) for code in codes if localedata.exists(code)]
    names = [(Locale(language).languages.get(code), code) for language in _NAMING_LANGUAGES for code in codes]
    return {_plain(name): code for name, code in own_names + names if name}


def _plain(text: str) -> str:
    return re.sub(r"[\s_.-]", "", fold(text))
