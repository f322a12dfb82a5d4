"""Puts the parts of a reading together."""

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.facts import read_facts
from inbox.ai.builtin.notes import read_notes
from inbox.ai.builtin.story.summary import follow_up_notes, summarise
from inbox.ai.reading import Reading, Transcript


def read(transcript: Transcript) -> Reading:
    chat = Chat(transcript)
    facts = read_facts(chat)
    stated = read_notes(chat, facts) if transcript.wants_notes else []
    notes = stated + follow_up_notes(chat) if transcript.wants_notes else []
    summary = None if transcript.summary_from is None else summarise(chat, transcript.summary_from, facts, stated)
    return Reading(tuple(facts), tuple(notes), summary)
