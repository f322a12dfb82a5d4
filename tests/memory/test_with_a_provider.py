import pytest

from inbox.accounts.models import ProviderAccount
from inbox.events.models import Job

ELM = "I live at 14 Elm Road."
ADDRESS = {"field": "address", "value": "14 Elm Road", "quote": "I live at 14 Elm Road"}
SUMMARY = {"topic": "Shipping", "outcome": "Resolved", "note": "Asked about a parcel, which was sent again."}


def test_one_masked_call_gives_facts_and_summary(desk, provider):
    provider.answer([ADDRESS], summary=SUMMARY)
    desk.chat(ELM, "N: Grumpy today", "A: Your card number?", "4111 1111 1111 1111", "Thanks")
    assert len(provider.requests) == 1
    assert "4111" not in provider.prompts and "Grumpy" not in provider.prompts
    assert (desk.fact()["reader"], desk.memory()["summaries"][0]["note"]) == ("test-model", SUMMARY["note"])


@pytest.mark.parametrize(
    ("lines", "claim"),
    [
        (["hello?", "open Sunday?", "ok ta"], ADDRESS),
        (["Hi", f"A: {ELM}"], ADDRESS),
        ([ELM], ADDRESS | {"value": "41 Oak Street"}),
        (
            ["It's a gift. My aunt is at 8 Fern Row."],
            {"field": "address", "value": "8 Fern Row", "quote": "8 Fern Row"},
        ),
        (
            ["I like the Marina shop best."],
            {"field": "branch", "value": "Marina", "quote": "I like the Marina shop best"},
        ),
    ],
)
def test_what_the_customer_did_not_say_of_themselves_is_not_kept(desk, provider, lines, claim):
    provider.answer([claim])
    desk.chat(*lines)
    assert provider.requests and desk.facts() == {}


def test_an_address_in_another_language_is_kept_as_written(desk, provider):
    provider.answer(
        [{"field": "address", "value": "Via dei Tigli 9, Parma", "quote": "Consegnate in Via dei Tigli 9, Parma."}]
    )
    desk.chat("Consegnate in Via dei Tigli 9, Parma.")
    assert desk.facts() == {"address": "Via dei Tigli 9, Parma"}


def test_a_summary_never_gives_a_value_away(desk, provider):
    provider.answer([ADDRESS])
    desk.chat(ELM, days_ago=2)
    provider.answer(summary=SUMMARY | {"note": "The parcel went to 14 Elm Road."})
    desk.chat("Where is it?", "A: It went to 14 Elm Road.", "Good", "Thanks")
    assert "Elm" not in desk.memory()["summaries"][0]["note"]


@pytest.mark.parametrize(
    ("method", "path"),
    [("DELETE", "/memory"), ("POST", "/customers/dana/opt-out"), ("DELETE", "/conversations/one/messages/%231")],
)
def test_a_result_in_flight_is_discarded(desk, provider, method, path):
    provider.answer([ADDRESS], summary=SUMMARY)
    provider.on_request = lambda: desk.api(method, path)
    desk.chat(ELM, "Hello", "Thanks", key="one")
    assert provider.requests and (desk.memory()["facts"], desk.memory()["summaries"]) == ([], [])
    assert desk.api("GET", "/status") == {"pending_jobs": 0, "failed_jobs": 0}


def test_a_deleted_value_never_reaches_the_provider_from_the_past(desk, provider):
    provider.answer([ADDRESS])
    earlier = (ELM, "A: So that is 14 Elm Rd. Anything else?")
    desk.chat(*earlier, key="one")
    desk.chat("A: Is it 14 Elm Road?", "Where is my parcel?", work=False)
    desk.api("DELETE", "/customers/dana/memory/facts/address")
    provider.requests.clear()
    desk.chat(*earlier, "One more thing", key="one")
    assert len(provider.requests) == 2 and "Elm" not in provider.prompts


def test_failures_are_retried_visibly_and_then_the_built_in_reader_takes_over(desk, provider, later):
    provider.say("I'd be happy to help!")
    desk.chat(ELM)
    (job,) = desk.rows(Job)
    assert job.cause and job.cause[:20] in desk.admin.page("/settings/work")
    assert (desk.facts(), desk.api("GET", "/status")["pending_jobs"]) == ({}, 1)
    desk.admin.do(f"/settings/work/{job.id}/retry")
    desk.work()
    later(seconds=16)
    desk.work()
    assert len(provider.requests) == 3 and desk.fact()["reader"] == "built-in"
    assert "last trouble" in desk.admin.page("/ai/provider")


def test_past_the_daily_cap_the_built_in_reader_works_until_tomorrow(desk, provider, later):
    desk.admin.do("/ai/provider/cap", cap="1")
    provider.answer([ADDRESS])
    for customer in ("a", "b"):
        desk.chat(ELM, customer=customer)
    later(days=1)
    desk.chat(ELM, customer="c")
    assert [desk.fact(customer=customer)["reader"] for customer in "abc"] == ["test-model", "built-in", "test-model"]


def test_the_key_is_sealed_never_shown_and_only_sent_where_it_was_meant_for(desk, provider):
    assert "sk-test-key" not in desk.admin.page("/ai/provider") + desk.rows(ProviderAccount)[0].sealed_key
    provider.fail(401)
    assert "key" in desk.admin.refusal("/ai/provider/test", base_url=provider.url, model="m")["message"]
    assert provider.headers[-1]["authorization"] == "Bearer sk-test-key"
    desk.admin.refusal("/ai/provider/test", base_url=provider.url.replace("127.0.0.1", "localhost"), model="m")
    assert len(provider.headers) == 2 and "sk-test-key" not in str(provider.headers[-1])
