"""The learning job: mask, read, check, save."""

from datetime import timedelta

from sqlalchemy import select, update

from inbox.ai.reading import Reading
from inbox.conversations.models import Conversation
from inbox.conversations.states import queue_learning
from inbox.core import clock
from inbox.core.db import atomic, lock, session
from inbox.events.notices import notify_staff
from inbox.events.work import TryAgain, finish
from inbox.memory import readers
from inbox.memory.check import check
from inbox.memory.expiry import expire
from inbox.memory.forgetting import retract
from inbox.memory.models import Summary
from inbox.memory.policy import current_policy
from inbox.memory.saving import Saving
from inbox.memory.source import Source, source_of

PROVIDER_TRIES = 3
_READINGS = 3
_BATCH = 200


def learn(job_id: int, conversation_id: int, up_to: int, attempt: int) -> None:
    """Reads outside any transaction, and reads again if what it was allowed to see has changed by the end."""
    for _ in range(_READINGS):
        with atomic():
            if (prepared := _prepare(conversation_id, up_to)) is None:
                return
        source = prepared[1]
        reading, reader = Reading(), ""
        if source.is_worth_reading:
            reading, reader = readers.read(source.transcript, is_last_try=attempt >= PROVIDER_TRIES)
        checked = check(reading, source.transcript)
        with atomic():
            if (prepared := _prepare(conversation_id, up_to)) is None:
                return
            conversation, present = prepared
            if present == source:
                Saving(conversation, present, reader).save(checked)
                _close(conversation, up_to)
                # With the result, so that the card stops saying "being learned" in the same notice.
                finish(job_id)
                return
    raise TryAgain("The conversation kept changing while it was read.")


def learn_from_idle() -> None:
    """Takes open chats whose customer has gone quiet."""
    settings, now = current_policy().settings, clock.now()
    idle = select(Conversation).where(
        Conversation.status == "open",
        Conversation.customer_wrote_at <= now - timedelta(hours=settings.idle_hours),
        Conversation.customer_wrote_at >= now - timedelta(days=settings.idle_look_back_days),
        Conversation.learned_up_to < Conversation.last_message_id,
    )
    after = 0
    while batch := session.scalars(idle.where(Conversation.id > after).order_by(Conversation.id).limit(_BATCH)).all():
        after = batch[-1].id
        with atomic():
            for conversation in session.scalars(idle.where(Conversation.id.in_([row.id for row in batch]))).all():
                queue_learning(conversation, in_bulk=True)


def _prepare(conversation_id: int, up_to: int) -> tuple[Conversation, Source] | None:
    conversation = session.scalar(select(Conversation).where(Conversation.id == conversation_id))
    if conversation is None:
        return None
    lock(conversation.customer)
    expire(conversation.customer_id)
    return conversation, source_of(conversation, up_to)


def _close(conversation: Conversation, up_to: int) -> None:
    is_spam = conversation.status == "spam"
    if is_spam:
        retract(conversation)
    else:
        conversation.learned_up_to = max(conversation.learned_up_to, up_to)
    session.execute(update(Summary).where(Summary.conversation_id == conversation.id).values(is_spam=is_spam))
    notify_staff(f"customer:{conversation.customer_id}")
