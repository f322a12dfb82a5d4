"""Decides what a part of a chat is about, by its likeness to the example sentences and by its cues."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from typing import NamedTuple

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.stance import LASTING
from inbox.ai.builtin.story.details import DETAILS, Detail
from inbox.ai.builtin.story.examples import CHATTER, issues_like, topics_like
from inbox.ai.builtin.story.issues import GENERAL, ISSUES, Issue
from inbox.ai.builtin.story.mentions import issues_in
from inbox.ai.reading import Topic

# People say why they came at the start; each later message counts for less.
_FADE = 0.65
# A message that says less than this, such as an odd greeting, takes less from those that follow.
_PLAIN_LIKENESS = 0.3
_MOST_MESSAGES = 8
_MOST_SENTENCES = 8
_OPENING_MESSAGES = 3
_MOST_WORDS_IN_GREETING = 2
# The business names many things while it looks for the cause.
_BUSINESS_SHARE = 0.5
# Once they have said why they came, what they answer is mostly a name, an address or a preference.
_ANSWER_SHARE = 0.55
_CHATTER_SHARE = 0.35
_CUE_SHARE = 0.16
# "Other" is what remains when nothing speaks for a topic.
_HEAD_START_OF_OTHER = 0.06
_PLAIN_SUPPORT = 0.45
_LEAST_TOPIC_LIKENESS = 0.12
_LEAST_ISSUE_LIKENESS = 0.14


class _Voice(NamedTuple):
    message: Message
    weight: float
    # By topic, already weighted.
    votes: dict[str, float]
    issues: dict[str, Clause]
    is_chatter: bool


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
    if not said:
        return Matter(GENERAL["Other"], None)
    heard = _voices(chat, said, 1.0)
    replies = _voices(chat, islice(chat.from_business(said[0].turn, turns.stop), _MOST_MESSAGES), _BUSINESS_SHARE)
    topic = _topic(heard, replies)
    telling = max(heard, key=lambda voice: _support(topic, [voice]))
    name = _issue(topic, heard, telling)
    raised = next((voice.issues[name] for voice in heard if name in voice.issues), None)
    raised = raised or _fullest_clause(telling.message, topic)
    # Goods named in answer to "what do you usually have?" are a personal detail.
    on_topic = [voice.message for voice in heard if not voice.is_chatter or voice.message is raised.message]
    shown = [message for message in on_topic if not chat.was_asked(message.turn, "asks_usual")]
    if any(message.has("usual") for message in said):
        shown = []
    return Matter(ISSUES.get(name, GENERAL[topic]), raised, _detail(name, said), _goods(raised, shown))


def _says_something(message: Message) -> bool:
    has_content = any(is_content and not message.is_number(at) for at, is_content in enumerate(message.is_content))
    return message.has("issue") or has_content or len(message.words) > _MOST_WORDS_IN_GREETING


def _voices(chat: Chat, messages: Iterable[Message], share: float) -> list[_Voice]:
    voices, told = [], 0.0
    for message in messages:
        likeness = topics_like(message)
        is_chatter = max(likeness, key=likeness.__getitem__, default="") == CHATTER
        is_answer = told > 0.5 and chat.is_customer(message.turn) and chat.question_before(message.turn)
        weight = share * _FADE**told * (_ANSWER_SHARE if is_answer else 1)
        votes = {name: score * weight * (_CHATTER_SHARE if is_chatter else 1) for name, score in likeness.items()}
        voices.append(_Voice(message, weight, votes, issues_in(message), is_chatter))
        if not is_chatter:
            told += min(max(likeness.values(), default=1) / _PLAIN_LIKENESS, 1)
    return voices


def _cued(names: Collection[str], voices: list[_Voice]) -> float:
    """By the root, a pile of cues cannot drown out the examples."""
    strength = sum(ISSUES[name].weight * voice.weight for voice in voices for name in voice.issues if name in names)
    return _CUE_SHARE * sqrt(strength)


def _support(topic: Topic, voices: list[_Voice]) -> float:
    names = {name for name, issue in ISSUES.items() if issue.topic == topic}
    head_start = _HEAD_START_OF_OTHER if topic == "Other" else 0
    return sum(voice.votes.get(topic, 0) for voice in voices) + _cued(names, voices) + head_start


def _topic(heard: list[_Voice], replies: list[_Voice]) -> Topic:
    own = {topic: _support(topic, heard) for topic in GENERAL}
    topics = list(GENERAL)
    if own["Refund Request"] < _LEAST_TOPIC_LIKENESS and max(own.values()) >= _PLAIN_SUPPORT:
        # They plainly came about something else. A refund that they are offered is a remedy, not a request.
        topics.remove("Refund Request")
    return max(topics, key=lambda topic: _support(topic, heard + replies))


def _issue(topic: Topic, heard: list[_Voice], telling: _Voice) -> str:
    """Empty unless a cue names it or the likeness is plain: a general sentence is better than a false one."""
    named = [name for voice in heard for name in voice.issues if ISSUES[name].topic == topic]
    like = issues_like(telling.message, topic) if telling.votes.get(topic, 0) >= _LEAST_TOPIC_LIKENESS else {}
    guessable = [name for name in like if name in ISSUES and not ISSUES[name].needs_cue]
    plain = [name for name in guessable if like[name] >= _LEAST_ISSUE_LIKENESS]
    return max([*named, *plain], key=lambda name: _cued({name}, heard) + like.get(name, 0), default="")


def _fullest_clause(message: Message, topic: Topic) -> Clause:
    """Of the sentence that is most like the topic."""
    sentence = max(
        islice(message.sentences(), _MOST_SENTENCES),
        key=lambda clauses: topics_like(message, slice(clauses[0].start, clauses[-1].end)).get(topic, 0),
    )
    return max(sentence, key=lambda clause: len(clause.content()))


def _detail(name: str, said: list[Message]) -> Detail | None:
    clauses = [clause for message in said[:_OPENING_MESSAGES] for clause in message.clauses]
    named = {cue.value for clause in clauses for cue in clause.find("detail") if not _is_denied(clause, cue.start)}
    return next((detail for key, detail in DETAILS.items() if key in named and name in detail.issues), None)


def _is_denied(clause: Clause, at: int) -> bool:
    return clause.has("hypothetical") or any(cue.end <= at for cue in clause.find("negation"))


def _goods(raised: Clause, said: list[Message]) -> str:
    """Those named where the matter was raised, or else the only ones that the opening messages name."""
    if raised.message not in said:
        return ""
    here = _goods_in(raised.sentence)
    nearby = {name for message in said[:_OPENING_MESSAGES] for name in _goods_in(message.clauses)}
    return here[0] if here else nearby.pop() if len(nearby) == 1 else ""


def _goods_in(clauses: list[Clause]) -> list[str]:
    """What they always have, or own, is a personal detail, and belongs in a fact or a note."""
    if any(clause.has(*LASTING) for clause in clauses):
        return []
    cues = [cue for clause in clauses if not clause.has("possesses", "resides") for cue in clause.find("goods")]
    return [cue.value.replace("_", " ") for cue in cues if not _describes_a_thing(clauses[0].message, cue.end)]


def _describes_a_thing(message: Message, after: int) -> bool:
    """An unknown word that follows may be the goods themselves: a coffee grinder is no coffee."""
    is_same_clause = after < len(message.words) and message.clause_at[after] is message.clause_at[after - 1]
    tags = message.tags_at[after] if is_same_clause else set()
    return is_same_clause and message.is_content[after] and ("goods" in tags or not tags)
