"""The job in which the AI agent answers a customer."""

import logging
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from inbox.ai import builtin
from inbox.assistant import confirming, cues
from inbox.assistant.deciding import decide
from inbox.assistant.situation import Move, Situation
from inbox.assistant.turns import LONGEST_TURN, TURNS, model_turns
from inbox.conversations.listing import latest_public
from inbox.conversations.messages import find_someone, is_with_ai, receive, record_event
from inbox.conversations.models import Conversation, Message
from inbox.core.db import atomic, session
from inbox.core.phrases import LANGUAGES
from inbox.customers.identities import announce_memory
from inbox.memory import facts
from inbox.memory.fields import LANGUAGE
from inbox.memory.holdings import usable
from inbox.memory.recall import Recall, discretion_for, recall
from inbox.privacy.words import words

log = logging.getLogger(__name__)

_BARE_ANSWER_WORDS = 4


def answer(conversation_id: int) -> None:
    """Whatever goes wrong, the customer sees no error and reaches a person."""
    try:
        move = _answer(conversation_id)
    except Exception:
        log.exception("The AI agent failed in conversation %s", conversation_id)
        session.rollback()
        move = Move(hand_over="Something went wrong. The server's log shows where.")
    with atomic():
        if move and (conversation := _waiting(conversation_id)):
            _say(conversation, Situation((), "", _language(_messages(conversation)), 0), move)


def _answer(conversation_id: int) -> Move | None:
    """Returns a move only if it has to give up."""
    for _ in range(2):
        with atomic():
            if (conversation := _waiting(conversation_id)) is None:
                return None
            _take_answer(conversation)
            answering = conversation.last_message_id
        situation = _situation(conversation)
        seen = _fingerprint(situation)
        move = decide(situation)
        with atomic():
            conversation = _waiting(conversation_id)
            # A newer message has its own job, which answers both.
            if conversation is None or conversation.last_message_id != answering:
                return None
            if _fingerprint(present := _situation(conversation)) == seen:
                _say(conversation, present, move)
                return None
    return Move(hand_over="The customer's memory kept changing while a reply was written.")


def _waiting(conversation_id: int) -> Conversation | None:
    conversation = session.scalar(select(Conversation).where(Conversation.id == conversation_id))
    if conversation is None:
        return None
    return (
        conversation
        if conversation.status == "open" and conversation.awaits_answer and is_with_ai(conversation)
        else None
    )


def _messages(conversation: Conversation) -> list[Message]:
    return latest_public(conversation, limit=TURNS * 4)


def _last_exchange(messages: Sequence[Message]) -> tuple[Message | None, Sequence[Message]]:
    """Our last message, and what the customer has written since."""
    ours = max((at for at, message in enumerate(messages) if message.role != "customer"), default=-1)
    return messages[ours] if ours >= 0 else None, messages[ours + 1 :]


def _take_answer(conversation: Conversation) -> None:
    question, replies = _last_exchange(_messages(conversation))
    if question is None or "offers" not in (question.details or {}):
        return
    known = usable(conversation.customer, conversation)[1].facts
    # The last clear answer counts: "yes", then "no, wait".
    for reply in reversed(replies):
        if (yes_to := confirming.accepted(question, reply.text, known)) is not None:
            question.details = {**question.details, "accepted": [fact.id for fact in yes_to], "answer": reply.id}
            for fact in yes_to:
                facts.renew(fact, reply.sent_at, conversation.id, [question.id, reply.id])
            announce_memory(conversation.customer_id)
            return


def _situation(conversation: Conversation) -> Situation:
    messages = _messages(conversation)
    matter = [message for message in messages if message.id > conversation.closed_up_to]
    asked = [message.details for message in messages if "asks" in (message.details or {})]
    released = {fact_id for details in asked for fact_id in details.get("accepted", ())}
    answers = {details.get("answer") for details in asked}
    own_words = [m for m in matter if not (m.id in answers and len(words(m.text)) <= _BARE_ANSWER_WORDS)]
    while own_words and own_words[-1].role != "customer":
        own_words.pop()
    request = "\n".join(message.text for message in _last_exchange(own_words)[1])[-LONGEST_TURN:]
    discretion = discretion_for(conversation, released)
    memory = _recall(conversation, request, released)
    confirmed = [fact for fact in memory.facts if fact.id in released]
    question, replies = _last_exchange(matter)
    last = (question and question.details) or {}
    said_no = "accepted" in last and all(
        len(words(reply.text)) <= _BARE_ANSWER_WORDS and not any(map(str.isdigit, reply.text)) for reply in replies
    )
    return Situation(
        model_turns(messages, discretion),
        request,
        next(
            (fact.value for fact in confirmed if fact.field == LANGUAGE and fact.value in LANGUAGES),
            _language(messages),
        ),
        sum(message.role == "bot" for message in matter),
        memory,
        discretion.policy.fields,
        confirmed,
        frozenset(
            key
            for details in asked
            if "accepted" in details or details["asks"] == [LANGUAGE]
            for key in details["asks"]
        ),
        [key for key in last["asks"] if not any(fact.field == key for fact in confirmed)] if said_no else (),
        bool(last.get("asks_for_value")) or ("accepted" in last and last["asks"] != [LANGUAGE]),
    )


def _recall(conversation: Conversation, request: str, released: set[int]) -> Recall:
    try:
        return recall(
            conversation.customer, request, conversation, released=released, searches=cues.has("past", request)
        )
    except Exception:
        log.exception("Memory failed to load for conversation %s, which goes on without it", conversation.id)
        return Recall()


def _language(messages: Sequence[Message]) -> str:
    return builtin.guess_language([message.text[:500] for message in messages if message.role == "customer"][-8:])


def _fingerprint(situation: Situation) -> object:
    """Differs if something that the model was given has been deleted, changed or switched off."""
    memory = situation.memory
    return situation.turns, [fact.id for fact in memory.facts], memory.notes, memory.summaries, memory.snippets


def _say(conversation: Conversation, situation: Situation, move: Move) -> None:
    text, memory = move.wording(situation.language), situation.memory
    details: dict[str, Any] = {"asks_for_value": move.asks_for_value}
    given: dict[str, list[int]] = {"articles": list(move.article_ids)}
    if move.confirms:
        text, details = confirming.compose(move.confirms, situation.fields, memory.facts, situation.language)
    if move.used_memory:
        given |= {
            "facts": [fact.id for fact in situation.released],
            "on_file": [fact.id for fact in memory.facts if situation.may_ask(fact.field)],
            "notes": [note.id for note in memory.notes if note.owner == "customer"],
            "company_notes": [note.id for note in memory.notes if note.owner == "company"],
            "summaries": [summary.id for summary in memory.summaries],
            "messages": [snippet.message_id for snippet in memory.snippets],
        }
    receive(conversation, Message(role="bot", text=text, details={**details, "given": given}))
    if move.hand_over:
        # Still waiting for our answer, so the inactivity timer leaves it open.
        conversation.is_with_person = conversation.awaits_answer = True
        record_event(conversation, f"The AI agent handed over. {move.hand_over}")
        find_someone(conversation)
