"""Decides, word by word, what could be part of an address."""

import re

from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.tokens import MASKED, PAUSE

STREETS = ("street", "named_street", "weak_street")
ADDRESS_WORDS = (*STREETS, "unit", "floor", "landmark", "place")
MOST_NAME_WORDS = 4
_LONGEST_NUMBER = 7
_LONGEST_CODE = 9
_POSTCODE = re.compile(r"\d{4,6}|\d[a-z]{2}|\d[a-z]\d")


def is_postcode(message: Message, at: int) -> bool:
    return _POSTCODE.fullmatch(message.words[at]) is not None


def address_parts(message: Message) -> list[bool]:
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
    if _is_ordinal_sign(message, at) or (len(word) == 1 and _is_ordinal_sign(message, at - 1)):
        return True
    if message.is_number(at):
        return len(word) <= (_LONGEST_NUMBER if word.isdigit() else _LONGEST_CODE)
    if _is_landmark_name(message, at) or _is_named_after(message, at) or _opens_address(message, at):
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


def _is_ordinal_sign(message: Message, at: int) -> bool:
    """That of "3.º B", which would read as "or"."""
    return message.is_number(at - 1) and message.slice(at, at + 1) in ("º", "ª")


def _opens_address(message: Message, at: int) -> bool:
    """Straight after "I live at", a rare word before a name belongs to it, whatever else it can mean."""
    follows_lead = message.tagged(at - 1, "resides") and message.tagged(at - 1, "address_link")
    if not follows_lead or at + 1 == len(message.words) or message.breaks[at] or message.breaks[at + 1]:
        return False
    return not message.is_common[at] and message.is_content[at + 1] and not message.is_number(at + 1)


def _is_landmark_name(message: Message, at: int) -> bool:
    """Any noun will do after "opposite the", even one that we know as goods or as a kind of shop."""
    before = at - 1 - message.tagged(at - 1, "article", "business")
    return message.tagged(before, "landmark") and not message.is_common[at] and not message.breaks[at]


def _is_named_after(message: Message, at: int) -> bool:
    """Where no capital can tell, a word for a person between two words of an address is part of a name."""
    if message.is_lower_case(at) or message.is_capitalised(at) or message.breaks[at]:
        return False
    if message.tagged(at - 1, *STREETS) and message.tagged(at + 2, "unit", "floor", "landmark"):
        return message.is_content[at + 1]
    return (
        message.tagged(at - 2, *ADDRESS_WORDS)
        and message.tagged(at + 1, "unit", "floor")
        and message.is_content[at - 1]
    )


def _is_part_of_name(message: Message, at: int) -> bool:
    """Any word is a name straight after "calle" or "عمارة", or with a capital in mid-sentence: "the Old Rectory"."""
    if (
        not message.breaks[at]
        and message.tagged(at - 1, "street_first", "takes_name")
        and not message.is_lower_case(at)
    ):
        return not message.tagged(at, "address_link", "own", "owns", "negation", "it_is", "points_back", "habit")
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

    for at in range(start - 1, max(start - MOST_NAME_WORDS - 2, -1), -1):
        if message.breaks[at + 1] or not (message.is_number(at) or is_name(at)):
            break
        if message.is_number(at):
            return range(at, start) if sure or not message.tagged(at, "measure") else range(0)
    if message.tagged(start, "street_first"):
        for at in range(end, min(end + MOST_NAME_WORDS + 1, len(message.words))):
            if message.is_number(at):
                return range(end, at)
            if message.breaks[at] or not (is_name(at) or message.tagged(at, "address_link")):
                break
    return range(0)
