from concurrent.futures import ThreadPoolExecutor
from html import unescape
from itertools import permutations

import pytest

ELM, OAK = "I live at 14 Elm Road.", "I live at 9 Oak Street."


def correct(desk, browser, value, seen=None):
    form = {"field": "address", "label": "Home", "value": value, "replacing": seen or desk.fact()["id"]}
    return browser.send(f"/customers/{desk.customer_id()}/facts", **form)


def test_a_fact_carries_its_masked_quote_and_links_to_the_message(desk):
    chat = desk.chat("Hello", "I live at 14 Elm Road, ring 07700 900123.")
    fact = desk.fact()
    assert (fact["value"], fact["label"], fact["confirmations"], fact["reader"]) == (
        "14 Elm Road",
        "Home",
        1,
        "built-in",
    )
    assert "I live at 14 Elm Road" in fact["quote"] and "900123" not in fact["quote"]
    assert f"/conversations/{chat}?message=2#message-2" in desk.guest.page(f"/conversations/{chat}")


def test_confirmations_count_once_per_conversation(desk):
    desk.chat(ELM, ELM)
    chat = desk.chat("My address is 14 Elm Rd.", status="open")
    for _ in range(2):
        desk.agent.do(f"/conversations/{chat}/facts/{desk.fact()['id']}/confirmation")
    desk.agent.do(f"/conversations/{chat}/resolved")
    desk.work()
    assert desk.fact()["confirmations"] == 2
    desk.chat(ELM)
    assert desk.fact()["confirmations"] == 3


@pytest.mark.parametrize(
    ("question", "answer", "field", "count"),
    [
        ("Shall we deliver to 14 Elm Road again?", "Yes please", "address", 2),
        ("Shall we deliver to 14 Elm Road again?", "No", "address", 1),
        ("Shall we deliver to 16 Elm Road again?", "Yes", "address", 1),
        ("Still paying by transfer?", "yes", "payment", 2),
        ("Still paying by transfer?", "Just tell me where my parcel is.", "payment", 1),
        ("Did your transfer fail again?", "yes", "payment", 1),
    ],
)
def test_the_customers_yes_confirms(desk, question, answer, field, count):
    desk.chat(ELM, "I always pay by bank transfer.", days_ago=10)
    before = desk.fact(field)
    desk.chat("Hello", f"A: {question}", answer)
    assert desk.fact(field)["confirmations"] == count
    assert (desk.fact(field)["last_seen_at"] > before["last_seen_at"]) == (count == 2)


def test_correcting_keeps_the_count_and_the_old_value_can_be_restored(desk):
    desk.chat(ELM, days_ago=9)
    desk.chat(ELM, days_ago=8)
    correct(desk, desk.agent, "9 Oak Street")
    fact = desk.fact()
    assert (fact["value"], fact["confirmations"], fact["entered_by"], fact["quote"]) == (
        "9 Oak Street",
        2,
        "Agent",
        None,
    )
    desk.agent.do(f"/customers/{desk.customer_id()}/facts/{fact['replaced']['id']}/restoration")
    assert (desk.fact()["value"], desk.fact()["replaced"]["value"]) == ("14 Elm Road", "9 Oak Street")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_newest_statement_wins_whatever_the_order(desk, order):
    said = [(ELM, 30), (OAK, 20), ("I live at 2 Ash Lane.", 10)]
    for at in order:
        desk.chat(said[at][0], days_ago=said[at][1])
    assert (desk.fact()["value"], desk.fact()["replaced"]["value"]) == ("2 Ash Lane", "9 Oak Street")


def test_a_correction_beats_an_earlier_statement_that_is_read_later(desk):
    desk.chat(ELM, days_ago=5)
    desk.chat(OAK, work=False)
    correct(desk, desk.agent, "2 Ash Lane")
    desk.work()
    assert desk.facts() == {"address": "2 Ash Lane"}


def test_confirming_the_old_address_does_not_beat_a_move_in_the_same_chat(desk):
    desk.chat(ELM, days_ago=5)
    chat = desk.chat("I've moved to 9 Oak Street.", work=False)
    desk.agent.do(f"/conversations/{chat}/facts/{desk.fact()['id']}/confirmation")
    desk.work()
    assert desk.facts() == {"address": "9 Oak Street"}


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize(
    ("said", "left"),
    [("I don't pay cash any more.", {}), ("I don't pay cash any more, put me down for card.", {"payment": "card"})],
)
def test_taking_back_retires_and_guesses_nothing(desk, said, left, late):
    chats = [("I always pay cash.", 9), (said, 2)]
    for text, days in reversed(chats) if late else chats:
        desk.chat(text, days_ago=days)
    assert desk.facts() == left


def test_taking_back_another_value_changes_nothing(desk):
    desk.chat("I always pay by card.", days_ago=9)
    desk.chat("I don't pay cash any more.")
    assert desk.facts() == {"payment": "card"}


def test_named_addresses_are_kept_apart_and_all_offered(desk):
    desk.chat(ELM, days_ago=3)
    chat = desk.chat("My office address is 3 Canal Street.")
    assert desk.facts() == {"address": "14 Elm Road", "Office": "3 Canal Street"}
    question = "Where shall we deliver: Home (14 Elm Road), Office (3 Canal Street) or somewhere else?"
    assert question in desk.agent.page(f"/conversations/{chat}/details")
    desk.chat(f"A: {question}", "The office please")
    assert [fact["confirmations"] for fact in desk.memory()["facts"]] == [1, 2]
    url = f"/customers/{desk.customer_id()}/facts"
    desk.agent.do(url, field="address", label="cabin", value="1 Lake Way")
    assert (
        "3 addresses at most" in desk.agent.refusal(url, field="address", label="Boat", value="2 Quay Side")["message"]
    )


def test_the_second_of_two_editors_sees_the_firsts_value(desk):
    desk.chat(ELM)
    seen = desk.fact()["id"]
    correct(desk, desk.agent, "9 Oak Street", seen)
    told = correct(desk, desk.manager, "2 Ash Lane", seen).json["error"]
    assert "Agent has set Address to “9 Oak Street”" in told["message"]
    assert desk.facts() == {"address": "9 Oak Street"}
    correct(desk, desk.manager, "2 Ash Lane", told["replacing"])
    assert desk.facts() == {"address": "2 Ash Lane"}


@pytest.mark.parametrize("value", ["card 4111 1111 1111 1111", "no sugar, she is diabetic", "", "x" * 201])
def test_staff_cannot_type_what_memory_never_holds(desk, value):
    desk.chat("Hello")
    assert (
        desk.agent.refusal(f"/customers/{desk.customer_id()}/facts", field="usual_order", value=value)["field"]
        == "value"
    )
    assert desk.facts() == {}


def test_ask_is_in_the_customers_language(desk):
    desk.chat(ELM)
    chat = desk.chat("Hola, quiero hacer un pedido para mañana, por favor.", status="open")
    assert "¿Lo enviamos de nuevo a 14 Elm Road?" in desk.agent.page(f"/conversations/{chat}/details")
    desk.chat("Please write to me in German, I prefer it.")
    card = unescape(desk.agent.page(f"/conversations/{chat}/details"))
    assert "Sollen wir wieder an 14 Elm Road liefern?" in card and "<bdi>German</bdi>" in card


def test_an_empty_card_says_why(desk):
    chat = desk.chat("Hello", work=False)
    assert "Being learned now" in desk.guest.page(f"/conversations/{chat}/details")
    desk.work()
    assert "Nothing yet" in desk.guest.page(f"/conversations/{chat}/details")


def test_resolving_twice_at_once_counts_once(desk):
    chat = desk.chat(ELM, "Where is my parcel?", "Thanks", status="open")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda browser: browser.do(f"/conversations/{chat}/resolved"), [desk.agent, desk.manager]))
        list(pool.map(lambda _: desk.work(), range(2)))
    assert (len(desk.memory()["summaries"]), desk.fact()["confirmations"]) == (1, 1)


def test_private_notes_and_agents_teach_nothing(desk):
    desk.switch("field:branch", True)
    desk.chat(
        "Hello", f"N: {ELM}", "A: " + "We are open all week. " * 180 + "I always collect from the Marina shop myself."
    )
    assert desk.facts() == {}
