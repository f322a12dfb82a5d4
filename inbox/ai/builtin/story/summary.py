"""Writes the summary, and the notes on what was settled or left open.

Sentences are built from fixed English phrases, so they can hold no personal value and no date.
"""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.story.ending import Ending, ending_of
from inbox.ai.builtin.story.issues import GENERAL, ISSUES, REMEDIES
from inbox.ai.builtin.story.topic import Matter, matter_of
from inbox.ai.reading import FactClaim, NoteClaim, SummaryDraft

_APART = timedelta(hours=4)
_OPEN_THREAD_IMPORTANCE = 6
_RESOLUTION_IMPORTANCE = 4
_WORTH_REMEMBERING = ("refund", "replacement", "credit", "return", "fix")
_DETAILS = {
    "address": "address",
    "usual_order": "usual order",
    "language": "preferred language",
    "payment": "payment preference",
    "branch": "preferred branch",
}


def summarise(chat: Chat, start: int, facts: Sequence[FactClaim]) -> SummaryDraft:
    *earlier, last = _parts(chat, start)
    matter, ending = matter_of(chat, last), ending_of(chat, last)
    given = [fact.field for fact in facts if fact.quotes[0].turn >= start and not fact.retires]
    note = f"The customer {_came_for(matter, given)}; {_how_it_ended(matter, ending)}."
    for part in reversed(earlier):
        if ending_of(chat, part).outcome != "Resolved":
            note += f" Earlier they wrote about {matter_of(chat, part).issue.subject}, which was not settled."
            break
    return SummaryDraft(matter.issue.topic, ending.outcome, note)


def follow_up_notes(chat: Chat) -> list[NoteClaim]:
    notes = []
    for part in _parts(chat, chat.transcript.new_from):
        matter, ending = matter_of(chat, part), ending_of(chat, part)
        issue, raised = matter.issue, matter.clause
        if raised is None or raised.message.is_foreign or issue is GENERAL["Other"]:
            continue
        if ending.outcome != "Resolved":
            text = f"Wrote about {issue.subject} and is waiting for {issue.awaited}."
            quote = raised.message.quote(raised.head, raised.end)
            notes.append(NoteClaim("Open thread", text, _OPEN_THREAD_IMPORTANCE, quote))
        elif ending.remedy and ending.remedy[0] in _WORTH_REMEMBERING and issue.topic not in ("Pre-Sales", "Other"):
            name, said = ending.remedy
            text = f"Wrote about {issue.subject}; {REMEDIES[name]}."
            notes.append(NoteClaim("Resolution", text, _RESOLUTION_IMPORTANCE, said.message.quote(said.head, said.end)))
    return list({note.text: note for note in notes}.values())


def _parts(chat: Chat, start: int) -> list[range]:
    """A new part starts when the customer comes back hours later with another matter. A late answer starts none."""
    turns = chat.transcript.turns
    start = min(max(start, 0), len(turns))
    returns = [
        turn
        for turn in range(start + 1, len(turns))
        if chat.is_customer(turn) and turns[turn].at - turns[turn - 1].at > _APART
    ]
    parts: list[range] = []
    previous = None
    for first, end in pairwise([start, *returns, len(turns)]):
        issue = matter_of(chat, range(first, end)).issue
        if parts and (previous is None or issue is GENERAL["Other"] or issue.topic == previous.topic):
            parts[-1] = range(parts[-1].start, end)
        else:
            parts.append(range(first, end))
        if issue is not GENERAL["Other"]:
            previous = issue
    return parts


def _came_for(matter: Matter, given: Sequence[str]) -> str:
    details = [name for field, name in _DETAILS.items() if field in given]
    if not details:
        return f"wrote about {matter.issue.subject}"
    gave = f"gave their {' and '.join(filter(None, [', '.join(details[:-1]), details[-1]]))}"
    is_all = matter.issue in (GENERAL["Other"], ISSUES["details"])
    return gave if is_all else f"wrote about {matter.issue.subject} and {gave}"


def _how_it_ended(matter: Matter, ending: Ending) -> str:
    if ending.outcome == "Escalated":
        return f"it was passed to {ending.party or 'a specialist team'}"
    if ending.outcome == "Unresolved":
        checking = f", while we check with {ending.party}" if ending.party else ""
        return f"they are still waiting for {matter.issue.awaited}{checking}"
    if ending.remedy:
        return REMEDIES[ending.remedy[0]]
    return "their question was answered" if matter.clause and matter.clause.is_question else "it was dealt with"
