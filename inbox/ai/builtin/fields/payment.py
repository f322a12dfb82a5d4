"""Whether a way to pay is named as the one that the customer uses."""

from inbox.ai.builtin.fields.closed_words import is_form_entry, other_content
from inbox.ai.builtin.stance import LASTING, PLAIN_HABIT, Mention

_WITH_US = ("branch_word", "premises", "issue", "place", "sends", "when", "pay", "payment", "till", "not_an_order")


def states_payment(mention: Mention) -> bool:
    if mention.around("refund_word", "pay_off", "trying") or _is_one_attempt(mention):
        return False
    if not is_means(mention) or is_an_object(mention) or _pays_something_else(mention):
        return False
    if _is_paid_elsewhere(mention):
        return False
    if mention.around("i_pay", "payment_setting") or mention.holds("payer") or _is_how_they_pay(mention):
        return True
    if mention.around("business") and not mention.around("request"):
        return False
    lasting = mention.around(*LASTING) or mention.aside(*LASTING)
    about_paying = mention.clause.sentence_has("pay")
    is_target = mention.message.tagged(mention.start - 1, "to", "by", "update")
    if mention.around("update") and is_target and (about_paying or not other_content(mention)):
        return True
    if (lasting and mention.around("pay")) or (
        mention.message.tagged(mention.start - 1, "prefer") and mention.around("own")
    ):
        return True
    if mention.clause.sentence_has("trouble", "refund_word"):
        return False
    if (
        _is_plain_habit(mention)
        or _is_their_only_way(mention)
        or (mention.is_called_a_habit_next and not other_content(mention))
    ):
        return True
    if other_content(mention):
        is_by = mention.message.tagged(mention.start - 1, "by") or mention.start == mention.clause.head
        return is_by and other_content(mention) == 1 and bool(mention.around("onward"))
    if (about_paying and mention.around("now")) or is_form_entry(mention, "pay"):
        return True
    return bool(lasting or mention.around("uses") or (mention.around("please", "just", "now") and _is_bare(mention)))


def _is_one_attempt(mention: Mention) -> bool:
    """As in "I pay by card and it fails", and unlike "I always pay by card and today it failed"."""
    if mention.before("habit") and mention.before("i_pay"):
        return bool(mention.before("trouble"))
    if mention.around("trouble"):
        return True
    sequels = (clause for clause in mention.last_clause.later if clause.message.tagged(clause.start, "and"))
    return any(clause.has("trouble") for clause in sequels) and not mention.clause.sentence_has(*LASTING, "now")


def _is_how_they_pay(mention: Mention) -> bool:
    """As in "the PayPal button has gone, and that's how I pay"."""
    return any(
        clause.has("points_back")
        and clause.has("i_pay")
        and not (clause.content() or clause.is_question)
        and not clause.has("negation", "past", "payment", "today", "one_off")
        for clause in mention.last_clause.later[:2]
    )


def _is_plain_habit(mention: Mention) -> bool:
    """As in "I hand the driver cash every week" and "Mastercard for everything"."""
    is_theirs = bool(mention.around("everything", "hands_over") or (mention.around("own") and not mention.before("my")))
    lasts = bool(mention.around(*LASTING, "loyal", "everything"))
    return lasts and is_theirs and mention.has_only(*PLAIN_HABIT, "hands_over", "update", "want")


def _is_their_only_way(mention: Mention) -> bool:
    """As in "I only carry cash" and "put it on the card like normal", whatever the verb."""
    message = mention.message
    if other_content(mention) > 2 or (mention.around("item", "addressee", "issue") and not mention.around("pay")):
        return False
    if mention.around("just") and mention.around("pay") and message.tagged(mention.start - 1, "by"):
        return message.tagged(mention.end, "just")
    is_by = message.tagged(mention.start - 1 - message.tagged(mention.start - 1, "definite", "my"), "by")
    return (
        is_by
        and other_content(mention) <= 1
        and bool(mention.around("habit", "usual"))
        and not mention.clause.opens_with("article")
    )


def _pays_something_else(mention: Mention) -> bool:
    """ "I pay my rent by transfer" is not about us, and "I'll pay the 20 by card" is about one sum."""
    message = mention.message
    if mention.around("other_sum"):
        return True
    for verb in mention.before("pay")[-1:]:
        paid = [at for at in range(verb.end, mention.start) if message.is_content[at]]
        if any(map(message.is_number, paid)):
            return not mention.around(*LASTING)
        if message.tagged(verb.end, "my") and message.tagged(verb.end + 1, "staff_word"):
            return True
        if message.tagged(verb.end, "my") and paid:
            return not any(message.tagged(at, "issue", "item") for at in paid)
    return False


def _is_paid_elsewhere(mention: Mention) -> bool:
    """A place or a purpose that we do not know makes it a habit with someone else: "cash at the market"."""
    message, clause = mention.message, mention.clause
    if clause.has("addressee", "onward", "prefer", "everything"):
        return False
    for cue in clause.find("at_a_place"):
        at = cue.end + message.tagged(cue.end, "article")
        if mention.end <= at < clause.end and message.is_content[at] and not message.tagged(at, *_WITH_US):
            return True
    return bool(mention.around("elsewhere"))


def _is_bare(mention: Mention) -> bool:
    """As in "by card please", and unlike "please remove my card"."""
    message, clause = mention.message, mention.clause
    return not mention.before("my") and all(
        message.tagged(
            at, "payment", "pay", "by", "please", "filler", "reason", "just", "now", "no", "subject", "it_is", "every"
        )
        for at in range(clause.start, clause.end)
    )


def is_means(mention: Mention) -> bool:
    """Tells "always by invoice" from "always send the invoice"."""
    message, start = mention.message, mention.start
    if not message.tagged(start, "also_a_document") or message.tagged(start, "i_pay", "by"):
        return True
    if message.tagged(start - 1, "extra") and not mention.around("pay", "i_pay"):
        # "With an invoice, please".
        return False
    if mention.start == mention.clause.head and mention.after("prefer") and not other_content(mention):
        return True
    lead = start - 1 - message.tagged(start - 1, "how_often")
    lead -= message.tagged(lead, "article") and message.tagged(lead - 2, "pay")
    return (
        mention.holds("payer") or message.tagged(lead, "by", "prefer", "to") or bool(mention.around("payment_setting"))
    )


def is_an_object(mention: Mention) -> bool:
    """ "I send a card" and "I have a card" say nothing of paying with one."""
    message, before = mention.message, mention.start - 1
    is_indefinite = message.tagged(before, "article") and not message.tagged(before, "definite")
    is_used = mention.around("by", "pay", "i_pay", "uses", "prefer") or mention.holds("payer", "also_a_verb")
    return is_indefinite and not is_used
