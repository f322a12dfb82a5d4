"""Fields whose value is one of a known few: payment and language."""

from collections.abc import Callable, Iterator

from inbox.ai.builtin.afterthoughts import opens_with_no
from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.stance import CHANGE, LASTING, Doubt, Mention, doubt_about
from inbox.ai.builtin.tokens import PAUSE
from inbox.ai.reading import FactClaim

# After a claim on a field, "no wait, card" is still about that field for this many turns.
_CORRECTION_TURNS = 3
_MOST_WORDS_AFTER_ANSWER = 3


def payment_claims(chat: Chat) -> Iterator[FactClaim]:
    return _claims(chat, "payment", _states_payment)


def language_claims(chat: Chat) -> Iterator[FactClaim]:
    return _claims(chat, "language", _states_language)


def closed_doubt(field: str, mention: Mention) -> Doubt | None:
    doubt = doubt_about(mention, may_be_request=field == "language" and bool(mention.around("talk", "prefer")))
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
                is_stated = states(mention) and not (field == "language" and _answers_other_question(chat, mention))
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


def _reopens(chat: Chat, message: Message) -> bool:
    if message.has("correction", "update", "onward", "habit") or chat.was_asked(
        message.turn, "how", "instead", "payment", "language"
    ):
        return True
    return opens_with_no(message) and not chat.question_before(message.turn)


def _candidates(clause: Clause, field: str) -> list[tuple[str, Mention]]:
    named = [(cue.value, Mention(clause.message, cue.start, cue.end)) for cue in named_values(clause, field)]
    alone = [(value, at) for value, at in named if not _is_one_of_several(at, field) and not _describes_next_word(at)]
    # A card in a wallet is paid by wallet.
    in_wallet = {value for value, _ in alone} == {"card", "wallet"} and not clause.has("negation", "replaced")
    return [(value, mention) for value, mention in alone if not in_wallet or value == "wallet"]


def _answers_other_question(chat: Chat, mention: Mention) -> bool:
    """ "Italian, please" is no wish for a language after "which dressing?"."""
    if mention.around("talk", "i_speak", "by", "onward"):
        return False
    question = chat.question_before(mention.message.turn)
    if any(clause.has("learning", "one_document", "that_person", "their_address") for clause in question):
        return True
    is_choice = any(clause.has("how") and clause.content() for clause in question)
    return is_choice and not any(clause.has("language_word", "talk") for clause in question)


def _sets_the_subject(mention: Mention, doubt: Doubt | None, is_stated: bool) -> bool:
    """After "I don't pay cash" or "she pays cash", a bare "card" is about paying too."""
    if doubt in (Doubt.NEGATED, Doubt.OTHER_PERSON):
        return is_stated or bool(mention.around("pay", "update"))
    return doubt is Doubt.PAST and is_stated


def _question_about(chat: Chat, message: Message, field: str) -> list[Clause]:
    """The business's open question, if it asks for this field."""
    question = chat.question_before(message.turn) or _offer_before(chat, message.turn, field)
    beside_the_point = ("past", "asks_how_paid", "refund_word", "trouble") if field == "payment" else ()
    if any(
        clause.has("one_off", "today", "gift", "that_person", "their_address", "learning", *beside_the_point)
        for clause in question
    ):
        return []
    offered = {cue.value for clause in question for cue in clause.find(field)}
    asks = any(
        clause.has(f"asks_{field}") or (field == "payment" and _asks_how_they_pay(clause)) for clause in question
    )
    return question if asks or len(offered) > 1 else []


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
    if mention.end == mention.last_clause.end or message.tagged(mention.end, "payment", "language", "sends"):
        return False
    if not message.is_content[mention.end]:
        return message.tagged(mention.end, "follows_name")
    follows_article = message.tagged(mention.start - 1, "article") and not message.tagged(mention.start - 2, "by")
    return follows_article or message.tagged(mention.end, "item") or message.tagged(mention.start, "language")


def _other_content(mention: Mention) -> int:
    message = mention.message
    field = "payment" if message.tagged(mention.start, "payment") else "language"
    polite = min((cue.start for cue in mention.after("if_you_can")), default=mention.clause.end)
    return sum(not message.tagged(at, field) for at in mention.clause.content() if at < polite)


def _is_short_answer(mention: Mention) -> bool:
    most = _MOST_WORDS_AFTER_ANSWER if mention.start == mention.clause.head and not mention.after("it_is") else 1
    return _other_content(mention) <= most and not mention.around("trouble", "business", "refund_word")


def _carries_on(mention: Mention) -> bool:
    """After "not cash", a bare "card" or "now card" names the new value; "my card is new" does not."""
    if mention.before("correction") and mention.around("prefer"):
        return True
    if (mention.before("my") and mention.around("it_is")) or (
        mention.around("article", "want") and not _is_means(mention)
    ):
        return False
    is_plain = not _other_content(mention) and not mention.around("happened", "owns")
    return is_plain or bool(mention.around(*CHANGE, *LASTING))


def _takes_back(mention: Mention, is_stated: bool) -> bool:
    return (is_stated or bool(mention.around("no_longer"))) and not mention.around("today", "one_off", "trouble")


def _states_payment(mention: Mention) -> bool:
    if mention.around("trouble", "refund_word", "pay_off"):
        return False
    if not _is_means(mention) or _pays_something_else(mention):
        return False
    if mention.around("i_pay", "payment_setting") or mention.holds("payer"):
        return True
    if mention.around("business") and not mention.around("request"):
        return False
    lasting = mention.around(*LASTING) or mention.aside(*LASTING)
    about_paying = mention.clause.sentence_has("pay")
    is_target = mention.message.tagged(mention.start - 1, "to", "by", "update")
    if mention.around("update") and is_target and (about_paying or not _other_content(mention)):
        return True
    if (lasting and mention.around("pay")) or (
        mention.message.tagged(mention.start - 1, "prefer") and mention.around("own")
    ):
        return True
    if mention.clause.sentence_has("trouble", "refund_word"):
        return False
    if _is_their_only_way(mention):
        return True
    if _other_content(mention):
        is_means = mention.message.tagged(mention.start - 1, "by") or mention.start == mention.clause.head
        return is_means and _other_content(mention) == 1 and bool(mention.around("onward"))
    if (about_paying and mention.around("now")) or _is_form_entry(mention, "pay"):
        return True
    return bool(lasting or mention.around("uses") or (mention.around("please", "just", "now") and _is_bare(mention)))


def _is_their_only_way(mention: Mention) -> bool:
    """As in "I only carry cash" and "put it on the card like normal", whatever the verb."""
    message = mention.message
    if _other_content(mention) > 2 or (mention.around("item", "addressee", "issue") and not mention.around("pay")):
        return False
    if mention.around("just") and mention.around("pay") and message.tagged(mention.start - 1, "by"):
        return message.tagged(mention.end, "just")
    is_means = message.tagged(mention.start - 1 - message.tagged(mention.start - 1, "definite", "my"), "by")
    return (
        is_means
        and _other_content(mention) <= 1
        and bool(mention.around("habit", "usual"))
        and not mention.clause.opens_with("article")
    )


def _pays_something_else(mention: Mention) -> bool:
    """ "I pay my rent by transfer" is not about us, and "I'll pay the 20 by card" is about one sum."""
    message = mention.message
    for verb in mention.before("pay")[-1:]:
        paid = [at for at in range(verb.end, mention.start) if message.is_content[at]]
        if any(map(message.is_number, paid)):
            return not mention.around(*LASTING)
        if message.tagged(verb.end, "my") and message.tagged(verb.end + 1, "staff_word"):
            return True
        if message.tagged(verb.end, "my") and paid:
            return not any(message.tagged(at, "issue", "item") for at in paid)
    return False


def _is_form_entry(mention: Mention, heading: str) -> bool:
    """As in "Payment: card" and "paying by card", with nothing else said."""
    message = mention.message
    before = mention.start - 1 - message.tagged(mention.start - 1, "by")
    if not message.tagged(before, heading) or message.breaks[mention.start] > PAUSE or mention.end < mention.clause.end:
        return False
    return message.tagged(message.clause_at[before].head, heading)


def _is_bare(mention: Mention) -> bool:
    """As in "by card please", and unlike "please remove my card"."""
    message, clause = mention.message, mention.clause
    return all(
        message.tagged(
            at, "payment", "pay", "by", "please", "filler", "reason", "just", "now", "no", "subject", "it_is", "every"
        )
        for at in range(clause.start, clause.end)
    )


def _is_means(mention: Mention) -> bool:
    """Tells "always by invoice" from "always send the invoice"."""
    message, start = mention.message, mention.start
    if not message.tagged(start, "also_a_document") or message.tagged(start, "i_pay", "by"):
        return True
    if mention.start == mention.clause.head and mention.after("prefer") and not _other_content(mention):
        return True
    lead = start - 1 - message.tagged(start - 1, "how_often")
    return (
        mention.holds("payer") or message.tagged(lead, "by", "prefer", "to") or bool(mention.around("payment_setting"))
    )


def _states_language(mention: Mention) -> bool:
    if mention.around("trouble", "learning") or (mention.around("one_document") and not mention.around(*LASTING)):
        return False
    if mention.message.is_foreign:
        return (
            bool(mention.around("please", "prefer") or mention.aside("please", "prefer"))
            and _other_content(mention) <= 2
        )
    is_bare_name = not (mention.message.has("talk", "language_word") or mention.message.tagged(mention.start - 1, "by"))
    if is_bare_name and mention.clause.sentence_has("item"):
        return False
    if mention.around("i_speak", "language_setting") or _is_form_entry(mention, "language_word"):
        return True
    wishes = ("prefer", "onward", "please", "request", "want", "update", "rule", "taste")
    wish = mention.around(*wishes) or mention.aside("prefer", "onward", "please", "habit")
    if mention.around("talk_to_me"):
        return True
    if mention.around("talk"):
        is_medium = mention.message.tagged(mention.start - 1, "by") and not mention.around("one_document")
        return bool(wish) and (bool(mention.around(*LASTING)) or _other_content(mention) <= is_medium)
    if mention.around("item", "i_order", "one_document"):
        return False
    if mention.before("prefer") and mention.message.tagged(mention.start - 1, "prefer", "by"):
        return True
    return bool(wish or mention.is_preferred_next or mention.around("habit")) and not _other_content(mention)
