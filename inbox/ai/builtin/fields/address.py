"""The customer's own address."""

from collections.abc import Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.fields.address_shape import Shape, address_shapes
from inbox.ai.builtin.stance import Doubt, Mention, doubt_about
from inbox.ai.builtin.tokens import MASKED
from inbox.ai.reading import FactClaim, Quote

_LEADS = ("resides", "deliver_to", "located", "address_word", "label")
_MOST_WORDS_AFTER_LEAD = 4
_EVIDENCE_UNPROMPTED = 3
_EVIDENCE_PROMPTED = 2
_CONTEXT_TURNS_BEFORE = 8
_CONTEXT_TURNS_AFTER = 3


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
            if is_partial or evidence < _evidence_needed(chat, mention):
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


def address_doubt(chat: Chat, mention: Mention) -> Doubt | None:
    """An address that the customer does not call theirs may be a gift's or a hotel's, said so anywhere near."""
    if doubt := doubt_about(mention):
        return doubt
    if mention.around("away") or mention.aside("away"):
        return Doubt.ONE_OFF
    if mention.around("business") and not mention.before(*_LEADS):
        return Doubt.OTHER_PERSON
    if _is_called_own(mention):
        return None
    if any(mention.message.tagged(at, "away") for at in range(mention.start, mention.end)) and not any(
        mention.message.tagged(at, "landmark") for at in range(mention.start, mention.end)
    ):
        return Doubt.ONE_OFF
    return _doubt_from_context(chat, mention)


def _is_called_own(mention: Mention) -> bool:
    following = mention.message.clauses[mention.last_clause.index + 1 :][:1]
    return bool(mention.around("resides")) or any(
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
            return None if mention.before("own_turn", "label") else Doubt.OTHER_PERSON
    return None


def _nearby_clauses(chat: Chat, mention: Mention) -> Iterator[Clause]:
    turn = mention.message.turn
    for message in chat.from_customer(turn - _CONTEXT_TURNS_BEFORE, turn + _CONTEXT_TURNS_AFTER):
        middle = mention.clause.index if message.turn == turn else len(message.clauses) if message.turn < turn else 0
        for clause in message.clauses[max(middle - 12, 0) : middle + 12]:
            if clause.message.turn != turn or not mention.start <= clause.start < mention.end:
                yield clause


def _is_given_up(mention: Mention) -> bool:
    return bool(mention.around("no_longer")) and not mention.clause.is_question and not mention.around("other")


def _lead(mention: Mention) -> Cue | None:
    """The "I live at" or "deliver to" that the address follows."""
    clauses = mention.message.clauses[max(mention.clause.index - 1, 0) : mention.clause.index + 1]
    leads = [
        cue
        for clause in clauses
        for cue in clause.find(*_LEADS)
        if cue.start < mention.start <= cue.end + _MOST_WORDS_AFTER_LEAD
    ]
    return min(leads, key=lambda cue: (_LEADS.index(cue.tag), -cue.end), default=None)


def _evidence_needed(chat: Chat, mention: Mention) -> float:
    lead = _lead(mention)
    asked = chat.was_asked(mention.message.turn, "address_word", "where_to")
    stands_alone = _stands_alone(mention)
    several_words = mention.end - mention.start > 1
    if lead and lead.tag == "resides" and several_words and mention.start - lead.end <= 1:
        return 1
    if asked and stands_alone and several_words and _is_whole_message(mention) and _is_titled(mention):
        return 1
    if lead or (asked and stands_alone) or _is_called_own(mention):
        return _EVIDENCE_PROMPTED
    return _EVIDENCE_UNPROMPTED if stands_alone else float("inf")


def _is_titled(mention: Mention) -> bool:
    message = mention.message
    positions = range(mention.start, mention.end)
    return any(message.is_number(at) and len(message.words[at]) < 5 for at in positions) and (
        not mention.text.isascii() or any(map(message.is_capitalised, positions))
    )


def _stands_alone(mention: Mention) -> bool:
    """Nothing comes before it in its clause but "sure it's", a name or a phone number."""
    message = mention.message
    return all(
        message.is_content[at] or message.words[at] == MASKED or _is_padding(message, at)
        for at in range(mention.clause.start, mention.start)
    ) and not (mention.before("issue", "topic", "branch_word") or mention.after("branch_word"))


def _is_padding(message: Message, at: int) -> bool:
    return message.tagged(at, "filler", "courtesy", "yes", "no", "it_is", "contact", "correction", "address_link")


def _is_whole_message(mention: Mention) -> bool:
    message = mention.message
    outside = len(message.words) - (mention.end - mention.start)
    return outside <= 4 and all(
        _is_padding(message, at) for at in (*range(mention.start), *range(mention.end, len(message.words)))
    )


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
    if rest is None or not _is_whole_message(rest.mention) or rest.mention.message.has("correction"):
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
    lead = _lead(mention)
    if lead is None:
        return mention.message.quote(mention.start, mention.end)
    clause = mention.message.clause_at[lead.start]
    return mention.message.quote(clause.head if 0 <= lead.start - clause.head <= 3 else lead.start, mention.end)
