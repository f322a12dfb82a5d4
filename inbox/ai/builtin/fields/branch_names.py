"""Where the name of a branch or a member of staff begins and ends."""

from collections.abc import Iterator

from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.stance import Mention
from inbox.ai.builtin.tokens import PAUSE

_MOST_NAME_WORDS = 4
_MOST_LINKS = 3
_CODE_LETTERS = 3
_NEVER_A_NAME = (
    "branch_word",
    "staff_word",
    "payment",
    "language",
    "not_an_order",
    "not_a_name",
    "measure",
    "when",
    "channel",
)
# These may be part of a name, but only with a capital: "Orange Grove".
NOT_A_NAME = (*_NEVER_A_NAME, "item", "issue", "premises", "boss", "sends", "trouble", "paperwork", "serves")


def name_beside(clause: Clause, noun: Cue) -> Mention | None:
    """In "the Marina shop", "la sucursal de Gracia" and "my barber is Sam"."""
    message = clause.message
    start = noun.start
    for at in range(noun.start - 1, max(clause.start, noun.start - _MOST_NAME_WORDS) - 1, -1):
        if is_name_word(message, at):
            start = at
        elif start == noun.start or not message.tagged(at, "name_link"):
            break
    if start < noun.start and message.tagged(noun.start, "follows_name"):
        return Mention(message, min(start, (name_from(message, start) or noun).start), noun.start)
    name = name_after(clause, noun.end)
    # Where a name comes before its noun, what follows with no "in" or "is" is a verb: "my usual branch closed".
    is_verb = (
        name
        and name.start == noun.end
        and message.is_lower_case(name.start)
        and (message.tagged(noun.start, "follows_name") or not clause.has("visit", "prefer"))
        and not name.holds("person", "place")
    )
    is_rival = message.tagged(noun.end, "than") and clause.has("prefer") and not clause.has("update")
    return name if name and not is_verb and not is_rival else None


def name_after(clause: Clause, start: int) -> Mention | None:
    message = clause.message
    for at in range(start, min(start + _MOST_LINKS + 2, clause.end)):
        if is_name_word(message, at):
            return name_from(message, at)
        if not message.tagged(
            at, "branch_word", "branch_link", "it_is", "habit", "prefer", "usual_place", "staff_word", "the_one"
        ):
            break
    return None


def name_from(message: Message, start: int) -> Mention | None:
    end = start
    for at in range(start, min(start + _MOST_NAME_WORDS, len(message.words))):
        if at > start and message.breaks[at]:
            break
        # Whoever gives a name its capital gives one to all of it.
        has_ended = message.is_capitalised(start) and message.is_lower_case(at) and not message.tagged(at, "street")
        if is_name_word(message, at) and not has_ended:
            end = at + 1
        elif not message.tagged(at, "name_link"):
            break
    is_nickname = message.tagged(start, "person") and message.tagged(start - 1, "not_a_name")
    if (
        (is_nickname or message.tagged(start - 1, "name_prefix"))
        and not message.breaks[start]
        and _has_inner_capital(message, start - 1)
    ):
        # The "Las" of "la de Las Rozas", the "Big" of "Big Tony".
        start -= end > start
    elif end > start > 0 and message.tagged(start, "street") and not message.breaks[start]:
        # The "Ring" of "Ring Road".
        start -= message.is_capitalised(start - 1) and not message.tagged(start, "street_first")
    if end > start > 0 and message.tagged(start - 1, "title") and not message.breaks[start]:
        start -= 1
    name = Mention(message, start, end)
    # "FL-208" and "A5" are references and sizes.
    is_code = any(map(message.is_number, range(start, end))) and all(
        len(word) <= _CODE_LETTERS or not word.isalpha() for word in message.words[start:end]
    )
    # "The Caesar salad" is goods.
    is_goods = message.tagged(end, "item") and not message.breaks[end] and message.tagged(start - 1, "article")
    return name if end > start and not (is_code or is_goods) else None


def _has_inner_capital(message: Message, at: int) -> bool:
    return message.is_capitalised(at) and not message.breaks[at]


def is_name_word(message: Message, at: int) -> bool:
    if message.tagged(at, "person") or (not message.breaks[at] and message.tagged(at - 1, "title")):
        return True
    if message.tagged(at, "title") and at + 1 < len(message.words) and message.is_content[at + 1]:
        return True
    if message.tagged(at, "branch_word") and message.tagged(at + 1, "branch_word") and message.is_capitalised(at):
        # The "Centre" of "Town Centre store".
        return not message.breaks[at] and not message.breaks[at + 1]
    if not message.breaks[at] and message.tagged(at - 1, "branch_word") and not message.is_lower_case(at):
        return message.may_be_name[at] and not message.tagged(at, "not_a_name")
    if message.tagged(at, *_NEVER_A_NAME):
        return False
    if not message.breaks[at] and message.is_capitalised(at) and not message.is_common[at]:
        return message.is_content[at] or not message.capitalises_nouns
    is_state = message.tagged(at, "participle") and message.tagged(at - 1, "it_is")
    return message.is_content[at] and not message.tagged(at, *NOT_A_NAME) and not is_state


def is_plainly_a_name(name: Mention) -> bool:
    """By its capital in mid-sentence, its title, or our knowing it."""
    message, start = name.message, name.start
    if name.holds("person", "place", "title"):
        return True
    return message.is_capitalised(start) and message.breaks[start] <= PAUSE and not message.capitalises_nouns


def names_in(clause: Clause) -> Iterator[Mention]:
    """Those beside a word for a shop or staff if there are any, and otherwise whatever is plainly a name."""
    message = clause.message
    nouns = clause.find("branch_word", "staff_word", "follows_name", "the_one")
    if beside := [name for cue in nouns if (name := name_beside(clause, cue))]:
        yield beside[0]
        return
    at = clause.start
    while at < clause.end:
        name = name_from(message, at) if is_name_word(message, at) else None
        # A capital at the start of a sentence tells nothing, but a second one does: "Canary Wharf".
        is_titled = name and name.end > at + 1 and is_plainly_a_name(Mention(message, at + 1, at + 2))
        if name and (is_plainly_a_name(Mention(message, at, at + 1)) or (is_titled and message.is_capitalised(at))):
            yield name
            at = name.end
        else:
            at += 1
