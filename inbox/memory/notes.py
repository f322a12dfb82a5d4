"""How a learned note joins what is known."""

from datetime import datetime

from inbox.core.db import session
from inbox.memory.forgetting import stored
from inbox.memory.gist import Gist
from inbox.memory.models import Note
from inbox.memory.policy import OPEN_THREAD

MOST_NOTES = 60
_ABOUT_A_CHAT = (OPEN_THREAD, "Resolution")
_TELLING_WORDS = 2


def add_note(note: Note) -> None:
    """Of two versions of one note, the newer stays."""
    session.add(note)
    session.flush()
    versions = [other for other in stored(Note, note.customer_id) if other is note or _says_the_same(other, note)]
    newest, *older = versions
    for version in older:
        newest.message_ids = list(dict.fromkeys([*newest.message_ids, *version.message_ids]))
        session.delete(version)
    keep_few_notes(note.customer_id)


def keep_few_notes(customer_id: int) -> None:
    """The least important go, and of those the oldest."""
    for note in sorted(stored(Note, customer_id), key=lambda note: -note.importance)[MOST_NOTES:]:
        session.delete(note)


def settle_threads(customer_id: int, conversation_id: int, said: str, since: datetime) -> None:
    """Closes the earlier open threads that a chat which ended well was about."""
    settled = Gist.of(said)
    for note in stored(Note, customer_id):
        if note.kind == OPEN_THREAD and note.last_seen_at < since:
            subject = Gist.of(note.quote) | Gist.of(note.text)
            needed = 1 if note.conversation_id == conversation_id else _TELLING_WORDS
            another_order = subject.numbers and settled.numbers and not subject.numbers & settled.numbers
            if subject.shared(settled) >= needed and not another_order:
                session.delete(note)


def _says_the_same(one: Note, other: Note) -> bool:
    first, second = Gist.of(one.text), Gist.of(other.text)
    if (one.kind in _ABOUT_A_CHAT) != (other.kind in _ABOUT_A_CHAT):
        return False
    if one.kind in _ABOUT_A_CHAT and one.conversation_id != other.conversation_id:
        # Such notes share their stock phrases, so only nearly the same words make one matter.
        return first.is_same_value(second)
    return first.is_reworded_by(second) and second.is_reworded_by(first)
