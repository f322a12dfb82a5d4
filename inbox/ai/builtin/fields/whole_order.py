"""An order is kept whole, with what the next messages add to it, or not at all."""

from collections.abc import Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.fields.goods import detail_in, order_from
from inbox.ai.builtin.stance import Mention
from inbox.ai.reading import FactClaim, Quote
from inbox.privacy.health import mentions_health

_MOST_PIECES = 5
_MOST_CLAUSES = 4
# Goods named beside one of these are being talked about, and are no part of the order.
_A_REMARK = ("other", "trouble", "happened", "past", "today", "one_off", "replaced", "now", "reason")


def whole_order(chat: Chat, order: Mention, quote: Quote) -> Iterator[FactClaim]:
    pieces = [order]
    while len(pieces) < _MOST_PIECES and (more := _next_piece(chat, pieces[-1])):
        pieces.append(more)
    if not _leaves_goods_out(pieces[-1]):
        quotes = (quote, *(piece.quote() for piece in pieces[1:]))
        yield FactClaim("usual_order", order.message.comma.join(piece.text for piece in pieces), quotes)


def is_end_of_a_list(chat: Chat, order: Mention) -> bool:
    """Whether it opens a message that follows one of nothing but goods."""
    turn = order.message.turn - 1
    if order.clause.index or not chat.is_customer(turn):
        return False
    before = order_from(chat.message(turn), 0)
    return bool(before and before.holds("item") and before.end == len(before.message.words))


def _next_piece(chat: Chat, last: Mention) -> Mention | None:
    """A "no onions" sent straight after the order, or the answer to "which size?"."""
    rest = [clause for clause in last.message.clauses[last.last_clause.index + 1 :][:_MOST_CLAUSES] if clause.content()]
    if rest:
        return _told_again(rest[0])
    turn = last.message.turn + 1
    is_prompted = not chat.is_customer(turn)
    turn += is_prompted
    if not chat.is_customer(turn) or (is_prompted and not _asks_for_details(chat, turn)):
        return None
    message = chat.message(turn)
    said = [clause for clause in message.clauses[:_MOST_CLAUSES] if not _is_polite(clause)]
    if not said or _is_for_this_time(message):
        return None
    first = detail_in(said[0], is_apart=True)
    if first is None:
        return _told_again(said[0])
    end = first.end
    for clause in said[1:]:
        if not (detail := detail_in(clause, is_apart=clause is clause.sentence[0])):
            break
        end = detail.end
    return Mention(message, first.start, end)


def _told_again(clause: Clause) -> Mention | None:
    """The milk of "I have it with oat milk"."""
    if clause.is_question or clause.sentence_has(*_A_REMARK) or not clause.has("i_order", "may_order"):
        return None
    links = [cue for cue in clause.find("extra", "without") if clause.message.tagged(cue.start - 1, "that_thing")]
    goods = order_from(clause.message, links[0].end) if links else None
    return Mention(clause.message, links[0].start, goods.end) if goods else None


def _asks_for_details(chat: Chat, turn: int) -> bool:
    """Whatever was asked, "yes, and a croissant" goes on with the order."""
    answer = chat.message(turn)
    goes_on = answer.tagged(0, "yes") and answer.tagged(1, "adds")
    is_about_goods = goes_on or chat.was_asked(turn, "item", "order_detail", "how_made")
    return is_about_goods and not chat.was_asked(turn, "today", "one_off", "instead", "settled", "trouble")


def _is_polite(clause: Clause) -> bool:
    return all(clause.message.tagged(at, "courtesy", "yes") for at in range(clause.start, clause.end))


def _is_for_this_time(message: Message) -> bool:
    """ "And a cookie please" asks for one now."""
    is_asked_for = message.has("please") and not message.has("without", "how_made")
    return is_asked_for or message.has("today", "one_off", "correction", "rethinks", "instead")


def _leaves_goods_out(order: Mention) -> bool:
    """Whether its sentence goes on listing goods in words that we cannot follow."""
    message = order.message
    for clause in (order.last_clause, *order.last_clause.later):
        rest = Mention(message, max(order.end, clause.start), clause.end)
        is_said = rest.holds("it_is", "negation") or (
            rest.holds("subject") and not rest.holds("i_order", "may_order", "adds")
        )
        if clause.is_question or is_said or rest.holds(*_A_REMARK):
            return False
        if rest.holds("item", "how_made") and not mentions_health(clause.text):
            return True
    return False
