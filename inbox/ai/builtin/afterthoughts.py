"""Notices when what the customer says next casts doubt on a value. A doubtful value is dropped, not guessed at."""

from collections.abc import Iterator
from itertools import islice, takewhile

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.fields.branch_names import names_in
from inbox.ai.builtin.fields.goods import goods_in
from inbox.ai.builtin.stance import Mention
from inbox.ai.reading import FactClaim
from inbox.privacy.words import key_words

_TURNS = 4
_CLAUSES = 4
_VALUE_TAGS = ("payment", "language", "usual", "street", "named_street")


def end_of_claim(message: Message, claim: FactClaim) -> int:
    """The position after the last word that the claim quotes from this message."""
    ends = [message.text.rfind(quote.text) + len(quote.text) for quote in claim.quotes if quote.turn == message.turn]
    return message.words_within(0, max(ends, default=0)).stop


def is_taken_back(chat: Chat, claim: FactClaim) -> bool:
    following = list(takewhile(lambda clause: not clause.has(*_VALUE_TAGS), islice(_after(chat, claim), _CLAUSES)))
    if any(map(_withdraws, takewhile(lambda clause: not clause.content(), following))):
        return True
    if claim.field in ("payment", "language"):
        return any(_names_another(clause, claim) for clause in islice(_after(chat, claim), _CLAUSES * 2))
    if claim.field == "address":
        if _is_redirected(list(islice(_after(chat, claim), _CLAUSES))):
            return True
        return any(_gives_it_to_another(clause) or _declines_to_keep(chat, clause) for clause in following)
    if claim.field not in ("usual_order", "branch"):
        return False
    return any(_tells_of_change(clause) or _offers_another(clause, claim) for clause in following)


def _after(chat: Chat, claim: FactClaim) -> Iterator[Clause]:
    turn = claim.quotes[-1].turn
    for message in chat.from_customer(turn, turn + _TURNS):
        start = end_of_claim(message, claim)
        yield from (clause for clause in message.clauses if clause.start >= start)


def _withdraws(clause: Clause) -> bool:
    """As in "scratch that", or a bare "not any more"."""
    return clause.has("withdraws") or (clause.has("no_longer") and clause.has("negation") and not clause.has("own"))


def _names_another(clause: Clause, claim: FactClaim) -> bool:
    """As in "no hang on, the boss says invoice": whatever that means, the first value no longer stands."""
    others = [cue for cue in clause.find(claim.field) if cue.value != claim.value]
    if not others or clause.is_question or clause.has("negation", "trouble", "past", "today", "one_off", "refund_word"):
        return False
    if clause.has("habit", "prefer") and not clause.has("other", "business", "one_document", "learning", "item"):
        return not clause.content()
    said = (*clause.earlier, clause)
    if any(part.has("rethinks") for part in said) and not clause.has("one_document", "learning"):
        return True
    is_regretted = any(part.has("correction") for part in said) and any(
        part.has("no", "meant", "mistake") for part in said
    )
    return is_regretted or (opens_with_no(clause.message) and not clause.sentence[0].index and not clause.has("other"))


def opens_with_no(message: Message) -> bool:
    """As in "ugh no, 64", where the "no" negates nothing."""
    first = message.clauses[0].head if message.clauses else 0
    after = first + 1
    is_alone = after < len(message.words) and (bool(message.breaks[after]) or message.is_number(after))
    return message.tagged(first, "no", "number_sign") and is_alone


def _is_redirected(following: list[Clause]) -> bool:
    """As in "actually no, send it to work"."""
    regrets = any(clause.has("correction") and clause.has("no", "deliver_to") for clause in following[:2])
    return regrets and any(clause.has("deliver_to") and not clause.is_question for clause in following)


def _gives_it_to_another(clause: Clause) -> bool:
    """As in "it's my sister's" and "that's her place"."""
    points_back = any(cue.start <= clause.head + 1 for cue in clause.find("points_back"))
    has_more = any(not clause.message.tagged(at, "dwelling") for at in clause.content())
    return points_back and clause.has("other") and not has_more and not clause.has("negation", "housemate", "gift")


def _declines_to_keep(chat: Chat, clause: Clause) -> bool:
    """Anything but a yes to "shall I save that?" or "is that your home?"."""
    turn = clause.message.turn
    if clause.index or chat.is_customer(turn - 1) or not chat.was_asked(turn, "asks_to_keep"):
        return False
    if clause.opens_with("no"):
        return True
    return bool(clause.content()) and not clause.message.has("yes", "please", "resides", "label", "correction")


def _tells_of_change(clause: Clause) -> bool:
    if clause.is_question or clause.has("today", "one_off", "when", "issue", "trouble", "address_word"):
        return False
    return clause.has("switched") or (clause.has("contrast") and clause.has("no_longer"))


def _offers_another(clause: Clause, claim: FactClaim) -> bool:
    """As in "hmm, make it the mocha" and "though lately Hove": it may be for good, so the first no longer stands."""
    if not any(said.has("rethinks", "nowadays") for said in (*clause.earlier[-1:], clause)):
        return False
    if clause.is_question or clause.sentence_has("today", "one_off", "when", "trouble", "happened", "other"):
        return False
    held = key_words(claim.value)
    sizes = (cue for cue in clause.find("order_detail") if clause.message.tagged(cue.start - 1, "article"))
    if claim.field == "usual_order" and any(
        key_words(clause.message.slice(cue.start, cue.end)) - held for cue in sizes
    ):
        return True
    named = goods_in(clause) if claim.field == "usual_order" else names_in(clause)
    return any(not key_words(other.text) <= held and _is_all_that_is_said(other) for other in named)


def _is_all_that_is_said(other: Mention) -> bool:
    """Unlike "lately the rolls look smaller"."""
    is_remark = (
        other.holds("item")
        and not other.message.tagged(other.end - 1, "item")
        and not other.before("it_is", "rethinks")
    )
    return not (is_remark or other.after("it_is")) and all(
        other.start <= at < other.end for at in other.clause.content()
    )
