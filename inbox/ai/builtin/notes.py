"""The customer's lasting statements that fit no field, in their own words."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.facts import BUILT_IN_FIELDS
from inbox.ai.builtin.fields.address_shape import address_shapes, is_sure
from inbox.ai.builtin.fields.pointing import claims_a_place, claims_an_order
from inbox.ai.builtin.stance import LASTING
from inbox.ai.builtin.tokens import MASKED
from inbox.ai.reading import FactClaim, NoteClaim, NoteKind, Quote
from inbox.privacy.health import mentions_health, without_health

_MOST_NOTES = 8
_MOST_CLAIMS = 50
_LONGEST_NOTE = 300
_MOST_CLAUSES = 6
_MOST_WORDS_TO_NAME = 3
# What makes a clause worth a note even when it has no other word of its own.
_SUBJECTS = ("availability", "channel", "premises", "venture", "calling", "manner")

Kind = tuple[NoteKind, int]


def read_notes(chat: Chat, facts: Sequence[FactClaim]) -> list[NoteClaim]:
    # A field that is off must not come back as a note, so every built-in field is read here.
    claims = [*facts, *(claim for find in BUILT_IN_FIELDS.values() for claim in islice(find(chat), _MOST_CLAIMS))]
    quotes = [quote for claim in claims for quote in claim.quotes]
    notes: dict[str, NoteClaim] = {}
    for message in chat.unread():
        for note in _notes_in(message, _taken_by_fields(message, quotes)):
            notes[note.text.casefold()] = note
    return sorted(notes.values(), key=lambda note: -note.importance)[:_MOST_NOTES]


def _taken_by_fields(message: Message, quotes: Sequence[Quote]) -> set[Clause]:
    taken = {clause for clause in message.clauses if _speaks_of_field(clause)}
    for quote in quotes:
        if quote.turn == message.turn:
            first = message.text.find(quote.text)
            taken.update(message.clause_at[at] for at in message.words_within(first, first + len(quote.text)))
    for shape in address_shapes(message):
        if is_sure(shape):
            taken.update(message.clause_at[shape.mention.start : shape.mention.end])
    return taken


def _speaks_of_field(clause: Clause) -> bool:
    message = clause.message
    if clause.has("paperwork") and clause.has("rule") and not clause.has("i_pay", "language"):
        return False
    if any(not message.tagged(cue.start, "also_a_document") for cue in clause.find("payment")):
        return True
    if clause.has("language") and not clause.has("learning", "household"):
        return True
    if clause.has("resides") and not clause.has("premises", "availability"):
        return True
    if clause.has("i_order") and clause.has("habit") and clause.has("item"):
        return True
    if claims_a_place(clause) or claims_an_order(clause):
        return True
    return clause.has("usual", "usual_place", "i_pay") or (clause.has("branch_word") and clause.has(*LASTING, "visit"))


def _notes_in(message: Message, taken: set[Clause]) -> Iterator[NoteClaim]:
    for passage in _passages(message):
        for is_free, group in groupby(passage, key=lambda clause: clause not in taken and _may_be_kept(clause)):
            if is_free and (note := _note_from(list(group))):
                yield note


def _passages(message: Message) -> list[list[Clause]]:
    """Sentences, with an afterthought such as "Every time." joined to the one that it qualifies."""
    passages: list[list[Clause]] = []
    for sentence in message.sentences():
        if passages and len(passages[-1]) < _MOST_CLAUSES and _only_says_always(sentence):
            passages[-1] = passages[-1] + sentence
        else:
            passages.append(sentence)
    return passages


def _only_says_always(clauses: Sequence[Clause]) -> bool:
    is_empty = not any(clause.content() or clause.has("instruction", "issue", "i_pay") for clause in clauses)
    return is_empty and any(
        clause.has("habit", "onward") or (clause.has("never") and clause.end - clause.head == 1) for clause in clauses
    )


def _may_be_kept(clause: Clause) -> bool:
    if MASKED in clause.message.words[clause.start : clause.end]:
        return False
    if clause.is_question and not (clause.has("request") and clause.sentence_has("habit", "onward", "never")):
        return False
    if clause.has("hypothetical") and not clause.sentence_has("premises", "habit"):
        return False
    if clause.has("unsure", "one_off", "today") or clause.sentence_has("meant"):
        return False
    return not clause.has("past", "happened") or clause.has("habit", "onward", "owns", "role")


def _note_from(clauses: list[Clause]) -> NoteClaim | None:
    is_standing = any(_only_says_always([clause]) for clause in clauses)
    kinds = {clause: found for clause in clauses if (found := _kind_of(clause, is_standing=is_standing))}
    if not kinds or any(clause.has("one_off") and not clause.content() for clause in clauses[0].sentence):
        return None
    telling = [clause for clause in clauses if clause in kinds or _adds_to_note(clause)]
    quote = clauses[0].message.quote(telling[0].head, telling[-1].end)
    text = without_health(quote.text) if mentions_health(quote.text) else quote.text
    if not text or len(text) > _LONGEST_NOTE or (text != quote.text and not _stands_without_reason(text)):
        return None
    kind, importance = max(kinds.values(), key=lambda kind: kind[1])
    text = " ".join(text.split())
    return NoteClaim(kind, text[0].upper() + text[1:], importance, quote)


def _adds_to_note(clause: Clause) -> bool:
    if clause.has("instruction", "habit", "onward", "never", "channel") and not clause.has("trouble"):
        return True
    return bool(clause.content()) and not clause.has("issue", "want")


def _stands_without_reason(text: str) -> bool:
    return any(_kind_of(clause) or (clause.has("without") and clause.content()) for clause in Message(text).clauses)


def _kind_of(clause: Clause, *, is_standing: bool = False) -> Kind | None:
    """`is_standing` says that an "always" in a neighbouring clause belongs to this one."""
    if not clause.content() and not clause.has(*_SUBJECTS):
        return None
    if _is_grievance(clause) or _is_beside_the_point(clause):
        return None
    if (
        clause.has("paperwork")
        and clause.has("rule", "habit", "onward")
        and clause.has("every", "habit", "onward", "my")
    ):
        return "Preference", 8
    if clause.has("lifestyle") and clause.has("own", "role") and not clause.has("likes", "want"):
        return "Profile", 7
    is_lasting = _is_habit(clause) or (clause.has("never") and not clause.has("issue"))
    if is_standing or (is_lasting and _is_theirs(clause)):
        return "Preference", 7 if clause.has("premises") else 6
    if _is_standing_instruction(clause):
        return "Preference", 6
    if clause.has("premises") and len(clause.message.words) > 3 and not clause.sentence_has("branch_word"):
        return "Fact", 6
    return None if clause.has("issue") and not clause.has("owns") else _about_themselves(clause)


def _is_habit(clause: Clause) -> bool:
    """In "I want to join the weekly round" the habit is not yet theirs."""
    return clause.has("onward", "prefer") or (clause.has("habit") and not clause.has("plans"))


def _is_theirs(clause: Clause) -> bool:
    """A wish or a way of their own, unlike "the fries are always soggy" and "you always forget"."""
    if clause.opens_with("addressee") and not clause.has("request", "offers"):
        return False
    if clause.has("own", "instruction", "please", "request", "prefer", "onward", "premises", "manner", "household"):
        return True
    if clause.has("closed", "availability"):
        return True
    is_remark = clause.opens_with("article") or clause.has("it_is", "issue")
    return clause.opens_with("habit", "never", "negation", "without") or not (is_remark or clause.has("channel"))


def _is_beside_the_point(clause: Clause) -> bool:
    """Other people's habits, old ones, and how they happen to shop tell the next agent nothing."""
    if clause.has("premises", "paperwork", "manner", "household", "lifestyle"):
        return False
    if clause.has("channel") and clause.has("prefer"):
        return False
    if clause.has("issue") and clause.sentence_has("cannot", "trouble") and not clause.has("instruction", "channel"):
        return True
    if clause.opens_with("whenever") and not clause.sentence_has("instruction", "please"):
        return True
    if clause.opens_with("other", "that_person") or clause.has("past", "small_talk", "sarcasm"):
        return True
    is_routine = clause.has("habit") and clause.has("i_order", "pay", "visit")
    return is_routine and not clause.has("instruction", "without", "availability", "channel", "please", "request")


def _is_grievance(clause: Clause) -> bool:
    if clause.has("dissatisfied", "feeling", "standing") or (
        clause.has("satisfied") and not clause.has("availability")
    ):
        return True
    if any(cue.value == "late" for cue in clause.find("issue")) and not clause.has("instruction"):
        return True
    return clause.has("trouble", "business") and not clause.has("premises", "onward", "prefer", "instruction")


def _is_standing_instruction(clause: Clause) -> bool:
    """How to deliver or get in touch holds next time too, even without an "always"."""
    if clause.has("premises"):
        return clause.has("instruction")
    if clause.has("manner"):
        is_wish = clause.has("please", "want") or clause.opens_with("negation", "without", "just")
        return is_wish or (clause.opens_with("manner") and clause.end - clause.head > 1)
    if clause.has("channel"):
        is_choice = clause.has("negation") and len(clause.find("channel")) > 1 and not clause.has("own", "issue")
        return is_choice or clause.has("availability", "just", "replaced") or clause.opens_with("negation", "without")
    return clause.has("instruction") and clause.has("availability") and clause.has("negation", "just")


def _is_taste(clause: Clause) -> bool:
    """A dislike, or how they like a thing done. "I like pizza" is mostly a way to order one."""
    if not clause.has("taste") or clause.has("want"):
        return False
    likes = clause.find("likes")
    return not likes or clause.has("negation") or clause.message.tagged(likes[0].end, "my")


def _about_themselves(clause: Clause) -> Kind | None:
    if _is_taste(clause):
        return "Preference", 5
    if (clause.has("role") or clause.opens_with("calling")) and not clause.has("want"):
        return "Profile", 5
    is_told = clause.has("owns", "is_a") or (clause.has("my") and clause.has("it_is", "pet", "dislikes"))
    has_lasting_thing = clause.has("household") and is_told and not clause.has("want")
    if has_lasting_thing or clause.has("possesses") or _names_a_make(clause):
        return "Fact", 5
    if clause.has("availability") and clause.has("just", "negation", "closed") and not clause.has("want"):
        return "Fact", 5
    return None


def _names_a_make(clause: Clause) -> bool:
    """As in "we use Xero" and "I've got a 2018 Golf"."""
    message = clause.message
    if message.capitalises_nouns or clause.has("issue", "trouble", "when", "person", "place", "reference", "negation"):
        return False
    after = (at for cue in clause.find("owns") for at in range(cue.end, min(cue.end + _MOST_WORDS_TO_NAME, clause.end)))
    return any(message.is_content[at] and message.is_capitalised(at) for at in after)
