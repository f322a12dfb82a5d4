"""Fields whose value is one of a known few: payment and language."""

from collections.abc import Callable, Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.stance import LASTING, Doubt, Mention, doubt_about
from inbox.ai.reading import FactClaim

# After a claim on a field, "no wait, card" is still about that field for this many turns.
_CORRECTION_TURNS = 3


def payment_claims(chat: Chat) -> Iterator[FactClaim]:
    return _claims(chat, "payment", _states_payment)


def language_claims(chat: Chat) -> Iterator[FactClaim]:
    return _claims(chat, "language", _states_language)


def closed_doubt(field: str, mention: Mention) -> Doubt | None:
    return doubt_about(mention, may_be_request=field == "language" and bool(mention.around("talk", "prefer")))


def named_values(clause: Clause, field: str) -> list[Cue]:
    """Where names overlap the longer one counts: "Apple Pay card" is one wallet."""
    cues = clause.find(field)
    return [cue for cue in cues if not any(_encloses(other, cue) for other in cues)]


def _encloses(outer: Cue, inner: Cue) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end and outer.end - outer.start > inner.end - inner.start


def _claims(chat: Chat, field: str, states: Callable[[Mention], bool]) -> Iterator[FactClaim]:
    last_claim_turn = -_CORRECTION_TURNS - 1
    for message in chat.unread():
        if not message.has(field):
            continue
        asked = _was_asked_for(chat, message, field)
        for clause in message.clauses:
            for cue in named_values(clause, field):
                mention = Mention(message, cue.start, cue.end)
                if _is_one_of_several(mention, field) or _describes_next_word(mention):
                    continue
                follows_on = last_claim_turn == message.turn or (
                    message.turn - last_claim_turn <= _CORRECTION_TURNS and message.has("correction", "update")
                )
                is_stated = states(mention)
                is_answer = (asked or follows_on) and _is_short_answer(mention)
                doubt = closed_doubt(field, mention)
                if doubt is None and (is_stated or is_answer):
                    yield FactClaim(field, cue.value, (mention.quote(),))
                elif doubt is Doubt.NEGATED and _takes_back(mention, is_stated):
                    yield FactClaim(field, cue.value, (mention.quote(),), retires=True)
                elif not (doubt is Doubt.PAST and is_stated):
                    continue
                last_claim_turn = message.turn


def _was_asked_for(chat: Chat, message: Message, field: str) -> bool:
    question = chat.question_before(message.turn)
    if any(clause.has("one_off", "today", "other") for clause in question):
        return False
    if field == "payment" and any(clause.has("past", "refund_word") for clause in question):
        return False
    offered = {cue.value for clause in question for cue in clause.find(field)}
    return len(offered) > 1 or any(clause.has(f"asks_{field}") for clause in question)


def _is_one_of_several(mention: Mention, field: str) -> bool:
    """As in "cash or card", which prefers neither."""
    message = mention.message
    others = mention.around(field)
    between = [range(mention.end, cue.start) or range(cue.end, mention.start) for cue in others]
    return any(len(gap) <= 3 and any(message.tagged(at, "or") for at in gap) for gap in between)


def _describes_next_word(mention: Mention) -> bool:
    """As in "Spanish latte" and "card reader"."""
    message = mention.message
    if mention.end == mention.last_clause.end or not message.is_content[mention.end]:
        return False
    return not message.tagged(mention.end, "payment", "language") and (
        message.tagged(mention.end, "item") or message.tagged(mention.start, "language")
    )


def _other_content(mention: Mention) -> int:
    return sum(not mention.message.tagged(at, "payment", "language") for at in mention.clause.content())


def _is_short_answer(mention: Mention) -> bool:
    return _other_content(mention) <= 1 and not mention.around("trouble", "business", "refund_word")


def _takes_back(mention: Mention, is_stated: bool) -> bool:
    return (is_stated or bool(mention.around("no_longer"))) and not mention.around("today", "one_off", "trouble")


def _states_payment(mention: Mention) -> bool:
    if mention.around("trouble", "refund_word"):
        return False
    if mention.around("i_pay", "payment_setting"):
        return True
    if mention.around("business") and not mention.around("request"):
        return False
    lasting = mention.around(*LASTING) or mention.aside(*LASTING)
    about_paying = mention.clause.sentence_has("pay")
    if mention.around("update") and (about_paying or not _other_content(mention)) and mention.before("to", "by"):
        return True
    return bool(lasting) and (bool(mention.around("pay")) or (not _other_content(mention) and _is_means(mention)))


def _is_means(mention: Mention) -> bool:
    """Tells "always by invoice" from "always send the invoice"."""
    return not mention.message.tagged(mention.start, "also_a_document") or bool(mention.before("by", "prefer"))


def _states_language(mention: Mention) -> bool:
    if mention.around("trouble", "learning"):
        return False
    if mention.around("i_speak", "language_setting"):
        return True
    wishes = ("prefer", "onward", "please", "request", "want", "update")
    wish = mention.around(*wishes) or mention.aside("prefer", "onward", "please")
    if mention.around("talk"):
        return bool(wish or mention.around("talk_to_me"))
    return bool(wish) and not _other_content(mention) and not mention.around("i_order")
