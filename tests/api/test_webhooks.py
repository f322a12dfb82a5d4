import hmac
import json
import re

import pytest

from tests.support.stand_ins import Receiver


@pytest.fixture
def receiver(desk):
    desk.app.config["SETTINGS"].private_webhooks = True
    with Receiver() as receiver:
        receiver.secret = re.search(
            r"whsec_[\w-]+", desk.admin.do("/settings/webhooks", url=f"{receiver.url}/in").text
        )[0]
        yield receiver


def test_events_are_signed_and_carry_ids_only(desk, receiver):
    desk.chat("I live at 14 Elm Road.", key="one")
    desk.api("DELETE", "/customers/dana")
    desk.work()
    events = [json.loads(body) for _, _, body in receiver.requests]
    assert {(event["event"], event["customer"]) for event in events} == {
        (name, "dana")
        for name in ("conversation.status_changed", "message.created", "memory.changed", "customer.erased")
    }
    for _, headers, body in receiver.requests:
        at, signature = re.fullmatch(r"t=(\d+),v1=(\w+)", headers["Regulars-Signature"]).groups()
        assert signature == hmac.new(receiver.secret.encode(), f"{at}.".encode() + body, "sha256").hexdigest()
        assert b"Elm" not in body


def test_a_failed_call_is_retried_with_the_same_id(desk, receiver, later):
    receiver.failures.append((503, {}))
    desk.api("DELETE", "/memory")
    desk.work()
    assert "status 503" in desk.admin.page("/settings/work")
    later(seconds=4)
    desk.work()
    first, second = (body for _, _, body in receiver.requests)
    assert first == second and desk.api("GET", "/status")["pending_jobs"] == 0


def test_private_addresses_are_refused_when_added_and_when_called(desk, receiver):
    desk.app.config["SETTINGS"].private_webhooks = False
    for url in (
        receiver.url,
        receiver.url.replace("127.0.0.1", "localhost"),
        receiver.url.replace("127.0.0.1", "[::ffff:127.0.0.1]"),
    ):
        assert "private address" in desk.admin.refusal("/settings/webhooks", url=url)["message"]
    desk.api("DELETE", "/memory")
    desk.work()
    assert receiver.requests == [] and "private address" in desk.admin.page("/settings/work")
