"""Finds preferences told in words that the cue rules do not know."""

from collections.abc import Iterator, Sequence
from itertools import islice

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.fields.branch_names import is_plainly_a_name
from inbox.ai.builtin.fields.closed import closed_doubt, closed_value
from inbox.ai.builtin.fields.language import may_name_a_thing
from inbox.ai.builtin.fields.payment import is_means
from inbox.ai.builtin.judge.candidates import CLOSED_FIELDS, candidates
from inbox.ai.builtin.judge.model import belief
from inbox.ai.builtin.stance import LASTING, Mention
from inbox.ai.reading import FactClaim

# Alone the model is right less often than the rules, so it counts only when it is nearly sure.
_FIND_ABOVE = 0.8
_MOST_CANDIDATES = 12
_SIGNS_OF_HABIT = (*LASTING, "usual_place", "my_pick", "how_often", "except", "keep_with", "the_only", "loyal")
_SIGNS_OF_BRANCH = ("branch_word", "staff_word", "usual_place", "my_pick", "collects", "the_one", "the_one_that")
_BESIDE_THE_POINT = ("trouble", "refund_word", "happened", "plans", "elsewhere")


def with_found(chat: Chat, field: str, ruled: Sequence[FactClaim]) -> list[FactClaim]:
    """The rules' claims, and the model's from the messages in which the rules saw none."""
    read = {quote.turn for claim in ruled for quote in claim.quotes if not claim.retires}
    found = [claim for message in chat.unread() if message.turn not in read for claim in _found(chat, field, message)]
    return sorted([*ruled, *found], key=lambda claim: claim.quotes[0].turn)


def _found(chat: Chat, field: str, message: Message) -> Iterator[FactClaim]:
    is_closed = field in CLOSED_FIELDS
    if not message.has(*((field,) if is_closed else _SIGNS_OF_HABIT)):
        return
    mentions = islice(candidates(field, message, chat.question_before(message.turn)), _MOST_CANDIDATES)
    sure = [at for at in mentions if _may_be_found(chat, field, at) and belief(chat, field, at) > _FIND_ABOVE]
    if len(sure) == 1:
        mention = sure[0]
        quote = message.quote(min(mention.clause.head, mention.start), _last_word_about(mention))
        yield FactClaim(field, closed_value(field, mention) if is_closed else mention.text, (quote,))


def _may_be_found(chat: Chat, field: str, mention: Mention) -> bool:
    """The model has seen few of the many other things that people say, so it is asked only about likely words."""
    if closed_doubt(field, mention) or mention.around(*_BESIDE_THE_POINT) or mention.holds("trouble"):
        return False
    if field == "language":
        return not (may_name_a_thing(chat, mention) or mention.around("learning", "one_document"))
    following = mention.message.clauses[mention.last_clause.index + 1 :][:1]
    beside = [clause for clause in (*mention.clause.earlier[-1:], *following) if _only_adds(clause)]
    said = [mention.clause, mention.last_clause, *beside]
    if not any(clause.has(*_SIGNS_OF_HABIT) and not clause.is_question for clause in said):
        return False
    if field == "payment":
        return is_means(mention) and not mention.around("other_sum", "pay_off")
    if field == "branch":
        if mention.message.is_lower_case(mention.start) and not is_plainly_a_name(mention):
            return False
        asked = chat.question_before(mention.message.turn)
        return mention.holds("person") or any(clause.has(*_SIGNS_OF_BRANCH) for clause in (*said, *asked))
    return _is_whole_order(mention) and not mention.around("instruction", "rule", "without", "whenever", "pay")


def _only_adds(clause: Clause) -> bool:
    """A neighbour's "always" counts only if the neighbour has no subject matter of its own."""
    return len(clause.content()) <= 1 and not clause.has(*CLOSED_FIELDS, "item", "negation")


def _is_whole_order(order: Mention) -> bool:
    """Half an order is a wrong one, so nothing may stand beside it that could be part of it."""
    message = order.message
    before = order.start - 1 - message.tagged(order.start - 1, "order_link")
    is_cut = before >= order.clause.start and message.is_content[before]
    # Words after "every week" are about something else.
    end = min((cue.start for cue in order.after(*_SIGNS_OF_HABIT)), default=order.last_clause.end)
    rest = [at for at in order.last_clause.content() if order.end <= at < end and not message.tagged(at, "when")]
    opens_well = message.tagged(order.start, "article", "order_detail") or message.is_number(order.start)
    return not rest and (opens_well or not is_cut) and not order.holds("mistake")


def _last_word_about(mention: Mention) -> int:
    clauses = mention.message.clauses[mention.last_clause.index : mention.last_clause.index + 2]
    return next((clause.end for clause in clauses if clause.has(*_SIGNS_OF_HABIT)), clauses[0].end)
