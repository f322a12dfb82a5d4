import pytest

from inbox.conversations.models import Message
from inbox.memory.models import Mark
from tests.support.desk import close_app, open_app

ELM, PORCH = "I live at 14 Elm Road, Leeds.", "Please always leave parcels in the porch behind the blue gate."


def forget(desk, kind="facts"):
    desk.portal().do(f"/portal/{desk.key}/{kind}/{desk.memory()[kind][0]['id']}", "DELETE")


def test_a_staff_delete_outlasts_a_restart_and_another_resolve(desk, tmp_path):
    desk.chat("I live at 9 Oak Street.", days_ago=2)
    chat = desk.chat(ELM, key="one")
    desk.chat("My address is 14 Elm Road.", work=False)
    desk.chat("I live at 2 Ash Lane.", days_ago=1, work=False)
    desk.api("DELETE", "/customers/dana/memory/facts/address")
    close_app(desk.app)
    desk.app = open_app(tmp_path / "data", database_url=desk.app.config["SETTINGS"].database_url)
    desk.agent.do(f"/conversations/{chat}/open")
    desk.chat(ELM, "Hello again", "Thanks", key="one")
    assert desk.memory()["facts"] == []
    assert desk.rows(Message)[1].text == ELM
    desk.chat(ELM)
    assert desk.facts() == {"address": "14 Elm Road, Leeds"}
    close_app(desk.app)


@pytest.mark.parametrize(
    "again",
    [
        "My address is 14 elm rd, leeds",
        "Please deliver to Elm Road 14, Leeds, that's my home.",
        "I live at 14 Elm Road.",
        "I live at 14 Elm Road, Leeds LS1 4AB, by the park.",
        "Vivo en 14 Elm Road, Leeds.",
        "I live at ١٤ Elm Road, Leeds.",
    ],
)
def test_a_forgotten_address_does_not_return_but_a_new_one_is_learned(desk, again):
    desk.chat(again, customer="control")
    assert "address" in desk.facts("control")
    desk.chat(ELM)
    forget(desk)
    desk.chat(again, "Where is my parcel?", "Thanks")
    assert "elm" not in str(desk.memory()).lower()
    desk.chat("I live at 16 Elm Road, Leeds.")
    assert desk.facts() == {"address": "16 Elm Road, Leeds"}


@pytest.mark.parametrize(
    "again",
    [
        PORCH,
        "Behind the blue gate there is a porch: please always leave my parcels there.",
        "I prefer parcels left in the porch.",
    ],
)
def test_a_forgotten_note_does_not_return(desk, again):
    desk.chat(again, customer="control")
    assert desk.notes("control")
    desk.chat(PORCH)
    forget(desk, "notes")
    desk.chat(again, "I prefer phone calls in the evening.")
    assert len(desk.notes()) == 1 and "evening" in desk.notes()[0]


def test_a_forgotten_choice_does_not_return_but_another_does(desk):
    desk.chat("I always pay cash.")
    forget(desk)
    desk.chat("Siempre pago en efectivo.")
    assert desk.facts() == {}
    desk.chat("I always pay by card.")
    assert desk.facts() == {"payment": "card"}


def test_only_the_customer_can_enter_a_forgotten_value_again(desk):
    desk.chat(ELM)
    forget(desk)
    form = {"field": "address", "value": "14 Elm Road"}
    assert desk.agent.refusal(f"/customers/{desk.customer_id()}/facts", **form)["code"] == "forgotten"
    desk.portal().do(f"/portal/{desk.key}/facts", **form)
    assert desk.facts() == {"address": "14 Elm Road"}


def test_neither_a_mark_nor_the_audit_log_holds_the_value(desk):
    desk.chat(ELM)
    desk.api("PUT", "/customers/dana/memory/facts/address", {"value": "9 Oak Street"})
    forget(desk)
    kept = str([vars(mark) for mark in desk.rows(Mark)]) + desk.manager.page("/settings/audit")
    assert "Forgot a fact (address)" in kept and "Corrected a fact (address)" in kept
    assert not any(word in kept.lower() for word in ("elm", "leeds", "oak"))


def test_deleting_one_address_leaves_a_similar_one(desk):
    desk.chat(ELM, "My office address is 14 King Street, Leeds.")
    desk.api("DELETE", "/customers/dana/memory/facts/address?label=home")
    assert desk.facts() == {"Office": "14 King Street, Leeds"}


def test_delete_all_counts_asks_and_spares_what_it_should(desk):
    desk.chat("I always pay cash.", details={"company": "Acme"})
    forget(desk)
    desk.chat(ELM, PORCH, "Thanks")
    desk.chat("I prefer Spanish, please.", key="open", status="open")
    desk.chat("Hello", customer="omar")
    desk.api("POST", "/customers/omar/opt-out")
    desk.api("POST", "/companies/Acme/notes", {"text": "Every invoice needs a PO number."})
    dialog = desk.manager.page("/ai/memory/deletion")
    assert all(count in dialog for count in ("1 fact", "1 note", "1 summary", "1 company note"))
    assert desk.manager.refusal("/ai/memory/deletion", confirmation="yes")["field"] == "confirmation"
    desk.manager.do("/ai/memory/deletion", confirmation="DELETE")
    desk.chat("I prefer Spanish, please.", key="open")
    desk.chat(ELM, days_ago=1)
    desk.chat("I always pay cash.")
    memory = desk.memory()
    assert (memory["facts"], memory["notes"], memory["summaries"], len(memory["company_notes"])) == ([], [], [], 1)
    assert desk.api("GET", "/customers/omar")["opted_out"]
    desk.chat(ELM, "A: Noted, thank you.")
    assert desk.api("DELETE", "/memory?company_notes=true") == {
        "facts": 1,
        "notes": 0,
        "summaries": 0,
        "company_notes": 1,
    }


def test_redacting_removes_the_message_and_what_it_taught(desk):
    chat = desk.chat(ELM, "I always pay by card.", "Thanks")
    desk.agent.do(f"/messages/{desk.rows(Message)[0].id}", "DELETE")
    assert desk.facts() == {"payment": "card"} and desk.memory()["summaries"] == []
    assert "Elm" not in desk.agent.page(f"/conversations/{chat}")
    desk.chat(ELM, "I always pay by card.", "Thanks", key="chat-1")
    assert "Elm" not in str(desk.api("GET", "/conversations/chat-1"))


def test_deleting_a_fact_takes_no_other_that_shares_its_words(desk):
    desk.switch("field:branch", True)
    desk.chat("Hello")
    for field, label, value in (
        ("address", "", "Mill Farm, Otley"),
        ("address", "Office", "The Workshop, Mill Farm, Otley"),
        ("branch", "", "Mill Farm"),
    ):
        desk.api("PUT", f"/customers/dana/memory/facts/{field}", {"value": value, "label": label})
    desk.api("DELETE", "/customers/dana/memory/facts/address?label=office")
    desk.api("DELETE", "/customers/dana/memory/facts/branch")
    assert desk.facts() == {"address": "Mill Farm, Otley"}


def test_after_a_forget_another_wish_of_the_same_kind_is_learned(desk):
    desk.chat("Please always leave parcels in the porch.")
    forget(desk, "notes")
    desk.chat("Please always leave parcels with the concierge.")
    assert len(desk.notes()) == 1 and "concierge" in desk.notes()[0]


def test_redacting_takes_no_more_than_the_message_taught(desk):
    desk.chat("I live at 14 Elm Road.", days_ago=7)
    desk.chat("The kettle leaks.", "A: Shall we deliver to 14 Elm Road again?", "Yes", "Thanks")
    desk.agent.do("/messages/3", "DELETE")
    assert desk.facts() == {"address": "14 Elm Road"} and desk.snippets("kettle")
