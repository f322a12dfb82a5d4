"""Decides what a part of a chat is about."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.story.issues import GENERAL, ISSUES, Issue
from inbox.ai.reading import Topic

# People say why they came at the start; each later message counts for less.
_FADE = 0.6
_MOST_MESSAGES = 8
_LEAST_SCORE = 0.5


@dataclass(frozen=True, slots=True)
class Matter:
    issue: Issue
    # Where the customer raised it.
    clause: Clause | None


def matter_of(chat: Chat, turns: range) -> Matter:
    said = list(islice(filter(_says_something, chat.from_customer(turns.start, turns.stop)), _MOST_MESSAGES))
    strengths: dict[str, float] = defaultdict(float)
    raised: dict[str, Clause] = {}
    for place, message in enumerate(said):
        for name, clause in _issues_in(message).items():
            strengths[name] += ISSUES[name].weight * _FADE**place
            raised.setdefault(name, clause)
    scores: dict[Topic, float] = {"Other": _LEAST_SCORE}
    for name, strength in strengths.items():
        scores[ISSUES[name].topic] = scores.get(ISSUES[name].topic, 0) + strength
    topic = max(scores, key=scores.__getitem__)
    if names := [name for name in strengths if ISSUES[name].topic == topic]:
        name = max(names, key=strengths.__getitem__)
        return Matter(ISSUES[name], raised[name])
    return Matter(GENERAL[topic], max(said[0].clauses, key=lambda clause: len(clause.content())) if said else None)


def _says_something(message: Message) -> bool:
    return message.has("issue") or sum(message.is_content) >= 2


def _issues_in(message: Message) -> dict[str, Clause]:
    """A phrase hides the issues named by its own words: "do you deliver" is no delivery."""
    found: dict[str, Clause] = {}
    covered = range(0)
    for cue in sorted((cue for cue in message.cues if cue.tag == "issue"), key=lambda cue: (cue.start, -cue.end)):
        if cue.end > covered.stop or range(cue.start, cue.end) == covered:
            covered = range(cue.start, cue.end)
            found.setdefault(cue.value, message.clause_at[cue.start])
    return found
