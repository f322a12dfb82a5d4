"""What customers read, in their language. Each language is one file in `languages/`."""

import tomllib
from functools import cache
from pathlib import Path

from babel import Locale

_FOLDER = Path(__file__).with_name("languages")
LANGUAGES = tuple(sorted((path.stem for path in _FOLDER.glob("*.toml")), key=lambda code: (code != "en", code)))


@cache
def phrasebook(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((_FOLDER / f"{known_language(language)}.toml").read_text(encoding="utf-8"))


def known_language(tag: str) -> str:
    code = tag[:2].lower()
    return code if code in LANGUAGES else "en"


def phrase(language: str, key: str, /, **values: object) -> str:
    section, name = key.split(".")
    return phrasebook(known_language(language))[section][name].format(**values)


def direction(language: str) -> str:
    return Locale(language).text_direction
