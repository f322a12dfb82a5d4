"""Assigning, closing and reopening."""

from datetime import timedelta

from sqlalchemy import select

from inbox.accounts.models import User
from inbox.accounts.roles import Actor
from inbox.accounts.users import can_take_chats
from inbox.accounts.workspaces import current_workspace
from inbox.conversations.exchange import Status
from inbox.conversations.messages import announce, publish_event, record_event
from inbox.conversations.models import Conversation
from inbox.core import clock
from inbox.core.db import atomic, session
from inbox.core.errors import Refusal
from inbox.events.notices import notify_staff
from inbox.events.work import Work, enqueue

_VERBS = {"open": "reopened this", "resolved": "resolved this", "spam": "marked this as spam"}
_BATCH = 25


@atomic()
def assign(by: Actor, conversation: Conversation, assignee: User | None) -> None:
    if assignee and not can_take_chats(assignee):
        raise Refusal(f"{assignee.name} cannot reply to customers. Choose an active agent.")
    if conversation.assignee is not assignee:
        conversation.assignee = assignee
        conversation.is_with_person |= assignee is not None
        took_it = assignee is not None and assignee.id == by.user_id
        change = "took this" if took_it else f"assigned this to {assignee.name}" if assignee else "unassigned this"
        record_event(conversation, f"{by.name} {change}")
        publish_event("conversation.assigned", conversation)


@atomic()
def release_chats_of(user: User) -> None:
    """Open chats of someone who can no longer answer would otherwise wait unseen."""
    is_unfinished = Conversation.status.in_(("open", "snoozed"))
    if not can_take_chats(user):
        for conversation in session.scalars(
            select(Conversation).where(Conversation.assignee_id == user.id, is_unfinished)
        ):
            conversation.assignee = None
            announce(conversation, to_customer=False)


@atomic()
def set_status(by: Actor, conversation: Conversation, status: Status) -> None:
    """Setting the status that it has changes nothing, so a double click counts once."""
    if conversation.status != status:
        move_to(conversation, status)
        record_event(conversation, f"{by.name} {_VERBS[status]}")
        if status == "open":
            conversation.active_at, conversation.is_with_person = clock.now(), True


def move_to(conversation: Conversation, status: Status, *, learn: bool = True, in_bulk: bool = False) -> None:
    if conversation.status != status and not in_bulk:
        publish_event("conversation.status_changed", conversation, status=status)
    conversation.status, conversation.snoozed_until = status, None
    conversation.closed_at = None if status == "open" else clock.now()
    if status != "open":
        conversation.is_with_person, conversation.closed_up_to = False, conversation.last_message_id
    if status != "open" and learn:
        queue_learning(conversation, in_bulk=in_bulk)
    announce(conversation, to_customer=True)


def queue_learning(conversation: Conversation, *, in_bulk: bool) -> None:
    enqueue(Work.LEARN, conversation.id, up_to=conversation.last_message_id, in_bulk=in_bulk)
    notify_staff(f"customer:{conversation.customer_id}")


@atomic()
def snooze(by: Actor, conversation: Conversation, hours: int) -> None:
    """It comes back when the time is up, or when the customer writes."""
    if conversation.closed_at:
        raise Refusal("Only an open conversation can be snoozed.")
    conversation.status, conversation.snoozed_until = "snoozed", clock.now() + timedelta(hours=hours)
    conversation.is_with_person = True
    record_event(conversation, f"{by.name} snoozed this")


def wake_snoozed() -> None:
    due = select(Conversation).where(Conversation.status == "snoozed", Conversation.snoozed_until <= clock.now())
    if session.scalar(due.limit(1)):
        with atomic():
            for conversation in session.scalars(due).all():
                conversation.status, conversation.snoozed_until, conversation.active_at = "open", None, clock.now()
                record_event(conversation, "Back from snooze")


def close_inactive() -> None:
    """The inactivity timer. It never closes a chat that is waiting for our answer."""
    minutes = current_workspace().inactivity_minutes
    quiet = select(Conversation).where(
        Conversation.status == "open",
        ~Conversation.awaits_answer,
        Conversation.active_at < clock.now() - timedelta(minutes=minutes),
    )
    while minutes and session.scalar(quiet.limit(1)):
        with atomic():
            for conversation in session.scalars(quiet.limit(_BATCH)).all():
                move_to(conversation, "resolved")
                record_event(conversation, "Closed after inactivity")
