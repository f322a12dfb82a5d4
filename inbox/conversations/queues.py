"""The inbox's list. Every agent fetches it at every change, so it loads columns and builds each query once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, bindparam, case, func, select, tuple_

from inbox.accounts.models import User
from inbox.conversations.models import Conversation, Label, Labelling, Message, ReadMark
from inbox.core.db import UtcDateTime, session
from inbox.customers.models import Customer

COUNTED_UP_TO = 1000
_PREVIEW = 120
_HAS_STATUS = Conversation.status == bindparam("status")
_VIEWS: dict[str, ColumnElement[bool]] = {
    "mine": and_(_HAS_STATUS, Conversation.assignee_id == bindparam("user")),
    "unassigned": and_(_HAS_STATUS, Conversation.assignee_id.is_(None)),
    "all": _HAS_STATUS,
    "mentions": Conversation.id.in_(bindparam("mentioned")),
}
VIEWS, _COUNTED = tuple(_VIEWS), ("mine", "unassigned", "all")
_CAPPED = (select(Conversation.id).where(_VIEWS[view]).limit(COUNTED_UP_TO).subquery() for view in _COUNTED)
_COUNTS = select(*(select(func.count()).select_from(ids).scalar_subquery() for ids in _CAPPED))
_LABELS = (
    select(Labelling.conversation_id, Label.name)
    .join(Label)
    .where(Labelling.conversation_id.in_(bindparam("ids")))
    .order_by(Label.name)
)


@dataclass(frozen=True, slots=True)
class Queue:
    view: str
    status: str
    user_id: int
    label_id: int = 0
    # The conversations that the "mentions" view lists, whatever their status.
    mentioned: Collection[int] = ()

    def page(self, *, after: Conversation | None, limit: int) -> Sequence[Any]:
        values = {"status": self.status, "user": self.user_id, "label": self.label_id, "mentioned": self.mentioned}
        start = {"after_at": after.active_at, "after_id": after.id} if after else {}
        has_label = bool(self.label_id) and self.view != "mentions"
        return session.execute(_rows(self.view, has_label, bool(after), limit), values | start).all()


def open_counts(user_id: int) -> dict[str, int]:
    return dict(zip(_COUNTED, session.execute(_COUNTS, {"status": "open", "user": user_id}).one(), strict=True))


def labels_of(rows: Sequence[Any]) -> dict[int, tuple[str, ...]]:
    names: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for conversation_id, name in session.execute(_LABELS, {"ids": [row.id for row in rows]}):
        names[conversation_id] += (name,)
    return names


@cache
def _rows(view: str, has_label: bool, has_start: bool, limit: int) -> Select[*tuple[Any, ...]]:
    newest = (Conversation.active_at.desc(), Conversation.id.desc())
    ids = select(Conversation.id).where(_VIEWS[view])
    if has_label:
        ids = ids.where(Conversation.id.in_(select(Labelling.conversation_id).filter_by(label_id=bindparam("label"))))
    if has_start:
        start = tuple_(bindparam("after_at", type_=UtcDateTime), bindparam("after_id", 0))
        ids = ids.where(tuple_(Conversation.active_at, Conversation.id) < start)
    page = ids.order_by(*newest).limit(limit).subquery()
    return (
        select(
            Conversation.id,
            Conversation.status,
            Conversation.channel,
            Conversation.active_at,
            Conversation.awaits_answer,
            Conversation.is_with_person,
            Conversation.assignee_id,
            Conversation.last_message_id,
            Customer.display_name.label("name"),
            User.name.label("assignee"),
            Message.role.label("last_role"),
            Message.is_redacted,
            func.substr(Message.text, 1, _PREVIEW).label("preview"),
            case((Conversation.awaits_answer, _unread()), else_=0).label("unread"),
        )
        .join_from(page, Conversation, Conversation.id == page.c.id)
        .join(Customer, Customer.id == Conversation.customer_id)
        .outerjoin(User, User.id == Conversation.assignee_id)
        .outerjoin(Message, Message.id == Conversation.last_message_id)
        .outerjoin(ReadMark, and_(ReadMark.conversation_id == Conversation.id, ReadMark.user_id == bindparam("user")))
        .order_by(*newest)
    )


def _unread() -> ColumnElement[int]:
    """The customer's messages that this user has not seen."""
    is_new = and_(Message.conversation_id == Conversation.id, Message.id > func.coalesce(ReadMark.up_to, 0))
    count = select(func.count(Message.id)).where(is_new, Message.role == "customer")
    return count.correlate(Conversation, ReadMark).scalar_subquery()
