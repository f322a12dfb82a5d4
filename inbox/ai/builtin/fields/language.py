"""Whether a language is named as the one that the customer wants to be addressed in."""

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause
from inbox.ai.builtin.fields.closed_words import is_form_entry, other_content
from inbox.ai.builtin.stance import LASTING, Mention


def states_language(mention: Mention) -> bool:
    if mention.around("trouble", "learning") or (mention.around("one_document") and not mention.around(*LASTING)):
        return False
    if mention.message.is_foreign:
        return (
            bool(mention.around("please", "prefer") or mention.aside("please", "prefer"))
            and other_content(mention) <= 2
        )
    if mention.message.tagged(mention.start - 1, "subject") and not mention.before("it_is", "my"):
        # "I'm Polish" is where they come from.
        return False
    if mention.aside("i_speak") and not other_content(mention):
        return True
    is_bare_name = not (mention.message.has("talk", "language_word") or mention.message.tagged(mention.start - 1, "by"))
    if is_bare_name and mention.clause.sentence_has("item"):
        return False
    if mention.around("i_speak", "language_setting") or is_form_entry(mention, "language_word"):
        return True
    wishes = ("prefer", "onward", "please", "request", "want", "update", "rule", "taste")
    wish = mention.around(*wishes) or mention.aside("prefer", "onward", "please", "habit")
    if mention.around("talk_to_me") or _is_easier(mention) or _is_for_our_messages(mention):
        return True
    if mention.before("it_is") and _is_in(mention) and not mention.around(*wishes, *LASTING):
        # "The emails are in French, please fix it".
        return False
    if mention.around("talk"):
        is_medium = mention.message.tagged(mention.start - 1, "by") and not mention.around("one_document")
        return bool(wish) and (bool(mention.around(*LASTING)) or other_content(mention) <= is_medium)
    if mention.around("item", "i_order", "one_document"):
        return False
    if mention.before("prefer") and mention.message.tagged(mention.start - 1, "prefer", "by", "definite"):
        return not any(at < mention.start for at in mention.clause.content())
    is_habit = mention.around("habit") and not mention.around("subject")
    return (
        bool(wish or mention.is_preferred_next or is_habit)
        and not other_content(mention)
        and not mention.around("staff_word")
    )


def _is_in(mention: Mention) -> bool:
    return mention.message.tagged(mention.start - 1, "by") or mention.holds("in_language")


def _is_easier(mention: Mention) -> bool:
    """As in "I'm happier in French" and "I read Romanian more easily"."""
    is_used = _is_in(mention) or bool(mention.around("understands"))
    return (
        is_used
        and bool(mention.around("at_ease"))
        and mention.clause.has("own", "understands")
        and not other_content(mention)
    )


def _is_for_our_messages(mention: Mention) -> bool:
    """As in "send the reminders in Portuguese" and "switch my account to French"."""
    clause = mention.clause
    if mention.around("happened", "item") or clause.sentence_has("trouble"):
        return False
    is_wanted = clause.opens_with("sends", "update") or clause.has("want", "please", "request", "prefer")
    is_target = _is_in(mention) or mention.message.tagged(mention.start - 1, "to")
    return is_wanted and is_target and bool(mention.around("correspondence"))


def may_name_a_thing(chat: Chat, mention: Mention) -> bool:
    """Food, coffee and massages are named as languages are. With no word about talking, the name must stand alone."""
    message = mention.message
    if mention.around("talk", "talk_to_me", "i_speak", "language_word", "onward", "understands", "correspondence"):
        return False
    if _is_in(mention) or message.is_foreign:
        return False
    if _answers_other_question(chat.question_before(message.turn)):
        return True
    nearby = [
        message,
        *chat.from_customer(message.turn - 2, message.turn),
        *chat.from_business(message.turn - 1, message.turn),
    ]
    named = {cue.value for cue in message.cues if cue.tag == "language"}
    spoken = {language.code for language in (chat.language, message.language) if language}
    is_against_ours = bool(named & spoken) and len(named) > 1
    if is_against_ours or any(said.has("language_word", "talk_to_me", "i_speak") for said in nearby):
        return False
    says_more = any(not message.tagged(at, "language") for clause in mention.clause.sentence for at in clause.content())
    is_compared = len({cue.value for clause in mention.clause.sentence for cue in clause.find("language")}) > 1
    is_weighed = says_more and not (named & spoken or mention.clause.sentence_has("talk", "if_you_can"))
    return is_compared or is_weighed or (not named & spoken and any(said.has("item", "learning") for said in nearby))


def _answers_other_question(question: list[Clause]) -> bool:
    """ "Italian, please" is no wish for a language after "which dressing?"."""
    if any(clause.has("learning", "one_document", "that_person", "their_address") for clause in question):
        return True
    is_choice = any(clause.has("how") and clause.content() for clause in question)
    return is_choice and not any(clause.has("language_word", "talk") for clause in question)
