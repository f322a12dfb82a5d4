"""Fields whose value is one of a known few: payment and language."""

from collections.abc import Callable, Iterator

from inbox.ai.builtin.afterthoughts import opens_with_no
from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.fields.closed_words import other_content
from inbox.ai.builtin.fields.language import may_name_a_thing, states_language
from inbox.ai.builtin.fields.payment import is_an_object, is_means, states_payment
from inbox.ai.builtin.stance import CHANGE, LASTING, Doubt, Mention, doubt_about
from inbox.ai.reading import FactClaim

# After a claim on a field, "no wait, card" is still about that field for this many turns.
_CORRECTION_TURNS = 3
_MOST_WORDS_AFTER_ANSWER = 3


def payment_claims(chat: Chat) -> Iterator[FactClaim]:
    return _claims(chat, "payment", states_payment)


def language_claims(chat: Chat) -> Iterator[FactClaim]:
    return _claims(chat, "language", states_language)


def closed_doubt(field: str, mention: Mention) -> Doubt | None:
    if mention.before("their_doing") and not mention.clause.sentence_has("prefer", "want", "request", "please"):
        return Doubt.OTHER_PERSON
    if mention.before("forced") and mention.clause.sentence_has("trouble"):
        return Doubt.ONE_OFF
    doubt = doubt_about(mention, may_be_request=field == "language" and bool(mention.around("talk", "prefer")))
    if doubt is Doubt.PAST and field == "payment" and mention.is_called_a_habit_next:
        return None
    return None if doubt is Doubt.QUESTION and mention.is_preferred_next else doubt


def named_values(clause: Clause, field: str) -> list[Cue]:
    """Where names overlap the longer one counts: "Apple Pay card" is one wallet."""
    cues = clause.find(field)
    return [cue for cue in cues if not any(_encloses(other, cue) for other in cues)]


def _encloses(outer: Cue, inner: Cue) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end and outer.end - outer.start > inner.end - inner.start


def _claims(chat: Chat, field: str, states: Callable[[Mention], bool]) -> Iterator[FactClaim]:
    subject_turn = -_CORRECTION_TURNS - 1
    answered: list[Clause] = []
    for message in chat.from_customer(chat.transcript.new_from):
        # Asking for one's own language is the one thing understood in languages that we cannot read.
        if not message.has(field) or (message.is_foreign and field != "language"):
            continue
        question = _question_about(chat, message, field)
        for clause in message.clauses:
            for value, mention in _candidates(clause, field):
                is_recent = message.turn - subject_turn <= _CORRECTION_TURNS
                follows_on = subject_turn == message.turn or (is_recent and _reopens(chat, message))
                is_stated = states(mention) and not (field == "language" and may_name_a_thing(chat, mention))
                is_stated = is_stated and not _is_for_a_refund(chat, mention)
                is_open = bool(question) and question != answered
                is_answer = _is_short_answer(mention) and (is_open or (follows_on and _carries_on(mention)))
                doubt = closed_doubt(field, mention)
                if doubt is None and (is_stated or is_answer):
                    yield FactClaim(field, value, (mention.quote(),))
                    subject_turn, answered = message.turn, question
                    # In "by transfer once I get the invoice" the words that state the first do not state the second.
                    if not mention.after(*CHANGE):
                        break
                elif doubt is Doubt.NEGATED and _takes_back(mention, is_stated):
                    yield FactClaim(field, value, (mention.quote(),), retires=True)
                    subject_turn = message.turn
                elif _sets_the_subject(mention, doubt, is_stated):
                    subject_turn = message.turn


def _is_for_a_refund(chat: Chat, mention: Mention) -> bool:
    """ "Transfer please" may only say how they want their money back."""
    is_bare = not (mention.around("pay", "i_pay", *LASTING) or mention.is_called_a_habit_next)
    return is_bare and mention.holds("payment") and chat.was_asked(mention.message.turn, "refund_word")


def _reopens(chat: Chat, message: Message) -> bool:
    if message.has("correction", "rethinks", "update", "onward", "habit") or chat.was_asked(
        message.turn, "how", "instead", "payment", "language"
    ):
        return True
    # With no question open, "card then" or "hmm, let's do card" can only be about the value just given.
    is_plain = not message.has("refund_word", "trouble", "my", "article", "without") or opens_with_no(message)
    return is_plain and not chat.question_before(message.turn)


def _candidates(clause: Clause, field: str) -> list[tuple[str, Mention]]:
    named = [(cue.value, Mention(clause.message, cue.start, cue.end)) for cue in named_values(clause, field)]
    alone = [(value, at) for value, at in named if not _is_one_of_several(at, field) and not _describes_next_word(at)]
    # A card in a wallet is paid by wallet.
    in_wallet = {value for value, _ in alone} == {"card", "wallet"} and not clause.has("negation", "replaced")
    return [(value, mention) for value, mention in alone if not in_wallet or value == "wallet"]


def _sets_the_subject(mention: Mention, doubt: Doubt | None, is_stated: bool) -> bool:
    """After "I don't pay cash" or "she pays cash", a bare "card" is about paying too."""
    if doubt in (Doubt.NEGATED, Doubt.OTHER_PERSON):
        return is_stated or bool(mention.around("pay", "update"))
    return doubt is Doubt.PAST and is_stated


def _question_about(chat: Chat, message: Message, field: str) -> list[Clause]:
    """The business's open question, if it asks for this field."""
    question = chat.question_before(message.turn) or _offer_before(chat, message.turn, field)
    beside_the_point = ("past", "asks_how_paid", "refund_word", "trouble", "other_sum") if field == "payment" else ()
    if any(
        clause.has("one_off", "today", "gift", "that_person", "their_address", "learning", *beside_the_point)
        for clause in question
    ):
        return []
    offered = {cue.value for clause in question for cue in clause.find(field)}
    asks = any(
        clause.has(f"asks_{field}") or (field == "payment" and _asks_how_they_pay(clause)) for clause in question
    )
    asks = asks or (field == "payment" and chat.asked_about_a_habit(message.turn))
    return question if asks or len(offered) > 1 or (field == "payment" and _asks_in_passing(chat, question)) else []


def _asks_in_passing(chat: Chat, question: list[Clause]) -> bool:
    """ "Which do you prefer?" asks how they pay if paying is what the chat is about."""
    if not any(clause.has("asks_preference") for clause in question):
        return False
    turn = question[0].message.turn
    said = [*chat.from_customer(turn - _CORRECTION_TURNS, turn), question[0].message]
    return any(message.has("pay") for message in said) and not any(message.has("refund_word") for message in said)


def _offer_before(chat: Chat, turn: int, field: str) -> list[Clause]:
    """ "We can go on in English or Spanish" asks without a question mark."""
    closing = [clause for offer in chat.from_business(turn - 1, turn) for clause in offer.clauses[-1:]]
    return [clause for clause in closing if clause.has(field) and clause.has("or")]


def _asks_how_they_pay(question: Clause) -> bool:
    """As in "how do you pay?", or just "payment?"."""
    return question.has("pay") and (question.has("how") or question.end - question.head == 1)


def _is_one_of_several(mention: Mention, field: str) -> bool:
    """As in "cash or card", which prefers neither."""
    message = mention.message
    others = mention.around(field)
    between = [range(mention.end, cue.start) or range(cue.end, mention.start) for cue in others]
    gaps = [gap for gap in between if len(gap) <= 3 and not any(message.tagged(at, "negation") for at in gap)]
    return any(message.tagged(at, "or", "and") for gap in gaps for at in gap)


def _describes_next_word(mention: Mention) -> bool:
    """As in "Spanish latte", "card reader" and "transfer my booking"."""
    message = mention.message
    if message.tagged(mention.end, "speaker_of") and not message.breaks[mention.end]:
        return True
    has_object = message.tagged(mention.end, "my") and not message.breaks[mention.end]
    if has_object and message.tagged(mention.start, "also_a_verb") and not message.tagged(mention.start - 1, "by"):
        return True
    if mention.end == mention.last_clause.end or message.tagged(mention.end, "payment", "language", "sends", "at_ease"):
        return False
    if not message.is_content[mention.end]:
        return message.tagged(mention.end, "follows_name")
    follows_article = message.tagged(mention.start - 1, "article") and not message.tagged(mention.start - 2, "by")
    return follows_article or message.tagged(mention.end, "item") or message.tagged(mention.start, "language")


def _is_short_answer(mention: Mention) -> bool:
    most = _MOST_WORDS_AFTER_ANSWER if mention.start == mention.clause.head and not mention.after("it_is") else 1
    return other_content(mention) <= most and not mention.around("trouble", "business", "refund_word")


def _carries_on(mention: Mention) -> bool:
    """After "not cash", a bare "card" or "now card" names the new value; "my card is new" does not."""
    if mention.before("correction") and mention.around("prefer"):
        return True
    if (mention.before("my") and mention.around("it_is")) or is_an_object(mention):
        return False
    if mention.around("article", "want", "extra") and not is_means(mention):
        return False
    is_plain = not other_content(mention) and not mention.around("happened", "owns")
    return is_plain or bool(mention.around(*CHANGE, *LASTING))


def _takes_back(mention: Mention, is_stated: bool) -> bool:
    return (is_stated or bool(mention.around("no_longer"))) and not mention.around("today", "one_off", "trouble")
