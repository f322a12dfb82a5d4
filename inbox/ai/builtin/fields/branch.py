"""The branch, place or member of staff that the customer prefers."""

from collections.abc import Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.stance import LASTING, Doubt, Mention, doubt_about
from inbox.ai.reading import FactClaim

_MOST_NAME_WORDS = 4
_MOST_LINKS = 3
_OFFER_TURNS = 2
_LONGEST_OFFER = 80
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
_NOT_A_NAME = (*_NEVER_A_NAME, "item", "issue")


def branch_claims(chat: Chat) -> Iterator[FactClaim]:
    for message in chat.unread():
        asked = _was_asked(chat, message)
        for clause in message.clauses:
            name = _preferred_in(chat, clause) or (_answer_in(clause) if asked else None)
            if name is None:
                continue
            doubt = doubt_about(name)
            if doubt is None:
                yield FactClaim("branch", name.text, (name.quote(),))
            elif doubt is Doubt.NEGATED and clause.has("no_longer"):
                yield FactClaim("branch", name.text, (name.quote(),), retires=True)
        yield from _pointed_at(chat, message)


def _was_asked(chat: Chat, message: Message) -> bool:
    return (
        not chat.is_customer(message.turn - 1)
        and chat.was_asked(message.turn, "branch_word", "staff_word")
        and chat.was_asked(message.turn, "prefer", "habit", "usual_place")
        and not chat.was_asked(message.turn, "today", "one_off", "channel", "pay", "refund_word")
    )


def _answer_in(clause: Clause) -> Mention | None:
    content = clause.content()
    if not content or any(earlier.content() for earlier in clause.earlier) or clause.sentence[0].index:
        return None
    name = _name_from(clause.message, content[0])
    leftover = [at for at in content if name and at >= name.end and not clause.message.tagged(at, *_NOT_A_NAME)]
    return None if leftover or clause.has("unsure") else name


def _preferred_in(chat: Chat, clause: Clause) -> Mention | None:
    beside = [*clause.earlier[-1:], *clause.later[:1]]
    lasting = clause.has(*LASTING, "usual_place", "no_longer", "keep_with") or any(
        other.has("prefer", "habit") and not other.content() and not other.has("negation") for other in beside
    )
    if not lasting or clause.has("trouble"):
        return None
    if clause.has("own", "usual_place", "keep_with", "visit", "prefer"):
        for cue in clause.find("branch_word", "staff_word"):
            if name := _name_beside(clause, cue):
                return name
    if clause.has("visit", "usual_place", "own"):
        for cue in clause.find("the_one"):
            if name := _name_after(clause, cue.end):
                return name
    places_named = clause.sentence_has("branch_word") or chat.was_asked(clause.message.turn, "branch_word")
    for cue in clause.find("keep_with", "see_person", "visit", "prefer", "usual_place"):
        name = _name_after(clause, cue.end)
        if name and cue.tag == "usual_place" and name.start == cue.end:
            continue
        if name and (places_named or cue.tag in ("keep_with", "usual_place") or _is_known_name(chat, name, cue)):
            return name
    return None


def _is_known_name(chat: Chat, name: Mention, lead: Cue) -> bool:
    """With no word for shop or staff, "I prefer Nike" names a branch only if the business just offered it."""
    message = name.message
    if message.is_lower_case(name.start):
        return False
    if lead.tag == "see_person" or message.tagged(name.start, "place"):
        return True
    word = message.words[name.start]
    offers = chat.from_business(message.turn - _OFFER_TURNS, message.turn)
    return any(
        said.words[at] == word and said.is_capitalised(at) and said.tagged(at - 1, "branch_link", "or")
        for said in offers
        for at in range(min(len(said.words), _LONGEST_OFFER))
    )


def _name_beside(clause: Clause, noun: Cue) -> Mention | None:
    """In "the Marina shop", "la sucursal de Gracia" and "my barber is Sam"."""
    message = clause.message
    start = noun.start
    for at in range(noun.start - 1, max(clause.start, noun.start - _MOST_NAME_WORDS) - 1, -1):
        if _is_name_word(message, at):
            start = at
        elif start == noun.start or not message.tagged(at, "name_link"):
            break
    if start < noun.start and message.tagged(noun.start, "follows_name"):
        return Mention(message, start, noun.start)
    name = _name_after(clause, noun.end)
    # Where a name comes before its noun, what follows with no "in" or "is" is a verb: "my usual branch closed".
    is_verb = (
        name
        and name.start == noun.end
        and message.is_lower_case(name.start)
        and message.tagged(noun.start, "follows_name")
    )
    if name and not is_verb and not message.tagged(noun.end, "than"):
        return name
    first = _name_from(message, clause.head + message.tagged(clause.head, "update"))
    return first if first and clause.has("usual_place") and message.tagged(first.end, "it_is", "usual_place") else None


def _name_after(clause: Clause, start: int) -> Mention | None:
    message = clause.message
    for at in range(start, min(start + _MOST_LINKS + 2, clause.end)):
        if _is_name_word(message, at):
            return _name_from(message, at)
        if not message.tagged(at, "branch_link", "it_is", "habit", "prefer", "usual_place"):
            break
    return None


def _name_from(message: Message, start: int) -> Mention | None:
    end = start
    for at in range(start, min(start + _MOST_NAME_WORDS, len(message.words))):
        if at > start and message.breaks[at]:
            break
        if _is_name_word(message, at):
            end = at + 1
        elif not message.tagged(at, "name_link"):
            break
    return Mention(message, start, end) if end > start else None


def _is_name_word(message: Message, at: int) -> bool:
    if not message.breaks[at] and message.tagged(at - 1, "title"):
        return True
    if message.tagged(at, "title") and at + 1 < len(message.words) and message.is_content[at + 1]:
        return True
    if not message.breaks[at] and message.tagged(at - 1, "branch_word") and not message.is_lower_case(at):
        return message.may_be_name[at] and not message.tagged(at, "not_a_name")
    if message.tagged(at, *_NEVER_A_NAME):
        return False
    if not message.breaks[at] and message.is_capitalised(at) and not message.is_common[at]:
        return message.is_content[at] or not message.capitalises_nouns
    return message.is_content[at] and not message.tagged(at, *_NOT_A_NAME)


def _pointed_at(chat: Chat, message: Message) -> Iterator[FactClaim]:
    """In "is the Marina shop open? That's my usual branch" the name comes a clause before the preference."""
    for previous, clause in zip(message.clauses, message.clauses[1:], strict=False):
        is_usual = clause.has("usual_place") or (clause.has("habit") and clause.has("visit"))
        if not is_usual or not clause.has("points_back") or clause.has("negation", "past"):
            continue
        if any(_is_name_word(message, at) for at in clause.content()) or clause.is_question:
            continue
        for cue in previous.find("branch_word", "staff_word"):
            if name := _name_beside(previous, cue):
                yield FactClaim("branch", name.text, (message.quote(min(name.start, cue.start), clause.end),))
