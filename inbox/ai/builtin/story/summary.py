"""Writes the summary, and the notes on what was settled or left open.

Sentences are built from fixed English phrases, so they can hold no personal value and no date.
"""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.story.details import DETAILS, FIELDS, INSTRUCTIONS
from inbox.ai.builtin.story.ending import Ending, ending_of
from inbox.ai.builtin.story.issues import GENERAL, REMEDIES
from inbox.ai.builtin.story.topic import Matter, matter_of
from inbox.ai.reading import FactClaim, NoteClaim, SummaryDraft

_APART = timedelta(hours=4)
_OPEN_THREAD_IMPORTANCE = 6
_RESOLUTION_IMPORTANCE = 4
_WORTH_REMEMBERING = ("refund", "replacement", "credit", "return", "visit", "fix")
_UNREADABLE = "The customer wrote in a language that could not be summarised; the chat has the details."


def summarise(chat: Chat, start: int, facts: Sequence[FactClaim], notes: Sequence[NoteClaim]) -> SummaryDraft:
    *earlier, (matter, ending) = _stories(chat, start)
    if chat.is_foreign:
        return SummaryDraft(matter.issue.topic, ending.outcome, _UNREADABLE)
    note = _sentence(matter, ending, _told(chat, start, facts, notes))
    if unsettled := [first for first, its_end in earlier if its_end.outcome != "Resolved"]:
        note += f" Earlier they {unsettled[-1].act}, and that was not settled."
    return SummaryDraft(matter.issue.topic, ending.outcome, note)


def follow_up_notes(chat: Chat) -> list[NoteClaim]:
    notes = []
    for matter, ending in _stories(chat, chat.transcript.new_from):
        raised = matter.clause
        if raised is None or raised.message.is_foreign or matter.issue is GENERAL["Other"]:
            continue
        act = matter.act.capitalize()
        if ending.outcome != "Resolved":
            if matter.is_vague and not ending.is_promised:
                continue
            text = f"{act}, and is waiting for {matter.issue.awaited}."
            quote = raised.message.quote(raised.head, raised.end)
            notes.append(NoteClaim("Open thread", text, _OPEN_THREAD_IMPORTANCE, quote))
        elif ending.remedy and ending.remedy[0] in _WORTH_REMEMBERING:
            name, said = ending.remedy
            text = f"{act}; {REMEDIES[name].done}."
            notes.append(NoteClaim("Resolution", text, _RESOLUTION_IMPORTANCE, said.message.quote(said.head, said.end)))
    return list({note.text: note for note in notes}.values())


def _stories(chat: Chat, start: int) -> list[tuple[Matter, Ending]]:
    matters = [(matter_of(chat, part), part) for part in _parts(chat, start)]
    return [(matter, ending_of(chat, part, matter.issue.topic)) for matter, part in matters]


def _parts(chat: Chat, start: int) -> list[range]:
    """A new part starts when the customer comes back hours later with another matter. A late answer starts none."""
    turns = chat.transcript.turns
    start = min(max(start, 0), len(turns))
    returns = [
        turn
        for turn in range(start + 1, len(turns))
        if chat.is_customer(turn) and turns[turn].at - turns[turn - 1].at > _APART
    ]
    if not returns:
        return [range(start, len(turns))]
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


def _told(chat: Chat, start: int, facts: Sequence[FactClaim], notes: Sequence[NoteClaim]) -> list[str]:
    """The kinds of thing that they told us about themselves."""
    given = {fact.field for fact in facts if fact.quotes[0].turn >= start and not fact.retires}
    wishes = [Message(note.text, expected=chat.language) for note in notes if note.quote.turn >= start]
    kinds = {next((cue for cue in INSTRUCTIONS if wish.has(cue)), "") for wish in wishes}
    return [name for key, name in (FIELDS | INSTRUCTIONS).items() if key in given | kinds]


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _sentence(matter: Matter, ending: Ending, told: list[str]) -> str:
    has_moved = matter.detail is DETAILS["moved"] and FIELDS["address"] in told
    gave = f"gave their {_listed(['new ' + told[0], *told[1:]] if has_moved else told)}" if told else ""
    only_told = has_moved or matter.is_vague or (matter.issue.is_vague and not ending.was_asked and not matter.goods)
    if ending.outcome == "Resolved" and only_told:
        is_noted = ending.remedy is not None and ending.remedy[0] == "update"
        if gave and (is_noted or not ending.remedy):
            return f"The customer {gave}{', which we noted' if is_noted else ''}."
        if gave:
            return f"The customer {gave}; {_how_it_ended(matter, ending)}."
        if not ending.was_asked and not ending.remedy:
            return "The customer got in touch, and nothing was left open."
    return f"The customer {' and '.join(filter(None, [matter.act, gave]))}; {_how_it_ended(matter, ending)}."


def _how_it_ended(matter: Matter, ending: Ending) -> str:
    if ending.outcome == "Escalated":
        return f"it was passed to {ending.party or 'a specialist team'}"
    if ending.outcome == "Unresolved":
        checking = f", while we check with {ending.party}" if ending.party else ""
        return f"they are still waiting for {matter.issue.awaited}{checking}"
    if ending.remedy:
        return REMEDIES[ending.remedy[0]].done
    if not ending.has_reply:
        return "they needed no reply"
    is_question = matter.clause is not None and matter.clause.is_question and not matter.clause.has("request")
    is_answered = is_question or matter.issue.topic == "Pre-Sales"
    return "their question was answered" if is_answered else "it was settled in the chat"
