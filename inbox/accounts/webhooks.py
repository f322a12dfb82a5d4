"""Signed calls that tell the business's own systems what happened. They carry ids, and never what was said."""

import hmac
import ipaddress
import json
import secrets
import socket
from collections.abc import Callable, Sequence
from datetime import timedelta
from urllib.parse import urlsplit

from sqlalchemy import delete, select

from inbox.accounts import audit
from inbox.accounts.models import Webhook, WebhookCall, new_nonce
from inbox.accounts.roles import Actor
from inbox.core import clock, typed
from inbox.core.db import atomic, release, session
from inbox.core.errors import Refusal
from inbox.core.secret import decrypt, encrypt
from inbox.core.settings import settings
from inbox.events.work import TryAgain, Work, enqueue

MOST_WEBHOOKS = 10
_TIMEOUT_SECONDS = 10
_KEPT_FOR_RETRY = timedelta(days=7)
_ALL = select(Webhook).order_by(Webhook.id)


def all_webhooks() -> Sequence[Webhook]:
    return session.scalars(_ALL).all()


def add_webhook(by: Actor, url: str) -> str:
    """Gives the signing secret, which is shown once."""
    url, secret = typed.line(url, "The URL", field="url", longest=1000), f"whsec_{secrets.token_urlsafe(32)}"
    _address_of(url)
    with atomic():
        if len(all_webhooks()) >= MOST_WEBHOOKS:
            raise Refusal(f"There can be {MOST_WEBHOOKS} webhooks. Delete one first.", field="url")
        session.add(Webhook(url=url, sealed_secret=encrypt(secret)))
        audit.record(by, "Added a webhook")
    return secret


@atomic()
def delete_webhook(by: Actor, webhook: Webhook) -> None:
    session.delete(webhook)
    audit.record(by, "Deleted a webhook")


def publish(event: str, ids: Callable[[], dict[str, str]]) -> None:
    """`ids` is only called if somebody listens."""
    for webhook in all_webhooks():
        body = json.dumps({"id": new_nonce(), "event": event, "at": clock.now().isoformat(), **ids()})
        call = WebhookCall(webhook_id=webhook.id, sealed_body=encrypt(body))
        session.add(call)
        session.flush()
        enqueue(Work.WEBHOOK, call.id)


def deliver(call_id: int) -> None:
    import httpx2

    if (call := session.scalar(select(WebhookCall).where(WebhookCall.id == call_id))) is None:
        return
    webhook, body, now = (
        session.get_one(Webhook, call.webhook_id),
        decrypt(call.sealed_body),
        int(clock.now().timestamp()),
    )
    signature = hmac.digest(decrypt(webhook.sealed_secret).encode(), f"{now}.{body}".encode(), "sha256").hex()
    release()
    try:
        address, url = _address_of(webhook.url), httpx2.URL(webhook.url)
        headers = {
            "Host": url.netloc.decode(),
            "Content-Type": "application/json",
            "Regulars-Signature": f"t={now},v1={signature}",
        }
        # To the very address that was checked, so that a second look-up cannot lead elsewhere.
        with (
            httpx2.Client(timeout=_TIMEOUT_SECONDS, trust_env=False) as client,
            client.stream(
                "POST",
                url.copy_with(host=address),
                content=body,
                headers=headers,
                extensions={"sni_hostname": url.host},
            ) as response,
        ):
            status = response.status_code
    except Refusal as refusal:
        raise TryAgain(refusal.message) from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise TryAgain(f"The webhook could not be reached ({type(error).__name__}).") from None
    if status >= 300:
        raise TryAgain(f"The webhook answered with status {status}.")
    with atomic():
        session.execute(delete(WebhookCall).where(WebhookCall.id == call_id))


@atomic()
def drop_old_calls() -> None:
    session.execute(delete(WebhookCall).where(WebhookCall.created_at < clock.now() - _KEPT_FOR_RETRY))


def _address_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
            raise ValueError
        found = [str(entry[4][0]) for entry in socket.getaddrinfo(parts.hostname, parts.port, type=socket.SOCK_STREAM)]
    except ValueError:
        raise Refusal("Write the URL like https://example.com/hooks/regulars.", field="url") from None
    except OSError:
        raise Refusal("The webhook's host name was not found.", field="url") from None
    if not (settings().private_webhooks or all(map(_is_public, found))):
        raise Refusal(
            "That is a private address. The operator can allow those with REGULARS_PRIVATE_WEBHOOKS.", field="url"
        )
    return found[0]


def _is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_global and not address.is_multicast
