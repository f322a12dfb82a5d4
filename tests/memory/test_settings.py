import pytest

from inbox.core.db import Base
from inbox.memory.models import Fact, Note, Summary

ELM, CARD, PORCH = "I live at 14 Elm Road.", "I always pay by card.", "Please always leave parcels in the porch."


def sizes(desk):
    return [len(desk.memory()[kind]) for kind in ("facts", "notes", "summaries")]


def retain(desk, **change):
    return desk.admin.do("/ai/memory/retention", **change)


@pytest.mark.parametrize("days", [90, 180, 365])
def test_memory_expires_on_the_day(desk, later, days):
    retain(desk, retention_days=days)
    desk.chat(ELM, PORCH, "Thanks")
    later(days=days, minutes=-1)
    assert sizes(desk) == [1, 1, 1]
    later(minutes=2)
    assert sizes(desk) == [0, 0, 0]


def test_the_daily_cleanup_deletes_what_nobody_looked_at(desk, later):
    desk.chat(ELM, PORCH, "Thanks")
    later(days=181)
    desk.tick()
    assert desk.rows(Fact) + desk.rows(Note) + desk.rows(Summary) == []


def test_a_correction_restarts_the_clock_but_not_for_the_replaced_value(desk, later):
    desk.chat(ELM)
    later(days=170)
    desk.api("PUT", "/customers/dana/memory/facts/address", {"value": "14 Elm Road, Flat 2"})
    assert desk.fact()["replaced"]["value"] == "14 Elm Road"
    later(days=179)
    assert (desk.fact()["value"], desk.fact()["replaced"]) == ("14 Elm Road, Flat 2", None)
    later(days=2)
    assert desk.facts() == {}


def test_a_field_overrides_the_retention_and_leaves_no_trace_in_other_quotes(desk, later):
    retain(desk, field="address", days=90)
    desk.chat("I live at 14 Elm Road and I always pay by card.")
    later(days=91)
    assert desk.facts() == {"payment": "card"}
    assert "Elm" not in str(desk.memory())


def test_a_message_older_than_retention_teaches_nothing(desk):
    desk.chat(ELM, PORCH, "Thanks", days_ago=181)
    assert desk.rows(Fact) + desk.rows(Note) + desk.rows(Summary) == []


def test_shortening_says_how_much_will_go_and_lengthening_revives_nothing(desk):
    desk.chat(ELM, CARD, PORCH, days_ago=100)
    dialog = retain(desk, retention_days=90).text
    assert all(count in dialog for count in ("2 facts", "1 note", "1 summary"))
    assert sizes(desk) == [2, 1, 1]
    retain(desk, retention_days=90, confirmed="yes")
    retain(desk, retention_days=365)
    assert sizes(desk) == [0, 0, 0]
    assert "90, 180 or 365" in desk.admin.refusal("/ai/memory/retention", retention_days=400)["message"]


def test_off_hides_and_keeps_and_what_was_written_meanwhile_is_never_read(desk):
    first = desk.chat(ELM, "Hello", "Thanks")
    desk.switch("memory", False)
    details = desk.agent.page(f"/conversations/{first}/details")
    assert not any(text in details for text in ("Elm", "Customer memory", "Conversation History"))
    assert "14 Elm Road" in desk.agent.page(f"/customers/{desk.customer_id()}")
    desk.chat(CARD, key="two", status="open")
    desk.switch("memory", True)
    desk.chat(CARD, "I prefer Spanish, please.", key="two")
    assert desk.facts() == {"address": "14 Elm Road", "language": "es"}


@pytest.mark.parametrize(
    ("switch", "left"), [("field:address", [1, 1, 1]), ("notes", [2, 0, 1]), ("summaries", [2, 1, 0])]
)
def test_each_switch_means_the_same(desk, switch, left):
    desk.switch(switch, False)
    desk.chat(ELM, CARD, PORCH, work=False)
    desk.switch(switch, True)
    desk.work()
    assert sizes(desk) == left


def test_the_branch_is_off_at_first(desk):
    said = "I always collect from the Marina branch."
    desk.chat(said)
    assert sizes(desk) == [0, 0, 0]
    desk.switch("field:branch", True)
    desk.chat(said)
    assert "Marina" in desk.facts()["branch"]


def test_a_custom_field_is_learned_and_goes_with_its_facts(desk):
    desk.admin.do("/ai/memory/fields", name="Shoe size", description="The shoe size they wear")
    desk.chat("My shoe size is 42.")
    assert desk.facts() == {"shoe_size": "42"}
    desk.admin.do("/ai/memory/fields/6", "DELETE")
    assert desk.rows(Fact) == []


@pytest.mark.parametrize("name", ["Card number", "Allergies", "Passport number", "address"])
def test_a_field_for_what_memory_never_holds_is_refused(desk, name):
    assert desk.admin.refusal("/ai/memory/fields", name=name, description="As they give it")["field"] == "name"


def test_try_it_shows_the_result_and_stores_nothing(desk):
    def row_counts():
        with desk.inside() as session:
            return [len(session.execute(table.select()).all()) for table in Base.metadata.sorted_tables]

    admin, before = desk.admin, row_counts()
    result = admin.do("/ai/memory/try", chat=f"Customer: {ELM}\nAgent: Phone?\nC: 07700 900123").text
    assert "14 Elm Road" in result and "<mark>" in result and "900123" not in result
    assert row_counts() == before


def test_the_overview_counts_per_field(desk):
    desk.chat(ELM, days_ago=20)
    desk.chat(ELM)
    desk.api("PUT", "/customers/dana/memory/facts/address", {"value": "2 Ash Lane"})
    address = desk.manager.page("/ai/memory/overview").split("<h2>Address")[1].split("<h2>")[0]
    assert all(f"1 {event}</span>" in address for event in ("learned", "confirmed", "corrected"))
