"""Whether an address is the customer's own, going by the whole chat around it."""

from collections.abc import Iterator
from itertools import takewhile

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause
from inbox.ai.builtin.stance import CHANGE, Doubt, Mention, doubt_about

LEADS = ("resides", "deliver_to", "located", "address_word", "label")
_CONTEXT_TURNS_BEFORE = 8
_CONTEXT_TURNS_AFTER = 3
_CONTEXT_CLAUSES = 12
_CLAUSES_TO_DISOWN = 4
_CLAUSES_OF_SEQUEL = 2


def address_doubt(chat: Chat, mention: Mention) -> Doubt | None:
    """An address that the customer does not call theirs may be a gift's or a hotel's, said so anywhere near."""
    doubt = doubt_about(mention, may_be_request=bool(mention.before("send_it_to", "resides")))
    if doubt and not _is_waived(doubt, mention):
        return doubt
    if any(clause.has("disowns") for clause in _clauses_after(chat, mention)):
        return Doubt.PAST
    is_away = any(not mention.message.tagged(cue.start - 1, "landmark") for cue in mention.around("away"))
    is_away = is_away or (mention.aside("away") and not mention.message.has("landmark"))
    if is_away or (mention.before("passing") and not is_called_own(mention)):
        return Doubt.ONE_OFF
    if mention.around("business") and not mention.before("resides", "deliver_to", "located"):
        return Doubt.OTHER_PERSON
    if is_to_be_removed(mention):
        return Doubt.NEGATED
    if mention.before("paper_address") and not mention.before("deliver_to", "just"):
        return Doubt.NOT_FOR_DELIVERY
    told = mention.before("happened", "located")
    if told and told[-1].tag == "happened" and not mention.around("resides", "moved"):
        return Doubt.PAST
    if _is_yet_to_come(mention):
        return Doubt.HYPOTHETICAL
    if _is_lodging(mention) or (mention.around("for_a_while") and not mention.before("moved")):
        return Doubt.ONE_OFF
    if is_called_own(mention):
        return None
    if mention.around("by_mistake"):
        return Doubt.NEGATED
    if mention.before("ride") and mention.message.tagged(mention.start - 1, "towards", "to"):
        return Doubt.ONE_OFF
    if doubt := _doubt_from_sequel(chat, mention):
        return doubt
    return Doubt.OTHER_PERSON if _repeats_ours(chat, mention) else _doubt_from_context(chat, mention)


def _doubt_from_sequel(chat: Chat, mention: Mention) -> Doubt | None:
    """The next words often say what the place is to them: "only there until Friday", "we move in on the 3rd"."""
    for clause in _clauses_after(chat, mention)[:_CLAUSES_OF_SEQUEL]:
        if clause.is_question:
            break
        if clause.has("will_move"):
            return Doubt.HYPOTHETICAL
        if clause.has("not_home") or (clause.has("for_a_while") and clause.has("that_place")):
            return Doubt.ONE_OFF
        # "He should ring twice" is about the driver; "she turns 80" is about whoever lives there.
        is_someone = clause.opens_with("other") and clause.opens_with("that_person")
        if is_someone and not clause.has(
            "rule", "instruction", "premises", "happened", "habit", "trouble", "negation", "needs"
        ):
            return Doubt.OTHER_PERSON
    return None


def _repeats_ours(chat: Chat, mention: Mention) -> bool:
    """The customer reads back the address that the business gave as its own."""
    message = mention.message
    words = {message.words[at] for at in range(mention.start, mention.end) if message.is_content[at]}
    for reply in chat.from_business(message.turn - _CONTEXT_TURNS_AFTER, message.turn):
        for clause in reply.clauses[:_CONTEXT_CLAUSES]:
            is_ours = clause.has("resides", "located", "branch_word") and not clause.has("your_address", "addressee")
            if is_ours and len(words.intersection(reply.words[clause.start : clause.end])) >= 2:
                return True
    return False


def _is_yet_to_come(mention: Mention) -> bool:
    """An address that they are moving to is not where deliveries go now."""
    if mention.before("still_at", "moved") or (mention.before("resides") and mention.around("now")):
        return bool(mention.around("will_move", "future")) and not mention.before("still_at", "moved")
    beside = [*mention.clause.earlier[-1:], *mention.last_clause.later[:1]]
    said = [*mention.frame, *(clause for clause in beside if not clause.content())]
    if any(clause.has("will_move") for clause in said):
        return True
    is_dated = any(clause.has("future") for clause in said)
    return is_dated and any(clause.has("resides", "address_word") for clause in said)


def is_to_be_removed(mention: Mention) -> bool:
    lead_in = mention.clause.earlier[-1:] if mention.start <= mention.clause.head else []
    asks_removal = mention.before("removes") or any(clause.has("removes") for clause in lead_in)
    return bool(asks_removal) and not mention.around(*CHANGE, "instead", "and")


def _is_waived(doubt: Doubt, mention: Mention) -> bool:
    """ "Today" may only be when the order is wanted, and "that's my house" settles what a question left open."""
    if doubt not in (Doubt.QUESTION, Doubt.ONE_OFF) or mention.clause.sentence_has("one_off"):
        return False
    if doubt is Doubt.ONE_OFF and not any(clause.has("today") for clause in (mention.clause, mention.last_clause)):
        return not any(clause.has("label", "branch_word", "located") for clause in mention.frame)
    return _is_claimed_next(mention)


def _clauses_after(chat: Chat, mention: Mention) -> list[Clause]:
    """What directly follows it, up to the next address."""
    message = mention.message
    following = message.clauses[mention.last_clause.index + 1 :][:_CLAUSES_TO_DISOWN]
    for later in chat.from_customer(message.turn + 1, message.turn + _CONTEXT_TURNS_AFTER):
        following += later.clauses[:_CLAUSES_TO_DISOWN]
    return list(takewhile(lambda clause: not clause.has("street", "named_street"), following))


def _is_lodging(mention: Mention) -> bool:
    """A hotel, unless it is only a landmark ("behind the hotel") or names the street ("Airport Road")."""
    message = mention.message
    for at in range(mention.start, mention.end):
        if message.tagged(at, "landmark"):
            break
        if message.tagged(at, "away") and not message.tagged(at + 1, "street") and not message.tagged(at - 1, "street"):
            return True
    return False


def is_called_own(mention: Mention) -> bool:
    said_after = mention.after("resides") and not mention.after("replaced", "negation")
    return bool(mention.before("resides") or said_after) or _is_claimed_next(mention)


def _is_claimed_next(mention: Mention) -> bool:
    following = mention.message.clauses[mention.last_clause.index + 1 : mention.last_clause.index + 2]
    return any(
        clause.has("resides") and not clause.content() and not clause.has("negation", "past", "branch_word")
        for clause in following
    )


def _doubt_from_context(chat: Chat, mention: Mention) -> Doubt | None:
    turn = mention.message.turn
    question = chat.question_before(turn)
    asked_for_own = any(clause.has("your_address") for clause in question)
    if any(clause.has("their_address") or (clause.has("gift") and not asked_for_own) for clause in question):
        return Doubt.OTHER_PERSON
    if any(clause.has("past_address") or (clause.has("away") and not asked_for_own) for clause in question):
        return Doubt.PAST
    if not chat.is_customer(turn - 1) and any(map(_asks_where_else, question)):
        return Doubt.PAST
    if _is_headed_home(mention):
        return None
    if _is_addressed_to_someone(mention) or _is_headed_by_someone(mention):
        return Doubt.OTHER_PERSON
    for clause in _nearby_clauses(chat, mention):
        if clause.has("negation", "for_myself"):
            continue
        if clause.has("not_home") and clause.sentence is mention.clause.sentence:
            return Doubt.ONE_OFF
        if _tells_of_being_away(clause) or (clause.has("one_off") and not clause.has("payment", "item")):
            return Doubt.ONE_OFF
        if clause.sentence is mention.clause.sentence:
            is_for_another = clause.has("gift", "other")
        else:
            is_for_another = not asked_for_own and _is_on_behalf(clause)
        if is_for_another:
            is_theirs = mention.before("own_turn", "label", "located") or _is_contrasted(mention)
            return None if is_theirs else Doubt.OTHER_PERSON
    return None


def _is_headed_home(mention: Mention) -> bool:
    """As in "Home. 27 Garnet Street", which outweighs a hotel or a gift mentioned before."""
    message = mention.message
    opening = message.clauses[0]
    is_home = any(cue.value == "home" and cue.end == opening.end for cue in opening.find("label"))
    return is_home and opening.end == mention.start and not opening.content() and not opening.has("other", "negation")


def _asks_where_else(question: Clause) -> bool:
    """As in "where did the driver leave it?"."""
    is_about_them = question.has("where_to", "address_word", "sends") and not question.has("past", "happened")
    return question.has("where") and question.has("party", "passing", "past", "happened") and not is_about_them


def _is_addressed_to_someone(mention: Mention) -> bool:
    """As in "send it to Jane Porter, 14 Wick Lane"."""
    leads = [cue for clause in (*mention.clause.earlier[-1:], mention.clause) for cue in clause.find("send_it_to")]
    message = mention.message
    if any(message.tagged(cue.end, "person", "honorific") and not message.breaks[cue.end] for cue in leads):
        return True
    # In "Mr Shah, 14 Wick Lane. He is in all day" the name is not the customer's.
    is_named = any(clause.opens_with("person", "honorific") for clause in mention.frame)
    following = message.clauses[mention.last_clause.index + 1 :][:1]
    return is_named and any(clause.opens_with("other") for clause in following)


def _is_headed_by_someone(mention: Mention) -> bool:
    """As in "Mum's. 9 Holly Bank", and "for my lad, 20 Park Road", where we do not know the word."""
    message, start = mention.message, mention.start
    if message.tagged(start - 1, "my") and mention.clause.end == start + 1 and message.is_lower_case(start):
        return not message.tagged(start, "dwelling", "venture", "label", "unit")
    return any(
        clause.has("other")
        and all(message.tagged(at, "other", "to", "dwelling") for at in range(clause.head, clause.end))
        for clause in message.clauses[max(mention.clause.index - _CLAUSES_OF_SEQUEL, 0) : mention.clause.index]
    )


def _tells_of_being_away(clause: Clause) -> bool:
    """ "Past the airport" only gives directions, and "Beach Road" is a name."""
    message = clause.message
    return any(
        not message.tagged(cue.start - 1, "landmark", "street_first")
        and not (cue.end < clause.end and message.tagged(cue.end, "street"))
        for cue in clause.find("away")
    )


def _is_on_behalf(clause: Clause) -> bool:
    """A gift, or an errand for someone who lives elsewhere: "my dad needs his boiler fixed"."""
    is_errand = clause.opens_with("other") and not clause.has("housemate", "reported", "payment", "language")
    return clause.has("gift") or (is_errand and clause.has("needs"))


def _is_contrasted(mention: Mention) -> bool:
    """As in "she is at number 4, but me at 9 Elm Road"."""
    return mention.clause.opens_with("subject", "own") and not mention.around("other", "gift", "want", "sends")


def _nearby_clauses(chat: Chat, mention: Mention) -> Iterator[Clause]:
    turn = mention.message.turn
    for message in chat.from_customer(turn - _CONTEXT_TURNS_BEFORE, turn + _CONTEXT_TURNS_AFTER):
        middle = mention.clause.index if message.turn == turn else len(message.clauses) if message.turn < turn else 0
        for clause in message.clauses[max(middle - _CONTEXT_CLAUSES, 0) : middle + _CONTEXT_CLAUSES]:
            if clause.message.turn != turn or not mention.start <= clause.start < mention.end:
                yield clause
