"""The search index of messages. A job keeps it, so that no message or import waits for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import (
    ARRAY,
    ForeignKey,
    Select,
    Text,
    column,
    func,
    insert,
    literal,
    literal_column,
    select,
    table,
    update,
)
from sqlalchemy.orm import Mapped, joinedload, mapped_column, relationship

from inbox.conversations.models import Conversation, Message
from inbox.core import clock, scope
from inbox.core.db import atomic, is_sqlite, release, session
from inbox.core.stretches import stretches
from inbox.search.searchable import Searchable
from inbox.search.terms import terms

_BATCH = 200
_MOST_TERMS = 12
# On SQLite, triggers keep this FTS5 table in step. On PostgreSQL, a GIN index does the same job.
_FULL_TEXT = table("message_words", column("rowid"), column("message_words"))


class MessageEntry(Searchable):
    __tablename__ = "message_entries"

    id: Mapped[int] = mapped_column(
        ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True, autoincrement=False
    )

    message: Mapped[Message] = relationship(lazy="joined", innerjoin=True)

    @property
    def wording(self) -> str:
        return self.message.text


@dataclass(frozen=True, slots=True)
class Filters:
    status: str = ""
    channel: str = ""
    role: str = ""
    assignee_id: int = 0
    since: datetime | None = None


def has_unindexed() -> bool:
    return session.scalar(select(Message.id).where(Message.awaits_index).limit(1)) is not None


def index_waiting() -> bool:
    """Does one batch, and says whether there may be more."""
    waiting = select(Message.id, Message.text, Message.role, Message.may_teach).where(Message.awaits_index)
    rows = session.execute(waiting.limit(_BATCH)).all()
    release()
    entries = {
        row.id: {
            "id": row.id,
            "words": " ".join(terms(row.text)),
            "seen_by": "" if row.may_teach and row.role == "customer" else None,
        }
        for row in rows
    }
    with atomic():
        # Some may have been redacted or erased meanwhile.
        still = update(Message).where(Message.id.in_(entries), Message.awaits_index).values(awaits_index=False)
        if kept := session.scalars(still.returning(Message.id).execution_options(synchronize_session=False)).all():
            new = [entries[message_id] | {"workspace_id": scope.workspace_id(), "vector": None} for message_id in kept]
            session.execute(insert(MessageEntry).execution_options(render_nulls=True), new)
    return len(rows) == _BATCH


def search_messages(query: str, filters: Filters, *, before: int, limit: int) -> Sequence[tuple[Message, Conversation]]:
    """Messages that hold every word of the query, the newest first."""
    if not (wanted := list(dict.fromkeys(terms(query)))[:_MOST_TERMS]):
        return []
    conditions = (
        (filters.status, Conversation.status == filters.status),
        (filters.channel, Conversation.channel == filters.channel),
        (filters.role, Message.role == filters.role),
        (filters.assignee_id, Conversation.assignee_id == filters.assignee_id),
        (filters.since, Message.sent_at >= (filters.since or clock.LONG_AGO)),
    )
    hits: list[tuple[Message, Conversation]] = []
    for holding in (_in_fts5 if is_sqlite() else _in_gin)(wanted, before or scope.LARGEST_ID):
        found = holding.join(Conversation, Conversation.id == Message.conversation_id)
        found = found.where(*(condition for is_set, condition in conditions if is_set))
        found = found.options(joinedload(Conversation.customer)).limit(limit - len(hits))
        hits += [(message, conversation) for message, conversation in session.execute(found)]
        if len(hits) == limit:
            break
    return hits


def _in_fts5(wanted: list[str], before: int) -> Iterator[Select[Message, Conversation]]:
    phrase = " ".join(f'"{term}"' for term in wanted)
    matching = select(Message, Conversation).select_from(_FULL_TEXT).join(Message, Message.id == _FULL_TEXT.c.rowid)
    matching = matching.where(_FULL_TEXT.c.message_words.match(phrase), _FULL_TEXT.c.rowid < before)
    yield matching.order_by(_FULL_TEXT.c.rowid.desc())


def _in_gin(wanted: list[str], before: int) -> Iterator[Select[Message, Conversation]]:
    holds = func.string_to_array(MessageEntry.words, literal_column("' '")).op("@>")(literal(wanted, ARRAY(Text)))
    for lowest, highest in stretches(MessageEntry, before):
        stretch = select(MessageEntry.id).where(holds, MessageEntry.id.between(lowest, highest))
        ids = stretch.cte().prefix_with("MATERIALIZED")
        matching = select(Message, Conversation).join_from(ids, Message, Message.id == ids.c.id)
        yield matching.where(Message.id.between(lowest, highest)).order_by(ids.c.id.desc())
