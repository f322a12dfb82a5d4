"""The customer's own address."""

from collections.abc import Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.fields.address_owner import address_doubt
from inbox.ai.builtin.fields.address_prompt import evidence_needed, is_whole_message, lead_of
from inbox.ai.builtin.fields.address_shape import Shape, address_shapes
from inbox.ai.builtin.stance import Mention
from inbox.ai.reading import FactClaim, Quote


def address_claims(chat: Chat) -> Iterator[FactClaim]:
    used_as_second_half = -1
    for message in chat.unread():
        if message.turn == used_as_second_half:
            continue
        for shape in address_shapes(message):
            if not shape.evidence:
                continue
            mention = shape.mention
            rest = _second_half(chat, shape)
            evidence = shape.evidence + (rest.evidence if rest else 0)
            is_partial = shape.is_partial and (rest is None or rest.is_partial)
            if is_partial or evidence < evidence_needed(chat, mention):
                continue
            doubt = address_doubt(chat, mention)
            if doubt is None and rest:
                used_as_second_half = rest.mention.message.turn
                quotes = (_quote(mention), rest.mention.quote())
                yield FactClaim("address", f"{mention.text}, {rest.mention.text}", quotes, _label(chat, mention))
            elif doubt is None:
                yield FactClaim("address", mention.text, (_quote(mention),), _label(chat, mention))
            elif _is_given_up(mention):
                yield FactClaim("address", mention.text, (mention.quote(),), retires=True)


def _is_given_up(mention: Mention) -> bool:
    return bool(mention.around("no_longer")) and not mention.clause.is_question and not mention.around("other")


def _second_half(chat: Chat, first: Shape) -> Shape | None:
    """More of the address, in the next message or in answer to "and which flat?"."""
    message = first.mention.message
    if first.mention.end < len(message.words) - 1:
        return None
    turn = message.turn + 1
    prompted = not chat.is_customer(turn)
    if prompted:
        turn += 1
    if not chat.is_customer(turn) or (prompted and not chat.was_asked(turn, "address_part", "unit", "floor")):
        return None
    rest = next(address_shapes(chat.message(turn)), None)
    if rest is None or not is_whole_message(rest.mention) or rest.mention.message.has("correction"):
        return None
    if _has_street(first.mention) and _has_street(rest.mention):
        return None
    words = rest.mention.message.words[rest.mention.start : rest.mention.end]
    if set(words) <= set(message.words[first.mention.start : first.mention.end]):
        return None
    only_counts = rest.evidence == 1 and words[0].isdigit() and len(words[0]) < 4
    return rest if prompted or (rest.evidence and not only_counts) else None


def _has_street(mention: Mention) -> bool:
    return any(mention.message.tagged(at, "street", "named_street") for at in range(mention.start, mention.end))


def _label(chat: Chat, mention: Mention) -> str:
    lead_in = [cue for clause in mention.clause.earlier[-1:] for cue in clause.find("label")]
    named = mention.before("label")[-1:] or mention.after("label")[:1]
    if not named and mention.start <= mention.clause.head:
        named = lead_in[-1:]
    if not named:
        named = [cue for clause in chat.question_before(mention.message.turn) for cue in clause.find("label")]
    return named[0].value.title() if len({cue.value for cue in named}) == 1 else ""


def _quote(mention: Mention) -> Quote:
    lead = lead_of(mention)
    if lead is None:
        return mention.message.quote(mention.start, mention.end)
    clause = mention.message.clause_at[lead.start]
    return mention.message.quote(clause.head if 0 <= lead.start - clause.head <= 3 else lead.start, mention.end)
