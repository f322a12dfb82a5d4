"""Writing in a conversation."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

from inbox.accounts.roles import Actor
from inbox.accounts.webhooks import publish
from inbox.accounts.workspaces import current_workspace
from inbox.conversations.attachments import File, attached
from inbox.conversations.attention import next_in_turn, record_mentions
from inbox.conversations.exchange import LONGEST_MESSAGE
from inbox.conversations.models import PUBLIC, Conversation, Delivery, Message, new_key
from inbox.core import typed
from inbox.core.db import atomic, session
from inbox.core.errors import Conflict
from inbox.core.scope import workspace_id
from inbox.core.secret import keyed_hash
from inbox.customers.identities import outside_identifier
from inbox.customers.models import Identity
from inbox.events.notices import notify, notify_staff
from inbox.events.work import Work, enqueue, enqueue_unless_waiting

_BY_KEY = select(Message).filter_by(conversation_id=bindparam("conversation"), key=bindparam("key"))


def visitor_audience(proof: str, key: str) -> str:
    return "visitor:" + keyed_hash("audience", f"{workspace_id()}\0{proof}\0{key}")


def announce(conversation: Conversation, *, to_customer: bool, only_messages: bool = False) -> None:
    notify_staff("inbox", f"conversation:{conversation.id}", *([] if only_messages else [f"state:{conversation.id}"]))
    if to_customer:
        notify(visitor_audience(conversation.identity.proof, conversation.identity.key), "chat")


def start(identity: Identity, **details: object) -> Conversation:
    conversation = Conversation(customer=identity.customer, identity=identity, channel=identity.channel, **details)
    session.add(conversation)
    session.flush()
    return conversation


def append(conversation: Conversation, messages: Sequence[Message], *, may_teach: bool = True) -> None:
    """Stores messages in order, and keeps the conversation's figures in step."""
    may_teach = may_teach and conversation.origin == "customer" and conversation.identity.is_one_person
    for message in messages:
        message.conversation_id = conversation.id
        message.may_teach = may_teach and message.role in PUBLIC and message.may_teach is not False
        message.awaits_index = message.role != "event"
    session.add_all(messages)
    session.flush()
    if any(message.awaits_index for message in messages):
        enqueue_unless_waiting(Work.INDEX)
    public = [message for message in messages if message.role in PUBLIC]
    for message in public:
        is_first = not conversation.last_message_id
        conversation.active_at = message.sent_at if is_first else max(conversation.active_at, message.sent_at)
        conversation.last_message_id = message.id
        conversation.awaits_answer = message.role == "customer"
        conversation.is_with_person |= message.role == "agent"
        if message.role == "customer":
            conversation.customer_wrote_at = message.sent_at
    announce(conversation, to_customer=bool(public), only_messages=all(m.role != "event" for m in messages))


def publish_event(event: str, conversation: Conversation, **more: str) -> None:
    publish(
        event, lambda: {"conversation": conversation.key, "customer": outside_identifier(conversation.customer), **more}
    )


def is_with_ai(conversation: Conversation) -> bool:
    return not conversation.is_with_person and conversation.channel in current_workspace().ai_channels


def find_someone(conversation: Conversation) -> None:
    """For a chat that waits for an answer: the AI agent, or else the teammate whose turn it is."""
    if conversation.status != "open" or not conversation.awaits_answer:
        return
    if is_with_ai(conversation):
        enqueue(Work.ANSWER, conversation.id)
    elif conversation.assignee_id is None and (user := next_in_turn()):
        conversation.assignee = user
        record_event(conversation, f"Assigned to {user.name} in turn")
        publish_event("conversation.assigned", conversation)


def record_event(conversation: Conversation, text: str) -> None:
    append(conversation, [Message(role="event", text=text)])


def receive(conversation: Conversation, message: Message) -> None:
    """Takes in a message that is written now. A private note reaches no channel, and changes no status."""
    if message.role in ("agent", "bot") and conversation.identity.is_reachable:
        message.delivery = Delivery.QUEUED
        enqueue(Work.SEND_REPLIES, conversation.id)
    append(conversation, [message])
    publish_event("message.created", conversation, message=message.key, role=message.role)
    wakes = conversation.status == "snoozed" and message.role == "customer"
    if wakes or (message.role in PUBLIC and conversation.status == "resolved"):
        conversation.status, conversation.closed_at, conversation.snoozed_until = "open", None, None
        publish_event("conversation.status_changed", conversation, status="open")
        announce(conversation, to_customer=False)
    if message.role == "customer":
        find_someone(conversation)


@atomic()
def write(
    conversation: Conversation,
    role: str,
    text: str,
    *,
    key: str = "",
    by: Actor | None = None,
    files: Sequence[File] = (),
    details: dict[str, object] | None = None,
) -> Message:
    """What somebody typed. An agent's reply takes a conversation that nobody has."""
    text = typed.paragraphs(text, "The message", field="text", longest=LONGEST_MESSAGE, required=not files)
    key = typed.line(key, "The message's key", field="key", required=False) or new_key()
    if sent := find_message(conversation, key):
        if sent.role != role:
            raise Conflict("Another message has this key. Send it again.")
        return sent
    message = Message(
        key=key, role=role, text=text, author=by.name if by else "", attachments=attached(files), details=details
    )
    receive(conversation, message)
    if role == "agent" and by and conversation.assignee_id is None:
        conversation.assignee_id = by.user_id
        announce(conversation, to_customer=False)
    if role == "note":
        record_mentions(conversation, message, by.user_id if by else None)
    return message


def find_message(conversation: Conversation, key: str) -> Message | None:
    return session.scalar(_BY_KEY, {"conversation": conversation.id, "key": key})
