"""Decides what a part of a chat is about."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.fields.address_shape import holds_address
from inbox.ai.builtin.fields.address_words import STREETS
from inbox.ai.builtin.stance import LASTING
from inbox.ai.builtin.story.details import DETAILS, Detail
from inbox.ai.builtin.story.issues import GENERAL, ISSUES, Issue
from inbox.ai.reading import Topic

# People say why they came at the start; each later message counts for less.
_FADE = 0.6
_MOST_MESSAGES = 8
_OPENING_MESSAGES = 3
_LEAST_SCORE = 0.5
# What the business says only tips the balance: it names many things while it looks for the cause.
_BUSINESS_SHARE = 0.25
# The share of its weight that an issue has when it is implied rather than named.
_IMPLIED = 0.5


@dataclass(frozen=True, slots=True)
class Matter:
    issue: Issue
    # Where the customer raised it.
    clause: Clause | None
    detail: Detail | None = None
    goods: str = ""

    @property
    def act(self) -> str:
        """What the customer did, in words that follow "The customer"."""
        wording = self.detail or self.issue
        return wording.act_on_goods.format(self.goods) if self.goods and wording.act_on_goods else wording.act

    @property
    def is_vague(self) -> bool:
        return self.issue.is_vague and not self.detail and not (self.goods and self.issue.act_on_goods)


def matter_of(chat: Chat, turns: range) -> Matter:
    said = list(islice(filter(_says_something, chat.from_customer(turns.start, turns.stop)), _MOST_MESSAGES))
    strengths: dict[str, float] = defaultdict(float)
    raised: dict[str, Clause] = {}
    for place, message in enumerate(said):
        for name, (clause, share) in _issues_in(message).items():
            strengths[name] += ISSUES[name].weight * share * _FADE**place
            raised.setdefault(name, clause)
    replies = islice(chat.from_business(turns.start, turns.stop), _MOST_MESSAGES)
    for name in dict.fromkeys(name for reply in replies for name, _ in _named(reply)):
        strengths[name] += ISSUES[name].weight * _BUSINESS_SHARE
    scores: dict[Topic, float] = {"Other": _LEAST_SCORE}
    for name, strength in strengths.items():
        scores[ISSUES[name].topic] = scores.get(ISSUES[name].topic, 0) + strength
    topic = max(scores, key=scores.__getitem__)
    # Goods named in answer to "what do you usually have?" are a personal detail.
    shown = [message for message in said if not chat.was_asked(message.turn, "asks_usual")]
    if any(message.has("usual") for message in said):
        shown = []
    if names := [name for name in raised if ISSUES[name].topic == topic]:
        name = max(names, key=strengths.__getitem__)
        return Matter(ISSUES[name], raised[name], _detail(name, said), _goods(raised[name], shown))
    fullest = max(said[0].clauses, key=lambda clause: len(clause.content())) if said else None
    return Matter(GENERAL[topic], fullest, goods=_goods(fullest, shown))


def _says_something(message: Message) -> bool:
    return message.has("issue") or sum(message.is_content) >= 2


def _issues_in(message: Message) -> dict[str, tuple[Clause, float]]:
    found = {name: (clause, _IMPLIED) for name, clause in reversed(list(_implied(message)))}
    return found | {name: (clause, 1.0) for name, clause in reversed(list(_named(message)))}


def _named(message: Message) -> Iterator[tuple[str, Clause]]:
    """A phrase hides the issues named by its own words: "do you deliver" is no delivery."""
    covered = range(0)
    for cue in sorted((cue for cue in message.cues if cue.tag == "issue"), key=lambda cue: (cue.start, -cue.end)):
        if message.tagged(cue.end, *STREETS) and message.is_number(cue.start - 1):
            # It only names a street: "5 Exchange Quay".
            continue
        if cue.end > covered.stop or range(cue.start, cue.end) == covered:
            covered = range(cue.start, cue.end)
            clause = message.clause_at[cue.start]
            yield _in_context(cue.value, clause), clause


def _in_context(name: str, clause: Clause) -> str:
    """The same word is another matter in other company: a broken website is no damaged parcel."""
    if name == "site" and clause.sentence_has("trouble", "cannot"):
        return "site_fault"
    if name in ("damage", "missing_item", "device") and _mentions(clause, "site"):
        return "site_fault"
    if name in ("price", "wrong_charge") and _mentions(clause, "delivery") and not clause.has("hypothetical"):
        return "delivery_terms" if _mentions_own_order(clause.message) else name
    if name == "courier" and clause.message.has("happened", "past") and not _mentions(clause, "late"):
        return "upset"
    if name in ("damage", "delivery", "address") and _is_what_if(clause):
        return "product"
    return name


def _mentions(clause: Clause, issue: str) -> bool:
    return any(cue.value == issue for said in clause.sentence for cue in said.find("issue"))


def _mentions_own_order(message: Message) -> bool:
    return message.has("my", "past", "happened", "trouble")


def _is_what_if(clause: Clause) -> bool:
    return clause.sentence_has("hypothetical") and any(said.is_question for said in clause.sentence)


def _implied(message: Message) -> Iterator[tuple[str, Clause]]:
    if holds_address(message) and not message.has("other"):
        yield "address", message.clauses[0]
    for clause in message.clauses:
        if (
            clause.is_question
            and not clause.has("my", "past", "happened", "issue", "negation", "request")
            and clause.content()
        ):
            yield "product", clause
        elif clause.has("payment") and not clause.is_question:
            yield "payment", clause
        elif clause.has("deliver_to", "premises") or (clause.has("gift") and clause.has("sends")):
            yield "delivery", clause


def _detail(name: str, said: list[Message]) -> Detail | None:
    clauses = [clause for message in said[:_OPENING_MESSAGES] for clause in message.clauses]
    named = {cue.value for clause in clauses for cue in clause.find("detail") if not _is_denied(clause, cue.start)}
    return next((detail for key, detail in DETAILS.items() if key in named and name in detail.issues), None)


def _is_denied(clause: Clause, at: int) -> bool:
    return clause.has("hypothetical") or any(cue.end <= at for cue in clause.find("negation"))


def _goods(raised: Clause | None, said: list[Message]) -> str:
    """Those named where the matter was raised, or else the only ones that the opening messages name."""
    if raised is None or raised.message not in said:
        return ""
    here = _goods_in(raised.sentence)
    nearby = {name for message in said[:_OPENING_MESSAGES] for name in _goods_in(message.clauses)}
    return here[0] if here else nearby.pop() if len(nearby) == 1 else ""


def _goods_in(clauses: list[Clause]) -> list[str]:
    """What they always have, or own, is a personal detail, and belongs in a fact or a note."""
    if any(clause.has(*LASTING) for clause in clauses):
        return []
    cues = [cue for clause in clauses if not clause.has("possesses", "resides") for cue in clause.find("goods")]
    return [cue.value.replace("_", " ") for cue in cues]
