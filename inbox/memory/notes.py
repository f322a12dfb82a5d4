"""How a learned note joins what is known."""

import re
from datetime import datetime

from inbox.core.db import session
from inbox.memory.forgetting import stored
from inbox.memory.gist import Gist
from inbox.memory.models import ABOUT_A_CHAT, OPEN_THREAD, Note
from inbox.privacy.words import key_words, words

MOST_NOTES = 60
_TELLING_WORDS = 2
_ENDED_WELL = "arrived turned fixed sorted llegó apareció arreglado angekommen aufgetaucht repariert وصل وصلت انحلت"
_ALTERNATIVES = (
    "morning afternoon evening night mañana tarde noche morgens vormittags nachmittags abends الصباح المساء صباحاً مساءً",
    "email mail phone call text sms whatsapp chat correo teléfono llamada telefon anruf الهاتف البريد واتساب",
)
_CHANGES = frozenset(
    {"instead", "now", "longer", "anymore", "ahora", "vez", "jetzt", "statt", "stattdessen", "الان", "بدل", "بدلا"}
)


def add_note(note: Note) -> None:
    """Of two versions of one note, the newer stays."""
    session.add(note)
    session.flush()
    versions = [other for other in stored(Note, note.customer_id) if other is note or _says_the_same(other, note)]
    newest, *older = versions
    # Said again in the same words, a note keeps its origin, so that it does not fall with a later chat.
    kept = next((old for old in reversed(older) if Gist.of(old.text) == Gist.of(newest.text)), newest)
    kept.last_seen_at = newest.last_seen_at
    for version in versions:
        if version is not kept:
            kept.message_ids = list(dict.fromkeys([*kept.message_ids, *version.message_ids]))
            session.delete(version)
    keep_few_notes(note.customer_id)


def keep_few_notes(customer_id: int) -> None:
    """The least important go, and of those the oldest."""
    for note in sorted(stored(Note, customer_id), key=lambda note: -note.importance)[MOST_NOTES:]:
        session.delete(note)


def settle_threads(customer_id: int, conversation_id: int, said: str, since: datetime) -> None:
    """Closes the earlier open threads that a chat which ended well was about."""
    settled, good_news = Gist.of(said), Gist.of(" ".join(filter(_is_good_news, re.split(r"[.!?؟,،\n]", said))))
    for note in stored(Note, customer_id):
        if note.kind == OPEN_THREAD and note.last_seen_at < since:
            subject = Gist.of(note.quote) | Gist.of(note.text)
            needed = 1 if note.conversation_id == conversation_id else _TELLING_WORDS
            another_order = subject.numbers and settled.numbers and not subject.numbers & settled.numbers
            is_named = (Gist.of(note.quote) - Gist.of(note.text) - Gist.of(_ENDED_WELL)).shared(good_news)
            if (subject.shared(settled) >= needed or is_named) and not another_order:
                session.delete(note)


def _is_good_news(clause: str) -> bool:
    """In "the grinder turned up", one word is enough to tell the matter."""
    return bool(Gist.of(clause).shared(Gist.of(_ENDED_WELL))) and "no" not in key_words(clause)


def _says_the_same(one: Note, other: Note) -> bool:
    first, second = Gist.of(one.text), Gist.of(other.text)
    if (one.kind in ABOUT_A_CHAT) != (other.kind in ABOUT_A_CHAT):
        return False
    if one.kind in ABOUT_A_CHAT and one.conversation_id != other.conversation_id:
        # Such notes share their stock phrases, so only nearly the same words make one matter.
        return first.is_same_value(second)
    first, second = Gist.point_of(one.text), Gist.point_of(other.text)
    only_first, only_second = first - second, second - first
    if not (only_first and only_second):
        return first.shared(second) * 2 >= max(len(first), len(second))
    # Each says something that the other does not, so they are two notes, unless one is chosen instead of the other.
    is_negated = any("no" in key_words(note.text) for note in (one, other))
    is_swap = any(not (only_first | only_second) - group for group in map(Gist.of, _ALTERNATIVES))
    newer = max(one, other, key=lambda note: note.last_seen_at)
    is_change = not _CHANGES.isdisjoint(words(newer.quote)) and Gist.of(one.text).is_reworded_by(Gist.of(other.text))
    return is_change or (is_swap and not is_negated)
