"""Searching a customer's own past messages, for recall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from typing import Any

import numpy as np
from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import aliased

from inbox.conversations.index import MessageEntry
from inbox.conversations.models import PUBLIC, Conversation, Message
from inbox.core import clock
from inbox.core.db import session
from inbox.customers.models import Identity
from inbox.memory.discretion import Discretion
from inbox.memory.policy import READABLE, Policy
from inbox.search.ranking import Scores, match, standardised

SNIPPETS = 5
SEARCHED_MESSAGES = 3000
ANSWER_WITHIN = timedelta(hours=4)
_CONTEXT_SHARE = 0.25
_RECENCY, _RECENCY_DAYS = 0.5, 30
_LOOKED_AT = 15
_LONGEST_SNIPPET = 1000
_BARE_ANSWER_WORDS = 12
_later, _answer = aliased(Message), aliased(Message)
_NEXT_ANSWER = select(func.min(_later.id)).where(
    _later.conversation_id == Message.conversation_id, _later.id > Message.id, _later.role.in_(("agent", "bot"))
)
_WITH_ANSWERS = (
    select(Message, _answer)
    .outerjoin(_answer, _answer.id == _NEXT_ANSWER.correlate(Message).scalar_subquery())
    .where(Message.id.in_(bindparam("ids")))
)
_THEIR_CHATS = (
    select(Conversation.id)
    .join(Identity)
    .where(Conversation.customer_id == bindparam("customer"), Conversation.id != bindparam("but"))
    .where(Conversation.status != "spam", ~Identity.is_shared)
)
_ENTRY = MessageEntry.words, MessageEntry.vector, MessageEntry.seen_by
_SEARCHED = (
    select(*_ENTRY, Message.id, Message.conversation_id, Message.sent_at, Message.text.like("%?").label("asks"))
    .join(MessageEntry, MessageEntry.id == Message.id)
    .where(Message.conversation_id.in_(_THEIR_CHATS), Message.role == "customer", READABLE)
    .order_by(Message.conversation_id.desc(), Message.id.desc())
    .limit(SEARCHED_MESSAGES)
)
_JUST_BEFORE = (
    select(Message)
    .where(Message.conversation_id == bindparam("chat"), Message.id < bindparam("id"), Message.role.in_(PUBLIC))
    .order_by(Message.id.desc())
    .limit(3)
)


@dataclass(frozen=True, slots=True)
class Snippet:
    message_id: int
    message_key: str
    text: str
    reply: str | None


def search_past(customer_id: int, query: str, policy: Policy, discretion: Discretion, *, but: int = 0) -> list[Snippet]:
    """The best matches that may be shown, leaving out the conversation `but`."""
    rows = _searchable(customer_id, policy, but) if query.strip() else []
    ranked = _ranked(query, rows)[:_LOOKED_AT] if rows else []
    found = (_snippet(*exchange, policy, discretion) for exchange in _exchanges(ranked))
    return list(islice(filter(None, found), SNIPPETS))


def _searchable(customer_id: int, policy: Policy, but: int) -> Sequence[Any]:
    return session.execute(_SEARCHED, policy.reading(customer_id, policy.retention()) | {"but": but}).all()[::-1]


def _ranked(query: str, rows: Sequence[Any]) -> list[int]:
    """A message gains from its chat's best match, from a question just before it, and by saying more."""
    matches, now = match(query, rows), clock.now()
    _, _, _, ids, chat_ids, sent_at, asks = zip(*rows, strict=True)
    own, chats = matches.score, np.unique(chat_ids, return_inverse=True)[1]
    best_in_chat = np.full(chats.max() + 1, -np.inf)
    np.maximum.at(best_in_chat, chats, own)
    question_before = np.r_[0, (own * np.array(asks))[:-1] * (chats[1:] == chats[:-1])]
    age_days = np.array([(now - at).total_seconds() for at in sent_at]) / 86_400
    score: Scores = (
        own
        + _CONTEXT_SHARE * (best_in_chat[chats] + question_before)
        + standardised(np.log1p(matches.length))
        + _RECENCY * np.exp(-age_days / _RECENCY_DAYS)
    )
    return [ids[at] for at in np.argsort(-score, kind="stable") if matches.is_related[at]]


def _exchanges(message_ids: list[int]) -> Iterator[tuple[Message, Message | None]]:
    """Each message with our next one, fetched only as far as they are wanted."""
    for start in range(0, len(message_ids), SNIPPETS):
        wanted = message_ids[start : start + SNIPPETS]
        pairs = session.execute(_WITH_ANSWERS, {"ids": wanted})
        yield from sorted(((message, answer) for message, answer in pairs), key=lambda pair: wanted.index(pair[0].id))


def _snippet(message: Message, answer: Message | None, policy: Policy, discretion: Discretion) -> Snippet | None:
    before: Sequence[Message] = ()
    if len(message.text.split()) <= _BARE_ANSWER_WORDS:
        # Only the question tells that "4821" is a PIN, or "Marina" a branch.
        before = session.scalars(_JUST_BEFORE, {"chat": message.conversation_id, "id": message.id}).all()[::-1]
    in_time = answer and answer.sent_at - message.sent_at <= ANSWER_WITHIN and policy.may_read(answer)
    text, *reply = discretion.hints([*before, message, *([answer] if answer and in_time else [])])[len(before) :]
    answered = "".join(reply)[:_LONGEST_SNIPPET]
    return Snippet(message.id, message.key, text[:_LONGEST_SNIPPET], answered or None) if text else None
