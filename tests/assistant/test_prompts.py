"""What a provider really receives from the AI agent and AI Assist."""

import json

import pytest

from inbox.assistant import agent
from inbox.conversations.models import Conversation, Message

HANDED_OVER = "passing this to our team"
MEMORY = ("porch", "PO number", "kettle", 'on_file":', "Elm", "transfer")


@pytest.fixture
def model(known, provider):
    return provider


def last_data(model):
    return json.loads(model.requests[-1]["messages"][1]["content"])


def test_a_value_is_released_only_by_the_customers_yes(desk, write, model):
    model.reply(action="confirm", field="address")
    assert write("Could you post me a catalogue?") == "Shall we deliver to 14 Elm Road again?"
    assert {"field": "address", "name": "Address"} in last_data(model)["memory"]["on_file"]
    model.reply(action="reply", reply="It is free of charge.")
    write("Hang on, does it cost anything? You said so last time about my address")
    assert "Elm" not in model.prompts and "transfer" not in model.prompts
    model.reply(action="confirm", field="address")
    assert write("Go ahead then") == "Shall we deliver to 14 Elm Road again?"
    model.reply(action="reply", reply="On its way to 14 Elm Road.")
    assert write("Yes") == "On its way to 14 Elm Road."
    assert last_data(model)["memory"]["confirmed"] == {"address": "14 Elm Road"}
    assert "Elm" not in str(last_data(model)["chat"]) and "transfer" not in model.prompts


def test_a_yes_counts_in_its_own_conversation_only_and_not_past_a_delete(desk, write, model):
    model.reply(action="reply", reply="Fine: 14 Elm Road.")
    write("Same as last time")
    write("yes")
    assert "Elm" in model.prompts
    desk.admin.do("/ai/channels", channel="api", on="on")
    model.requests.clear()
    desk.chat("Send me a catalogue", status="open")
    desk.api("DELETE", "/customers/dana/memory/facts/address")
    write("And where does it go?")
    assert len(model.requests) == 2 and "Elm" not in model.prompts


def test_it_gets_their_memory_and_nobody_elses_secrets(desk, write, model):
    desk.admin.do("/ai/provider", "DELETE")
    desk.chat(
        "Please always leave parcels in the greenhouse.",
        "My kettle is purple.",
        customer="omar",
        details={"company": "Acme"},
    )
    desk.agent.do("/assistant/memory", text="Our kettle supplier is Zephyr.")
    desk.use_provider(model)
    model.reply(action="reply", reply="Hello.")
    write("Hello")
    desk.agent.do("/conversations/3/messages", role="note", text="Grumpy again")
    model.requests.clear()
    model.reply(action="reply", reply="Hello.")
    write("The kettle leaks again, like last time. Opening hours? I'm dana@example.com, card 4111 1111 1111 1111")
    assert [text for text in ("porch", "PO number", "new seal", "We open at 8") if text not in model.prompts] == []
    assert not any(
        text in model.prompts for text in ("greenhouse", "purple", "Zephyr", "Grumpy", "Marta", "dana@", "4111")
    )
    assert "porch" not in model.requests[0]["messages"][0]["content"]


def test_a_reply_gets_its_masked_values_back(desk, write, model):
    model.reply(action="reply", reply="Hello")
    model.on_request = lambda: model.reply(action="reply", reply=f"Noted: {last_data(model)['chat'][0]['text']}")
    write("dana@example.com")
    assert write("Did you get that?") == "Noted: dana@example.com"
    assert "dana@" not in model.prompts


def test_past_messages_come_only_when_the_message_points_to_the_past(desk, write, model):
    model.reply(action="reply", reply="Yes.")
    write("Do you sell a kettle?")
    assert "hints" not in last_data(model)["memory"]
    write("What did you say about my kettle last time?")
    assert last_data(model)["memory"]["hints"][0]["we_answered"] == "I've sent a new seal."


@pytest.mark.parametrize("reason", ["opted out", "memory off", "automation"])
def test_no_memory_where_it_does_not_apply(desk, model, reason):
    desk.admin.do("/ai/channels", channel="api", on="on")
    if reason == "opted out":
        desk.api("POST", "/customers/dana/opt-out")
    desk.switch("memory", reason != "memory off")
    model.reply(action="reply", reply="Tell me more.")
    desk.chat(
        "Same as last time, the leaking lid again",
        status="open",
        origin="automation" if reason == "automation" else "customer",
    )
    assert last_data(model)["memory"] == {}


def test_staff_see_what_each_reply_was_given_until_it_is_deleted(desk, write, model):
    model.reply(action="reply", reply="Hello.")
    write("Hi")
    url = f"/messages/{desk.rows(Message)[-1].id}/sources"
    assert url in desk.guest.page("/conversations/2")
    assert all(text in desk.guest.page(url) for text in ("porch", "PO number", "On file, value hidden"))
    desk.api("DELETE", "/memory")
    assert "porch" not in desk.guest.page(url) and "Deleted or expired since" in desk.guest.page(url)


@pytest.mark.parametrize(
    "fault",
    [
        lambda model: model.fail(500),
        lambda model: model.say("Sure thing!"),
        lambda model: model.reply(action="hand_over"),
        lambda model: model.reply(action="reply", reply="I will write to [email 1]."),
        lambda model: model.reply(action="confirm", field="branch"),
        lambda model: model.reply(action="reply", reply=["a list"]),
    ],
)
def test_on_failure_or_doubt_the_customer_reaches_a_person(desk, write, model, fault):
    fault(model)
    assert HANDED_OVER in write("Where is my parcel?")
    assert desk.rows(Conversation)[-1].awaits_answer
    assert desk.api("GET", "/status") == {"pending_jobs": 0, "failed_jobs": 0}


def test_if_memory_fails_to_load_the_chat_goes_on_or_reaches_a_person(desk, write, model, monkeypatch):
    model.reply(action="reply", reply="At 8.")
    monkeypatch.setattr(agent, "recall", lambda *_, **__: 1 / 0)
    assert write("When do you open?") == "At 8."
    monkeypatch.setattr(agent, "discretion_for", lambda *_: 1 / 0)
    assert HANDED_OVER in write("And on Sunday?")


def test_a_reply_is_dropped_if_a_person_took_over_meanwhile(desk, write, model):
    model.reply(action="reply", reply="Too late.")
    colleague = desk.agent
    model.on_request = lambda: colleague.do("/conversations/2/assignee", user="1")
    assert write("Hello") is None


def test_a_reply_is_written_again_if_its_memory_was_deleted_meanwhile(desk, write, model):
    model.reply(action="reply", reply="In the porch as always.")
    model.reply(action="reply", reply="Where shall we leave it?")
    model.on_request = lambda: len(model.requests) == 1 and desk.api("DELETE", "/memory")
    assert write("Hello") == "Where shall we leave it?"


@pytest.mark.parametrize("task", ["draft", "rewrite", "translate"])
def test_ai_assist_gets_no_memory_and_no_secret(desk, model, task):
    chat = desk.chat(
        "A: Shall we deliver to 14 Elm Road again?", "N: Grumpy", "When do you open? Ring 07700 900123", status="open"
    )
    model.reply(text="Hola")
    answer = desk.agent.do(f"/conversations/{chat}/assist", task=task, text="We will ring 07700 900123", language="es")
    assert answer.json == {"text": "Hola"}
    assert not any(text in model.prompts for text in (*MEMORY, "Grumpy", "900123", "Marta"))
    model.reply(text=f"Llamaremos: {last_data(model)['draft']}")
    assert (
        "07700 900123"
        in desk.agent.do(
            f"/conversations/{chat}/assist", task=task, text="We will ring 07700 900123", language="es"
        ).json["text"]
    )


def test_ai_assist_says_that_it_needs_a_provider(desk, known):
    assert "needs a provider" in desk.agent.refusal("/conversations/1/assist", task="draft")["message"]


@pytest.mark.parametrize(
    "taking_back", [("DELETE", "/customers/dana/memory/facts/address"), ("POST", "/customers/dana/opt-out")]
)
def test_not_even_a_part_of_a_confirmed_address_outlasts_a_delete_or_an_opt_out(desk, write, model, taking_back):
    model.reply(action="reply", reply="The driver reaches Elm Road at noon.")
    write("Same as last time")
    write("yes")
    desk.api(*taking_back)
    model.requests.clear()
    write("And when does it come?")
    assert model.requests and "Elm" not in model.prompts


def test_learning_gives_a_provider_no_value_that_only_we_said(desk, write, model):
    model.answer()
    write("Same as last time")
    write("No")
    desk.agent.do("/conversations/2/resolved")
    desk.work()
    assert "Shall we deliver" in model.prompts and "Elm" not in model.prompts
