"""How much like an address some words must look, given what leads up to them."""

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.fields.address_owner import LEADS, is_called_own
from inbox.ai.builtin.fields.address_shape import SURE
from inbox.ai.builtin.stance import Mention
from inbox.ai.builtin.tokens import LINE, MASKED
from inbox.privacy.masking import MASK

_MOST_WORDS_AFTER_LEAD = 4
_PADDING = (
    *("filler", "courtesy", "yes", "no", "it_is", "contact", "correction", "address_link", "number_sign"),
    *("now", "instead", "relative"),
)
_INVITES_AN_ADDRESS = ("where", "address_part", "named_street", "contact", "sends", "opens_the_floor")
_MOST_PADDING = 5
_LARGEST_QUANTITY = 20
_ANY, _LIKELY, _NEVER = 1, 2, float("inf")


def lead_of(mention: Mention) -> Cue | None:
    """The "I live at" or "deliver to" that the address follows."""
    clauses = mention.message.clauses[max(mention.clause.index - 1, 0) : mention.clause.index + 1]
    leads = [
        cue
        for clause in clauses
        for cue in clause.find(*LEADS)
        if cue.start < mention.start <= cue.end + _MOST_WORDS_AFTER_LEAD
    ]
    return min(leads, key=lambda cue: (LEADS.index(cue.tag), -cue.end), default=None)


def evidence_needed(chat: Chat, mention: Mention) -> float:
    message = mention.message
    lead = lead_of(mention)
    asked = chat.was_asked(message.turn, "address_word", "where_to", "unit", "street")
    stands_alone = _stands_alone(mention)
    is_own = is_called_own(mention)
    shops = [cue for clause in mention.clause.sentence for cue in clause.find("branch_word")]
    speaks_of_shop = any(not (mention.start <= cue.start < mention.end or message.is_number(cue.end)) for cue in shops)
    if speaks_of_shop and not (asked or is_own or mention.around("send_it_to", "label")):
        return SURE if mention.around("deliver_to") and not mention.before("branch_word") else _NEVER
    if not (is_own or asked or (lead and _is_telling(mention, lead))) and _is_about_something_else(chat, mention):
        return _NEVER
    if not any(map(message.is_number, range(mention.start, mention.end))):
        # A town alone ("I live in Leeds") finds no door, and must not replace an address that does.
        is_answer = asked and (stands_alone or (lead and mention.clause is not mention.last_clause))
        if is_own or is_answer or (lead and message.tagged(lead.end - 1, "address_word")):
            return _LIKELY
    elif mention.end - mention.start > 1:
        if lead and lead.tag == "resides" and mention.start - lead.end <= 1:
            return _ANY
        if stands_alone and _follows_a_move(mention):
            return _ANY
        is_answer = asked and (is_whole_message(mention) or (lead and lead.end == mention.start))
        if (is_answer and _is_titled(mention)) or _comes_with_phone(chat, mention):
            return _ANY
        if lead or is_own or (asked and stands_alone) or _is_offered_unasked(chat, mention):
            return _LIKELY
    if (
        lead
        or stands_alone
        or mention.around("onward", "habit")
        or _is_where_goods_go(mention)
        or _is_tacked_on(mention)
    ):
        return SURE
    return (
        SURE
        if any(said.has("moved", "address_word", "resides", "where_to") for said in _said_before(chat, mention))
        else _NEVER
    )


def _is_telling(mention: Mention, lead: Cue) -> bool:
    """ "Home, 3 Cliff Terrace" says whose it is; "Claims Office, 2 Bank Street" does not."""
    if lead.tag == "label":
        return not mention.message.is_content[lead.start - 1] or bool(mention.message.breaks[lead.start])
    return lead.tag != "address_word"


def _is_about_something_else(chat: Chat, mention: Mention) -> bool:
    """An address that nobody asked for may answer "addressed to whom?", or say where "the buyer is"."""
    message, start = mention.message, mention.start
    if any(said.has("moved", "resides", "deliver_to") for said in _said_before(chat, mention)):
        return False
    verb = start - 1 - message.tagged(start - 1, "address_link")
    if verb > mention.clause.start and message.tagged(verb, "it_is") and message.is_content[verb - 1]:
        return not mention.before("address_word", "contact", "label", "address_part")
    question = [] if chat.is_customer(message.turn - 1) else chat.question_before(message.turn)
    is_open = any(clause.has(*_INVITES_AN_ADDRESS) for clause in question)
    is_contact_line = is_whole_message(mention) or MASKED in message.words or bool(mention.around("address_word"))
    is_apart = start > 0 and message.breaks[start] >= LINE
    return bool(question) and not (is_open or is_contact_line or is_apart or _is_where_goods_go(mention))


def _follows_a_move(mention: Mention) -> bool:
    """After "we've moved:", names and a number that end the sentence need no word for street."""
    has_moved = any(clause.has("moved") for clause in mention.clause.earlier)
    is_last = mention.end == mention.clause.sentence[-1].end
    return has_moved and is_last and mention.end - mention.start > 2 and _is_titled(mention)


def _is_offered_unasked(chat: Chat, mention: Mention) -> bool:
    """A message of nothing else, with a number too big for a quantity, that answers no other question."""
    message = mention.message
    has_big_number = any(len(word) >= 3 and word.isdigit() for word in message.words[mention.start : mention.end])
    return has_big_number and is_whole_message(mention) and not chat.question_before(message.turn)


def _comes_with_phone(chat: Chat, mention: Mention) -> bool:
    """A number and some names, sent unasked next to a phone number, are the rest of the delivery details."""
    message = mention.message
    numbers = [int(word) for word in message.words[mention.start : mention.end] if word.isdecimal() and len(word) < 9]
    if max(numbers, default=0) <= _LARGEST_QUANTITY or mention.end - mention.start < 3:
        return False
    if not _stands_alone(mention) or mention.around("item", "want") or chat.question_before(message.turn):
        return False
    nearby = chat.from_customer(message.turn - 1, message.turn + 2)
    return any(mask[1] in ("phone", "number") for said in nearby for mask in MASK.finditer(said.text))


def _is_where_goods_go(mention: Mention) -> bool:
    """As in "two pizzas to 15 Park Road"."""
    return mention.message.tagged(mention.start - 1, "to") and bool(mention.before("item", "want", "sends", "update"))


def _is_tacked_on(mention: Mention) -> bool:
    """Without punctuation, "that is all 15 Park Road" gives an address; "I saw you at 15 Park Road" only names one."""
    message = mention.message
    is_object = any(message.tagged(mention.start - back, "by", "to", "branch_link", "replaced") for back in (1, 2))
    return (
        message.is_number(mention.start) and mention.holds("street", "named_street", "unit", "place") and not is_object
    )


def _said_before(chat: Chat, mention: Mention) -> list[Clause]:
    """The clauses that lead up to it: its own, the few before, and the agent's question."""
    index = mention.clause.index
    turn = mention.message.turn
    opened_with = [clause for message in chat.from_customer(turn - 2, turn) for clause in message.clauses[-3:]]
    return [*opened_with, *chat.question_before(turn), *mention.message.clauses[max(index - 3, 0) : index + 1]]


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
        message.is_content[at]
        or message.words[at] == MASKED
        or _is_padding(message, at)
        or (len(message.words[at]) == 1 and not message.tagged(at, "own"))
        or (at == mention.start - 1 and message.tagged(at, "subject"))
        for at in range(mention.clause.start, mention.start)
    ) and not (mention.before("issue", "branch_word") or mention.after("branch_word"))


def _is_padding(message: Message, at: int) -> bool:
    return message.tagged(at, *_PADDING)


def is_whole_message(mention: Mention) -> bool:
    message = mention.message
    outside = len(message.words) - (mention.end - mention.start)
    return outside <= _MOST_PADDING and all(
        _is_padding(message, at) for at in (*range(mention.start), *range(mention.end, len(message.words)))
    )
