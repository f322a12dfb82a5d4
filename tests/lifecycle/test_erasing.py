import pytest

from inbox.conversations.models import Conversation
from inbox.customers.models import Customer

DETAILS = {"name": "Quillon Zarathe", "email": "quillon@example.com", "phone": "+447700900555"}
LINES = (
    "I live at 77 Wyvernholt Road.",
    "Please always leave parcels in the gazebo.",
    "N: Collects marionettes",
    "Thanks",
)
TRACES = (b"quillon", b"zarathe", b"wyvernholt", b"gazebo", b"marionette", b"7700900555", b"qz-identifier", b"qz-chat")


def traces_in(folder):
    stored = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).lower()
    return {trace for trace in TRACES if trace in stored}


@pytest.mark.sqlite_only
def test_no_byte_of_an_erased_customer_stays_in_the_data_folder(desk, tmp_path):
    for number in range(30):
        desk.chat(*LINES, customer="qz-identifier", key=f"qz-chat-{number}", details=DETAILS)
        desk.chat("Somebody else wrote this. " * number, "I live at 2 Ash Lane.", customer=f"other-{number}")
    desk.api("PUT", "/customers/qz-identifier/memory/facts/address", {"value": "78 Wyvernholt Road"})
    assert traces_in(tmp_path) == set(TRACES)
    desk.api("DELETE", "/customers/qz-identifier")
    desk.work()
    assert desk.api("GET", "/status") == {"pending_jobs": 0, "failed_jobs": 0}
    assert traces_in(tmp_path) == set()
    assert desk.facts("other-7") == {"address": "2 Ash Lane"}


def test_old_history_does_not_bring_them_back_and_their_opt_out_holds(desk):
    desk.chat(*LINES, key="old", details=DETAILS)
    desk.api("POST", "/customers/dana/opt-out")
    assert desk.manager.refusal(f"/customers/{desk.customer_id()}/erasure")["field"] == "confirmation"
    desk.manager.do(f"/customers/{desk.customer_id()}/erasure", confirmation="erase")
    desk.chat(*LINES, key="old", details=DETAILS)
    desk.chat(*LINES, key="another", days_ago=3, details=DETAILS)
    assert desk.rows(Customer) == []
    for customer, details in (("dana", {}), ("new-id", {"email": DETAILS["email"]})):
        desk.chat("I live at 2 Ash Lane.", customer=customer, details=details)
        assert desk.api("GET", f"/customers/{customer}")["opted_out"] and desk.facts(customer) == {}


def test_erasing_while_learning_waits_leaves_no_failed_work(desk):
    desk.chat(*LINES, work=False)
    desk.api("DELETE", "/customers/dana")
    desk.work()
    assert desk.api("GET", "/status") == {"pending_jobs": 0, "failed_jobs": 0}
    assert desk.call("GET", "/customers/dana/memory").status_code == 404


def test_resolved_conversations_go_only_when_an_admin_sets_a_retention(desk, later):
    desk.chat(*LINES, days_ago=40)
    desk.chat("Still waiting", days_ago=40, status="open")
    desk.chat("Recent", days_ago=5)
    desk.tick()
    form = {"workspace": "Juniper", "minutes": "", "days": "30"}
    assert "1 conversation" in desk.admin.do("/settings", **form).text
    assert len(desk.rows(Conversation)) == 3
    desk.admin.do("/settings", **form, confirmed="yes")
    later(days=1)
    desk.tick()
    assert [conversation.key for conversation in desk.rows(Conversation)] == ["chat-2", "chat-3"]
    assert "77 Wyvernholt Road" in desk.guest.page(f"/customers/{desk.customer_id()}")
