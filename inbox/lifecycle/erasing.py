"""Deleting what was written: a customer, one message, or conversations past their retention."""

from datetime import timedelta

from sqlalchemy import Select, delete, func, select

from inbox.accounts import audit
from inbox.accounts.roles import THE_DESK, Actor
from inbox.accounts.webhooks import publish
from inbox.accounts.workspaces import current_workspace
from inbox.conversations.index import MessageEntry
from inbox.conversations.messages import announce, visitor_audience
from inbox.conversations.models import Attachment, Conversation, Message
from inbox.core import clock, scope
from inbox.core.db import atomic, is_sqlite, release, session
from inbox.core.errors import Refusal
from inbox.core.schema import SNAPSHOTS
from inbox.core.scrubbing import LogInUse, scrub
from inbox.core.settings import settings
from inbox.customers.erasures import leave_marks
from inbox.customers.identities import outside_identifier
from inbox.customers.models import Customer
from inbox.customers.profiles import names_of
from inbox.events.notices import notify, notify_staff
from inbox.events.work import TryAgain, Work, enqueue_unless_waiting
from inbox.memory.forgetting import forget_message

_BATCH = 200


@atomic()
def erase(by: Actor, customer: Customer) -> None:
    """The database deletes their identities, conversations, messages and memory with them."""
    keys = session.scalars(select(Conversation.key).where(Conversation.customer_id == customer.id)).all()
    leave_marks(names_of(customer), opted_out=customer.opted_out_at is not None)
    leave_marks([("conversation", key) for key in keys], opted_out=False)
    for identity in customer.identities:
        notify(visitor_audience(identity.proof, identity.key), "chat")
    audit.record(by, "Erased a customer", customer.id)
    notify_staff("inbox", f"customer:{customer.id}")
    publish("customer.erased", lambda: {"customer": outside_identifier(customer)})
    session.execute(delete(Customer).where(Customer.id == customer.id))
    _queue_scrub()


@atomic()
def redact(by: Actor, message: Message) -> None:
    """Blanks the message, and removes what was learned from it."""
    if message.role == "event":
        raise Refusal("Only messages and private notes can be redacted.")
    conversation = scope.find(Conversation, message.conversation_id)
    forget_message(message, conversation.customer)
    message.text, message.is_redacted, message.may_teach, message.awaits_index = "", True, False, False
    message.details = None
    session.execute(delete(Attachment).where(Attachment.message_id == message.id))
    session.execute(delete(MessageEntry).where(MessageEntry.id == message.id))
    audit.record(by, "Redacted a message", conversation.customer_id)
    announce(conversation, to_customer=True)
    _queue_scrub()


def delete_old_conversations() -> None:
    """Memory outlives them, by its own retention."""
    days = current_workspace().keep_resolved_days
    old = _older_than(days)
    while days and session.scalar(old.limit(1)):
        with atomic():
            batch = session.scalars(old.limit(_BATCH)).all()
            session.execute(delete(Conversation).where(Conversation.id.in_(batch)))
            audit.record(THE_DESK, f"Deleted {len(batch)} conversations past their retention")
            notify_staff("inbox")


def count_older_than(days: int) -> int:
    return session.scalars(select(func.count()).select_from(_older_than(days).subquery())).one()


def scrub_files() -> None:
    release()
    for snapshot in settings().data_dir.glob(SNAPSHOTS):
        snapshot.unlink()
    try:
        scrub(("message_words", "customer_names_by_part"))
    except LogInUse:
        raise TryAgain("A long read kept the database's log from being emptied.") from None


def _older_than(days: int) -> Select[int]:
    is_closed = Conversation.status.in_(("resolved", "spam"))
    return select(Conversation.id).where(is_closed, Conversation.active_at < clock.now() - timedelta(days=days))


def _queue_scrub() -> None:
    if is_sqlite():
        enqueue_unless_waiting(Work.SCRUB_FILES)
