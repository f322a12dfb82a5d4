import re
from io import BytesIO

import pytest

from inbox.conversations.models import Message
from inbox.customers.models import Customer
from tests.support.stand_ins import FORM, PNG


def reply(desk, text="On its way.", **form):
    response = desk.agent.send("/conversations/1/messages", role="agent", text=text, **form)
    desk.work()
    return response


def test_the_handshake_and_the_connection_test(desk, meta):
    token = re.search(r'id="verify-token">(\w+)', desk.admin.page("/settings/whatsapp"))[1]
    url = f"/hooks/whatsapp/{desk.key}?hub.mode=subscribe&hub.challenge=1158&hub.verify_token="
    assert (desk.browser().get(url + token).text, desk.browser().get(url + "guess").status_code) == ("1158", 403)
    assert "Juniper +1 555 0100" in desk.admin.do("/settings/whatsapp/test", **FORM).text
    assert (
        "token is wrong" in desk.admin.refusal("/settings/whatsapp/test", **FORM | {"access_token": "old"})["message"]
    )


def test_each_signed_message_for_our_number_is_taken_once_and_in_order(desk, meta):
    first, second = meta.message("One", age=5), meta.message("Two")
    assert meta.post(first, secret="guess") == 403
    meta.post(meta.message("For another number"), number="999")
    assert meta.post(second, first, second) == meta.post(first) == 200
    assert [message.text for message in desk.rows(Message)] == ["One", "Two"]
    assert [(customer.name, customer.phone) for customer in desk.rows(Customer)] == [("Dana", "+447700900123")]


def test_a_sender_with_only_a_user_id_is_keyed_on_it(desk, meta):
    meta.post(meta.message("Hello", **{"from": None, "from_user_id": "GB.123"}))
    meta.post(meta.message("Now with a number", from_user_id="GB.123"))
    reply(desk)
    assert len(desk.rows(Customer)) == 1
    assert meta.sent[0]["recipient"] == "GB.123" and "to" not in meta.sent[0]


def test_a_number_that_passed_to_somebody_else_is_another_customer(desk, meta):
    meta.post(meta.message("Hello", from_user_id="GB.1"), meta.message("Hi", from_user_id="GB.2"))
    assert len(desk.rows(Customer)) == 2


def test_a_status_never_goes_back(desk, meta):
    meta.post(meta.message("Hello"))
    reply(desk)
    assert (meta.sent[0]["to"], meta.sent[0]["text"]) == ("+447700900123", {"body": "On its way."})
    for status in ("read", "sent", "delivered", "failed"):
        meta.post(statuses=[{"id": "wamid.out1", "status": status}])
    assert desk.rows(Message)[-1].delivery == "read"


@pytest.mark.parametrize(
    ("failure", "shown", "tries"),
    [
        ((400, {"error": {"code": 131026}}), "failed", 1),
        ((400, {"error": {"code": 130429}}), "sent", 2),
        ((0, b""), "unknown", 1),
    ],
)
def test_a_failed_send_shows_and_is_retried_only_if_that_is_safe(desk, meta, later, failure, shown, tries):
    meta.post(meta.message("Hello"))
    meta.failures.append(failure)
    reply(desk)
    later(minutes=1)
    desk.work()
    assert (desk.rows(Message)[-1].delivery, len(meta.sent)) == (shown, tries)
    meta.post(
        statuses=[
            {
                "id": "wamid.x",
                "status": "delivered",
                "biz_opaque_callback_data": meta.sent[0]["biz_opaque_callback_data"],
            }
        ]
    )
    assert desk.rows(Message)[-1].delivery == "delivered"


def test_media_goes_both_ways(desk, meta):
    meta.post(meta.message(type="image", image={"id": "777", "mime_type": "image/png", "caption": "Cracked"}))
    assert (desk.rows(Message)[0].text, desk.guest.get("/files/1").data) == ("Cracked", PNG)
    reply(desk, files=(BytesIO(b"%PDF"), "label.pdf"))
    assert [part["type"] for part in meta.sent] == ["document", "text"]
    assert meta.sent[0]["document"] == {"id": "888", "filename": "label.pdf"}


def test_a_confirmation_has_reply_buttons(desk, meta):
    meta.post(meta.message("Hello"))
    desk.api("PUT", f"/customers/{desk.stand_in()}/memory/facts/address", {"value": "14 Elm Road"})
    desk.admin.do("/ai/channels", channel="whatsapp", on="on")
    meta.post(meta.message("Same as last time"))
    yes, no = (button["reply"] for button in meta.sent[0]["interactive"]["action"]["buttons"])
    assert (yes["title"], no["title"]) == ("Yes", "No")
    meta.post(meta.message(type="interactive", interactive={"type": "button_reply", "button_reply": yes}))
    assert desk.fact(customer=desk.stand_in())["confirmations"] == 2


def test_after_24_hours_only_an_approved_template_goes(desk, meta):
    meta.post(meta.message("Hello", age=25 * 3600))
    assert reply(desk).json["error"]["code"] == "needs_template"
    dialog = desk.agent.page("/conversations/1/template")
    assert "is ready" in dialog and "Not yet" not in dialog
    desk.agent.refusal("/conversations/1/template", name="draft", language="en")
    desk.agent.do("/conversations/1/template", name="ready", language="en", value="42")
    desk.work()
    assert meta.sent[0]["template"]["components"] == [{"type": "body", "parameters": [{"type": "text", "text": "42"}]}]
    assert desk.rows(Message)[-1].text == "Order 42 is ready."


def test_a_portal_link_goes_to_their_number_and_not_into_the_thread(desk, meta):
    meta.post(meta.message("What do you know about me?"))
    desk.agent.do("/customers/1/portal-link", by="whatsapp")
    link, browser = re.search(r"/portal/\S+", meta.sent[0]["text"]["body"])[0], desk.browser()
    assert "/link/" not in desk.agent.page("/conversations/1")
    browser.page(link)
    browser.submit(link)
    assert "Dana" in browser.page(f"/portal/{desk.key}")
