"""A usual order that is told without "I always order" or "my usual is"."""

from collections.abc import Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause
from inbox.ai.builtin.fields.goods import goods_in, names_goods, order_from
from inbox.ai.builtin.fields.pointing import leading_up_to
from inbox.ai.builtin.fields.whole_order import is_end_of_a_list, whole_order
from inbox.ai.builtin.stance import PLAIN_HABIT, Mention, doubt_about
from inbox.ai.reading import FactClaim

_AROUND_AN_ORDER = (
    "comes_for",
    "i_order",
    "may_order",
    "before_order",
    "order_link",
    "roughly",
    "addressee",
    "address_link",
    "as_well",
)


def bare_habit(clause: Clause) -> Mention | None:
    """As in "normally it's five shirts", where no verb of ordering is said."""
    if not clause.has("habit") or any(said.has("trouble", "issue", "premises") for said in (*clause.earlier, clause)):
        return None
    if clause.sentence_has("plans", "hypothetical") or (clause.has("whenever") and not clause.has("it_is")):
        return None
    if clause.has("is_brought") and not clause.has("how_often"):
        # "You always bring me stale bread" is a complaint.
        return None
    # Verbs such as "we do" and "I need" order something only when goods follow.
    verbs = clause.find("may_order")
    is_for_them = clause.opens_with("it_is") and clause.has("for_them")
    if not (verbs or is_for_them or clause.opens_with("habit", "now", "before_order")):
        return None
    order = order_from(clause.message, verbs[-1].end if verbs else clause.head)
    if order is None or doubt_about(order) or order.around("plans", "business"):
        return None
    if not all(
        clause.message.tagged(at, "habit", "courtesy", "filler", "before_order", "for_them")
        for at in range(order.end, clause.end)
    ):
        return None
    if clause.has("rule", "want") and clause.message.tagged(order.start, "definite"):
        # "I always want the milk left in the shade" is an instruction about goods already ordered.
        return None
    if verbs or is_for_them or clause.opens_with("before_order", "now"):
        return order if order.holds("item") else None
    if _opens_with_a_verb(order):
        return None
    is_counted = any(map(clause.message.is_number, range(order.start, order.end))) or order.holds(
        "order_detail", "article"
    )
    return order if is_counted and order.holds("item") else None


def habit_after_goods(clause: Clause) -> Mention | None:
    """As in "five shirts, pressed, every week"."""
    message = clause.message
    if not clause.has("how_often") or clause.sentence_has(
        "trouble", "other", "negation", "business", "plans", "hypothetical"
    ):
        return None
    # What follows "every Monday and" is a new thought.
    is_ended = any(message.tagged(cue.end, "and") for cue in clause.find("how_often")[:1])
    if clause.has("it_is") and not is_ended:
        return None
    listing = (said for said in (*clause.earlier, clause) if not said.has("it_is"))
    starts = (max([said.head, *(cue.end for cue in said.find("may_order"))]) for said in listing)
    order = next(filter(None, (order_from(message, start) for start in starts)), None)
    if order is None or not order.holds("item") or doubt_about(order) or clause.has("for_a_while"):
        return None
    if _opens_with_a_verb(order) or (
        message.tagged(order.start, "definite") and not message.tagged(order.end - 1, "item")
    ):
        # "I bake two loaves every week", "the milk turns up warm every week".
        return None
    gap = range(order.end, clause.find("how_often")[0].start)
    adds_nothing = all(message.tagged(at, "participle") or not message.is_content[at] for at in gap)
    return order if gap.stop >= order.end and adds_nothing else None


def plain_habit(clause: Clause) -> Mention | None:
    """As in "I'm in every Thursday for a blow dry" and "a case of red is what we take each month"."""
    if not (clause.has("habit", "how_often") and clause.has("own")) or clause.sentence_has("trouble", "plans"):
        return None
    order = next(goods_in(clause), None)
    if order is None or doubt_about(order) or clause.message.tagged(order.start - 1, "my"):
        return None
    # "I've had these boots for years" is no order, so the weaker verbs must say how often.
    is_wanted = order.around("for_them") or (
        clause.has("how_often") and order.around("comes_for", "i_order", "may_order")
    )
    return order if is_wanted and order.has_only(*PLAIN_HABIT, *_AROUND_AN_ORDER) else None


def _opens_with_a_verb(order: Mention) -> bool:
    message, start = order.message, order.start
    if message.tagged(start - 1, "subject") and not message.tagged(start - 1, "my", "it_is"):
        return True
    is_known = message.is_number(start) or message.tagged(start, "item", "order_detail", "article")
    # In a script without capitals the verb is written where an adjective would be.
    is_uncased = not (message.is_lower_case(start) or message.is_capitalised(start))
    return not is_known and (is_uncased or message.is_number(start + 1) or message.tagged(start + 1, "article"))


def described_as_usual(clause: Clause) -> Mention | None:
    """As in "my oat latte, the one I get every morning" and "it's the black ink I buy every time"."""
    message = clause.message
    if not (clause.earlier and clause.has("habit") and clause.has("i_order") and clause.has("own")):
        return None
    is_relative = clause.opens_with("the_one_that", "relative") or not message.breaks[clause.start]
    says_more = any(not message.tagged(at, "when", "not_an_order") for at in clause.content())
    if (
        not is_relative
        or says_more
        or clause.is_question
        or clause.has("negation", "past", "other", "contrast", "reason")
    ):
        return None
    before = clause.earlier[-1]
    starts = [cue.start + (cue.tag == "my") for cue in before.find("definite", "my")]
    order = order_from(message, starts[-1]) if starts else None
    return order if order and order.end == before.end and order.holds("item") else None


def updated_order(clause: Clause) -> Mention | None:
    """Just after talk of their usual: "these days it's a macchiato", with nothing else said."""
    if not clause.has("nowadays") or clause.has("want", "trouble", "issue", "negation"):
        return None
    order = next(goods_in(clause), None)
    if order is None or doubt_about(order) or order.after("it_is"):
        return None
    if not (order.before("it_is", "i_order") or clause.message.tagged(order.end - 1, "item")):
        return None
    return order if all(order.start <= at < order.end for at in clause.content()) else None


def pointed_at(chat: Chat, clause: Clause) -> Iterator[FactClaim]:
    """In "a large latte, same every morning" the goods come first; after "always the same:" they follow."""
    message = clause.message
    following = order_from(message, clause.end) if clause.has("the_same") or _leads_on(clause) else None
    if following and names_goods(following):
        if doubt_about(following) is None and not following.after("it_is", "trouble"):
            yield from whole_order(chat, following, message.quote(clause.head, following.end))
        return
    order = _last_goods(leading_up_to(chat, clause))
    if order is None or is_end_of_a_list(chat, order):
        return
    is_bought = any(not message.tagged(cue.start, "vague_verb") for cue in clause.find("i_order"))
    is_first = order.start <= order.message.clauses[0].head and not order.holds("person", "follows_name", "issue")
    is_answer = is_bought and is_first and order.message is message and chat.was_asked(message.turn, "how")
    if not (order.holds("item") or is_answer or (clause.has("i_order", "usual") and _is_asked_for(order))):
        return
    if order.message is message:
        yield FactClaim("usual_order", order.text, (message.quote(min(order.clause.head, order.start), clause.end),))
    else:
        yield FactClaim("usual_order", order.text, (order.quote(), message.quote(clause.head, clause.end)))


def _leads_on(clause: Clause) -> bool:
    """As in "put my regular through, 5kg of rice"."""
    return clause.has("usual", "my_pick") and clause.has("my") and bool(clause.later) and clause.later[0].has("item")


def _last_goods(clauses: list[Clause]) -> Mention | None:
    """The longest list of goods after which the clauses say nothing more."""
    said = [at for clause in clauses for at in clause.content() if not clause.message.tagged(at, "when", "issue")]
    for clause in clauses:
        if clause.has("negation", "replaced", "one_off", "other") or (clause.has("trouble") and not clause.has("want")):
            continue
        leads = [cue.end for cue in clause.find("want", "request", "i_order", "may_order")]
        for start in (*leads[-1:], clause.head, *(cue.start for cue in clause.find("article"))):
            order = order_from(clause.message, start)
            if order and said and order.start <= said[-1] < order.end:
                return order
    return None


def _is_asked_for(order: Mention) -> bool:
    return bool(order.before("want", "i_order", "may_order")) and not order.holds("person", "issue", "follows_name")
