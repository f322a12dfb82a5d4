import pytest


@pytest.fixture
def both(desk):
    desk.chat(
        "I live at 14 Elm Road.",
        "I always pay cash.",
        "Please always leave parcels in the porch.",
        days_ago=9,
        details={"email": "a@example.com"},
    )
    desk.chat(
        "I live at 9 Oak Street.",
        "I always pay cash.",
        "I prefer phone calls in the evening.",
        days_ago=2,
        customer="d2",
        channel="email",
        details={"email": "b@example.com", "name": "Dana"},
    )
    return desk.customer_id(), desk.customer_id("d2")


def test_the_newest_fact_wins_and_nothing_else_is_lost(desk, both):
    desk.manager.do("/customers/{}/merge/{}".format(*both))
    assert desk.facts() == desk.facts("d2") == {"address": "9 Oak Street", "payment": "cash"}
    assert (desk.fact()["replaced"]["value"], desk.fact("payment")["confirmations"]) == ("14 Elm Road", 2)
    assert (len(desk.notes()), len(desk.memory()["summaries"])) == (2, 2)
    profile = desk.api("GET", "/customers/dana")
    assert (profile["name"], profile["email"]) == ("Dana", "a@example.com") and "b@example.com" in str(profile)
    assert "(this channel)" not in desk.guest.page("/conversations/1/history")


def test_the_preview_shows_the_result_and_changes_nothing(desk, both):
    before = desk.memory(), desk.memory("d2"), desk.api("GET", "/audit")
    preview = desk.manager.page("/customers/{}/merge/{}".format(*both))
    assert "9 Oak Street" in preview and "2 conversations" in preview and "2 summaries" in preview
    assert desk.api("POST", "/customers/dana/merge", {"other": "d2", "preview": True})["conversations"] == 2
    assert (desk.memory(), desk.memory("d2"), desk.api("GET", "/audit")) == before


def test_an_opt_out_and_a_forget_mark_hold_for_both(desk, both):
    desk.portal("d2").do(f"/portal/{desk.key}/facts/{desk.fact('payment', 'd2')['id']}", "DELETE")
    desk.api("POST", "/customers/d2/opt-out")
    desk.api("POST", "/customers/dana/merge", {"other": "d2"})
    assert desk.facts() == {"address": "9 Oak Street"}
    assert desk.api("GET", "/customers/dana")["opted_out"]


def test_a_customer_cannot_be_merged_with_themselves(desk, both):
    assert desk.call("POST", "/customers/dana/merge", {"other": "dana"}).status_code == 422
    assert desk.facts()
