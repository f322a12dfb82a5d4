"""Sends a conversation's replies through its channel, in order and at most once."""

from sqlalchemy import select

from inbox.channels.carrier import Carrier, MaybeSent, NotSent, Outgoing
from inbox.channels.email.mailbox import Mailbox
from inbox.channels.whatsapp.cloud import WhatsApp
from inbox.conversations.attachments import File
from inbox.conversations.messages import announce
from inbox.conversations.models import Conversation, Delivery, Message
from inbox.core import scope
from inbox.core.db import atomic, session
from inbox.core.errors import Conflict
from inbox.core.secret import keyed_hash
from inbox.events.work import BACK_OFF_SECONDS, TryAgain, Work, enqueue

CARRIERS: dict[str, type[Carrier]] = {carrier.channel: carrier for carrier in (Mailbox, WhatsApp)}
_REFERENCES = 20


def deliver(conversation_id: int, attempt: int) -> None:
    while True:
        with atomic():
            if (taken := _take_next(conversation_id)) is None:
                return
            message_id, channel, outgoing = taken
            carrier = CARRIERS[channel].stored()
        try:
            if carrier is None:
                raise NotSent("The channel is not connected.", is_final=True)
            report(message_id, Delivery.SENT, outside_id=carrier.send(outgoing))
        except MaybeSent as doubt:
            report(message_id, Delivery.UNKNOWN, str(doubt))
        except NotSent as failure:
            gives_up = failure.is_final or attempt > len(BACK_OFF_SECONDS)
            report(message_id, Delivery.FAILED if gives_up else Delivery.QUEUED, str(failure))
            if not gives_up:
                raise TryAgain(str(failure)) from None


@atomic()
def report(message_id: int, status: Delivery, note: str = "", *, outside_id: str | None = None) -> None:
    """A status never goes back, in whatever order the news arrives."""
    if (message := session.scalar(select(Message).where(Message.id == message_id))) is None:
        return
    message.outside_id = message.outside_id or outside_id
    order = list(Delivery)
    if message.delivery and (
        message.delivery == Delivery.SENDING or order.index(status) > order.index(Delivery(message.delivery))
    ):
        message.delivery, message.delivery_note = status, note
        announce(scope.find(Conversation, message.conversation_id), to_customer=False)


@atomic()
def send_again(message: Message) -> None:
    if message.delivery != Delivery.FAILED or message.is_redacted:
        raise Conflict("Only a message that did not go out can be sent again.")
    message.delivery, message.delivery_note, message.outside_id = Delivery.QUEUED, "", None
    enqueue(Work.SEND_REPLIES, message.conversation_id)
    announce(scope.find(Conversation, message.conversation_id), to_customer=False)


def reference_to(message_id: int) -> str:
    """Signed, because another install may use the same number or mailbox, and count its messages from 1 too."""
    return f"{message_id}.{keyed_hash('message reference', str(message_id))[:20]}"


def referred_to(reference: str) -> int:
    digits = reference.partition(".")[0]
    return int(digits) if digits.isdecimal() and len(digits) < 10 and reference == reference_to(int(digits)) else 0


def _take_next(conversation_id: int) -> tuple[int, str, Outgoing] | None:
    ours = select(Message).where(Message.conversation_id == conversation_id, Message.role.in_(("agent", "bot")))
    waiting = ours.where(Message.delivery.in_((Delivery.QUEUED, Delivery.SENDING))).order_by(Message.id)
    for message in session.scalars(waiting).all():
        if message.delivery == Delivery.SENDING:
            report(message.id, Delivery.UNKNOWN, "The desk stopped while it was being sent.")
        elif message.is_redacted:
            message.delivery = ""
        else:
            message.delivery = Delivery.SENDING
            conversation = scope.find(Conversation, conversation_id)
            return message.id, conversation.channel, _outgoing(conversation, message)
    return None


def _outgoing(conversation: Conversation, message: Message) -> Outgoing:
    earlier = select(Message.outside_id).where(Message.conversation_id == conversation.id, Message.id < message.id)
    known = session.scalars(
        earlier.where(Message.outside_id.is_not(None)).order_by(Message.id.desc()).limit(_REFERENCES)
    )
    details = message.details or {}
    return Outgoing(
        conversation.identity.key,
        message.text,
        reference_to(message.id),
        conversation.subject,
        message.role == "bot",
        [File(attachment.name, attachment.content) for attachment in message.attachments],
        details.get("buttons", ()),
        details.get("template"),
        [outside_id for outside_id in known if outside_id][::-1],
    )
