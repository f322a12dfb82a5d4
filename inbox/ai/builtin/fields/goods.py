"""Where the words of an order begin and end."""

from collections.abc import Iterator
from itertools import takewhile

from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.stance import Mention
from inbox.ai.builtin.tokens import LINE
from inbox.privacy.health import mentions_health

_MOST_WORDS = 30
_OPENING_WORDS = 4
_LONGEST_GAP = 8
_LONGEST_NAME = 2
ABOUT_GOODS = ("item", "order_detail", "how_made")
_PADDING = ("filler", "it_is", "own", "courtesy", "just", "yes", "before_order")
_BEFORE_ORDER = (*_PADDING, "habit", "usual", "now", "i_order", "onward", "the_same", "except", "roughly")
# "I always get an error" and "I usually take the bus" name no order.
_NOT_FOR_SALE = ("trouble", "not_an_order", "payment", "branch_word", "address_word", "talk")
_ENDS_A_NAME = (
    *("courtesy", "it_is", "now", "past", "today", "one_off", "onward", "prefer", "contrast", "reason", "happened"),
    *("hypothetical", "question", "request", "subject", "other", "i_order", "want", "pay", "unsure", "filler"),
)
_SOMETHING_ELSE = (*_ENDS_A_NAME, "own", "addressee", "habit", "how_often", "usual", "before_order", "negation", "to")


def order_from(message: Message, start: int, *, same_sentence: bool = False) -> Mention | None:
    """With `same_sentence`, none is found if a new sentence begins at `start`."""
    limit = min(start + _MOST_WORDS, len(message.words))
    first = start
    while first < limit and message.tagged(first, *_BEFORE_ORDER):
        first += 1
    if first == limit or any(message.breaks[at] > LINE for at in range(start + (not same_sentence), first + 1)):
        return None
    if not (_is_goods_word(message, first) or message.tagged(first, "article", "order_detail")):
        return None
    end = _order_end(message, first, limit)
    opening = Mention(message, first, min(end, first + _OPENING_WORDS))
    if end == first or opening.holds("street", "named_street", "perk"):
        return None
    nouns = (at for at in range(first, end) if message.is_content[at] and not message.is_number(at))
    # "A 60 minute massage" measures its goods; "20 minutes" does not.
    is_measured = message.tagged(first, "article")
    head = next((at for at in nouns if not (is_measured and message.tagged(at, "measure"))), first)
    goods = Mention(message, head, head + 2 if message.tagged(head, *_NOT_FOR_SALE) else end)
    if opening.holds(*_NOT_FOR_SALE) and not goods.holds("item"):
        return None
    is_noun = (_is_goods_word(message, at) and not message.tagged(at, "order_detail") for at in range(first, end))
    if not any(is_noun) or (end - first == 1 and message.is_number(first)):
        return None
    if message.tagged(end - 1, "mistake"):
        return None
    if message.tagged(end - 1, "follows_name") and not Mention(message, first, end).holds("item", "by"):
        # "The Westfield one" points at something, and names no goods.
        return None
    return Mention(message, first, end)


def goods_in(clause: Clause) -> Iterator[Mention]:
    """With no verb to go by, an order starts at an article, a number or known goods."""
    message = clause.message
    at = clause.start
    while at < clause.end:
        may_start = message.tagged(at, "item", "order_detail", "article") or message.is_number(at)
        order = order_from(message, at) if may_start else None
        if order and order.holds("item"):
            yield order
            at = order.end
        else:
            at += 1


def names_goods(order: Mention) -> bool:
    has_number = any(map(order.message.is_number, range(order.start, order.end)))
    return has_number or order.holds("item", "order_detail")


def is_cut_short(order: Mention) -> bool:
    """Whether it stopped at an everyday word before naming any goods: "the build | your own bowl"."""
    message, end = order.message, order.end
    rest = range(end, min(end + _OPENING_WORDS, order.last_clause.end))
    if not rest or order.holds("item") or message.tagged(end, *_ENDS_A_NAME, "habit", "usual", "and", "before_order"):
        return False
    return any(message.tagged(at, "item") or (at == end + 1 and message.tagged(at, "and")) for at in rest)


def _is_goods_word(message: Message, at: int) -> bool:
    """A word that is grammar elsewhere may be goods here: the "wrap" of "falafel wrap"."""
    if message.is_content[at] or message.tagged(at, "item"):
        return True
    if message.tagged(at, "without", "negation", "article", "own", "habit", "usual", "just", "order_link"):
        return False
    has_next = at + 1 < len(message.words) and not message.breaks[at + 1]
    if _is_inside_a_name(message, at, has_next=has_next):
        return True
    if message.tags_at[at] == {"neutral"} and not message.is_common[at] and not message.breaks[at]:
        # The "business cards" that are no way to pay.
        return True
    if message.tagged(at - 1, "article") and has_next and message.is_content[at + 1]:
        return True
    is_in_name = message.tagged(at - 1, "article") or (has_next and message.tagged(at + 1, "item"))
    return is_in_name and not message.is_common[at] and not message.tagged(at, *_BEFORE_ORDER)


def _is_inside_a_name(message: Message, at: int, *, has_next: bool) -> bool:
    """The "see" of "pad see ew" and the "change" of "oil change": straight after goods, and no start of a remark."""
    if not at or message.breaks[at] or not message.is_content[at - 1] or message.tagged(at, *_ENDS_A_NAME):
        return False
    if message.is_common[at]:
        return has_next and message.is_content[at + 1] and not message.tagged(at, "by", "to", "branch_link", "or")
    return at + 1 == message.clause_at[at].end or message.is_content[at + 1] or message.tagged(at + 1, "order_link")


def _order_end(message: Message, start: int, limit: int) -> int:
    """The order runs on through "with", "no" and commas, and stops where a clause says something else."""
    end = before_and = start
    for at in range(start, limit):
        clause = message.clause_at[at]
        if at > start and at == clause.start and (detail := detail_in(clause, is_apart=message.breaks[at] >= LINE)):
            end = detail.end
        if at < end:
            continue
        if message.tagged(at, "and"):
            before_and = end
        if at > start and at == clause.start and not _continues_order(clause):
            break
        if at > start and (
            message.tagged(at, "prefer") or (message.tagged(at, "sends") and not message.tagged(at, "item"))
        ):
            break
        if _is_goods_word(message, at) or message.tagged(at, "order_detail", "how_made"):
            end = at + 1
        elif not (
            message.tagged(at, "order_link", "article", "without", "contrast") or _more_goods_follow(message, at)
        ):
            # In "a latte and lately it is cold", what follows the "and" is a new statement.
            goes_on = before_and > start and message.tagged(at, "it_is", "own", "negation", "past")
            return before_and if goes_on and not names_goods(Mention(message, before_and, end)) else end
    return end


def _more_goods_follow(message: Message, at: int) -> bool:
    """Goods have all sorts of names, so any words may lie between two of them, unless someone speaks or acts there."""
    rest = range(at, min(at + _LONGEST_GAP, message.clause_at[at].end))
    gap = takewhile(lambda later: not _says_something_else(message, later), rest)
    return any(message.tagged(later, "item") for later in gap) or _reaches_a_detail(message, rest)


def _reaches_a_detail(message: Message, rest: range) -> bool:
    """Whether the list goes on in the next clause: "con mucho picante, pero sin cebolla"."""
    if rest.stop != message.clause_at[rest.start].end or any(_says_something_else(message, at) for at in rest):
        return False
    following = message.clause_at[rest.start].later[:1]
    return any(clause.has("item") and (_continues_order(clause) or detail_in(clause)) for clause in following)


def _says_something_else(message: Message, at: int) -> bool:
    if message.tagged(at, "filler", "now", "past", "how_often", "habit"):
        # The "still" of "still water", the "sweet" of "the sweet and sour" and the "ayer" of "pan de ayer".
        is_inside = message.tagged(at + 1, "item") or message.tagged(at - 1, "article", "order_link")
        if message.tagged(at, "and") or (is_inside and not message.tagged(at - 1, "and")):
            return False
    if message.tagged(at, "negation"):
        return not (message.is_content[at - 1] and any(message.is_content[at + 1 : at + 2]))
    return message.tagged(at, *_SOMETHING_ELSE) and not message.tagged(at, "order_detail")


def _continues_order(clause: Clause) -> bool:
    """After a comma any list of things will do. On a new line they must plainly be goods."""
    message = clause.message
    parted_by = message.breaks[clause.start]
    is_plain = parted_by == LINE and names_goods(Mention(message, clause.start, clause.end))
    return (parted_by < LINE or is_plain) and only_lists_goods(clause)


def detail_in(clause: Clause, *, is_apart: bool = False) -> Mention | None:
    """As in "sauce on the side": words about goods, in which nobody says or does anything."""
    message = clause.message
    first = clause.start + (message.tagged(clause.start, "yes") and message.tagged(clause.start + 1, "adds"))
    positions = [at for at in range(first, clause.end) if not message.tagged(at, "courtesy", "habit")]
    unknown = [at for at in positions if not (message.tagged(at, *ABOUT_GOODS) or message.is_number(at))]
    if not positions or len(positions) > _LONGEST_GAP or clause.is_question or mentions_health(clause.text):
        return None
    if clause.has("street", "named_street", "language", "how_often") or any(_speaks(message, at) for at in unknown):
        return None
    if clause.opens_with("negation") and not clause.has("how_made", "without"):
        # "Two crates, not three".
        return None
    named = [at for at in positions if _is_goods_word(message, at) or message.tagged(at, *ABOUT_GOODS)]
    detail = Mention(message, positions[0], named[-1] + 1) if named else None
    strange = sum(message.is_content[at] for at in unknown)
    return detail if detail and _is_about_goods(detail, strange, is_apart=is_apart) else None


def _is_about_goods(detail: Mention, strange: int, *, is_apart: bool) -> bool:
    """The further it is from the order, the fewer `strange` words it may have."""
    message, clause = detail.message, detail.clause
    is_added = message.tagged(detail.start, "adds", "without") or clause.opens_with("adds", "without")
    if detail.holds("how_made") or (is_added and detail.holds(*ABOUT_GOODS)):
        return True
    if is_added and strange <= _LONGEST_NAME:
        # Goods that we do not know: "and a tiramisu", "with nail clip".
        is_joined = message.tagged(detail.start, "extra", "without") or detail.holds("article")
        return is_joined and not detail.holds("issue", "participle")
    if message.tagged(clause.end - 1, "as_well") and strange <= _LONGEST_NAME:
        return not detail.holds("issue", "participle")
    is_brief = detail.end - detail.start <= _OPENING_WORDS
    if is_apart:
        is_named = detail.holds("item") or message.tagged(detail.end - 1, "order_detail")
        return is_named and strange <= is_brief and not message.tagged(detail.end - 1, "participle")
    return is_brief and (detail.holds(*ABOUT_GOODS) or any(later.has("item") for later in clause.later[:1]))


def _speaks(message: Message, at: int) -> bool:
    if message.tagged(at, "adds", "as_well", "without", "order_link", "contrast"):
        return False
    return message.tagged(at, *_NOT_FOR_SALE) or _says_something_else(message, at)


def only_lists_goods(clause: Clause) -> bool:
    message = clause.message
    joining = ("order_link", "article", "without", "order_detail", "courtesy", "habit", "contrast")
    return (
        not clause.is_question
        and (clause.has("without") or not clause.has("contrast"))
        and not clause.has(*_NOT_FOR_SALE, "street", "named_street", "language")
        and all(_is_goods_word(message, at) or message.tagged(at, *joining) for at in range(clause.start, clause.end))
        and (len(clause.content()) <= 1 or not message.tagged(clause.end - 1, "participle"))
        and not mentions_health(clause.text)
    )
