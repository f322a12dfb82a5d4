"""Whose attention a conversation has or needs: what each teammate has read, mentions, and whose turn it is."""

import re

from sqlalchemy import bindparam, select

from inbox.accounts.models import User
from inbox.accounts.users import assignable, team
from inbox.accounts.workspaces import current_workspace
from inbox.conversations.models import Conversation, Message, ReadMark
from inbox.core.db import atomic, session
from inbox.events.notices import notify_staff

_MENTIONS = select(ReadMark.conversation_id, ReadMark.mentioned_in).where(
    ReadMark.user_id == bindparam("user"), ReadMark.mentioned_in > 0, ReadMark.mentioned_in > ReadMark.up_to
)
_MARK = select(ReadMark).filter_by(user_id=bindparam("user_id"), conversation_id=bindparam("conversation_id"))


def mentions_of(user: User) -> dict[int, int]:
    """The note that calls for them, by conversation, until they have read it."""
    return {row[0]: row[1] for row in session.execute(_MENTIONS, {"user": user.id})}


@atomic()
def mark_read(user: User, conversation: Conversation, up_to: int) -> None:
    mark = _mark(user, conversation)
    if up_to > mark.up_to:
        mark.up_to = up_to
        notify_staff(f"read:{user.id}")


def record_mentions(conversation: Conversation, note: Message, author_id: int | None) -> None:
    """By full name, or by a first name that nobody else on the team has."""
    active = [user for user in team() if user.is_active] if "@" in note.text else []
    first_names = [user.name.split()[0].casefold() for user in active]
    for user, first in zip(active, first_names, strict=True):
        names = [user.name, *([first] if first_names.count(first) == 1 else [])]
        if user.id != author_id and re.search(
            rf"(?<!\w)@({'|'.join(map(re.escape, names))})(?!\w)", note.text, re.IGNORECASE
        ):
            _mark(user, conversation).mentioned_in = note.id


def next_in_turn() -> User | None:
    """Round robin over those who are available."""
    workspace = current_workspace()
    if not workspace.assigns_in_turn:
        return None
    available = [user for user in assignable() if user.is_available]
    chosen = min(available, key=lambda user: (user.id <= workspace.last_in_turn, user.id), default=None)
    workspace.last_in_turn = chosen.id if chosen else 0
    return chosen


def _mark(user: User, conversation: Conversation) -> ReadMark:
    place = {"user_id": user.id, "conversation_id": conversation.id}
    mark = session.scalar(_MARK, place) or ReadMark(**place, up_to=0)
    session.add(mark)
    return mark
