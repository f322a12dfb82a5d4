"""What the customer says they usually order."""

from collections.abc import Iterator
from dataclasses import replace

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.fields.goods import is_cut_short, names_goods, only_lists_goods, order_from
from inbox.ai.builtin.fields.implied_order import (
    bare_habit,
    described_as_usual,
    habit_after_goods,
    plain_habit,
    pointed_at,
    updated_order,
)
from inbox.ai.builtin.fields.pointing import claims_an_order
from inbox.ai.builtin.fields.whole_order import whole_order
from inbox.ai.builtin.stance import CHANGE, Doubt, Mention, doubt_about
from inbox.ai.reading import FactClaim

_MOST_WORDS_BETWEEN = 3
_TURNS_TO_UPDATE = 2


def usual_order_claims(chat: Chat) -> Iterator[FactClaim]:
    """A second habit ("and I always ask for napkins") does not replace the order, unless it is said to be a change."""
    has_order, last_turn = False, -1
    for claim in _habits(chat):
        said = Message(claim.quotes[0].text, expected=chat.language)
        if (
            claim.retires
            or not has_order
            or said.has("usual", "nowadays", *CHANGE)
            or _is_restated(chat, claim, last_turn)
        ):
            has_order, last_turn = not claim.retires, claim.quotes[0].turn
            yield claim


def _is_restated(chat: Chat, claim: FactClaim, last_turn: int) -> bool:
    """Other goods, in a message of their own that does not add them to the first."""
    message = chat.message(claim.quotes[0].turn)
    is_added = message.has("extra") or message.tagged(0, "and")
    return message.turn > last_turn and message.has("item") and (message.has(*CHANGE) or not is_added)


def _habits(chat: Chat) -> Iterator[FactClaim]:
    open_until = -1
    for message in chat.unread():
        if answer := _answer_in(chat, message):
            yield from whole_order(chat, answer, answer.quote())
            open_until = message.turn + _TURNS_TO_UPDATE
        if message.turn > open_until and not message.has("habit", "how_often", "usual", "except", "my_pick"):
            continue
        for clause in message.clauses:
            claims = list(_claims_in(chat, clause)) if _speaks_of_habit(clause) else []
            update = updated_order(clause) if message.turn <= open_until else None
            if not claims and (
                order := bare_habit(clause) or habit_after_goods(clause) or plain_habit(clause) or update
            ):
                claims = list(whole_order(chat, order, order.quote()))
            elif not claims and claims_an_order(clause):
                claims = list(pointed_at(chat, clause))
            if not claims and (order := described_as_usual(clause)):
                claims = [FactClaim("usual_order", order.text, (message.quote(order.start, clause.end),))]
            yield from claims
            if claims or clause.has("usual"):
                open_until = message.turn + _TURNS_TO_UPDATE


def _answer_in(chat: Chat, message: Message) -> Mention | None:
    """After "what's your usual?". A reply to "your usual latte?" or "which shop is your usual?" is none."""
    turn = message.turn
    if chat.is_customer(turn - 1):
        return None
    # With a verb that we do not know, the answer must show that goods were asked about.
    if not (chat.was_asked(turn, "asks_usual") or (message.has("item") and chat.asked_about_a_habit(turn))):
        return None
    if chat.was_asked(turn, "branch_word", "staff_word", "pay", "payment", "address_word", "language_word"):
        return None
    is_offer = chat.was_asked(turn, "item") and not chat.was_asked(turn, "how", "question", "or")
    answer = order_from(message, 0)
    if answer is None or is_offer or message.tagged(0, "no") or message.has("indifferent", "unsure"):
        return None
    return answer if doubt_about(answer) is None else None


def _speaks_of_habit(clause: Clause) -> bool:
    if clause.has("usual") or (clause.has("no_longer") and clause.has("i_order") and clause.has("item")):
        return True
    beside = [*clause.earlier[-1:], *clause.later[:1]]
    habit = clause.has("habit") or any(other.has("habit") and not other.content() for other in beside)
    is_rate = any(clause.message.tagged(cue.start - 1, "item") for cue in clause.find("how_often"))
    habit = habit or is_rate or (clause.has("negation") and clause.has("except"))
    return habit and clause.has("i_order") and (clause.has("own") or clause.opens_with("habit", "i_order"))


def _claims_in(chat: Chat, clause: Clause) -> Iterator[FactClaim]:
    message = clause.message
    trigger = (clause.find("usual") or clause.find("i_order"))[0]
    habit = Mention(message, trigger.start, trigger.end)
    doubt = doubt_about(habit)
    if doubt is Doubt.NEGATED and (habit.after("except") or _is_taken_for_granted(habit)):
        doubt = None
    # The habit may stand between the verb and the order: "ich bestelle seit Jahren immer ...".
    starts = [cue.end for cue in clause.find("habit") if trigger.end <= cue.start <= trigger.end + _MOST_WORDS_BETWEEN]
    # In "the monthly pack" it describes the goods.
    starts = [start for start in starts if not message.tagged(start - 2, "article")]
    starts = [start for start in starts if start < clause.end and not names_goods(Mention(message, trigger.end, start))]
    starts += [
        cue.end
        for cue in clause.find("except")
        if cue.start >= trigger.end and not message.tagged(cue.start, "without")
    ]
    if clause.has("update") and clause.has("usual"):
        # "Change my usual from a latte to a cortado".
        starts += [cue.end for cue in clause.find("towards") if cue.start >= trigger.end][-1:]
    # In "a latte as usual and a muffin" the muffin is extra.
    is_closed = trigger.tag == "usual" and message.tagged(trigger.end, "and")
    orders = (order_from(message, start, same_sentence=True) for start in (*starts[-1:], trigger.end) if not is_closed)
    order = next(filter(None, orders), None) or _order_before(clause, trigger.start)
    if order and clause.has("the_same") and clause.later and only_lists_goods(clause.later[0]):
        # In "the same bouquet each month: white roses" the details follow.
        order = order_from(message, clause.end) or order
    if order and (not _is_plausible(order, trigger) or _is_about_a_place(clause, order)):
        return
    if clause.has("usual") and clause.has("past") and not clause.has("now"):
        yield from _successor(chat, clause)
    elif doubt is Doubt.NEGATED and clause.sentence_has("no_longer"):
        yield FactClaim("usual_order", order.text if order else "", (habit.quote(),), retires=True)
        yield from _successor(chat, clause)
    elif doubt is None and order and not clause.has("no_longer"):
        start = min(clause.head, order.clause.head, order.start)
        quote = message.quote(start, max(order.end, trigger.end))
        yield from whole_order(chat, order, quote)
    elif doubt is None and clause.has("usual") and clause.end == len(message.words) and not _is_about_more(clause):
        yield from _order_in_next_message(chat, habit)


def _is_taken_for_granted(habit: Mention) -> bool:
    """In "the code won't apply to my usual, a large ramen" something else is denied."""
    message, clause = habit.message, habit.clause
    is_object = message.tagged(habit.start, "my") and message.tagged(habit.start - 1, "to", "by")
    return is_object and habit.end == clause.end and bool(clause.later) and not clause.sentence_has("no_longer", "past")


def _is_about_more(clause: Clause) -> bool:
    """ "By card as usual" leaves no order to be named."""
    return bool(clause.content()) or clause.has("payment", "usual_place") or clause.message.has("item")


def _successor(chat: Chat, retirement: Clause) -> Iterator[FactClaim]:
    """After "that's not my usual any more", a "now it's ..." names the new one."""
    message = retirement.message
    following = message.clauses[retirement.index + 1 : retirement.index + 3]
    for later in chat.from_customer(message.turn + 1, message.turn + 3):
        following += later.clauses[:2]
    for clause in following:
        order = order_from(clause.message, clause.start) if clause.has("now", "habit", "onward") else None
        if order and (names_goods(order) or (clause.has("it_is", "i_order") and not clause.has("want"))):
            yield from whole_order(chat, order, order.quote())
            return


def _order_in_next_message(chat: Chat, habit: Mention) -> Iterator[FactClaim]:
    turn = habit.message.turn + 1
    if not chat.is_customer(turn) and chat.is_customer(turn + 1) and _asks_what_it_is(chat, turn + 1):
        turn += 1
    order = order_from(chat.message(turn), 0) if chat.is_customer(turn) else None
    if order and names_goods(order):
        for claim in whole_order(chat, order, order.quote()):
            yield replace(claim, quotes=(*claim.quotes, habit.quote()))


def _asks_what_it_is(chat: Chat, turn: int) -> bool:
    """As "remind me?" does, and "anything else?" does not."""
    question = chat.question_before(turn)
    return bool(question) and not any(clause.has("settled", "item", "address_word", "today") for clause in question)


def _order_before(clause: Clause, trigger: int) -> Mention | None:
    """As in "a flat white is my usual" and "two loaves as always"."""
    asking = [cue.end for cue in clause.find("want", "request", "i_order", "uses", "may_order") if cue.end < trigger]
    starts = (*(cue.end for cue in clause.find("instead") if cue.end < trigger), max([clause.start, *asking]))
    order = next(filter(None, (order_from(clause.message, start) for start in starts)), None)
    if order is None or order.end > trigger:
        return None
    # "X is my usual" says that X is goods; "X as always" may be said of anything.
    is_equated = clause.has("usual") and clause.message.tagged(trigger, "my")
    is_equated = is_equated and not clause.message.tagged(trigger - 1, "by")
    return order if is_equated or names_goods(order) else None


def _is_about_a_place(clause: Clause, order: Mention) -> bool:
    """ "Deliver as always" and "Marta as always" name no goods."""
    if order.holds("item"):
        return False
    is_arrangement = clause.has("usual") and clause.has("deliver_to", "label", "usual_place", "branch_word", "payment")
    is_with_someone = order.message.tagged(order.start - 1, "with_person")
    is_counted = order.message.is_number(order.start) or order.message.tagged(order.start, "order_detail")
    is_named = order.holds("staff_word") or (order.holds("person", "place", "title") and not is_counted)
    return is_arrangement or is_with_someone or is_named


def _is_plausible(order: Mention, trigger: Cue) -> bool:
    """Any words will do after "I always order", but "I always get" and "as usual" lead to much else."""
    message = order.message
    if order.start >= trigger.end and message.tagged(order.end, "it_is", "happened") and not message.breaks[order.end]:
        return False
    is_complaint = message.tagged(order.end - 1, "trouble", "mistake") or (
        order.before("whenever") and order.start == trigger.end
    )
    if is_complaint or is_cut_short(order) or (message.tagged(order.start, "trouble") and not order.holds("item")):
        return False
    if order.after("elsewhere") or (message.tagged(order.start - 1, "my") and order.end - order.start == 1):
        return False
    if message.tagged(order.start - 1, "subject") and not message.tagged(order.start - 1, "it_is", "my"):
        # After "as usual, I" comes a verb.
        return order.start == trigger.end or order.holds("item")
    is_vague = message.tagged(trigger.start, "vague_verb")
    # "I take my coffee black" and "I get the shirts back" are not about buying.
    if is_vague and (message.tagged(order.start - 1, "my") or message.tagged(order.end, "particle")):
        return False
    if is_vague and (order.holds("trouble") or (order.holds("issue") and not order.holds("item"))):
        return False
    # "We usually have 20 guests" counts something, but orders nothing.
    if is_vague and message.tagged(trigger.start, "owns") and not order.holds("item", "order_detail", "definite"):
        return False
    if names_goods(order):
        return not (trigger.tag == "usual" and order.around("trouble", "happened"))
    if (
        message.tagged(trigger.start, "see_person")
        and order.end - order.start == 1
        and message.is_capitalised(order.start)
    ):
        return False
    is_carefully_typed = message.capitalises_nouns and message.is_capitalised(order.clause.sentence[0].start)
    if is_carefully_typed and order.end - order.start == 1 and message.is_lower_case(order.start):
        return False
    if message.tagged(order.end - 1, "premises", "household", "issue", "when", "adverb_like"):
        return False
    if trigger.tag == "usual":
        runs_on = (
            order.start == trigger.end
            and not message.breaks[order.start]
            and message.tagged(trigger.end - 1, "adjective")
        )
        return not runs_on and not order.clause.has("trouble", "happened", "issue")
    # "I always get the Colombian" names something on offer; "I always get a headache" need not.
    is_on_offer = message.tagged(order.start, "definite") or message.is_capitalised(order.end - 1)
    is_on_offer &= not (message.tagged(order.end, "towards") and not message.breaks[order.end])
    return not is_vague or (is_on_offer and not message.tagged(order.start, "participle"))
