"""What reason there is to think that an address is the customer's. The weaker it is, the less may be left unexplained.

Most addresses that are not theirs come with no word that says so, only with talk of something that we do not know.
"""

from collections.abc import Iterable

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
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
    turn = mention.message.turn
    if _is_claimed(mention) or _is_about_their_home(chat, turn):
        return True
    if _is_a_venue(mention) or _has_an_addressee(chat, mention):
        return False
    if _is_described(chat, mention, last_turn) or _is_for_an_occasion(chat, mention):
        return False
    return _is_called_for(chat, turn) or not (_is_part_of_a_story(mention) or _is_queried(chat, last_turn))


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


def _is_about_their_home(chat: Chat, turn: int) -> bool:
    """The business asked for theirs, or they spoke of a move, their address or their home."""
    if chat.was_asked(turn, "your_address", "moved", "label"):
        return True
    return any(
        said.has("moved", "address_word", "resides")
        or any(said.tagged(cue.start - 1, "my") for cue in said.cues if cue.tag == "dwelling")
        for said in chat.from_customer(turn - _TURNS_BEFORE, turn + 1)
    )


def _is_called_for(chat: Chat, turn: int) -> bool:
    """By a question that any address would answer: "where to?"."""
    if chat.was_asked(turn, "address_word", "where_to", "where", "unit", "street"):
        return True
    return any(said.has("moved", "address_word") for said in chat.from_business(turn - _TURNS_BEFORE, turn))


def _is_described(chat: Chat, mention: Mention, last_turn: int) -> bool:
    """They go on to say what the place is, or what they are there, and we do not know the word: "I'm the sitter"."""
    following = mention.message.clauses[mention.last_clause.index + 1 :][:_CLAUSES_OF_ANSWER]
    for later in chat.from_customer(last_turn + 1, last_turn + 3):
        following += later.clauses[:_CLAUSES_OF_ANSWER]
    if any(clause.has("resides", "for_myself", "label") for clause in following):
        return False
    return any(
        _names_something_unknown(clause) for clause in following if not clause.has("trouble", "dwelling", "way_in")
    )


def _is_for_an_occasion(chat: Chat, mention: Mention) -> bool:
    """What is wanted "for a christening" or "for a job" goes where that is, as it does to a friend's house."""
    turn = mention.message.turn
    said = list(chat.from_customer(turn - 2, turn + 1))
    is_destination = chat.was_asked(turn, "where_to") and chat.was_asked(turn, "towards")
    clauses = [clause for message in said for clause in message.clauses[-_CLAUSES_OF_ANSWER:]]
    if any(clause.has("other") and clause.has("dwelling") and not clause.has("housemate") for clause in clauses):
        return True
    if any(clause.has("given_away") and not clause.message.has("habit", "my", "trouble") for clause in clauses):
        return True
    if any(clause.has("for_a_while") and not clause.has("item", "want", "i_order", "sends") for clause in clauses):
        return True
    return any(clause.has("occasion") or (is_destination and clause.has("ride")) for clause in clauses)


def _is_a_venue(mention: Mention) -> bool:
    """As in "St Anne's Hall, 20 Church Walk", and unlike "Hall Lane" and "opposite the school"."""
    message = mention.message
    return any(
        (message.tagged(said.head, "venue") or message.tagged(said.end - 1, "venue"))
        and not message.tagged(said.end - 1, "street")
        and not said.has("landmark", "unit")
        and not any(map(message.is_number, range(said.start, said.end)))
        for said in (*mention.clause.earlier[-1:], mention.clause)
    )


def _has_an_addressee(chat: Chat, mention: Mention) -> bool:
    """Asked only where, people do not call themselves "the Roth family", nor sign with "from Uncle Pete"."""
    message = mention.message
    following = message.clauses[mention.last_clause.index + 1 :][:1]
    if any(said.opens_with("signs_a_card") and said.has("person", "other") for said in following):
        return True
    if chat.is_customer(message.turn - 1) or not chat.was_asked(message.turn, "address_word", "where_to"):
        return False
    head = mention.clause.sentence[0]
    is_name = head.has("addressed_as") and head is not mention.last_clause and not head.has("street", "own")
    return is_name and not any(map(message.is_number, range(head.start, head.end)))


def _names_something_unknown(clause: Clause) -> bool:
    message = clause.message
    for cue in clause.find("it_is_a"):
        rest = range(cue.end, clause.end)
        if _unexplained(message, rest) and not any(message.tagged(at, *_ROUTINE) for at in rest):
            return not clause.is_question
    return False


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
