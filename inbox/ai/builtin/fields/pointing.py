"""Clauses that name no value, and claim the one just mentioned: "that's what I always get", "he's my barber"."""

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause

_MOST_CLAUSES_BACK = 4
_DOUBTS = ("past", "hypothetical", "one_off", "trouble", "reported", "no_longer", "sarcasm", "happened")


def claims_a_place(clause: Clause) -> bool:
    if not _is_firm(clause):
        return False
    if clause.has("usual_place", "my_pick"):
        return True
    if _buys_it(clause):
        return False
    points = clause.has("that_person", "that_place", "the_one_that")
    is_exclusive = clause.has("just") and clause.has("that_person", "the_one_that")
    return points and (clause.has("habit", "prefer") or is_exclusive) and clause.has("visit", "see_person", "serves")


def claims_an_order(clause: Clause) -> bool:
    if not _is_firm(clause) or clause.has("other", "that_place", "item", "payment", "usual_place"):
        return False
    if clause.has("that_person") and not _buys_it(clause):
        return False
    if any(not clause.message.tagged(at, "when", "not_an_order") for at in clause.content()):
        return False
    if clause.has("usual") or (clause.opens_with("my_pick") and any(later.has("item") for later in clause.later[:1])):
        return True
    return clause.has("habit") and (clause.has("the_same") or (clause.has("i_order") and clause.has("that_thing")))


def _buys_it(clause: Clause) -> bool:
    """ "El que compro" is goods, though the same words can point at a person or a place."""
    is_place = clause.has("that_place", "where", "with_person", "visit", "see_person", "collects", "vague_verb")
    return clause.has("the_one_that") and clause.has("i_order") and not is_place


def _is_firm(clause: Clause) -> bool:
    """ "I go to nobody but her" is negated only in form."""
    is_denied = clause.has("negation") and not clause.has("except")
    is_denied = is_denied or any(
        said.opens_with("hypothetical") and not said.has("if_you_can") for said in clause.earlier
    )
    # "Same as every Friday?" offers the habit rather than asks about it.
    is_asked = clause.is_question and not clause.opens_with("the_same")
    return not (is_asked or is_denied or clause.has(*_DOUBTS))


def leading_up_to(chat: Chat, clause: Clause) -> list[Clause]:
    """The clauses that it may point at, nearest last: from its own message, or else from the one just before."""
    message = clause.message
    earlier = message.clauses[max(clause.index - _MOST_CLAUSES_BACK, 0) : clause.index]
    content = [at for said in earlier for at in said.content()]
    # One unknown word in lower case is more likely a "sweet" or a "righto" than what is meant.
    if len(content) > 1 or any(message.tags_at[at] or not message.is_lower_case(at) for at in content):
        return earlier
    turn = message.turn - 1
    if not chat.is_customer(turn) and turn > 0 and not chat.question_before(message.turn):
        turn -= 1
    is_open = chat.is_customer(turn) and turn >= chat.transcript.new_from
    return chat.message(turn).clauses[-_MOST_CLAUSES_BACK:] if is_open else []
