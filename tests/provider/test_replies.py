"""What is made of the things that models write."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inbox.ai.provider import ProviderError, failures, read, review_note
from inbox.ai.provider.claims import claims_in
from inbox.ai.provider.completion import Reply
from inbox.ai.provider.parts import split
from inbox.ai.reading import FactClaim, NoteClaim, Quote, Reading, SummaryDraft
from tests.provider.chats import CHAT, CLAIM, FACT, SUMMARY, chat, connection_to
from tests.support.provider_server import ProviderServer

GOOD = json.dumps({"facts": [FACT], "notes": [], "summary": SUMMARY})
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def reading_of(reply, transcript=CHAT, **options):
    with ProviderServer() as server:
        server.say(reply, **options)
        return read(transcript, connection_to(server))


def facts_of(*facts, transcript=CHAT):
    return reading_of(json.dumps({"facts": facts}), transcript).facts


def test_one_call_gives_facts_notes_and_summary():
    with ProviderServer() as server:
        server.answer(
            [{"field": "address", "value": "14 Elm Road", "quote": "I live at 14 Elm Road"}],
            [{"kind": "Preference", "text": "Reads German.", "importance": 6, "quote": "write to me in German"}],
            SUMMARY,
        )
        reading = read(CHAT, connection_to(server))

    note = NoteClaim("Preference", "Reads German.", 6, Quote(2, "write to me in German"))
    assert reading == Reading((CLAIM,), (note,), SummaryDraft(**SUMMARY))
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [
        f"```json\n{GOOD}\n```",
        f"Here you go:\n{GOOD}\nAnything else?",
        f'<think>Perhaps {{"facts": []}}?</think>{GOOD}',
        f'{{"answer": {GOOD}}}',
        f"[{GOOD}]",
        json.dumps([FACT]),
        json.dumps({"Facts": FACT}),
        json.dumps({"facts": [7, None, {"field": "address"}, FACT], "notes": "none", "summary": []}),
        f'{{"facts": [{json.dumps(FACT)},],}}',
        f'{{"facts": [{json.dumps(FACT)}, {{"field": "payment", "value": "card", "quotes": ["by card"], "reti',
        [{"type": "text", "text": GOOD}],
    ],
    ids=lambda reply: str(reply)[:16],
)
def test_what_is_valid_is_used(reply):
    assert reading_of(reply).facts == (CLAIM,)


@pytest.mark.parametrize(
    ("reply", "options", "cause"),
    [
        ("The customer lives on Elm Road.", {}, failures.WRONG_SHAPE),
        ("<html><body>Hello</body></html>", {}, failures.WRONG_SHAPE),
        ("{}", {}, failures.WRONG_SHAPE),
        ("null", {}, failures.WRONG_SHAPE),
        ('{"address": "14 Elm Road"}', {}, failures.WRONG_SHAPE),
        ('{"facts": ["14 Elm Road"], "notes": []}', {}, failures.WRONG_SHAPE),
        ('{"facts": "none"}', {}, failures.WRONG_SHAPE),
        ('{"summary": {"topic": "Weather", "outcome": "Fine", "note": "Sunny"}}', {}, failures.WRONG_SHAPE),
        ('{"a":' * 5000, {}, failures.WRONG_SHAPE),
        ('{"facts": [{"field": "addr', {"finish_reason": "length"}, failures.CUT_OFF),
        ('{"facts": [], "notes": [{"kind": "Fa', {}, failures.CUT_OFF),
        (f"<think>{GOOD}", {"finish_reason": "length"}, failures.CUT_OFF),
        ("", {}, failures.EMPTY),
        (None, {}, failures.EMPTY),
        (None, {"refusal": "I can't help with that."}, failures.REFUSED),
        (GOOD, {"finish_reason": "content_filter"}, failures.REFUSED),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unusable_reply_is_an_error_and_never_an_empty_success(reply, options, cause):
    with pytest.raises(ProviderError) as error:
        reading_of(reply, **options)

    assert str(error.value) == cause


def test_a_model_may_find_nothing():
    assert reading_of('{"facts": [], "notes": []}', chat("hello?", summary_from=None)) == Reading()


def test_a_tidied_quote_is_found_where_it_really_stands():
    assert facts_of({**FACT, "turn": 9, "quotes": ["“i live at 14  elm road!”"]}) == (CLAIM,)


def test_a_quote_cannot_drop_the_first_digit_of_a_house_number():
    (fact,) = facts_of({**FACT, "value": "4 Elm Road", "quotes": ["4 Elm Road"]})

    assert fact.quotes == (Quote(0, "14 Elm Road"),)


def test_an_invented_quote_is_passed_on_for_the_check_to_refuse():
    (fact,) = facts_of({**FACT, "quotes": ["I live at 9 Oak Lane"]})

    assert fact.quotes == (Quote(0, "I live at 9 Oak Lane"),)


def test_values_are_brought_to_the_fields_choices():
    facts = facts_of(
        {"field": "Language", "value": "Deutsch", "quote": "in German"},
        {"field": "Payment preference", "value": "CARD", "quote": "by card"},
    )

    assert [(fact.field, fact.value) for fact in facts] == [("payment", "card"), ("language", "de")]


def test_a_value_is_taken_back_before_its_successor_comes():
    said = "No more cash, card from now on"
    facts = facts_of(
        {"field": "payment", "value": "card", "quote": said},
        {"field": "payment", "value": "cash", "quote": said, "retires": "true"},
        transcript=chat(said),
    )

    quotes = (Quote(0, said),)
    assert facts == (FactClaim("payment", "cash", quotes, retires=True), FactClaim("payment", "card", quotes))


def test_an_unreadable_value_does_not_retire_what_is_stored():
    assert facts_of({**FACT, "value": {"street": "Elm"}, "retires": True}, FACT) == (CLAIM,)


@seeded
@given(st.integers(1, 150))
def test_a_reply_cut_anywhere_never_turns_a_retraction_into_a_fact(length):
    whole = json.dumps({"facts": [{**FACT, "retires": True}], "summary": SUMMARY})
    try:
        claims = claims_in(Reply(whole[:length], True, None), CHAT, split(CHAT)[0])
    except ProviderError as error:
        assert str(error) == failures.CUT_OFF
    else:
        assert [fact.claim.retires for fact in claims.facts] == [True]


keys = st.sampled_from([*FACT, *SUMMARY, "facts", "notes", "summary", "kind", "text", "quote", "importance", "retires"])
scalars = (
    st.none() | st.integers() | st.floats() | st.sampled_from(["address", "Fact", "Elm", "Resolved", "", "\ud83d"])
)
values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner), max_leaves=8)


@seeded
@given(st.dictionaries(keys, values, max_size=4))
def test_a_misshapen_item_does_not_spoil_its_neighbour(changes):
    note = {"kind": "Fact", "text": "Lives on Elm Road.", "quote": "Elm Road"}
    reply = json.dumps({"facts": [FACT, FACT | changes], "notes": [note | changes], "summary": SUMMARY | changes})
    claims = claims_in(Reply(reply, False, None), CHAT, split(CHAT)[0])

    assert claims.facts[0].claim == CLAIM
    assert all(1 <= note.importance <= 10 for note in claims.notes)


@pytest.mark.parametrize("code", [None, "unsafe_content", "entitlement_blocklist"])
def test_a_review_gives_its_code_and_sees_only_masked_text(code):
    with ProviderServer() as server:
        server.review(code)

        assert review_note("Invoices go to ap@example.com", connection_to(server)) == code
    assert json.loads(server.requests[0]["messages"][1]["content"]) == {"note": "Invoices go to [email 1]"}


@pytest.mark.parametrize(
    "reply", ["Looks fine!", '{"verdict": "ok"}', '{"verdict":"accept"} {"verdict":"unsafe_content"}']
)
def test_an_unclear_review_accepts_nothing(reply):
    with ProviderServer() as server, pytest.raises(ProviderError, match="format"):
        server.say(reply)
        review_note("Closed on Mondays.", connection_to(server))
