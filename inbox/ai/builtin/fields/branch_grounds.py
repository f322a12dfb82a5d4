"""What reason there is to think that a name is the customer's branch. The weaker it is, the less else may be said."""

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.stance import Mention

_TURNS_BEFORE = 2
_CALLS_IT_THEIRS = ("usual_place", "my_pick", "loyal", "keep_with")


def is_grounded(chat: Chat, name: Mention) -> bool:
    clause = name.clause
    if not _is_explained(name) or _is_an_outsider(name):
        return False
    if clause.has(*_CALLS_IT_THEIRS, "no_longer", "onward"):
        return True
    if not clause.sentence_has("habit", "usual") and clause.has("when", "this_errand"):
        # A wish with no habit may be for one visit: "I'd rather collect it in Leeds".
        return False
    if clause.has("branch_word", "staff_word"):
        return not _is_a_rival(name)
    return is_about_service(chat, name.message) or not _is_an_outing(name)


def _is_an_outsider(name: Mention) -> bool:
    """As in "Sarah, my sister", "Karen in our office" and "my doctor is Dr Lee, she recommended you"."""
    message = name.message
    if message.tagged(name.end + 1, "my") and message.tagged(name.end, "branch_link") and name.holds("person"):
        return not message.tagged(name.end + 2, "usual_place", "branch_word")
    following = name.last_clause.later[:1]
    if any(
        said.opens_with("my") and all(message.tagged(at, "other") for at in range(said.head, said.end))
        for said in following
    ):
        return True
    return name.clause.has("staff_word") and any(said.has("refers") for said in following)


def _is_a_rival(name: Mention) -> bool:
    """Set beside "you", a shop is someone else's: "the Tesco store next to you"."""
    message = name.message
    is_beside = any(message.tagged(cue.start - 1, "landmark") for cue in name.after("addressee"))
    is_let_down = any(said.has("contrast") and message.tagged(said.head, "they") for said in name.last_clause.later[:1])
    return (is_beside or is_let_down) and not name.before("business")


def _is_an_outing(name: Mention) -> bool:
    """With no word for shop or staff, going somewhere or with someone is all that the clause may tell."""
    message, clause = name.message, name.clause
    if not clause.has("visit") or clause.has("collects", "i_order", "see_person", "addressee"):
        return False
    if name.holds("person") and message.tagged(name.start - 1, "with_person"):
        return not clause.has("prefer")
    return any(message.is_content[at] or message.tagged(at, "label") for at in range(name.end, clause.end))


def _is_explained(name: Mention) -> bool:
    """A name is a branch only by the words around it, so nearly all of them must be known."""
    message = name.message
    others = (at for at in name.clause.content() if not (name.start <= at < name.end or message.breaks[at]))
    if message.is_lower_case(name.start) and not message.capitalises_nouns and any(map(message.is_capitalised, others)):
        return False
    if _is_passed_over(name):
        return False
    if name.clause.has("branch_word", "staff_word"):
        return _is_what_they_use(name)
    return sum(not is_accounted_for(name, at) and not message.tags_at[at] for at in name.clause.content()) <= 1


def _is_passed_over(name: Mention) -> bool:
    """The cafe in "I prefer Costa to your Hove cafe"."""
    message = name.message
    wishes = name.before("prefer")
    between = range(wishes[-1].end, name.start) if wishes else range(0)
    return any(
        message.tagged(at, "than") and message.is_content[at - 1] and message.is_capitalised(at - 1) for at in between
    )


def _is_what_they_use(name: Mention) -> bool:
    """Without a verb of going or choosing, no other may be there: "I always thought the Hove shop was yours"."""
    message, clause = name.message, name.clause
    if clause.has("staff_word", "prefer", "usual_place", "my_pick", "onward", "keep_with", "loyal", "no_longer"):
        return True
    if any(cue.start < name.start for cue in clause.find("visit", "collects", "i_order")):
        return True
    others = (at for at in range(clause.head, clause.end) if not name.start <= at < name.end)
    return all(message.tags_at[at] and not message.tagged(at, "issue", "label", "role", "participle") for at in others)


def is_accounted_for(name: Mention, at: int) -> bool:
    return name.start <= at < name.end or name.message.tagged(at, "branch_word", "staff_word", "when", "issue", "item")


def is_about_service(chat: Chat, message: Message) -> bool:
    said = (
        message,
        *chat.from_customer(message.turn - _TURNS_BEFORE, message.turn),
        *chat.from_business(message.turn - _TURNS_BEFORE, message.turn),
    )
    return message.has("that_person", "onward") or any(
        part.has("staff_word", "branch_word", "appointment") for part in said
    )
