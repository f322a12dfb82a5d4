"""Whether an address is the customer's own, going by the whole chat around it."""

from collections.abc import Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause
from inbox.ai.builtin.stance import Doubt, Mention, doubt_about

LEADS = ("resides", "deliver_to", "located", "address_word", "label")
_CONTEXT_TURNS_BEFORE = 8
_CONTEXT_TURNS_AFTER = 3
_CONTEXT_CLAUSES = 12


def address_doubt(chat: Chat, mention: Mention) -> Doubt | None:
    """An address that the customer does not call theirs may be a gift's or a hotel's, said so anywhere near."""
    if doubt := doubt_about(mention, may_be_request=bool(mention.before("send_it_to", "resides"))):
        return doubt
    if mention.around("away") or mention.aside("away"):
        return Doubt.ONE_OFF
    if mention.around("business") and not mention.before(*LEADS):
        return Doubt.OTHER_PERSON
    if mention.before("happened") and not mention.around("resides", "moved", "now"):
        return Doubt.PAST
    if _is_lodging(mention):
        return Doubt.ONE_OFF
    return None if is_called_own(mention) else _doubt_from_context(chat, mention)


def _is_lodging(mention: Mention) -> bool:
    """A hotel, unless it is only a landmark ("behind the hotel") or names the street ("Airport Road")."""
    message = mention.message
    for at in range(mention.start, mention.end):
        if message.tagged(at, "landmark"):
            break
        if message.tagged(at, "away") and not message.tagged(at + 1, "street") and not message.tagged(at - 1, "street"):
            return True
    return False


def is_called_own(mention: Mention) -> bool:
    following = mention.message.clauses[mention.last_clause.index + 1 :][:1]
    said_after = mention.after("resides") and not mention.after("replaced", "negation")
    return bool(mention.before("resides") or said_after) or any(
        clause.has("resides") and not clause.content() and not clause.has("negation", "past") for clause in following
    )


def _doubt_from_context(chat: Chat, mention: Mention) -> Doubt | None:
    turn = mention.message.turn
    question = chat.question_before(turn)
    if any(clause.has("their_address") for clause in question):
        return Doubt.OTHER_PERSON
    if any(clause.has("past_address") for clause in question):
        return Doubt.PAST
    asked_for_own = any(clause.has("your_address") for clause in question)
    for clause in _nearby_clauses(chat, mention):
        if clause.has("negation") and not clause.has("disowns"):
            continue
        if clause.has("away") or (clause.has("one_off") and not clause.has("payment", "item")):
            return Doubt.ONE_OFF
        if clause.has("disowns") and (clause.message.turn, clause.start) > (turn, mention.start):
            return Doubt.PAST
        same_sentence = clause.sentence is mention.clause.sentence
        if clause.has("gift", "other") if same_sentence else clause.has("gift") and not asked_for_own:
            return None if mention.before("own_turn", "label", "located") else Doubt.OTHER_PERSON
    return None


def _nearby_clauses(chat: Chat, mention: Mention) -> Iterator[Clause]:
    turn = mention.message.turn
    for message in chat.from_customer(turn - _CONTEXT_TURNS_BEFORE, turn + _CONTEXT_TURNS_AFTER):
        middle = mention.clause.index if message.turn == turn else len(message.clauses) if message.turn < turn else 0
        for clause in message.clauses[max(middle - _CONTEXT_CLAUSES, 0) : middle + _CONTEXT_CLAUSES]:
            if clause.message.turn != turn or not mention.start <= clause.start < mention.end:
                yield clause
