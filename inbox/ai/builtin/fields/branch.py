"""The branch, place or member of staff that the customer prefers."""

from collections.abc import Iterator

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.builtin.fields.address_words import STREETS
from inbox.ai.builtin.fields.branch_grounds import is_about_service, is_accounted_for, is_grounded
from inbox.ai.builtin.fields.branch_names import (
    NOT_A_NAME,
    is_name_word,
    is_plainly_a_name,
    name_after,
    name_beside,
    name_from,
    names_in,
)
from inbox.ai.builtin.fields.pointing import claims_a_place, leading_up_to
from inbox.ai.builtin.stance import LASTING, Doubt, Mention, doubt_about
from inbox.ai.reading import FactClaim

_OFFER_TURNS = 2
_LONGEST_OFFER = 80
_MOST_WORDS_IN_ANSWER = 3
_USES_IT = ("visit", "collects", "serves", "i_order", "prefer", "usual_place", "my_pick", "onward", "keep_with")


def branch_claims(chat: Chat) -> Iterator[FactClaim]:
    for message in chat.unread():
        asked = _was_asked(chat, message)
        for clause in message.clauses:
            name = _preferred_in(chat, clause) or (_answer_in(clause) if asked else None)
            if name is None:
                yield from _pointed_at(chat, clause)
                continue
            if name.before("update") and message.tagged(name.end, "towards"):
                name = name_after(clause, name.end) or name
            if not is_grounded(chat, name):
                continue
            doubt = doubt_about(name)
            if doubt is None:
                yield FactClaim("branch", name.text, (name.quote(),))
            elif doubt is Doubt.NEGATED and clause.has("no_longer"):
                yield FactClaim("branch", name.text, (name.quote(),), retires=True)


def _was_asked(chat: Chat, message: Message) -> bool:
    """Only an open question counts: after "from Westfield as always?" the next words need not name anything."""
    turn = message.turn
    return (
        not chat.is_customer(turn - 1)
        and chat.was_asked(turn, "branch_word", "staff_word", "asks_who")
        and (chat.was_asked(turn, "prefer", "habit", "usual_place", "asks_branch") or _says_always(message))
        and not chat.was_asked(turn, "today", "one_off", "when", "this_errand", "channel", "talk", "pay", "refund_word")
        and (chat.was_asked(turn, "how", "or", "asks_branch", "asks_who") or not _names_one(chat.question_before(turn)))
    )


def _says_always(message: Message) -> bool:
    """After a plain "which branch?", "Gateshead as always" and "Hove. I wouldn't go anywhere else" are preferences."""
    if message.clauses and message.clauses[0].has("usual", "habit"):
        return True
    return any(map(_is_loyal, message.clauses[1:_MOST_WORDS_IN_ANSWER]))


def _is_loyal(clause: Clause) -> bool:
    if clause.is_question or clause.has("other", "past", "trouble", "contrast", "when") or len(clause.content()) > 1:
        return False
    if clause.has("item", "household", "not_an_order") or any(names_in(clause)):
        return False
    goes_there = clause.has("habit", "prefer") and clause.has("visit", "serves") and not clause.has("negation")
    return goes_there or clause.has("loyal") or (clause.has("usual_place", "my_pick") and not clause.has("negation"))


def _names_one(question: list[Clause]) -> bool:
    return any(name_beside(clause, cue) for clause in question for cue in clause.find("branch_word", "staff_word"))


def _answer_in(clause: Clause) -> Mention | None:
    message, content = clause.message, clause.content()
    if not content or any(earlier.content() for earlier in message.clauses[: clause.index][-_MOST_WORDS_IN_ANSWER:]):
        return None
    if clause.index > _MOST_WORDS_IN_ANSWER or clause.sentence_has("unsure", "indifferent"):
        return None
    name = name_from(message, next((at for at in content if not message.tagged(at, "staff_word")), content[0]))
    if name is None or (clause.has("want", "issue") and not is_plainly_a_name(name)):
        return None
    leftover = [at for at in content if at >= name.end and not message.tagged(at, *NOT_A_NAME)]
    return None if leftover else name


def _preferred_in(chat: Chat, clause: Clause) -> Mention | None:
    beside = [*clause.earlier[-1:], *clause.later[:1]]
    lasting = clause.has(*LASTING, "usual_place", "no_longer", "keep_with", "my_pick", "loyal") or any(
        other.has("prefer", "habit", "usual") and not other.content() and not other.has("negation") for other in beside
    )
    lasting = lasting or (clause.has("taste") and clause.has("branch_word") and clause.has("superlative"))
    if not lasting or clause.has("trouble", "sarcasm", "goes_past"):
        return None
    if clause.has("one_off") and not clause.has("usual_place"):
        return None
    if clause.has("on_their_side") or (clause.has("landmark") and not clause.has(*_USES_IT)):
        return None
    return (
        _beside_its_noun(clause) or _said_to_be_theirs(clause) or _after_a_lead(chat, clause) or _person(chat, clause)
    )


def _beside_its_noun(clause: Clause) -> Mention | None:
    if not clause.has(
        "own", "usual_place", "keep_with", "visit", "prefer", "my_pick", "onward", "now", "the_one_that", "please"
    ):
        return None
    # The "shop" of "I shop at" is a verb.
    nouns = [cue for cue in clause.find("branch_word", "staff_word") if not clause.message.tagged(cue.start, "visit")]
    if clause.has("visit", "usual_place", "my_pick"):
        nouns += [
            cue for cue in clause.find("follows_name") if not clause.message.tagged(cue.start, "my_pick", "visit")
        ]
    nouns = [cue for cue in nouns if not clause.message.tagged(cue.start, "serves")]
    nouns = [cue for cue in nouns if cue.end == clause.end or not clause.message.tagged(cue.end, "branch_word")]
    if not clause.has("usual_place", "my_pick", "prefer") and (clause.has("sends") or not clause.has("visit")):
        # "Our shop in Bonn" is the customer's own.
        nouns = [cue for cue in nouns if not clause.message.tagged(cue.start - 1, "my")]
    names = [name for cue in nouns if (name := name_beside(clause, cue))]
    if nouns and nouns[-1].end == clause.end and clause.later:
        # As in "always the same cleaner, Beata".
        names += [name for name in names_in(clause.later[0]) if name.text == clause.later[0].text]
    if clause.has("visit", "usual_place", "own", "serves", "now"):
        pointed = [name for cue in clause.find("the_one") if (name := name_after(clause, cue.end))]
        names += [
            name
            for name in pointed
            if clause.has("visit", "usual_place") or is_plainly_a_name(name) or name.holds(*STREETS)
        ]
    if not clause.has(*_USES_IT, "loyal"):
        # "I always walk past your shop" has a verb that we do not know.
        names = [name for name in names if all(is_accounted_for(name, at) for at in clause.content())]
    return next((name for name in names if doubt_about(name) is None), names[0] if names else None)


def _said_to_be_theirs(clause: Clause) -> Mention | None:
    """As in "Peckham is my local" and "make Al Barsha my default branch"."""
    message = clause.message
    for cue in clause.find("usual_place", "my_pick"):
        end = cue.start
        while end > clause.start and message.tagged(end - 1, "it_is", "to", "habit", "now"):
            end -= 1
        names = (name_from(message, at) for at in range(max(clause.start, end - _MOST_WORDS_IN_ANSWER), end))
        name = next((name for name in names if name and name.end == end), None)
        # "The latte is my go to" is about goods.
        if name and not message.tagged(name.start - 1, "article", "my"):
            is_place = clause.has("branch_word", "staff_word")
            return name if is_place or is_plainly_a_name(name) or not clause.has("usual") else None
    return None


def _after_a_lead(chat: Chat, clause: Clause) -> Mention | None:
    message = clause.message
    nouns = (cue for said in clause.sentence for cue in said.find("branch_word"))
    places_named = any(not message.tagged(cue.start, "visit") for cue in nouns) or chat.was_asked(
        message.turn, "branch_word"
    )
    for cue in clause.find("keep_with", "see_person", "visit", "prefer", "usual_place"):
        name = name_after(clause, cue.end)
        if name is None or (cue.tag == "usual_place" and name.start == cue.end and not name.holds("person")):
            continue
        if cue.tag == "keep_with" or (cue.tag == "usual_place" and not clause.has("usual")):
            # "I always stick with Bosch" names a brand, unless the chat is about who or where.
            is_in_context = (
                cue.tag != "keep_with" or name.holds("person", "place", "title") or is_about_service(chat, message)
            )
            if is_in_context and (is_plainly_a_name(name) or not clause.message.tagged(name.start - 1, "article")):
                return name
        elif (places_named and (cue.tag != "prefer" or name.start == cue.end)) or _is_known_name(chat, name, cue):
            return name
    return None


def _is_known_name(chat: Chat, name: Mention, lead: Cue) -> bool:
    """With no word for shop or staff, "I prefer Nike" names a branch only if the business just offered it."""
    message = name.message
    if message.tagged(lead.start, "is_at") and not name.holds("person", "title"):
        return False
    if name.holds("person", "title") or (name.holds("place") and not name.after("when", "for_a_while")):
        return True
    if message.is_lower_case(name.start) or name.holds("party", "boss", "issue"):
        return False
    if lead.tag == "see_person" and not (name.holds("item") or message.tagged(lead.start, "i_order")):
        return is_plainly_a_name(name) or message.capitalises_nouns
    # "I usually go to Costa, but they are shut" is about a rival.
    is_aside = any(later.has("contrast") for later in name.clause.later)
    is_a_place = is_plainly_a_name(name) or (message.capitalises_nouns and message.tagged(name.start - 1, "in_town"))
    # People go to Spain and to Settings too, so a mere "go to" needs more: a street, or a place that they gave up.
    is_custom = (
        chat.was_asked(message.turn, "asks_branch")
        or message.tagged(lead.start, "collects")
        or name.holds(*STREETS)
        or message.has("past", "no_longer")
    )
    if lead.tag == "visit" and is_a_place and is_custom and not is_aside:
        return True
    word = message.words[name.start]
    offers = chat.from_business(message.turn - _OFFER_TURNS, message.turn)
    return any(
        said.words[at] == word and said.is_capitalised(at) and said.tagged(at - 1, "branch_link", "or")
        for said in offers
        for at in range(min(len(said.words), _LONGEST_OFFER))
    )


def _person(chat: Chat, clause: Clause) -> Mention | None:
    """Someone named with a lasting wish to be served: "always assign Mr Okafor", "Priya always does my nails"."""
    message = clause.message
    if clause.has("other", "gift", "own_name", "premises", "item", "address_word", "paperwork", "instruction"):
        return None
    if served_by := _known_to_the_business(chat, clause):
        return served_by
    people = [name for name in names_in(clause) if name.holds("person", "title")]
    if not people:
        return None
    is_all = all(people[0].start <= at < people[0].end for at in clause.content())
    is_with = message.tagged(people[0].start - 1, "with_person", "just")
    return people[0] if is_with or clause.has("serves", "see_person") or (is_all and clause.has("prefer")) else None


def _known_to_the_business(chat: Chat, clause: Clause) -> Mention | None:
    """After "I prefer Tasha", a reply that speaks of "her" shows that an unknown name is one of the staff."""
    message = clause.message
    replies = chat.from_business(message.turn + 1, message.turn + 2)
    if not (clause.has("own") and clause.has("habit", "prefer") and any(said.has("that_person") for said in replies)):
        return None
    chosen = (at for at in clause.content() if message.tagged(at - 1, "with_person", "prefer"))
    name = next((name_from(message, at) for at in chosen if message.is_capitalised(at)), None)
    return name if name and not name.holds("place") else None


def _pointed_at(chat: Chat, clause: Clause) -> Iterator[FactClaim]:
    """In "is the Marina shop open? That's my usual branch" the name comes before the preference."""
    message = clause.message
    if not claims_a_place(clause) or any(names_in(clause)):
        return
    if any(is_name_word(message, at) for at in clause.content()) and not clause.has("that_person"):
        return
    earlier = leading_up_to(chat, clause)
    names = [name for said in earlier if not said.has("own_name") for name in names_in(said)]
    if not names and earlier and chat.was_asked(message.turn, "branch_word", "where") and earlier[0].message is message:
        names = [name for name in map(_answer_in, earlier[:1]) if name]
    if not names and earlier and (subject := _contracted(earlier[-1], clause)):
        yield FactClaim("branch", subject.text[:-2], (message.quote(subject.start, clause.end),))
        return
    if clause.has("that_person"):
        names = [name for name in names if not (name.holds("place") or name.clause.has("branch_word"))]
    elif clause.has("usual") and not clause.has("usual_place"):
        # "That's my go to" may as well be said of a drink.
        names = [name for name in names if name.clause.has("branch_word", "follows_name") or name.holds("person")]
    if len({name.text for name in names}) != 1 or any(said.has("other") and said.has("my") for said in earlier):
        return
    name, claim = names[-1], message.quote(clause.head, clause.end)
    if name.message is message:
        yield FactClaim("branch", name.text, (message.quote(min(name.clause.head, name.start), clause.end),))
    else:
        yield FactClaim("branch", name.text, (name.quote(), claim))


def _contracted(earlier: Clause, claim: Clause) -> Mention | None:
    """The "Clifton's" of "Clifton's my local"."""
    if earlier.message is not claim.message or claim.message.breaks[claim.start] or claim.has("usual", "prefer"):
        return None
    name = name_from(earlier.message, earlier.head)
    return name if name and name.end == claim.start and name.text.endswith(("'s", "’s")) else None
