import pytest

from inbox.core import clock
from inbox.core.db import atomic
from inbox.memory.models import CompanyNote, Note
from tests.support.desk import Desk, close_app, open_app

KETTLE = "The kettle leaks from its lid."
THINGS = "anvil banjo cactus dinghy easel fiddle gazebo hammock igloo jigsaw kayak lantern mango nutmeg".split()  # noqa: SIM905


def add_notes(desk, own, company):
    desk.chat("Hello", details={"company": "Acme"})
    with desk.inside() as session, atomic():
        for at, importance in enumerate(own):
            session.add(
                Note(
                    customer_id=1,
                    kind="Fact",
                    text=f"Own {THINGS[at]}",
                    importance=importance,
                    quote="",
                    last_seen_at=clock.now(),
                )
            )
        session.add_all(CompanyNote(company_id=1, text=f"Firm {THINGS[at]}", author="") for at in range(company))


@pytest.mark.parametrize(
    ("own", "company", "owners"),
    [([3] * 10, 14, "f" * 6 + "o" * 6), ([3, 3], 14, "f" * 10 + "oo"), ([9] * 14, 5, "o" * 12), ([7, 3], 2, "offo")],
)
def test_twelve_notes_with_six_places_for_their_own(desk, own, company, owners):
    add_notes(desk, own, company)
    assert "".join(note["text"][0].lower() for note in desk.recall()["notes"]) == owners


def test_with_more_notes_than_fit_those_that_suit_the_message_are_preferred(desk):
    add_notes(desk, [3] + [9] * 13, 0)
    assert "anvil" not in str(desk.recall("Hello")["notes"])
    assert desk.recall("Is the anvil in stock?")["notes"][-1]["text"] == "Own anvil"


def test_summaries_and_counts_cover_thirty_days(desk):
    for days in (40, 20):
        desk.chat(
            "My kettle is broken.", "I want a manager.", "A: I've escalated this to our manager.", "Fine", days_ago=days
        )
    desk.chat("Hello", days_ago=1)
    recalled = desk.recall()
    assert (len(recalled["summaries"]), recalled["recent_conversations"], recalled["recent_escalations"]) == (1, 2, 1)


def test_a_snippet_brings_the_answer_if_it_came_within_four_hours(desk, later):
    desk.chat("Hello", KETTLE, "N: The kettle again", "A: Tighten the seal.")
    desk.chat("The toaster smokes.", key="slow")
    later(hours=5)
    desk.chat("The toaster smokes.", "A: Unplug it.", key="slow")
    assert desk.recall("leaking kettles")["snippets"] == [
        {"message_id": "#2", "text": KETTLE, "reply": "Tighten the seal."}
    ]
    assert desk.recall("toaster")["snippets"][0]["reply"] is None


def test_of_equal_matches_the_recent_one_is_first(desk):
    desk.chat("The red kettle leaks.", days_ago=1)
    desk.chat("The blue kettle leaks.", days_ago=100)
    assert desk.snippets("kettle") == ["The red kettle leaks.", "The blue kettle leaks."]


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("الغلاية تسرب الماء", "غلاية"),
        ("やかんの蓋が壊れました", "蓋"),
        ("Чайник протекает", "чайник"),
        ("Der Wasserkocher ist undicht", "wasserkocher"),
    ],
)
def test_keywords_work_in_any_script(desk, said, asked):
    desk.chat("Hello there", said)
    assert desk.snippets(asked) == [said]


def test_what_may_not_be_read_is_not_searched(desk):
    desk.chat(KETTLE, customer="omar")
    desk.chat(KETTLE, days_ago=181)
    desk.chat(KETTLE, status="spam")
    desk.chat(KETTLE, origin="automation")
    desk.chat(f"N: {KETTLE}", f"A: {KETTLE}")
    desk.switch("memory", False)
    desk.chat(KETTLE)
    assert desk.snippets("kettle", "omar") == []
    desk.switch("memory", True)
    assert (desk.snippets("kettle"), desk.snippets("kettle", "omar")) == ([], [KETTLE])
    desk.api("DELETE", "/memory")
    assert desk.snippets("kettle", "omar") == []


def test_a_snippet_gives_away_no_fact_secret_or_health(desk):
    desk.chat("I live at 2 Ash Lane and the kettle leaks.", days_ago=9)
    desk.chat("I live at 9 Oak Street.", days_ago=8)
    desk.chat("I live at 14 Elm Road.", "The kettle never reached 14 Elm Road.", "A: It went to 14 Elm Rd.", days_ago=7)
    desk.chat(
        "Charge the kettle to 4111 1111 1111 1111.",
        "A: Your PIN, please?",
        "4821",
        "I have diabetes, so the kettle matters.",
    )
    recalled = desk.recall("kettle 4821")
    assert len(recalled["snippets"]) >= 4
    assert not any(word in str(recalled["snippets"]) for word in ("Ash", "Elm", "4111", "4821", "diabetes"))
    assert [(fact["value"], fact["needs_confirmation"], fact["replaced"]) for fact in recalled["facts"]] == [
        ("14 Elm Road", True, None)
    ]


def test_a_deleted_value_is_in_no_part_of_recall(desk):
    desk.chat("I live at 14 Elm Road.", "The Elm Road parcel is late.", "A: It is on its way to 14 Elm Road.", "Thanks")
    desk.api("DELETE", "/customers/dana/memory/facts/address")
    assert "Elm" not in str(desk.recall("parcel Elm Road address"))


def test_meaning_finds_what_shares_no_word(tmp_path):
    desk = Desk(open_app(tmp_path, embedding_model="Xenova/all-MiniLM-L6-v2"))
    desk.chat(
        "My puppy chewed through the charger.",
        "When does the shop open on Sunday?",
        "The invoice shows the wrong total.",
    )
    assert desk.snippets("what did the dog destroy") == ["My puppy chewed through the charger."]
    close_app(desk.app)


def test_without_its_model_the_desk_runs_and_says_what_waits(tmp_path):
    desk = Desk(open_app(tmp_path, embedding_model=str(tmp_path)))
    desk.chat(KETTLE)
    assert desk.api("GET", "/status") == {"pending_jobs": 0, "failed_jobs": 0}
    assert desk.snippets("kettle") == [KETTLE]
    assert "which is not loaded: 1 text" in desk.admin.page("/settings/work")
    close_app(desk.app)


@pytest.mark.parametrize("how", ["expires", "is corrected twice"])
def test_our_echo_of_an_address_stays_hidden_after_its_row_has_gone(desk, later, how):
    desk.admin.do("/ai/memory/retention", field="address", days=90)
    desk.chat("I live at 14 Elm Road.", days_ago=5)
    desk.chat(KETTLE, "A: A new one is going to 14 Elm Road.")
    if how == "expires":
        later(days=95)
    for value in () if how == "expires" else ("9 Oak Street", "2 Ash Lane"):
        desk.api("PUT", "/customers/dana/memory/facts/address", {"value": value})
    assert desk.recall("kettle")["snippets"][0]["reply"].startswith("A new one is going to […]")
    assert "Elm" not in str(desk.recall("kettle")["snippets"])


def test_our_echo_of_a_deleted_note_is_hidden(desk):
    desk.chat("Please always leave parcels in the porch.", KETTLE, "A: A new one will be left in your porch.")
    note = next(note for note in desk.memory()["notes"] if note["kind"] == "Preference")
    desk.api("DELETE", f"/customers/dana/memory/notes/{note['id']}")
    assert desk.snippets("kettle") and "porch" not in str(desk.recall("kettle porch"))


def test_a_way_of_paying_is_no_secret_word_elsewhere(desk):
    desk.chat("I prefer to pay by invoice.", details={"company": "Acme"})
    desk.api("POST", "/companies/Acme/notes", {"text": "Every invoice needs a PO number."})
    assert desk.facts() == {"payment": "invoice"}
    assert desk.recall()["notes"][0]["text"] == "Every invoice needs a PO number."


def test_a_longer_retention_revives_no_message_but_covers_a_later_import(desk):
    desk.chat(KETTLE, days_ago=200)
    desk.admin.do("/ai/memory/retention", retention_days=365)
    desk.chat("The other kettle hums.", days_ago=200)
    assert desk.snippets("kettle") == ["The other kettle hums."]


def test_a_wish_written_while_notes_were_off_is_no_snippet(desk):
    desk.switch("notes", False)
    desk.chat("Please always leave parcels in the porch.", "Is the porch light in stock?")
    desk.switch("notes", True)
    assert desk.snippets("porch") == ["Is the porch light in stock?"]


def test_a_shared_identity_of_a_merged_customer_neither_gets_nor_gives_memory(desk):
    desk.chat("I always pay by card.")
    desk.chat("I live at 14 Elm Road.", customer="family")
    desk.api("POST", "/customers/dana/merge", {"other": "family"})
    desk.api("PUT", "/customers/dana/identities/2", {"is_shared": True})
    assert [[fact["field"] for fact in desk.recall(customer=c)["facts"]] for c in ("dana", "family")] == [
        ["payment"],
        [],
    ]
