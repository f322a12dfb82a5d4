from datetime import timedelta

import pytest

from inbox.core import clock

CHAT = {
    "id": "chat/17",
    "channel": "api",
    "status": "resolved",
    "origin": "customer",
    "customer": {
        "identifier": "org/c 42",
        "name": "Dana",
        "email": "dana@example.com",
        "phone": None,
        "company": "Acme",
    },
    "messages": [{"id": "m1", "role": "customer", "text": "I live at 14 Elm Road", "at": "2020-01-02T10:00:00Z"}],
}


def texts(desk):
    return [message["text"] for message in desk.api("GET", "/conversations/one")["messages"]]


def test_a_conversation_comes_back_as_it_was_posted(desk):
    desk.api("POST", "/conversations", CHAT)
    assert desk.api("GET", "/conversations/chat%2F17") == CHAT
    assert desk.api("GET", "/customers/org%2Fc%2042").items() >= CHAT["customer"].items()
    assert desk.memory("org/c 42")["facts"] == []


def test_posting_again_adds_only_new_messages_by_id_or_position(desk):
    desk.chat("One", "Two", key="one")
    desk.api("POST", "/conversations/one/messages", {"text": "A reply"})
    desk.chat("One", "Two", "Two", key="one")
    assert texts(desk) == ["One", "Two", "A reply", "Two"]
    for _ in range(2):
        desk.api(
            "POST",
            "/conversations",
            {
                "id": "one",
                "customer": {"identifier": "dana"},
                "messages": [{"id": "x", "role": "bot", "text": "Three"}],
            },
        )
    assert texts(desk)[3:] == ["Two", "Three"]


def test_a_conversation_cannot_change_hands(desk):
    desk.api("POST", "/conversations", CHAT)
    assert desk.call("POST", "/conversations", CHAT | {"customer": {"identifier": "omar"}}).status_code == 409
    assert desk.call("GET", "/customers/omar").status_code == 404


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"messages": [{"role": "boss", "text": "Hi"}]}, "messages[0].role"),
        (
            {
                "messages": [
                    {"role": "customer", "text": "Hi", "at": (clock.now() + timedelta(days=2)).date().isoformat()}
                ]
            },
            "in the future",
        ),
        ({"messages": [{"role": "customer", "text": "x" * 20_001}]}, "at most 20000"),
        ({"customer": {}}, "customer.identifier"),
    ],
)
def test_bad_input_names_its_cause_and_stores_nothing(desk, change, cause):
    response = desk.call("POST", "/conversations", CHAT | change)
    assert response.status_code == 422 and cause in response.json["error"]["message"]
    assert desk.api("GET", "/customers")["customers"] == []


@pytest.mark.parametrize(
    ("body", "status"), [(b"{", 422), (b"[" * 100_000, 422), (b"\xff", 422), (b" " * 9_000_000, 413)], ids=range(4)
)
def test_a_broken_or_huge_body_is_refused(desk, body, status):
    response = desk.browser().post(
        "/api/v1/conversations", data=body, headers={"Authorization": f"Bearer {desk.token}"}
    )
    assert response.status_code == status and response.json["error"]["message"]


def test_lists_are_paged_and_changes_apply(desk):
    for number in range(5):
        desk.chat("Hello", key=f"k{number}", status="open")
    desk.api("PATCH", "/conversations/k4", {"status": "resolved", "assignee": "agent@example.com"})
    first = desk.api("GET", "/conversations?limit=3")
    second = desk.api("GET", f"/conversations?limit=3&before={first['next']}")
    assert [row["id"] for row in first["conversations"] + second["conversations"]] == ["k4", "k3", "k2", "k1", "k0"]
    assert (first["conversations"][0]["status"], first["conversations"][0]["assignee"], second["next"]) == (
        "resolved",
        "agent@example.com",
        None,
    )


def test_status_counts_work_and_a_revoked_token_stops(desk):
    desk.chat("Hello", work=False)
    assert desk.api("GET", "/status") == {"pending_jobs": 2, "failed_jobs": 0}
    desk.admin.do("/settings/tokens/1", "DELETE")
    assert desk.call("GET", "/status").status_code == 401


def test_health_and_the_description_need_no_token(desk):
    assert desk.browser().get("/healthz").json == {"status": "ok"}
    paths = desk.browser().get("/api/v1/openapi.json").json["paths"]
    assert set(paths["/api/v1/customers/{c}"]) == {"get", "delete"}


@pytest.mark.parametrize("status", ["spam", "open"])
def test_posting_the_same_again_does_not_undo_what_staff_did(desk, status):
    desk.agent.do(f"/conversations/{desk.chat('Hello', key='one')}/{status}")
    desk.chat("Hello", key="one")
    assert desk.api("GET", "/conversations/one")["status"] == status


def test_another_installs_stand_in_identifier_is_not_taken_for_ours(desk):
    desk.visitor().say("Hello")
    assert desk.api("GET", f"/customers/{desk.stand_in()}")["name"] is None
    desk.chat("Hi", customer="regulars:1-0123456789", details={"name": "Omar"})
    assert [customer["name"] for customer in desk.api("GET", "/customers")["customers"]] == ["Omar", None]


def test_roles_and_statuses_may_be_in_any_case(desk):
    given = CHAT | {"status": "Open ", "messages": [{"role": " CUSTOMER", "text": "Hi"}]}
    stored = desk.api("POST", "/conversations", given)
    assert (stored["status"], stored["messages"][0]["role"]) == ("open", "customer")


def test_a_correction_answers_with_the_value_that_it_replaced(desk):
    desk.chat("I live at 14 Elm Road.")
    answer = desk.api("PUT", "/customers/dana/memory/facts/address", {"value": "2 Ash Lane"})
    assert answer == desk.fact() and answer["replaced"]["value"] == "14 Elm Road"
