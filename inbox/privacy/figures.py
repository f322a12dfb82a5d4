"""Finds the numbers in a message, and sets aside those that are dates, times, prices or parts of an address."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from inbox.privacy.passage import Passage, blank
from inbox.privacy.vocabulary import replacements, terms

LONG = 9
_DAY, _YEAR = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:19|20)\d\d"
_QUARTER_HOUR = r"(?:[01]\d|2[0-4])(?:00|15|30|45)"
_ORDINARY = re.compile(
    rf"""(?<!\d)(?<!\d[./])(?:
        (?<!\d-)(?:{_DAY}(?P<a>[./-]){_DAY}(?P=a)(?:{_YEAR}|\d\d(?!-\d)) | {_YEAR}(?P<b>[./-]){_DAY}(?P=b){_DAY})
      | {_DAY}(?P<c>[./]){_DAY}(?P=c){_YEAR}
      | (?<!\d-)(?:{_YEAR}\ ?[-/]\ ?{_YEAR} | {_DAY}/(?:{_YEAR}|\d\d?))(?!-\d{{3}}|\ \d\d\ \d\d)  # years; 12/27
      | [0-2]?\d:[0-5]\d(?::[0-5]\d)?
      | (?<![\d)][\ -]){_QUARTER_HOUR}\ ?-\ ?{_QUARTER_HOUR}(?![\ -]\d)     # opening hours
      | \d{{1,3}}\.\d{{3,}},?\ ?-?\d{{1,3}}\.\d{{3,}}                       # latitude and longitude
      | (?:[1-9]\d?(?:[.,]\d{{3}}){{1,2}}|\d{{1,3}}(?:,\d{{3}})+)(?:[.,]\d\d)?(?!-[\dkK])  # thousands
      | \d{{1,6}}[.,]\d\d?(?!,\d)                                           # decimals
    )(?!\d|[./]\d)""",
    re.VERBOSE,
)
_RUN = re.compile(r"(?:\(?\+ {0,2}\(?|\((?=\d{1,5}\)))?\d+(?:(?:\)? {0,12}[-/–_*·]? {0,12}\(?|\)?\.| \. )\d+)*")
_GROUP = re.compile(r"\d+")
_CARD_IN_FOURS = re.compile(r"(?<!\d)\d{4}(?:[\s,;.|]{1,4}\d{4}){3}(?!\d)")
_ATTACHED_BEFORE = re.compile(r"(?:[A-Za-z0-9]+|(?<![A-Za-z])[A-Z]{1,5}-)$")
_ATTACHED_AFTER = re.compile(r"[A-Za-z0-9]{0,40}(?:-(?:[A-Z0-9]{1,8}|[a-z]{0,4}\d[a-z0-9]{0,6})(?![A-Za-z0-9])){0,6}")
_CURRENCY_SIGN = re.compile("[$€£¥₹₺₽﷼%]")
_SECRET_LABELS = ("card", "pin", "code", "id", "account", "phone")


@dataclass(frozen=True, slots=True)
class Figure:
    """A run of digits with its separators, and any letters attached to it."""

    start: int
    end: int
    written: str

    @property
    def groups(self) -> list[str]:
        return _GROUP.findall(self.written)

    @property
    def digits(self) -> str:
        return "".join(self.groups)

    @property
    def has_letters(self) -> bool:
        return any(character.isalpha() for character in self.written)


def passes_luhn(digits: str) -> bool:
    from stdnum import luhn

    return 13 <= len(digits) <= 19 and bool(luhn.is_valid(digits))


def without_ordinary_numbers(passage: Passage, text: str) -> str:
    """`text` with spelled digits written as digits, and dates, times and amounts hidden, unless labelled as secret."""
    ordinary = (
        match.span()
        for match in _ORDINARY.finditer(text)
        if len(match[0]) < 8 or not passage.follows(match.start(), *_SECRET_LABELS, reach=1) or _is_full_date(match[0])
    )
    return _with_spelled_digits(passage, blank(text, ordinary, "~"))


def _is_full_date(written: str) -> bool:
    return any(re.fullmatch(_YEAR, group) for group in _GROUP.findall(written)) or ":" in written


def _with_spelled_digits(passage: Passage, text: str) -> str:
    numbers = replacements("numbers")
    characters: list[str] = []
    for is_digit, run in groupby(passage.tokens, lambda token: len(numbers.get(token.word, "")) == 1):
        if is_digit and len(spelled := list(run)) >= 3:
            characters = characters or list(text)
            for token in spelled:
                pad = str.rjust if token is spelled[-1] else str.ljust
                characters[token.start : token.end] = pad(numbers[token.word], token.end - token.start)
    return "".join(characters) or text


def figures(passage: Passage, text: str) -> Iterator[Figure]:
    # Commas and line ends part numbers, except within what is plainly one card number.
    cards = [match for match in _CARD_IN_FOURS.finditer(text) if _stands_alone(match)]
    yield from (Figure(*match.span(), match[0]) for match in cards)
    text = blank(text, (match.span() for match in cards))
    done = 0
    for run in _RUN.finditer(text):
        for start, end in _parts(passage, text, *run.span()):
            if end <= done:
                continue
            before = _ATTACHED_BEFORE.search(text, max(done, start - 20), start) if text[start].isdigit() else None
            after = _ATTACHED_AFTER.match(text, end)
            start, done = before.start() if before else start, after.end() if after else end
            yield Figure(start, done, text[start:done])


def _stands_alone(card: re.Match[str]) -> bool:
    nearby = card.string[max(0, card.start() - 2) : card.start()] + card.string[card.end() : card.end() + 2]
    return not _GROUP.search(nearby) and passes_luhn("".join(_GROUP.findall(card[0])))


def _parts(passage: Passage, text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Parts a long number from a short one that only a space divides from it: "flat 12 0501234567"."""
    pieces = [(start + piece.start(), start + piece.end()) for piece in re.finditer(r"\S+", text[start:end])]
    sizes = [sum(map(str.isdigit, text[first:last])) for first, last in pieces]
    # One number in ten passes the check by chance, and nobody groups a card as a postcode and a phone number.
    is_card = sizes != [5, 10] and passes_luhn("".join(_GROUP.findall(text[start:end])))
    if len(pieces) == 1 or is_card:
        return [(start, end)]
    for count in range(1, min(len(pieces), 6)):
        if sum(sizes[:count]) in (15, 16) and passes_luhn("".join(_GROUP.findall(text[start : pieces[count][0]]))):
            return [(start, pieces[count - 1][1]), *pieces[count:]]
    if min(sizes) >= LONG:
        return pieces
    head, tail = [], []
    is_named = passage.follows(start, "reference", "postcode", "unit", "street") or sizes[0] == 5
    begins_phone = text[pieces[1][0]] in "0(" or (sum(sizes) > 12 and sum(sizes[1:]) <= 11)
    if is_named and begins_phone and text[start].isdigit() and 0 < sizes[0] <= 8 and sum(sizes[1:]) > LONG:
        head, pieces, sizes = pieces[:1], pieces[1:], sizes[1:]
    is_counted = passage.precedes(end, "measure", "month") or passage.precedes(end, "street", reach=3)
    if is_counted and 0 < sizes[-1] <= 4 and sum(sizes[:-1]) > LONG:
        tail, pieces = pieces[-1:], pieces[:-1]
    return [*head, (pieces[0][0], pieces[-1][1]), *tail]


def is_quantity(passage: Passage, figure: Figure) -> bool:
    """A price, a measure, a year or a house number, going by its neighbours."""
    start, end, text = figure.start, figure.end, passage.text
    if len(figure.digits) >= LONG and not re.fullmatch(r"[1-9]\d{0,2}(?:[ .]\d{3})*[ .]000", figure.written):
        return False
    if _CURRENCY_SIGN.search(text[max(0, start - 2) : start] + text[end : end + 2]):
        return True
    if figure.has_letters:
        letters = "".join(filter(str.isalpha, figure.written)).lower()
        is_unit = letters in terms("labels", "measure") or letters in terms("words", "ordinal_endings")
        return letters in terms("labels", "money") or (is_unit and figure.written[0].isdigit())
    if passage.precedes(end, "money", "measure") or passage.follows(start, "money", "amount"):
        return True
    if re.fullmatch(_YEAR, figure.written):
        return passage.follows(start, "month", reach=1) or passage.word_before(start) in terms("grammar", "before_year")
    return False


def is_in_address(passage: Passage, figure: Figure) -> bool:
    if len(figure.digits) > LONG or figure.written[0] in "+(" or max(map(len, figure.groups)) > 6:
        return False
    if passage.follows(figure.start, "unit", "street", "postcode"):
        return True
    street = next((label for label in passage.labels_after(figure.end, 3) if "street" in label.tags), None)
    if not street or not passage.precedes(figure.end, "street", reach=3):
        return False
    return terms("words", "stop").isdisjoint(passage.words_between(figure.end, street.start))
