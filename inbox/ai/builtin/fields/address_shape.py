"""Finds the runs of words that look like an address, whoever's it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.stance import Mention
from inbox.ai.builtin.tokens import JOINED, MASKED, PAUSE, STOP

STREETS = ("street", "named_street", "weak_street")
ADDRESS_WORDS = (*STREETS, "unit", "floor", "landmark", "place")
SURE = 3
_MOST_WORDS = 32
_MOST_NAME_WORDS = 4
_MOST_LINKS = 3
_LONGEST_NUMBER = 7
_LONGEST_CODE = 9
_POSTCODE = re.compile(r"\d{4,6}|\d[a-z]{2}|\d[a-z]\d")
_ORDINAL = re.compile(r"\d+(st|nd|rd|th)")


@dataclass(frozen=True, slots=True)
class Shape:
    mention: Mention
    # 1 could be anything with a number in it; 3 is an address with no other hint.
    evidence: int
    # A flat number or a postcode, which finds no door by itself.
    is_partial: bool


def address_shapes(message: Message) -> Iterator[Shape]:
    is_brief = len(message.words) <= _MOST_NAME_WORDS
    if not (is_brief or message.has(*ADDRESS_WORDS) or any(map(message.is_number, range(len(message.words))))):
        return
    parts = _address_parts(message)
    at = 0
    while at < len(parts):
        if not parts[at]:
            at += 1
            continue
        end = _run_end(message, parts, at)
        mention = Mention(message, _run_start(message, at, end), end)
        yield Shape(mention, _evidence(mention), _is_partial(mention))
        at = end


def is_sure(shape: Shape) -> bool:
    return shape.evidence >= SURE and not shape.is_partial


def holds_address(message: Message) -> bool:
    return any(map(is_sure, address_shapes(message)))


def _address_parts(message: Message) -> list[bool]:
    parts = [_can_be_part(message, at) for at in range(len(message.words))]
    for at in range(1, len(parts) - 1):
        if message.tagged(at, "and") and not message.breaks[at] and _joins_parts(message, at):
            parts[at] = parts[at - 1]
    for cue in message.cues:
        if cue.tag in ("street", "weak_street"):
            for at in _street_name(message, cue.start, cue.end, sure=cue.tag == "street"):
                parts[at] = True
    return parts


def _joins_parts(message: Message, at: int) -> bool:
    """The "and" of "5th and Pine" or "Tower B and flat 4", not of "Fox Lane and the gate is open"."""
    return message.tagged(at + 1, "unit", "floor") or (
        message.is_capitalised(at + 1) and message.is_content[at + 1] and message.tagged(at - 2, "landmark")
    )


def _can_be_part(message: Message, at: int) -> bool:
    word = message.words[at]
    if word == MASKED or message.tagged(at, "measure", "reference"):
        return False
    if message.is_number(at):
        return len(word) <= (_LONGEST_NUMBER if word.isdigit() else _LONGEST_CODE)
    if _is_landmark_name(message, at):
        return True
    if message.tagged(at, "weak_street") and not message.may_be_name[at]:
        # The "drive" of "Pine Drive", not of "I drive".
        return not message.breaks[at] and not message.is_common[at - 1]
    if message.tagged(at, *ADDRESS_WORDS) or _is_part_of_name(message, at):
        return True
    if len(word) == 1 and word not in "iuyx" and not message.breaks[at]:
        beside = message.is_number(at - 1) or message.is_number(at + 1) or message.tagged(at - 1, "unit", "place")
        return beside or (message.is_capitalised(at) and message.is_content[at - 1]) or message.tagged(at + 1, "unit")
    follows_part = at > 0 and not message.breaks[at] and message.is_content[at - 1]
    if message.is_content[at] or (follows_part and (message.may_be_name[at] or message.tagged(at, "label"))):
        is_named = not message.breaks[at] and message.is_capitalised(at) and not message.capitalises_nouns
        return is_named or not message.tagged(at, "item", "payment", "issue")
    return False


def _is_landmark_name(message: Message, at: int) -> bool:
    """Any noun will do after "opposite the", even one that we know as goods or as a kind of shop."""
    before = at - 1 - message.tagged(at - 1, "article", "business")
    return message.tagged(before, "landmark") and not message.is_common[at] and not message.breaks[at]


def _is_part_of_name(message: Message, at: int) -> bool:
    """Any word is a name straight after "calle" or "عمارة", or with a capital in mid-sentence: "the Old Rectory"."""
    if (
        not message.breaks[at]
        and message.tagged(at - 1, "street_first", "takes_name")
        and not message.is_lower_case(at)
    ):
        return not message.tagged(at, "address_link", "own", "negation", "it_is", "points_back")
    if message.breaks[at] > PAUSE or at + 1 == len(message.words) or message.breaks[at + 1]:
        return False
    if message.tagged(at, "contact", "label", "resides", "deliver_to", "address_word", "correction", "filler", "own"):
        return False
    is_name_next = message.tagged(at + 1, *STREETS) if message.is_common[at] else message.is_content[at + 1]
    is_link = message.tagged(at, "address_link", "it_is", "to", "negation")
    return is_name_next and not is_link and message.is_capitalised(at) and message.is_capitalised(at + 1)


def _street_name(message: Message, start: int, end: int, *, sure: bool) -> range:
    """Any word may name a street ("3 Old Mill Lane", "Calle Nueva 5"), if it stands between the kind and a number."""

    def is_name(at: int) -> bool:
        if message.words[at] == MASKED or (message.tagged(at, "measure") and not sure):
            return False
        return (message.is_capitalised(at) and message.words[at] != "i") or (sure and not message.is_common[at])

    for at in range(start - 1, max(start - _MOST_NAME_WORDS - 2, -1), -1):
        if message.breaks[at + 1] or not (message.is_number(at) or is_name(at)):
            break
        if message.is_number(at):
            return range(at, start) if sure or not message.tagged(at, "measure") else range(0)
    if message.tagged(start, "street_first"):
        for at in range(end, min(end + _MOST_NAME_WORDS + 1, len(message.words))):
            if message.is_number(at):
                return range(end, at)
            if message.breaks[at] or not (is_name(at) or message.tagged(at, "address_link")):
                break
    return range(0)


def _run_end(message: Message, parts: list[bool], start: int) -> int:
    """Grows over "de la" and "near the", and over a comma when more of an address follows it."""
    end = _segment_end(message, parts, start)
    while end < len(parts) and message.breaks[end] > JOINED and end - start < _MOST_WORDS:
        following = _segment_end(message, parts, end)
        if following == end or not _continues_address(message, start, end, following):
            break
        if message.breaks[end] == STOP and not _is_next_line(Mention(message, start, end), following):
            break
        end = following
    return end


def _is_next_line(so_far: Mention, end: int) -> bool:
    """Some people put full stops between the lines of an address: "Flat 2. 14 Elm Road. Leeds."."""
    line = Mention(so_far.message, so_far.end, end)
    is_whole = end == line.clause.end and not line.clause.is_question
    both_streets = line.holds(*STREETS) and so_far.holds(*STREETS)
    return is_whole and line.holds(*ADDRESS_WORDS) and so_far.holds(*ADDRESS_WORDS) and not both_streets


def _segment_end(message: Message, parts: list[bool], start: int) -> int:
    end = start
    for at in range(start, min(start + _MOST_WORDS, len(parts))):
        if at > start and message.breaks[at]:
            break
        if parts[at]:
            end = at + 1
        elif at - end >= _MOST_LINKS or _leads_in(message, at):
            break
        elif not message.tagged(at, "address_link", "name_prefix") and not (
            at == end > start and _is_town(message, at)
        ):
            break
    return end


def _is_town(message: Message, at: int) -> bool:
    """A town may have an everyday name, as in "Mobile AL 36602"."""
    return not message.is_common[at] and message.words[at] != MASKED and message.tagged(at + 1, "place")


def _leads_in(message: Message, at: int) -> bool:
    return message.tagged(at, "resides", "deliver_to", "located", "instead", "towards")


def _continues_address(message: Message, run_start: int, start: int, end: int) -> bool:
    positions = range(start, end)
    if any(message.tagged(at, *ADDRESS_WORDS) for at in positions):
        return True
    rest = range(end, message.clause_at[end - 1].end)
    if not all(message.tagged(at, "filler", "courtesy", "contact") or message.words[at] == MASKED for at in rest):
        return all(map(message.is_capitalised, positions)) or any(_is_postcode(message, at) for at in positions)
    has_postcode = any(_is_postcode(message, at) for at in range(run_start + 1, start))
    return len(positions) <= _MOST_NAME_WORDS and (not has_postcode or message.is_capitalised(start))


def _run_start(message: Message, start: int, end: int) -> int:
    """Leaves out a person's name before "14 Elm Road", and takes in the "Am" of "Am Markt 3"."""
    for at in range(start, end):
        if message.tagged(at, *ADDRESS_WORDS):
            break
        if message.is_number(at):
            attached = at > start and len(message.words[at - 1]) <= 2
            named = range(at + 2, min(at + _MOST_NAME_WORDS + 2, end))
            if any(message.tagged(later, *STREETS) and not message.tagged(later, "street_first") for later in named):
                return at - 1 if attached else at
            break
    for at in range(start - 1, max(start - 3, -1), -1):
        if message.breaks[at + 1] or not message.tagged(at, "name_prefix"):
            break
        if message.is_capitalised(at) and not message.tagged(start, "street_first", "unit"):
            return at
    return start


def _is_postcode(message: Message, at: int) -> bool:
    return _POSTCODE.fullmatch(message.words[at]) is not None


def _count(mention: Mention, *tags: str) -> int:
    return len({mention.message.words[at] for at in _positions(mention) if _is_word_for(mention.message, at, *tags)})


def _is_word_for(message: Message, at: int, *tags: str) -> bool:
    return message.tagged(at, *tags) and not message.is_number(at)


def _positions(mention: Mention) -> range:
    return range(mention.start, mention.end)


def _names(mention: Mention) -> int:
    message = mention.message
    return sum(
        bool(_ORDINAL.fullmatch(message.words[at]) and message.tagged(at + 1, *STREETS))
        or message.tagged(at, "named_street", "place")
        or not (message.is_number(at) or message.is_common[at] or message.tagged(at, *ADDRESS_WORDS))
        for at in _positions(mention)
    )


def _evidence(mention: Mention) -> int:
    message = mention.message
    numbers = [at for at in _positions(mention) if message.is_number(at)]
    street = 2 if _count(mention, "street", "named_street") else min(_count(mention, "weak_street"), 1)
    units = min(_count(mention, "unit", "floor"), 2)
    postcode = any(_is_postcode(message, at) for at in numbers if at > mention.start) and len(numbers) > 1
    big_house_number = street == 1 and bool(numbers) and len(message.words[numbers[0]]) >= 3
    titled = street == 1 and all(message.is_number(at) or message.is_capitalised(at) for at in _positions(mention))
    signed = bool(numbers) and message.tagged(numbers[0] - 1, "number_sign") and _names(mention) > 0
    surroundings = bool(_count(mention, "landmark")) + bool(_count(mention, "place"))
    return street + units + bool(numbers) + (postcode or big_house_number or titled) + signed + surroundings


def _is_partial(mention: Mention) -> bool:
    message = mention.message
    numbers = [at for at in _positions(mention) if message.is_number(at)]
    only_postcodes = all(at > mention.start and _is_postcode(message, at) for at in numbers)
    if only_postcodes and _count(mention, "place") and not _count(mention, *STREETS, "unit", "landmark"):
        return True
    return not _names(mention) and _count(mention, *ADDRESS_WORDS) < 2
