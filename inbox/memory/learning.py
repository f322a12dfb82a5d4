"""The learning job: mask, read, check, save."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select, update

from inbox.ai import builtin
from inbox.ai.reading import FieldSpec, Reading
from inbox.conversations.models import Conversation, Message
from inbox.conversations.states import queue_learning
from inbox.core import clock
from inbox.core.db import atomic, session
from inbox.customers.identities import announce_memory
from inbox.events.work import TryAgain, finish
from inbox.memory import readers
from inbox.memory.check import check
from inbox.memory.discretion import Discretion
from inbox.memory.expiry import expire
from inbox.memory.forgetting import retract, stored
from inbox.memory.models import Fact, Summary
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
            discretion = Discretion(source.customer_id, source.policy, stored(Fact, source.customer_id))
            every_field = [field.spec for field in source.policy.fields]
        reading, reader = Reading(), ""
        if source.is_worth_reading:
            reading, reader = readers.read(
                source.transcript, censor=discretion.for_a_reader, is_last_try=attempt >= PROVIDER_TRIES
            )
        checked, plain = check(reading, source.transcript), _plain_turns(source, reading, reader, every_field)
        with atomic():
            if (prepared := _prepare(conversation_id, up_to)) is None:
                return
            conversation, present = prepared
            if present == source:
                Saving(conversation, present, reader).save(checked)
                plain_ids = [present.messages[turn].id for turn in plain]
                session.execute(update(Message).where(Message.id.in_(plain_ids)).values(is_plain=True))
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
    expire(conversation.customer_id)
    return conversation, source_of(conversation, up_to)


def _plain_turns(source: Source, reading: Reading, reader: str, every_field: list[FieldSpec]) -> set[int]:
    """The new turns that hold no value of any field, also of those that are off."""
    transcript = source.transcript
    read_already = transcript.fields if reader == readers.BUILT_IN_READER else ()
    rest = tuple(field for field in every_field if field not in read_already)
    claims = (
        builtin.read(replace(transcript, fields=rest, wants_notes=False, summary_from=None)).facts
        if transcript.turns
        else ()
    )
    quoted = {quote.turn for claim in (*reading.facts, *claims) for quote in claim.quotes}
    return set(range(transcript.new_from, len(transcript.turns))) - quoted


def _close(conversation: Conversation, up_to: int) -> None:
    is_spam = conversation.status == "spam"
    if is_spam:
        retract(conversation)
    else:
        conversation.learned_up_to = max(conversation.learned_up_to, up_to)
    session.execute(update(Summary).where(Summary.conversation_id == conversation.id).values(is_spam=is_spam))
    announce_memory(conversation.customer_id)
