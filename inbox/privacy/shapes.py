"""Secrets that their shape gives away, whatever stands around them."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from inbox.privacy.passage import Secret
from inbox.privacy.vocabulary import terms

_EDGE, _END = r"(?<![A-Za-z0-9])", r"(?![A-Za-z0-9])"
_MAILBOX = r"(?<![\w.+%'-])[\w.+%'-]{1,128}"
_EMAIL = re.compile(rf"{_MAILBOX}(?:@[\w-]{{1,63}}(?:[.,][A-Za-z]|\.\w)| ?@ ?[\w-]{{1,63}} ?\. ?[a-z]{{2}})")
_DOMAIN_REST = re.compile(r"[A-Za-z0-9_-]{0,63}(?:\.[A-Za-z0-9_-]{1,63}){0,6}")
_ATTACHED_ARABIC = re.compile(r"[\u0600-\u06ff]+(?=[A-Za-z0-9])|'")
_IBAN_START = re.compile(rf"{_EDGE}(?=([A-Za-z]{{2}} ?\d ?\d(?:[ .\n-]{{0,3}}[A-Za-z0-9]){{11,30}}))")
_IBAN_AS_PRINTED = re.compile(rf"[A-Za-z]{{2}}\d\d ?(?:[A-Za-z]{{4}})?(?:[ -]?\d){{12,28}}{_END}")
_IDENTITY = re.compile(
    rf"""{_EDGE}(?:
        \d\d\.?\d{{3}}\.?\d{{3}}-?[A-Z] | [XYZ]-?\d{{7}}-?[A-Z]             # Spain: DNI and NIE
      | [A-Z]{{2}}\ ?\d\d\ ?\d\d\ ?\d\d\ ?[A-D]                             # UK: National Insurance
      | [A-Z]{{4}}\d{{6}}(?:[HM][A-Z]{{5}}[A-Z\d]\d | [A-Z\d]{{3}})         # Mexico: CURP and RFC
      | [A-Z]{{6}}\d\d[A-Z]\d\d[A-Z]\d{{3}}[A-Z] | [A-Z]{{5}}\d{{4}}[A-Z]   # Italy and India: tax codes
    ){_END}""",
    re.VERBOSE,
)
_KEY = re.compile(
    rf"""{_EDGE}(?:
        (?:[sprw]k|gh[pousr]|xox[abprs]|whsec|glpat|shpat)[_-](?=[\w-]{{0,40}}\d)[\w-]{{12,}}
      | (?:AKIA|AIza)[\w-]{{16,}} | eyJ[\w.-]{{20,}}
    ) | (?<=://)[^\s/:@]{{1,64}}:[^\s/@]{{1,64}}(?=@)
      | (?:(?<=token=)|(?<=key=)|(?<=secret=)|(?<=password=)|(?<=Bearer\ ))[\w.%~+-]{{8,}}""",
    re.VERBOSE,
)


def shaped_secrets(text: str) -> Iterator[Secret]:
    yield from _emails(text)
    for match in _KEY.finditer(text):
        yield Secret(*match.span(), "password")
    for match in _IDENTITY.finditer(text):
        yield Secret(*match.span(), "id")
    yield from _ibans(text)


def _emails(text: str) -> Iterator[Secret]:
    if "@" in text:
        for match in _EMAIL.finditer(text):
            rest = _DOMAIN_REST.match(text, match.end())
            yield Secret(_mailbox_start(match), (rest or match).end(), "email")
    for match in _spelled_email().finditer(text):
        yield Secret(_mailbox_start(match), match.end(), "email")


def _mailbox_start(email: re.Match[str]) -> int:
    lead = _ATTACHED_ARABIC.match(email.string, *email.span())
    return lead.end() if lead else email.start()


@cache
def _spelled_email() -> re.Pattern[str]:
    """Addresses like "dana at example dot com". "Look at example.com" is none, but "dana at gmail.com" is."""
    at, dot, providers, endings = (
        "|".join(sorted(terms("email", name))) for name in ("at", "dot", "providers", "endings")
    )
    spoken_dot = rf"(?: (?:{dot}) | ?[(\[](?:{dot})[)\]] ?)"
    any_dot = rf"(?:\.|{spoken_dot})"
    suffix = rf"(?:{any_dot}(?:{endings})\b){{1,2}}"
    bracketed = rf" ?(?:[(\[](?:{at})[)\]]|@) ?[\w-]{{1,63}}{suffix}"
    spoken = rf" (?:{at}) (?:[\w-]{{1,63}}(?={spoken_dot})|{providers}){suffix}"
    unfinished = rf"@(?:{providers})\b(?:{suffix}| com\b)?"
    mailbox = rf"{_MAILBOX}+(?:{spoken_dot}[\w-]{{1,63}}+){{0,2}}"
    return re.compile(rf"{mailbox}(?:{bracketed}|{spoken}|{unfinished})", re.IGNORECASE)


@cache
def _iban_check() -> Callable[[str], bool]:
    from stdnum import iban

    return lambda number: bool(iban.is_valid(number, check_country=False))


def _ibans(text: str) -> Iterator[Secret]:
    for match in _IBAN_START.finditer(text):
        if end := _iban_end(text, *match.span(1)):
            yield Secret(match.start(), end, "iban")


def _iban_end(text: str, start: int, limit: int) -> int | None:
    """Where the check digits come out right, or else where a mistyped one ends."""
    characters = [at for at in range(start, limit) if text[at].isalnum()]
    number = "".join(text[at] for at in characters).upper()
    length = _iban_length(number[:2])
    if not length:
        return None
    if len(number) >= length and _iban_check()(number[:length]):
        return characters[length - 1] + 1
    printed = _IBAN_AS_PRINTED.match(text, start)
    return printed.end() if printed else None


@cache
def _iban_length(country: str) -> int:
    from stdnum import numdb

    layout = numdb.get("iban").info(country)[0][1].get("bban")
    return 4 + sum(map(int, re.findall(r"\d+", layout))) if layout else 0
