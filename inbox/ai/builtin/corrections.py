"""Applies "sorry, 41 not 14" to the value that it corrects."""

from collections.abc import Iterator
from dataclasses import replace

from inbox.ai.builtin.afterthoughts import end_of_claim, opens_with_no
from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.fields.address_words import STREETS
from inbox.ai.builtin.stance import Mention
from inbox.ai.builtin.tokens import STOP
from inbox.ai.reading import FactClaim

_TURNS_TO_CORRECT = 7
_LONGEST_CORRECTION = 40
_MOST_WORDS_SWAPPED = 2
_TURNS_TO_RESTATE = 2
_TURNS_TO_AMEND = 4
_MOST_WORDS_RESTATED = 5
_MOST_WORDS_AMENDED = 12
_MOST_QUESTIONS = 4
_AROUND_A_CORRECTION = ("correction", "meant", "filler", "no", "article", "courtesy", "it_is")

# The new words, and the words of the value that they replace.
Swap = tuple[Mention, range]


def corrected(chat: Chat, claim: FactClaim) -> FactClaim | None:
    """The claim with later corrections made, or None when it was called wrong and nothing clear replaces it."""
    turn = claim.quotes[0].turn
    for message in chat.from_customer(turn, turn + _TURNS_TO_CORRECT + 1):
        if len(message.words) > _LONGEST_CORRECTION:
            continue
        if not (message.has("negation") or _announces_correction(chat, message, turn)):
            continue
        value = Message(claim.value)
        if _has_moved_on(chat, turn, message, value):
            continue
        start = end_of_claim(message, claim)
        swap = (
            next(_swaps(message, start, value), None)
            or (_restated_number(message, start, value) if _announces_correction(chat, message, turn) else None)
            or _restated_street(message, start, value)
            or (_starred_word(message, value) if message.turn > turn else None)
        )
        if swap:
            new, old = swap
            text = value.text[: value.spans[old[0]][0]] + new.text + value.text[value.spans[old[-1]][1] :]
            said = message.quote(max(new.clause.sentence[0].head, start), max(new.end, new.clause.end))
            claim = replace(claim, value=text, quotes=(*claim.quotes, said))
        elif message.has("correction") and any(_denied_numbers(message, start, value)):
            return None
        elif message.turn <= turn + _TURNS_TO_RESTATE and (meant := _restatement(claim, message, start)):
            if not _replaces_whole(claim, value, meant):
                return None
            claim = replace(claim, value=meant.text, quotes=(*claim.quotes, meant.quote()))
        elif message.turn <= turn + _TURNS_TO_AMEND and _is_left_wrong(chat, claim, message, start, value):
            return None
    return claim


def _announces_correction(chat: Chat, message: Message, given_in: int) -> bool:
    """The "sorry, my mistake" may be a message by itself, with the right words in the next."""
    if message.has("correction") or _is_starred(message):
        return True
    if message.turn <= given_in:
        return False
    if opens_with_no(message):
        return not chat.question_before(message.turn) or _is_read_back(chat, message)
    before = message.turn - 1
    if before <= given_in or not chat.is_customer(before):
        return False
    apology = chat.message(before)
    return apology.has("correction") and not any(map(apology.is_number, range(len(apology.words))))


def _is_read_back(chat: Chat, message: Message) -> bool:
    """A no to "flat 4, is it?" corrects; a no to "anything else?" does not."""
    asked = chat.question_before(message.turn)
    return any(clause.message.is_number(at) for clause in asked for at in range(clause.start, clause.end))


def _has_moved_on(chat: Chat, turn: int, message: Message, value: Message) -> bool:
    """After "how many?", a "sorry, 6" mends the quantity, unless it repeats a word of the value."""
    if message.turn == turn or any(_shares_a_word(clause, value) for clause in message.clauses):
        return False
    asked = [clause for said in chat.from_business(turn, message.turn) for clause in said.clauses if clause.is_question]
    return (
        bool(asked)
        and not message.has("mistake")
        and all(
            not clause.has("address_word", "address_part", "unit", "settled", "yes")
            and not _shares_a_word(clause, value)
            for clause in asked[-_MOST_QUESTIONS:]
        )
    )


def _shares_a_word(clause: Clause, value: Message) -> bool:
    message = clause.message
    return any(message.words[at] in value.words and not message.is_number(at) for at in clause.content())


def _is_starred(message: Message) -> bool:
    """People mend a typo with "*27"."""
    return message.text.count("*") == 1 and len(message.words) <= _MOST_WORDS_RESTATED


def _replaces_whole(claim: FactClaim, value: Message, meant: Mention) -> bool:
    message = meant.message
    if claim.field == "usual_order":
        is_one_thing = len(value.clauses) == 1 and not value.has("and")
        return is_one_thing and message.tagged(meant.end - 1, "item") and not message.has("today", "one_off")
    is_lower_case = any(map(message.is_lower_case, range(meant.start, meant.end)))
    return claim.field == "branch" and (not is_lower_case or claim.value.islower())


def _is_left_wrong(chat: Chat, claim: FactClaim, message: Message, start: int, value: Message) -> bool:
    """A correction that we cannot apply, but that offers something of the value's kind, makes the value doubtful."""
    regrets = [cue.end for cue in message.cues if cue.tag == "correction" and cue.start >= start]
    if not regrets and (start or not _announces_correction(chat, message, claim.quotes[0].turn)):
        return False
    new = [
        at for at in range(start, len(message.words)) if message.is_content[at] and message.words[at] not in value.words
    ]
    if claim.field == "address":
        return _amends(message, start, value, new)
    is_firm = message.has("no", "meant", "mistake") or _is_starred(message)
    if claim.field != "usual_order" or not is_firm or message.has("today", "one_off", "trouble", "extra", "and"):
        return False
    return any(message.tagged(at, "item") for at in new)


def _amends(message: Message, start: int, value: Message, new: list[int]) -> bool:
    """A brief "sorry, third floor" makes an address with another floor wrong, though we cannot mend it."""
    said = range(start, len(message.words))
    if len(said) > _MOST_WORDS_AMENDED or message.has("item", "when", "other_number", "contact") or "?" in message.text:
        return False
    if any(message.is_number(at) and not message.tagged(at, "measure", "reference") for at in new):
        return len(new) <= _MOST_WORDS_SWAPPED + 1
    if _is_starred(message):
        return message.has(*STREETS, "unit", "floor")
    if any(message.is_number(at - 1) and not message.breaks[at] and message.tagged(at, "floor", "unit") for at in new):
        return True
    repeats = any(message.tagged(at, "unit", "floor") and message.words[at] in value.words for at in said)
    return bool(new) and repeats and len(said) <= _MOST_WORDS_RESTATED


def _restatement(claim: FactClaim, message: Message, start: int) -> Mention | None:
    if meant := _what_was_meant(message, start):
        return meant
    if claim.field == "branch":
        return _other_name(message, start, claim.value)
    return _other_goods(message, start) if claim.field == "usual_order" else None


def _other_name(message: Message, start: int, value: str) -> Mention | None:
    """As in "sorry, Acton": a correction, and then nothing but a name."""
    for clause in message.clauses:
        is_correction = any(said.has("correction") for said in (*clause.earlier[-1:], clause))
        said = [at for at in clause.content() if not message.tagged(at, "branch_word")]
        if clause.start < start or not is_correction or not said or clause.is_question:
            continue
        name = Mention(message, said[0], said[-1] + 1)
        is_name = name.holds("person", "place") or all(map(message.is_capitalised, said))
        is_all = not clause.has("own", "when", "issue", "item", "negation", "payment", "language")
        return name if is_name and is_all and name.text not in value else None
    return None


def _what_was_meant(message: Message, start: int) -> Mention | None:
    """The few words after "I meant", unless they are plainly about something else, such as a day."""
    for clause in message.clauses:
        for cue in clause.find("meant"):
            said = [at for at in clause.content() if at >= cue.end and not message.tagged(at, "branch_word")]
            is_brief = bool(said) and clause.end - cue.end <= _MOST_WORDS_RESTATED
            if cue.start >= start and is_brief and not clause.has("when", "payment", "language", "measure"):
                return Mention(message, said[0], said[-1] + 1)
    return None


def _other_goods(message: Message, start: int) -> Mention | None:
    """As in "no wait, a cortado": a correction, and then nothing but goods."""
    said = range(start, len(message.words))
    goods = [at for at in said if message.is_content[at]]
    if not goods or not any(message.tagged(at, "correction") for at in said):
        return None
    is_all = all(at in goods or message.tagged(at, *_AROUND_A_CORRECTION) for at in said)
    mention = Mention(message, goods[0], goods[-1] + 1)
    return mention if is_all and mention.holds("item") and not message.has("and") else None


def _denials(message: Message, start: int, value: Message) -> Iterator[tuple[int, int, range]]:
    """Each "not" that words of the value follow: where it starts, where they end, and where the value has them."""
    for cue in message.cues:
        if cue.tag not in ("negation", "replaced") or cue.start < start:
            continue
        first = cue.end + message.tagged(cue.end, "article", "it_is")
        for size in range(_MOST_WORDS_SWAPPED, 0, -1):
            denied = message.words[first : first + size]
            places = [at for at in range(len(value.words)) if value.words[at : at + size] == denied]
            if len(denied) == size and places and not any(message.breaks[cue.end : first + size]):
                if value.is_content[places[0]] and not value.tagged(places[0] - 1, "without"):
                    yield cue.start, first + size, range(places[0], places[0] + size)
                break


def _denied_numbers(message: Message, start: int, value: Message) -> Iterator[bool]:
    return (value.is_number(old[0]) for _, _, old in _denials(message, start, value))


def _swaps(message: Message, start: int, value: Message) -> Iterator[Swap]:
    for negation, denied_end, old in _denials(message, start, value):
        before = range(negation - 1, max(negation - 3, start - 1), -1)
        after = range(denied_end, min(denied_end + 4, len(message.words)))
        for side in (before, after):
            new = _replacement(message, side, len(old), is_number=value.is_number(old[0]))
            if new and (value.is_number(old[0]) or message.has("correction", "instead")):
                yield new, old


def _replacement(message: Message, side: range, size: int, *, is_number: bool) -> Mention | None:
    for at in side:
        if message.breaks[max(at, at - side.step)] == STOP and at != side[0]:
            break
        if message.is_content[at] or message.is_number(at):
            start = at if side.step > 0 else at - size + 1
            words = range(start, start + size)
            fits = start >= 0 and words[-1] < len(message.words) and all(message.is_content[word] for word in words)
            if fits and message.is_number(start) == is_number:
                return Mention(message, start, start + size)
            break
    return None


def _restated_street(message: Message, start: int, value: Message) -> Swap | None:
    """In "sorry, it's Elm Street" the name is the same and the kind of street is not."""
    if not message.has("correction"):
        return None
    for at in range(start + 1, len(message.words)):
        is_denied = any(message.tagged(at - back, "negation") for back in (2, 3))
        if message.tagged(at, *STREETS) and message.words[at] not in value.words and not is_denied:
            for old in range(1, len(value.words)):
                if value.tagged(old, *STREETS) and value.words[old - 1] == message.words[at - 1]:
                    return Mention(message, at, at + 1), range(old, old + 1)
    return None


def _starred_word(message: Message, value: Message) -> Swap | None:
    """A "*Road" or "large*" replaces the one word of its kind."""
    if not _is_starred(message) or len(message.words) != 1:
        return None
    for kind in (STREETS, ("order_detail",)):
        olds = [at for at in range(len(value.words)) if value.tagged(at, *kind)]
        if message.tagged(0, *kind) and len(olds) == 1:
            return Mention(message, 0, 1), range(olds[0], olds[0] + 1)
    return None


def _restated_number(message: Message, start: int, value: Message) -> Swap | None:
    """In "sorry, flat 5" and "I meant 41" the old number is not repeated."""
    content = [at for at in range(start, len(message.words)) if message.is_content[at] or message.is_number(at)]
    numbers = [at for at in content if message.is_number(at)]
    # In "flat 12 sorry, I missed the 1" the word before a number says which it mends, whatever else is said.
    labelled = [
        at for at in numbers if message.tagged(at - 1, "unit", "floor") and message.words[at - 1] in value.words
    ]
    # Nor is there any doubt about "64" after "46".
    slips = [at for at in numbers if any(_is_reordered(word, message.words[at]) for word in value.words)]
    if len(labelled or slips) == 1 and not message.has("street", "named_street", "other"):
        content = numbers = labelled or slips
    is_correction = not start or any(cue.tag == "correction" and cue.start >= start for cue in message.cues)
    if len(numbers) != 1 or not is_correction:
        return None
    new_words = [at for at in content if at != numbers[0] and message.words[at] not in value.words]
    if any(not message.tagged(at, "unit", "floor", "mistake") for at in new_words):
        return None
    new = Mention(message, numbers[0], numbers[0] + 1)
    if (message.tagged(new.start - 1, "negation") and not message.breaks[new.start]) or message.tagged(
        new.start, "reference"
    ):
        return None
    if message.tagged(new.start, "measure") and message.words[min(new.end, len(message.words) - 1)] not in value.words:
        return None
    olds = [at for at in range(len(value.words)) if value.is_number(at)]
    units = {message.words[at] for at in range(start, new.start) if message.tagged(at, "unit", "floor")}
    named = [at for at in olds if at and value.words[at - 1] in {*units, message.words[new.start - 1]}]
    if message.tagged(new.end, "floor", "unit") and not named:
        named = [at for at in olds if value.words[at + 1 : at + 2] == message.words[new.end : new.end + 1]]
    if units and not named:
        return None
    word = message.words[new.start]
    alike = [at for at in olds if abs(len(value.words[at]) - len(word)) <= 1]
    if len(alike) > 1:
        alike = [at for at in alike if value.words[at].isdigit() == word.isdigit()]
    matches = named or [at for at in olds if _is_slip(value.words[at], word)] or alike
    return (new, range(matches[0], matches[0] + 1)) if len(matches) == 1 else None


def _is_slip(written: str, meant: str) -> bool:
    """The same characters in another order, or one of several mistyped."""
    if len(written) != len(meant) or len(meant) < 2:
        return False
    return _is_reordered(written, meant) or sum(a != b for a, b in zip(written, meant, strict=True)) == 1


def _is_reordered(written: str, meant: str) -> bool:
    return written != meant and sorted(written) == sorted(meant)
