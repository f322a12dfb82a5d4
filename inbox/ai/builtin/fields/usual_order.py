"""What the customer says they usually order."""

from collections.abc import Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.stance import Doubt, Mention, doubt_about
from inbox.ai.builtin.tokens import LINE
from inbox.ai.reading import FactClaim
from inbox.privacy.health import mentions_health

_MOST_WORDS = 30
_MOST_WORDS_BETWEEN = 3
_PADDING = ("filler", "it_is", "own", "courtesy", "just", "yes", "before_order")
_BEFORE_ORDER = (*_PADDING, "habit", "usual", "now", "i_order", "onward")
# "I always get an error" and "I usually take the bus" name no order.
_NOT_FOR_SALE = ("trouble", "not_an_order", "payment", "branch_word", "address_word", "talk")


def usual_order_claims(chat: Chat) -> Iterator[FactClaim]:
    for message in chat.unread():
        if chat.was_asked(message.turn, "asks_usual") and not chat.is_customer(message.turn - 1):
            answer = _order_from(message, 0)
            if answer and not message.has("no") and doubt_about(answer) is None:
                yield FactClaim("usual_order", answer.text, (answer.quote(),))
        for clause in message.clauses:
            if _speaks_of_habit(clause):
                yield from _claims_in(chat, clause)


def _speaks_of_habit(clause: Clause) -> bool:
    if clause.has("usual"):
        return True
    beside = [*clause.earlier[-1:], *clause.later[:1]]
    habit = clause.has("habit") or any(other.has("habit") and not other.content() for other in beside)
    return habit and clause.has("i_order") and (clause.has("own") or clause.opens_with("habit", "i_order"))


def _claims_in(chat: Chat, clause: Clause) -> Iterator[FactClaim]:
    message = clause.message
    trigger = (clause.find("usual") or clause.find("i_order"))[0]
    habit = Mention(message, trigger.start, trigger.end)
    doubt = doubt_about(habit)
    # The habit may stand between the verb and the order: "ich bestelle seit Jahren immer ...".
    starts = [cue.end for cue in clause.find("habit") if trigger.end <= cue.start <= trigger.end + _MOST_WORDS_BETWEEN]
    starts = [
        start for start in starts if start < clause.end and not _names_goods(Mention(message, trigger.end, start))
    ]
    orders = (_order_from(message, start) for start in (*starts[-1:], trigger.end))
    order = next(filter(None, orders), None) or _order_before(clause, trigger.start)
    if order and not _is_plausible(order, trigger):
        return
    if clause.has("usual") and clause.has("past") and not clause.has("now"):
        yield from _successor(chat, clause)
    elif doubt is Doubt.NEGATED and clause.has("no_longer"):
        yield FactClaim("usual_order", order.text if order else "", (habit.quote(),), retires=True)
        yield from _successor(chat, clause)
    elif doubt is None and order:
        start = min(clause.head, order.clause.head, order.start)
        yield FactClaim("usual_order", order.text, (message.quote(start, max(order.end, trigger.end)),))
    elif doubt is None and clause.has("usual") and clause.end == len(message.words):
        yield from _order_in_next_message(chat, habit)


def _successor(chat: Chat, retirement: Clause) -> Iterator[FactClaim]:
    """After "that's not my usual any more", a "now it's ..." names the new one."""
    message = retirement.message
    following = message.clauses[retirement.index + 1 : retirement.index + 3]
    for later in chat.from_customer(message.turn + 1, message.turn + 3):
        following += later.clauses[:2]
    for clause in following:
        order = _order_from(clause.message, clause.start) if clause.has("now", "habit", "onward") else None
        if order:
            yield FactClaim("usual_order", order.text, (order.quote(),))
            return


def _order_in_next_message(chat: Chat, habit: Mention) -> Iterator[FactClaim]:
    turn = habit.message.turn + 1
    if not chat.is_customer(turn) and chat.is_customer(turn + 1) and _asks_what_it_is(chat, turn + 1):
        turn += 1
    order = _order_from(chat.message(turn), 0) if chat.is_customer(turn) else None
    if order and _names_goods(order):
        yield FactClaim("usual_order", order.text, (order.quote(), habit.quote()))


def _asks_what_it_is(chat: Chat, turn: int) -> bool:
    """As "remind me?" does, and "anything else?" does not."""
    question = chat.question_before(turn)
    return bool(question) and not any(clause.has("settled", "item", "address_word", "today") for clause in question)


def _order_before(clause: Clause, trigger: int) -> Mention | None:
    """As in "a flat white is my usual" and "two loaves, same as always"."""
    for candidate in (clause, *clause.earlier[-1:]):
        asking = [cue.end for cue in candidate.find("want", "request", "i_order") if cue.end < trigger]
        order = _order_from(clause.message, max([candidate.start, *asking]))
        if order and order.end <= trigger and (candidate is clause or _names_goods(order)):
            return order
    return None


def _is_goods_word(message: Message, at: int) -> bool:
    """A word that is grammar elsewhere may be goods here: the "wrap" of "falafel wrap"."""
    return message.is_content[at] or message.tagged(at, "item")


def _is_plausible(order: Mention, trigger: Cue) -> bool:
    """Any words will do after "I always order", but "I always get" and "as usual" lead to much else."""
    message = order.message
    if order.start >= trigger.end and message.tagged(order.end, "it_is", "happened") and not message.breaks[order.end]:
        return False
    if _names_goods(order):
        return not (trigger.tag == "usual" and order.around("trouble", "happened"))
    if message.tagged(order.end - 1, "premises", "household", "issue", "when"):
        return False
    if trigger.tag == "usual":
        runs_on = (
            order.start == trigger.end
            and not message.breaks[order.start]
            and message.tagged(trigger.end - 1, "adjective")
        )
        return not runs_on and not order.clause.has("trouble", "happened", "issue")
    return not message.tagged(trigger.start, "vague_verb") or message.tagged(order.start, "article")


def _names_goods(order: Mention) -> bool:
    message = order.message
    return any(
        message.tagged(at, "item", "order_detail") or message.is_number(at) for at in range(order.start, order.end)
    )


def _order_from(message: Message, start: int) -> Mention | None:
    limit = min(start + _MOST_WORDS, len(message.words))
    first = start
    while first < limit and message.tagged(first, *_BEFORE_ORDER):
        first += 1
    if first == limit or any(message.breaks[at] > LINE for at in range(max(start, 1), first + 1)):
        return None
    if not (_is_goods_word(message, first) or message.tagged(first, "article")):
        return None
    end = _order_end(message, first, limit)
    opening = range(first, min(end, first + 4))
    if end == first or any(message.tagged(at, *_NOT_FOR_SALE) for at in opening):
        return None
    if all(message.is_number(at) or not _is_goods_word(message, at) for at in range(first, end)):
        return None
    return Mention(message, first, end)


def _order_end(message: Message, start: int, limit: int) -> int:
    """The order runs on through "with", "no" and commas, and stops where a clause says something else."""
    end = before_and = start
    for at in range(start, limit):
        clause = message.clause_at[at]
        if message.tagged(at, "and"):
            before_and = end
        if at > start and at == clause.start and (message.breaks[at] >= LINE or not _only_lists_goods(clause)):
            break
        if _is_goods_word(message, at) or message.tagged(at, "order_detail"):
            end = at + 1
        elif not message.tagged(at, "order_link", "article", "without"):
            # In "a latte and lately it is cold", what follows the "and" is a new statement.
            goes_on = before_and > start and message.tagged(at, "it_is", "own", "negation", "past")
            return before_and if goes_on and not _names_goods(Mention(message, before_and, end)) else end
    return end


def _only_lists_goods(clause: Clause) -> bool:
    message = clause.message
    joining = ("order_link", "article", "without", "order_detail", "courtesy", "habit", "contrast")
    return (
        not clause.is_question
        and not clause.has(*_NOT_FOR_SALE, "street", "named_street", "language")
        and all(_is_goods_word(message, at) or message.tagged(at, *joining) for at in range(clause.start, clause.end))
        and not mentions_health(clause.text)
    )
