"""Finds the runs of words that look like an address, whoever's it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.fields.address_extent import are_one_address, with_names_after, with_names_before, without_remarks
from inbox.ai.builtin.fields.address_words import ADDRESS_WORDS, MOST_NAME_WORDS, STREETS, address_parts, is_postcode
from inbox.ai.builtin.stance import Mention
from inbox.ai.builtin.tokens import JOINED, MASKED, STOP

SURE = 3
_MOST_WORDS = 32
_MOST_LINKS = 3
_NAMES_IN_DIRECTIONS = 4
_ORDINAL = re.compile(r"\d+(st|nd|rd|th)")


@dataclass(frozen=True, slots=True)
class Shape:
    mention: Mention
    # 1 could be anything with a number in it; 3 is an address with no other hint.
    evidence: int
    # A flat number or a postcode, which finds no door by itself.
    is_partial: bool


def address_shapes(message: Message) -> Iterator[Shape]:
    is_brief = bool(message.clauses) and message.clauses[0].end <= MOST_NAME_WORDS
    if not (is_brief or message.has(*ADDRESS_WORDS) or any(map(message.is_number, range(len(message.words))))):
        return
    for run in map(without_remarks, _runs(message)):
        yield Shape(run, _evidence(run), _is_partial(run))


def _runs(message: Message) -> Iterator[Mention]:
    held: Mention | None = None
    for run in _known_runs(message):
        if held and run.end - held.start <= _MOST_WORDS and (run.start < held.end or are_one_address(held, run)):
            held = with_names_after(Mention(message, held.start, max(held.end, run.end)))
            continue
        if held:
            yield held
        held = with_names_after(with_names_before(run))
    if held:
        yield held


def _known_runs(message: Message) -> Iterator[Mention]:
    parts = address_parts(message)
    at = 0
    while at < len(parts):
        if not parts[at]:
            at += 1
            continue
        end = _run_end(message, parts, at)
        if turn := _turns_to_another(Mention(message, at, end)):
            parts[turn], end = False, turn
        yield Mention(message, _run_start(message, at, end), end)
        at = end


def is_sure(shape: Shape) -> bool:
    return shape.evidence >= SURE and not shape.is_partial


def _turns_to_another(run: Mention) -> int | None:
    """The "a" of "de Calle Sol 2 a Avenida Libertad 45", which is no door letter."""
    message = run.message
    for at in range(run.start + 1, run.end - 1):
        if message.tagged(at, "to", "towards") and message.is_number(at - 1) and message.tagged(at + 1, *STREETS):
            return at if Mention(message, run.start, at).holds(*STREETS) else None
    return None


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
        elif (
            at - end >= _MOST_LINKS or _leads_in(message, at) or not _links(message, at, follows_part=at == end > start)
        ):
            break
    return end


def _links(message: Message, at: int, *, follows_part: bool) -> bool:
    return message.tagged(at, "address_link", "name_prefix") or (follows_part and _is_town(message, at))


def _is_town(message: Message, at: int) -> bool:
    """A town may have an everyday name, as in "Mobile AL 36602"."""
    return not message.is_common[at] and message.words[at] != MASKED and message.tagged(at + 1, "place")


def _leads_in(message: Message, at: int) -> bool:
    return message.tagged(at, "resides", "deliver_to", "located", "instead", "towards")


def _continues_address(message: Message, run_start: int, start: int, end: int) -> bool:
    positions = range(start, end)
    if any(message.tagged(at, "household") and not message.tagged(at, *ADDRESS_WORDS) for at in positions):
        return all(map(message.is_capitalised, positions))
    if any(message.tagged(at, *ADDRESS_WORDS) for at in positions):
        return True
    if message.tagged(start, "when") and not any(map(message.is_number, positions)):
        return False
    rest = range(end, message.clause_at[end - 1].end)
    if not all(message.tagged(at, "filler", "courtesy", "contact") or message.words[at] == MASKED for at in rest):
        return all(map(message.is_capitalised, positions)) or any(is_postcode(message, at) for at in positions)
    has_postcode = any(is_postcode(message, at) for at in range(run_start + 1, start))
    return len(positions) <= MOST_NAME_WORDS and (
        not has_postcode or message.is_capitalised(start) or message.is_number(start)
    )


def _run_start(message: Message, start: int, end: int) -> int:
    """Leaves out a person's name before "14 Elm Road", and takes in the "Am" of "Am Markt 3"."""
    for at in range(start, end):
        if message.tagged(at, *ADDRESS_WORDS):
            break
        if message.is_number(at):
            attached = (
                at > start and len(message.words[at - 1]) <= 2 and not message.tagged(at - 1, "by", "branch_link")
            )
            named = range(at + 2, min(at + MOST_NAME_WORDS + 2, end, message.clause_at[at].end))
            if message.capitalises_nouns and at > start:
                break
            if any(message.tagged(later, *STREETS) and not message.tagged(later, "street_first") for later in named):
                return at - 1 if attached else at
            break
    is_house_name = message.tagged(start - 1, "definite") and not message.breaks[start] and not message.is_number(start)
    if is_house_name and message.is_capitalised(start - 1) and message.is_capitalised(start):
        return start - 1
    for at in range(start - 1, max(start - 3, -1), -1):
        if message.breaks[at + 1] or not message.tagged(at, "name_prefix"):
            break
        if message.is_capitalised(at) and not message.tagged(start, "street_first", "unit"):
            return at
    return start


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
        or (message.tagged(at, *STREETS) and message.tagged(at - 1, "definite") and message.is_number(at - 2))
        or (message.tagged(at, "weak_street") and message.capitalises_nouns and message.tagged(at - 1, "name_prefix"))
        or not (message.is_number(at) or message.is_common[at] or message.tagged(at, *ADDRESS_WORDS))
        for at in _positions(mention)
    )


def _evidence(mention: Mention) -> int:
    message = mention.message
    numbers = [at for at in _positions(mention) if message.is_number(at)]
    street = 2 if _count(mention, "street", "named_street") else min(_count(mention, "weak_street"), 1)
    units = min(_count(mention, "unit", "floor"), 2)
    postcode = any(is_postcode(message, at) for at in numbers if at > mention.start) and len(numbers) > 1
    big_house_number = street == 1 and bool(numbers) and len(message.words[numbers[0]]) >= 3
    titled = street == 1 and all(message.is_number(at) or message.is_capitalised(at) for at in _positions(mention))
    signed = bool(numbers) and message.tagged(numbers[0] - 1, "number_sign") and _names(mention) > 0
    surroundings = bool(_count(mention, "landmark")) + bool(_count(mention, "place"))
    # With no street or number, a landmark and enough said about it still find the door.
    surroundings += (
        not (street or numbers) and bool(_count(mention, "landmark")) and _names(mention) >= _NAMES_IN_DIRECTIONS
    )
    return street + units + bool(numbers) + (postcode or big_house_number or titled) + signed + surroundings


def _is_partial(mention: Mention) -> bool:
    message = mention.message
    numbers = [at for at in _positions(mention) if message.is_number(at)]
    only_postcodes = all(is_postcode(message, at) and (at > mention.start or mention.end - at == 2) for at in numbers)
    # In "Rivadavia 3120, Rosario" the town comes after the number, which is then the house's.
    only_postcodes &= not any(mention.start < at < mention.end - 1 and message.breaks[at + 1] for at in numbers)
    if only_postcodes and _count(mention, "place") and not _count(mention, *STREETS, "unit", "landmark"):
        return True
    return not _names(mention) and _count(mention, *ADDRESS_WORDS) < 2
