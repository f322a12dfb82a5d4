"""Decides which numbers are secret: by the label near them, the question before them, or their length."""

import re
from collections.abc import Iterator

from inbox.privacy.figures import LONG, Figure, figures, is_in_address, is_quantity, passes_luhn
from inbox.privacy.passage import BLANK, SENTENCE_END, Label, Passage, Secret, is_filler
from inbox.privacy.vocabulary import phrases, terms

# label: the kind it names, and the fewest and most characters of such a value
_FITS = {
    "cvv": ("cvv", 3, 4),
    "pin": ("pin", 3, 8),
    "code": ("code", 4, 24),
    "card_end": ("card", 4, 6),
    "phone": ("phone", 6, 17),
    "id": ("id", 5, 24),
    "account": ("account", 6, 34),
    "card": ("card", 8, 19),
    "maybe_code": ("code", 4, 8),
    "maybe_id": ("id", 7, 20),
    "maybe_phone": ("phone", 7, 15),
}
_WITH_LETTERS = {"code", "id", "account", "maybe_id"}
# These say what a number is only when it comes right after them.
_WEAK = {"card", "card_end", "maybe_code", "maybe_id", "maybe_phone", "account"}
_HARMLESS = {"reference", "postcode", "location", "other_code", "unit", "amount"}
_PLACES = frozenset({"street", "unit", "address"})
# The short secrets, and what may be asked for alongside and mistaken for one.
_SHORT_CODES = frozenset({"cvv", "pin", "code", "maybe_code", "reference", "postcode", "other_code"})
_CLAUSE_END = re.compile(r" ?(?:[.,;!\n]|\Z)")
_SIX_DIGITS = re.compile(r"\d{3}[ -]?\d{3}")
_REACH = 9
_LONGEST_GAP = 160
_BARE_ANSWER_WORDS = 4
_PHONE_SHAPE = re.compile(r"[+(].*|\d{3,4}[-.]\d{4}|0\d{1,4}[ /-]\d{4,6}|\d{2,3}([ .-])\d{2,3}(?:\1\d{2,3}){1,2}")
_EXPIRY = re.compile(r"(?<![\d/.-])(?:0?[1-9]|1[0-2]) ?/ ?(?:20)?[2-4]\d(?![\d/])")
_CAPITALS_BEFORE, _CAPITALS_AFTER = re.compile(r"(?<!\w)[A-Z]{1,3} $"), re.compile(r"[ -][A-HJ-Z](?![\w'])")


def secret_numbers(passage: Passage, text: str, asked: frozenset[str]) -> Iterator[Secret]:
    """`text` is the passage's, less what is masked already and less dates, times and amounts."""
    content = sum(word.isalpha() and not is_filler(word) for word in passage.words)
    is_bare = content <= _BARE_ANSWER_WORDS
    previous: Secret | None = None
    has_card = "card" in passage.masked_kinds or ("cvv" in asked and not content)
    for figure in sorted(figures(passage, text), key=lambda figure: figure.start):
        if len(figure.digits) < 2 and len(figure.written) < 6:
            continue
        answers = asked if is_bare else frozenset()
        if not (is_bare and asked) and passage.tags.isdisjoint(_PLACES):
            answers = _codes_in_question(passage, figure, asked)
        if kind := _kind(passage, figure, asked, answers, previous):
            previous = _with_check_letters(passage, figure) if kind == "id" else Secret(figure.start, figure.end, kind)
            has_card |= kind in ("card", "cvv") and len(figure.digits) != 4
            yield previous
    if has_card:
        yield from (Secret(*match.span(), "expiry") for match in _EXPIRY.finditer(passage.text))


def _codes_in_question(passage: Passage, figure: Figure, asked: frozenset[str]) -> frozenset[str]:
    """In a wordy message, a number may be a code if it ends its clause, or has the six digits of most codes."""
    if figure.has_letters:
        return frozenset()
    if _SIX_DIGITS.fullmatch(figure.written):
        return (asked | passage.tags) & _SHORT_CODES
    return asked & _SHORT_CODES if _CLAUSE_END.match(passage.text, figure.end) else frozenset()


def _kind(
    passage: Passage, figure: Figure, asked: frozenset[str], answers: frozenset[str], previous: Secret | None
) -> str | None:
    if is_quantity(passage, figure):
        return None
    label = _attached_label(figure) or _label_before(passage, figure, asked)
    if passes_luhn(figure.digits) and figure.written[0] != "+" and label not in ("id", "account", "phone"):
        return "card"
    if label in _FITS:
        return _FITS[label][0]
    if len(figure.digits) >= LONG:
        return _long_kind(passage, figure, label, asked)
    if label or is_in_address(passage, figure):
        return None
    label = _label_after(passage, figure) or _answered(passage, figure, answers)
    return _FITS[label][0] if label else _continued(passage, figure, previous) or _short_phone(passage, figure)


def _fitting(figure: Figure, tags: frozenset[str]) -> str | None:
    if tags.isdisjoint(_FITS):
        return None
    size, has_letters = sum(map(str.isalnum, figure.written)), figure.has_letters
    for tag, (_, fewest, most) in _FITS.items():
        if tag in tags and fewest <= size <= most and (tag in _WITH_LETTERS or not has_letters):
            if tag == "code" and (size < 5 if has_letters else figure.written[0] in "+(" or size in (10, 11)):
                continue
            return tag
    return None


def _attached_label(figure: Figure) -> str | None:
    """As in "cvv731"."""
    glued = re.fullmatch(r"([A-Za-z]{3,})(\d+)", figure.written)
    if not glued:
        return None
    tags = frozenset(phrases("labels").tags([glued[1].lower()]) - _WEAK)
    return _fitting(Figure(figure.start, figure.end, glued[2]), tags)


def _label_before(passage: Passage, figure: Figure, asked: frozenset[str]) -> str | None:
    """The nearest label that can be this number's, secret or harmless."""
    harmless: Label | None = None
    for label in passage.labels_before(figure.start, _REACH):
        if figure.start - label.end > _LONGEST_GAP:
            break
        gap, between = passage.text[label.end : figure.start], passage.words_between(label.end, figure.start)
        is_linked = gap.rstrip().endswith((":", "=")) or not terms("grammar", "links").isdisjoint(between[-2:])
        is_close = len(between) <= 4 and all(map(is_filler, between)) and BLANK not in gap
        if harmless and (not is_linked or "," in gap or not terms("grammar", "and").isdisjoint(between)):
            break
        if label.tags & _HARMLESS and is_close:
            harmless = harmless or label
        elif (tag := _fitting(figure, label.tags)) and not _is_other_code(passage, figure, tag, asked):
            if tag == "maybe_phone" and between and is_in_address(passage, figure):
                continue
            if is_close and not (tag in _WEAK and SENTENCE_END.search(gap) and between):
                return tag
            if _reaches(passage, figure, tag, gap, is_linked) and not (harmless and tag in _WEAK | {"phone", "id"}):
                return tag
    return min(harmless.tags & _HARMLESS) if harmless else None


def _reaches(passage: Passage, figure: Figure, tag: str, gap: str, is_linked: bool) -> bool:
    """Whether a label still holds some words later: "the code you texted me this morning was 4821"."""
    if is_in_address(passage, figure) or (figure.has_letters and not is_linked):
        return False
    if is_linked:
        return tag not in _WEAK or (tag == "maybe_code" and not SENTENCE_END.search(gap))
    has_other_value = BLANK in gap or re.search(r"\d{3}", gap)
    return tag not in _WEAK and not has_other_value and not SENTENCE_END.search(gap)


def _is_other_code(passage: Passage, figure: Figure, tag: str, asked: frozenset[str]) -> bool:
    topics = passage.tags | asked
    if tag == "maybe_code":
        return bool(topics & {"other_code", "postcode"}) and not topics & {"code", "pin"}
    # In India a PIN code is the postcode.
    return tag == "pin" and len(figure.written) in (5, 6) and bool(topics & _PLACES)


def _label_after(passage: Passage, figure: Figure) -> str | None:
    """As in "482913 is your verification code"."""
    label = next(passage.labels_after(figure.end, 4), None)
    if not label or not passage.precedes(figure.end, *label.tags, reach=4):
        return None
    between = passage.words_between(figure.end, label.start)
    is_linked = not terms("grammar", "links").isdisjoint(between[:2])
    is_last = not between and label.end == passage.tokens[-1].end
    return _fitting(figure, label.tags) if is_linked or is_last else None


def _answered(passage: Passage, figure: Figure, asked: frozenset[str]) -> str | None:
    tag = _fitting(figure, asked)
    if not tag or _is_other_code(passage, figure, tag, asked) or passage.tags & {"street", "unit"}:
        return None
    # Asked for two things at once, five digits are the postcode or the order, and so is "AB-1234".
    looks_harmless = len(figure.written) == 5 or (figure.has_letters and tag == "code") or tag.startswith("maybe")
    return None if looks_harmless and asked & {"reference", "postcode"} else tag


def _continued(passage: Passage, figure: Figure, previous: Secret | None) -> str | None:
    """A security code after its card, or a second value: "4821 or 4812"."""
    if not previous or figure.start - previous.end > 30:
        return None
    between = [word for word in passage.words_between(previous.end, figure.start) if not word.isdigit()]
    if previous.kind == "card" and re.fullmatch(r"\d{3,4}", figure.written):
        return "cvv" if all(is_filler(word) or word in terms("grammar", "expiry") for word in between) else None
    is_alike = figure.end - figure.start == previous.end - previous.start
    is_listed = all(is_filler(word) or word in terms("words", "negations") for word in between)
    return previous.kind if is_alike and is_listed else None


def _long_kind(passage: Passage, figure: Figure, label: str | None, asked: frozenset[str]) -> str | None:
    size, groups = len(figure.digits), figure.groups
    if label == "location" or ("location" in asked and size == 10 and figure.written[0] not in "0+("):
        return None
    if label == "amount" and max(map(len, groups)) <= 3:
        return None
    if label in ("reference", "other_code") and (size > 12 or (figure.has_letters and max(map(len, groups)) < LONG)):
        return None
    if figure.has_letters and max(map(len, groups)) < 7 and len(groups) > 1 and figure.written[0].isalpha():
        return None
    if _is_postal(passage, figure, label, asked) or all(re.fullmatch(r"(?:19|20)\d\d", group) for group in groups):
        return None
    if label == "reference" and size <= 12:
        return "number"
    if figure.written[0] in "+(" or (figure.written[0] == "0" and size <= 15):
        return "phone"
    if tag := _fitting(figure, asked - {"code"}) if label is None else None:
        return _FITS[tag][0]
    if re.fullmatch(r"\d{3}-\d\d-\d{4}|784-?\d{4}-?\d{7}-?\d", figure.written):
        return "id"
    return "card" if 13 <= size <= 19 else "phone" if len(groups) > 2 and size <= 12 else "number"


def _is_postal(passage: Passage, figure: Figure, label: str | None, asked: frozenset[str]) -> bool:
    """Nine digits that are a ZIP+4, or a house number beside a postcode."""
    if len(figure.digits) != LONG or len(figure.groups) > 3 or max(map(len, figure.groups)) > 6:
        return False
    is_about_a_place = label == "postcode" or bool((passage.tags | asked) & (_PLACES | {"postcode"}))
    if re.fullmatch(r"\d{5} ?- ?\d{4}", figure.written):
        return is_about_a_place or bool(_CAPITALS_BEFORE.search(passage.text, max(0, figure.start - 4), figure.start))
    return len(figure.groups) == 2 and (
        is_in_address(passage, figure) or (is_about_a_place and _names_follow(passage, figure))
    )


def _names_follow(passage: Passage, figure: Figure) -> bool:
    following = passage.text[figure.end : figure.end + 3].lstrip(" ")
    return following[:1].isupper() and following[1:2].isalpha()


def _short_phone(passage: Passage, figure: Figure) -> str | None:
    if len(figure.digits) < 7 or _names_follow(passage, figure):
        return None
    is_split_in_two = re.fullmatch(r"\d{3,4} \d{4}", figure.written) and not passage.tags & _PLACES
    return "phone" if is_split_in_two or _PHONE_SHAPE.fullmatch(figure.written) else None


def _with_check_letters(passage: Passage, figure: Figure) -> Secret:
    """An identity number's letters may stand apart from its digits: "X 1234567 L"."""
    before = _CAPITALS_BEFORE.search(passage.text, max(0, figure.start - 4), figure.start)
    if before and (passage.follows(figure.start, *_FITS) or is_filler(before[0].strip().lower())):
        before = None
    after = _CAPITALS_AFTER.match(passage.text, figure.end)
    return Secret(before.start() if before else figure.start, after.end() if after else figure.end, "id")
