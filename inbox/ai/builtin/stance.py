"""Whether the words around a value make it the customer's own, current and lasting."""

from dataclasses import dataclass
from enum import Enum
from itertools import takewhile

from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import Cue
from inbox.ai.reading import Quote

LASTING = ("habit", "onward", "prefer", "usual")
# Signs that a value is meant to replace one given earlier in the chat.
CHANGE = ("correction", "now", "moved", "onward", "update", "switched")
# The words of a habit that is told with no telling verb: "for us it is always ...".
PLAIN_HABIT = (
    *(*LASTING, "how_often", "loyal", "own", "it_is", "article", "by", "to", "just", "now", "when"),
    *("filler", "courtesy", "every", "for_them", "everything"),
)
# A later word for one of these may be what a negation is about: "by card not cash".
_VALUE_TAGS = ("payment", "language")


class Doubt(Enum):
    OTHER_PERSON = "It is about someone else."
    QUESTION = "It is a question, not a statement."
    HYPOTHETICAL = "It is only a possibility."
    NEGATED = "The customer said the opposite."
    PAST = "It is about the past."
    ONE_OFF = "It is for one occasion only."
    SARCASTIC = "It does not seem to be meant seriously."
    NOT_FOR_DELIVERY = "It is an address for paperwork, not for deliveries."


@dataclass(frozen=True, slots=True)
class Mention:
    """The words of a message that give a value."""

    message: Message
    start: int
    end: int

    @property
    def clause(self) -> Clause:
        return self.message.clause_at[self.start]

    @property
    def last_clause(self) -> Clause:
        return self.message.clause_at[self.end - 1]

    @property
    def text(self) -> str:
        return self.message.slice(self.start, self.end)

    @property
    def frame(self) -> list[Clause]:
        """Its clauses, and the one that leads up to a value standing alone: "my old address: 14 Elm Road"."""
        clauses = self.message.clauses[self.clause.index : self.last_clause.index + 1]
        earlier = self.clause.earlier
        if earlier and self.start <= self.clause.head and not self.clause.has("own", "contrast", *LASTING):
            lead_in = earlier[-1]
            if not lead_in.has("negation", "disowns", *_VALUE_TAGS) and not self.clause.has("now"):
                return [lead_in, *clauses]
        return clauses

    def holds(self, *tags: str) -> bool:
        return any(self.message.tagged(at, *tags) for at in range(self.start, self.end))

    def before(self, *tags: str) -> list[Cue]:
        return [cue for clause in self.frame for cue in clause.find(*tags) if cue.start < self.start]

    def after(self, *tags: str) -> list[Cue]:
        return [cue for cue in self.last_clause.find(*tags) if cue.end > self.end]

    def around(self, *tags: str) -> list[Cue]:
        """Cues inside the value do not count: "Old Kent Road" is not in the past."""
        return self.before(*tags) + self.after(*tags)

    def has_only(self, *tags: str) -> bool:
        """Whether every other word of its clauses is such a cue. A verb that we do not know may change everything."""
        others = (*range(self.clause.head, self.start), *range(self.end, self.last_clause.end))
        return all(self.message.tagged(at, *tags) for at in others)

    def aside(self, *tags: str) -> bool:
        """Whether a neighbouring clause that says little else qualifies it: "cash, just this once"."""
        clauses = self.message.clauses
        neighbours = self.clause.earlier[-1:] + clauses[self.last_clause.index + 1 : self.last_clause.index + 2]
        return any(
            clause.has(*tags)
            and len(clause.content()) <= (1 if self._is_parted_from(clause) else 0)
            and not clause.has("negation", *_VALUE_TAGS)
            for clause in neighbours
        )

    def _is_parted_from(self, neighbour: Clause) -> bool:
        """Without punctuation, "I always lose" and "my card" are one thought."""
        return neighbour.start >= self.end or bool(self.message.breaks[neighbour.end])

    @property
    def is_preferred_next(self) -> bool:
        """Whether the next clause only points back at it with a preference: "that's what I always use"."""
        following = self.message.clauses[self.last_clause.index + 1 : self.last_clause.index + 2]
        return any(
            clause.has("prefer", "habit")
            and not (clause.content() or clause.is_question or clause.has("negation", "other", "past", *_VALUE_TAGS))
            for clause in following
        )

    @property
    def is_called_a_habit_next(self) -> bool:
        """As in "cash, I always do" and "PayPal, it's the only way I pay"."""
        following = self.message.clauses[self.last_clause.index + 1 : self.last_clause.index + 3]
        return any(
            clause.has("habit", "the_only", "usual")
            and not (clause.is_question or clause.has("other", "past", "trouble", "addressee", "item", *_VALUE_TAGS))
            and not clause.has("paperwork")
            and (clause.has("except") or not clause.has("negation"))
            for clause in takewhile(lambda clause: not clause.content(), following)
        )

    def quote(self) -> Quote:
        """From the start of its clause to the last word that bears on it."""
        bearing = self.after(*LASTING, "negation", "i_pay", "i_order", "talk", "branch_word", "label", "resides")
        return self.message.quote(min(self.clause.head, self.start), max([self.end, *(cue.end for cue in bearing)]))


def doubt_about(mention: Mention, *, may_be_request: bool = False) -> Doubt | None:
    """`may_be_request` lets "could you write in German?" count as a wish, though it ends in a question mark."""
    if is_about_someone_else(mention):
        return Doubt.OTHER_PERSON
    if mention.clause.is_question and not _is_standing_request(mention, may_be_request):
        return Doubt.QUESTION
    if _is_only_possible(mention):
        return Doubt.HYPOTHETICAL
    if mention.clause.sentence_has("sarcasm") and not mention.around("resides"):
        return Doubt.SARCASTIC
    if is_negated(mention):
        return Doubt.NEGATED
    if _is_past(mention):
        return Doubt.PAST
    if _is_one_off(mention):
        return Doubt.ONE_OFF
    return None


def _is_only_possible(mention: Mention) -> bool:
    opening = [
        cue
        for said in mention.clause.earlier
        for cue in said.find("hypothetical", "not_until")
        if cue.start <= said.head
    ]
    # "Dana if she's free" is a wish all the same.
    closing = [] if mention.after("if_you_can") and not mention.holds("payment") else mention.after("hypothetical")
    return not all(
        _is_polite(mention, cue) for cue in (*opening, *mention.before("hypothetical", "not_until"), *closing)
    )


def _is_polite(mention: Mention, cue: Cue) -> bool:
    """A wish for a language stands whatever it asks of us: "if you ring, Polish please", "better if you use Polish"."""
    message = mention.message
    if not (mention.holds("language") and message.tagged(cue.start, "condition")):
        return False
    is_inside = message.clause_at[cue.start] is mention.clause and cue.start < mention.start
    is_wished = any(wish.start < cue.start for wish in mention.before("prefer", "want"))
    return is_wished if is_inside else not message.tagged(cue.start + 1, "own", "other")


def is_about_someone_else(mention: Mention) -> bool:
    """The person named last before the value is whose it is."""
    clause = mention.clause
    if _is_in_a_quotation(mention):
        return True
    is_own_voice = clause.has("contrast") and mention.before("own") and not clause.has("reported")
    told = (cue for said in (*clause.earlier, clause) for cue in said.find("reported"))
    if not is_own_voice and any(cue.start < mention.start for cue in (*told, *mention.before("says"))):
        return True
    if clause.opens_with("update", "please", "talk_to_me") and not clause.has("other"):
        return False
    people = [
        cue for said in (*clause.earlier, clause) for cue in said.find("own", "other") if cue.start < mention.start
    ]
    if people:
        nearest = max(people, key=lambda cue: (cue.end, cue.tag == "other"))
        if nearest.tag == "other" or nearest.start >= clause.start:
            return nearest.tag == "other"
    if mention.holds("own") and mention.holds("i_order"):
        return False
    after = mention.after("own", "other")
    return bool(after) and max(after, key=lambda cue: (-cue.start, cue.end)).tag == "other"


def _is_in_a_quotation(mention: Mention) -> bool:
    """Quotation marks around more than the value hold someone's words. Around the value alone they only name it."""
    message = mention.message
    return any(
        mention.start in quoted
        and any(message.tagged(at, "own", *LASTING) for at in range(quoted.start, mention.start + 1))
        for quoted in message.quotations
    )


def is_negated(mention: Mention) -> bool:
    message = mention.message
    before = mention.before("negation", "replaced")
    if before:
        # "To" ends a "from", but not a "not": "from cash to card", "prefer not to use cash".
        ends = ("instead", "towards", "resides") if before[-1].tag == "replaced" else ("instead", "except")
        is_ended = any(cue.start > before[-1].start for cue in mention.before(*ends))
        if not (is_ended or _starts_afresh(mention, before[-1])):
            return True
    # The "no" of "wait no English" takes back what came before.
    is_without = message.tagged(mention.start - 1, "without") and not message.tagged(mention.start - 2, "correction")
    if is_without and not message.breaks[mention.start]:
        return True
    if _is_second_best(mention) or _is_changed_from(mention):
        return True
    after = [cue for cue in mention.after("negation") if _bears_back(mention, cue)]
    if after and not any(cue.start >= after[0].end for cue in mention.after(*_VALUE_TAGS)):
        return not (message.is_number(after[0].end) or mention.after("without"))
    return False


def _starts_afresh(mention: Mention, negation: Cue) -> bool:
    """With no punctuation to show it, a "not" that has had its verb does not reach past a later "I always"."""
    said = [at for at in range(negation.end, mention.start) if mention.message.is_content[at]]
    return (
        bool(said)
        and any(cue.start > said[0] for cue in mention.before("habit"))
        and any(cue.start > said[0] for cue in mention.before("own"))
    )


def _is_second_best(mention: Mention) -> bool:
    """The card in "I prefer cash to card"."""
    rivals = mention.before(*_VALUE_TAGS)
    between = range(rivals[-1].end, mention.start) if rivals else range(0)
    compares = any(mention.message.tagged(at, "than") for at in between[-2:])
    return compares and bool(mention.before("prefer", "want")) and not mention.before("replaced")


def _is_changed_from(mention: Mention) -> bool:
    """The cash in "change it from cash to card"."""
    message = mention.message
    leads_on = message.tagged(mention.end, "towards", "to") and bool(
        mention.after(*_VALUE_TAGS, "street", "named_street")
    )
    return leads_on and bool(mention.around("update"))


def _bears_back(mention: Mention, negation: Cue) -> bool:
    """A later "not" is about the value in "cash I don't use", but not in "cash and it never fails"."""
    is_told = not mention.holds(*_VALUE_TAGS) or bool(mention.before("i_pay", "talk_to_me"))
    if is_told and any(at >= negation.end for at in mention.last_clause.content()):
        return False
    return not any(mention.message.tagged(at, "and") for at in range(mention.end, negation.start))


def _is_standing_request(mention: Mention, may_be_request: bool) -> bool:
    said = [*mention.clause.earlier, mention.clause]
    # "Can I have my usual latte?" takes the habit for granted.
    takes_for_granted = any(
        mention.message.tagged(cue.start, "my")
        for clause in mention.frame
        for cue in clause.find("usual", "usual_place")
    )
    if (
        takes_for_granted
        and not mention.holds(*_VALUE_TAGS, "street", "named_street")
        and not mention.clause.has("how")
    ):
        return not mention.before("it_is") or bool(mention.before("usual", "usual_place") or mention.holds("usual"))
    if mention.before("resides") and not any(clause.opens_with("question", "request") for clause in said):
        # The question mark of "I live at 4 Elm Road is there a fault?" belongs to what follows.
        return bool(mention.last_clause.end > mention.end)
    if not any(clause.has("request") for clause in said):
        # "Do you speak Spanish? I'd prefer it."
        return mention.holds(*_VALUE_TAGS) and mention.is_preferred_next
    return may_be_request or any(clause.has("onward", "habit", "update") for clause in mention.clause.sentence)


def _is_past(mention: Mention) -> bool:
    """Of "used to" and "now", the one said last before the value decides."""
    before = mention.before("past", "now", "onward", "moved")
    if before:
        return max(before, key=lambda cue: cue.end).tag == "past"
    # In "here instead of the old place" something else is past.
    after = mention.after("past", "replaced")
    is_past = bool(after) and after[0].tag == "past"
    return is_past and not mention.around("prefer", "usual", "resides") and not mention.before("habit")


def _is_one_off(mention: Mention) -> bool:
    if mention.around("onward"):
        return False
    if mention.before("one_off"):
        return True
    if mention.around("habit", "usual", "moved", "resides") or mention.holds("usual"):
        return False
    return bool(mention.around("one_off", "today")) or mention.aside("one_off")
