"""What Meta posts to the webhook: customers' messages, and news of ours."""

import hmac
import mimetypes
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from sqlalchemy import select

from inbox.channels import delivery
from inbox.channels.carrier import NotSent
from inbox.channels.whatsapp.cloud import WhatsApp, explain_error
from inbox.conversations.attachments import File, attachment
from inbox.conversations.exchange import Key, Text
from inbox.conversations.listing import latest_of
from inbox.conversations.messages import announce, receive, start
from inbox.conversations.models import Conversation, Delivery, Message
from inbox.core import clock, scope
from inbox.core.db import atomic, release, session
from inbox.core.secret import keyed_hash
from inbox.customers.erasures import erased_at
from inbox.customers.identities import find_identity, identify
from inbox.customers.models import Identity, Proof
from inbox.customers.profiles import describe, keep_earlier_opt_out
from inbox.events.work import TryAgain, Work, enqueue

_TEXT = TypeAdapter(Text)
_MEDIA = ("image", "document", "audio", "video", "sticker")
_STATUSES = {
    "sent": Delivery.SENT,
    "delivered": Delivery.DELIVERED,
    "read": Delivery.READ,
    "played": Delivery.READ,
    "failed": Delivery.FAILED,
}
_AFTERTHOUGHT = {"resolved": timedelta(minutes=10), "spam": timedelta(days=1)}


class Incoming(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: Key
    phone: Key | None = Field(default=None, alias="from")
    from_user_id: Key | None = None
    timestamp: int = Field(ge=0, lt=2**33)
    type: str


class News(BaseModel):
    id: Key
    status: str
    biz_opaque_callback_data: str = ""
    errors: list[dict[str, Any]] = []


class Change(BaseModel):
    metadata: dict[str, Any] = {}
    contacts: list[dict[str, Any]] = []
    messages: list[dict[str, Any]] = []
    statuses: list[News] = []


def verify_token() -> str:
    return keyed_hash("whatsapp verification", str(scope.workspace_id()))


def is_signed(whatsapp: WhatsApp, body: bytes, signature: str) -> bool:
    expected = "sha256=" + hmac.digest(whatsapp.app_secret.encode(), body, "sha256").hex()
    return hmac.compare_digest(expected.encode(), signature.encode())


@atomic()
def take(whatsapp: WhatsApp, payload: dict[str, Any]) -> None:
    for change in _changes(payload):
        # One app can serve several numbers, and gets the news of them all.
        if str(change.metadata.get("phone_number_id")) != whatsapp.phone_number_id:
            continue
        given = (
            Incoming.model_validate({name: value for name, value in raw.items() if value != ""})
            for raw in change.messages
        )
        for incoming in sorted(given, key=lambda incoming: incoming.timestamp):
            _take_message(incoming, change.contacts)
        for news in change.statuses:
            by_id = select(Message.id).where(Message.outside_id == news.id).limit(1)
            message_id = delivery.referred_to(news.biz_opaque_callback_data) or session.scalar(by_id)
            if message_id and news.status in _STATUSES:
                delivery.report(
                    message_id, _STATUSES[news.status], explain_error(news.errors[0]) if news.errors else ""
                )


def fetch_media(message_id: int) -> None:
    waiting = select(Message).where(Message.id == message_id, ~Message.is_redacted)
    message, whatsapp = session.scalar(waiting), WhatsApp.stored()
    if message is None or whatsapp is None or not (media := (message.details or {}).get("media")):
        return
    release()
    try:
        files, note = [attachment(File(media["name"], whatsapp.download(media["id"])))], ""
    except NotSent as failure:
        if not failure.is_final:
            raise TryAgain(str(failure)) from None
        files, note = [], str(failure)
    with atomic():
        if message := session.scalar(waiting):
            message.attachments, message.details = files, {"missing_file": note}
            announce(scope.find(Conversation, message.conversation_id), to_customer=False)


def _changes(payload: dict[str, Any]) -> Iterator[Change]:
    for entry in payload.get("entry", ()):
        yield from (
            Change.model_validate(change["value"])
            for change in entry.get("changes", ())
            if change.get("field") == "messages"
        )


def _take_message(incoming: Incoming, contacts: list[dict[str, Any]]) -> None:
    phone, at = (
        incoming.phone and f"+{incoming.phone.lstrip('+')}",
        min(clock.now(), datetime.fromtimestamp(incoming.timestamp, UTC)),
    )
    erased = erased_at((Proof.PHONE, phone or ""), (Proof.PHONE, incoming.from_user_id or ""))
    if (erased and at < erased) or incoming.type in ("reaction", "system") or not (phone or incoming.from_user_id):
        return
    identity = _sender(phone, incoming.from_user_id)
    if session.scalar(select(Message.id).where(Message.outside_id == incoming.id).limit(1)):
        return
    theirs = (
        c for c in contacts if c.get("wa_id", "") == incoming.phone or c.get("user_id", "") == incoming.from_user_id
    )
    name = str(next(theirs, {}).get("profile", {}).get("name", ""))[:200].replace("\0", "")
    customer = identity.customer
    describe(
        customer, name=customer.name or name or (None if phone else "WhatsApp user"), phone=customer.phone or phone
    )
    content = (incoming.model_extra or {}).get(incoming.type) or {}
    message = Message(
        role="customer",
        text=_TEXT.validate_python(_wording(incoming.type, content)),
        sent_at=at,
        outside_id=incoming.id,
    )
    if incoming.type in _MEDIA and str(content.get("id", "")).isdecimal():
        extension = mimetypes.guess_extension(content.get("mime_type", "").partition(";")[0]) or ""
        message.details = {"media": {"id": content["id"], "name": content.get("filename") or incoming.type + extension}}
    conversation = latest_of(identity)
    if conversation is None or (
        conversation.closed_at and clock.now() - conversation.closed_at > _AFTERTHOUGHT[conversation.status]
    ):
        conversation = start(identity)
    receive(conversation, message)
    if message.details:
        enqueue(Work.FETCH_MEDIA, message.id)


def _sender(phone: str | None, user_id: str | None) -> Identity:
    """The user id decides, since a phone number can be hidden, or pass to somebody else."""
    known = select(Identity).where(Identity.alias == user_id, Identity.channel == WhatsApp.channel)
    if user_id and (identity := session.scalar(known)):
        return identity
    holder = find_identity(WhatsApp.channel, Proof.PHONE, phone) if phone else None
    is_taken = holder is not None and bool(holder.alias and user_id)
    identity = identify(WhatsApp.channel, Proof.PHONE, str(user_id if is_taken or not phone else phone))
    identity.alias = identity.alias or user_id
    keep_earlier_opt_out(identity.customer, (Proof.PHONE, user_id or ""))
    return identity


def _wording(kind: str, content: Any) -> str:
    match kind, content:
        case ("text", {"body": str(text)}) | ("button", {"text": str(text)}):
            return text
        case ("interactive", {"button_reply": {"title": str(text)}}) | (
            "interactive",
            {"list_reply": {"title": str(text)}},
        ):
            return text
        case "location", {"latitude": latitude, "longitude": longitude}:
            return ", ".join(
                filter(None, (content.get("name"), content.get("address"), f"Location: {latitude}, {longitude}"))
            )
    return (
        str(content.get("caption", ""))
        if kind in _MEDIA
        else f"(A WhatsApp message of a kind that the desk cannot show: {kind[:30]}.)"
    )
