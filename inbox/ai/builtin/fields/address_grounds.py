"""What reason there is to think that an address is the customer's. The weaker it is, the less may be left unexplained.

Most addresses that are not theirs come with no word that says so, only with talk of something that we do not know.
"""

from collections.abc import Iterable

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.fields.address_owner import is_called_own
from inbox.ai.builtin.fields.address_prompt import lead_of
from inbox.ai.builtin.stance import Mention

_TURNS_BEFORE = 6
_CLAUSES_OF_ANSWER = 6
# What people say while they arrange a delivery to themselves.
_ROUTINE = (
    *("item", "order_detail", "measure", "reference", "when", "contact", "payment", "language", "sends", "person"),
    *("premises", "availability", "address_part", "street", "unit", "floor", "place", "landmark"),
)
_ROUTINE_QUESTIONS = (*_ROUTINE, "pay", "settled", "opens_the_floor", "today", "want", "i_order")


def is_grounded(chat: Chat, mention: Mention, last_turn: int) -> bool:
    """`last_turn` is that of the address's last piece."""
    if _is_claimed(mention) or _is_called_for(chat, mention.message.turn):
        return True
    return not (_is_part_of_a_story(mention) or _is_queried(chat, last_turn))


def _is_claimed(mention: Mention) -> bool:
    """By "I live at", "we're at", or "logs for my house please"."""
    message, lead = mention.message, lead_of(mention)
    if is_called_own(mention) or (lead and lead.tag in ("resides", "located")):
        return True
    first = message.clauses[max(mention.clause.index - 1, 0)].start
    return any(
        message.tagged(at, "label", "own_turn") or (message.tagged(at, "dwelling") and message.tagged(at - 1, "my"))
        for at in range(first, mention.start)
    )


def _is_called_for(chat: Chat, turn: int) -> bool:
    """The business asked for it, or their address is what the chat is about."""
    if chat.was_asked(turn, "address_word", "where_to", "where", "unit", "street", "moved"):
        return True
    before = map(chat.message, range(max(turn - _TURNS_BEFORE, 0), turn + 1))
    return any(
        said.has("moved", "address_word") or (said.has("resides") and chat.is_customer(said.turn)) for said in before
    )


def _unexplained(message: Message, positions: Iterable[int]) -> list[int]:
    content = (at for at in positions if message.is_content[at] and not message.is_number(at))
    return [at for at in content if not message.tagged(at, *_ROUTINE)]


def _is_part_of_a_story(mention: Mention) -> bool:
    """As in "I think it's called 84 Mill Road" and "send it to my pupil, 16 Eden Vale"."""
    message, sentence = mention.message, mention.clause.sentence
    before = _unexplained(message, range(sentence[0].start, mention.start))
    if any(message.tagged(at - 1, "my") and message.tagged(at - 2, "to") for at in before):
        return True
    if lead_of(mention) or mention.before("want", "item", "now"):
        # Goods that we do not know may come before "deliver to".
        return False
    if message.slice(sentence[0].start, sentence[-1].end).islower():
        # With no capitals, their name and their town are unexplained too.
        return False
    after = _unexplained(message, range(mention.end, sentence[-1].end))
    is_told = any(clause.has("happened", "past", "participle") for clause in mention.last_clause.later)
    return bool(after and is_told) or not all(map(message.is_capitalised, before))


def _is_queried(chat: Chat, turn: int) -> bool:
    """The business asks something out of the ordinary about it, and we cannot follow the answer."""
    answer = next(chat.from_customer(turn + 2, turn + 3), None)
    if answer is None or chat.is_customer(turn + 1) or not (question := chat.question_before(answer.turn)):
        return False
    if not answer.words or answer.has("resides", "correction", "for_myself"):
        return False
    if answer.tagged(0, "yes") and chat.was_asked(answer.turn, "asks_to_keep", "address_word"):
        return False
    if any(clause.has(*_ROUTINE_QUESTIONS) and not clause.has("address_word") for clause in question):
        return False
    says_more = bool(_unexplained(answer, range(answer.clauses[:_CLAUSES_OF_ANSWER][-1].end))) and not answer.has(
        "item"
    )
    return says_more or (answer.tagged(0, "no") and chat.was_asked(answer.turn, "address_word"))
