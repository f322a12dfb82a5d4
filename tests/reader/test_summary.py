from datetime import timedelta

import pytest

from inbox.ai import builtin
from inbox.ai.builtin.story.details import DETAILS
from inbox.ai.builtin.story.issues import ISSUES
from inbox.ai.builtin.vocabulary import languages
from inbox.privacy.health import mentions_health
from inbox.privacy.screening import instructs_assistant
from tests.reader.chats import chat


def summary(*lines, summary_from=0):
    return builtin.read(chat(*lines, summary_from=summary_from)).summary


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("You charged me twice in May", "Billing"),
        ("The till keeps rejecting my debit card", "Billing"),
        ("Where is my parcel?", "Shipping"),
        ("I paid far too much for postage on my order", "Shipping"),
        ("Your website is broken", "Technical Issue"),
        ("The vase is broken", "Complaint"),
        ("I forgot my password", "Account Access"),
        ("I'd like my money back", "Refund Request"),
        ("Is the tent waterproof?", "Pre-Sales"),
        ("What time do you close?", "Other"),
        ("No me deja entrar en mi cuenta", "Account Access"),
        ("Das WLAN fällt ständig aus", "Technical Issue"),
        ("طلبي ما وصل للحين", "Shipping"),
    ],
)
def test_topic(text, topic):
    assert summary(text, "A: One moment.").topic == topic


@pytest.mark.parametrize(
    ("rest", "outcome"),
    [
        (["A: Try restarting it.", "that worked"], "Resolved"),
        (["A: Try restarting it.", "still not working"], "Unresolved"),
        (["A: I'll look into it and get back to you.", "thanks"], "Unresolved"),
        (["A: I'll check with the depot.", "A: All fixed now."], "Resolved"),
        (["A: I'm passing this to my manager.", "thanks"], "Escalated"),
        (["A: If it happens again I will escalate it.", "thanks"], "Resolved"),
        (["hello?", "anyone there?"], "Unresolved"),
        (["A: Lo derivo al equipo técnico."], "Escalated"),
        (["A: Ich kläre das und melde mich."], "Unresolved"),
        (["A: بنتابع الموضوع ونرد عليك"], "Unresolved"),
    ],
)
def test_outcome(rest, outcome):
    assert summary("My printer is not working", *rest).outcome == outcome


def test_the_sentence_is_english_and_names_the_goods_and_what_is_pending():
    assert summary("Der Drucker funktioniert nicht", "A: Ich frage die Technik und melde mich.").note == (
        "The customer reported trouble with the printer; "
        "they are still waiting for a fix, while we check with the technical team."
    )


def test_personal_details_and_dates_are_left_out():
    note = summary("We moved yesterday, I live at 14 Elm Road now and I always pay cash", "A: Updated.").note
    assert note == "The customer gave their new address and preferred way to pay, which we noted."


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        (
            ["The pizza was stone cold", "A: Sorry, I've refunded it."],
            "said the pizza arrived cold; a refund was arranged.",
        ),
        (
            ["Die Waschmaschine ist defekt", "A: Das tut uns leid."],
            "reported damage to the washing machine; we apologised.",
        ),
        (
            ["Can I reschedule?", "A: Rebooked."],
            "asked to move a booking or delivery to another time; a new time was agreed.",
        ),
        (["I prefer parcels left in the porch."], "gave their delivery instructions."),
    ],
)
def test_the_sentence_says_what_happened(lines, sentence):
    assert summary(*lines).note == f"The customer {sentence}"


@pytest.mark.parametrize(("goods", "part"), [("coffee grinder", "coffee"), ("pizza oven", "pizza")])
def test_goods_are_not_named_by_a_word_that_only_describes_them(goods, part):
    assert part in summary(f"My {part} hasn't arrived.", "It is a week late", "Thanks").note
    assert part not in summary(f"My {goods} hasn't arrived.", "It is a week late", "Thanks").note


def test_the_usual_order_is_not_named():
    assert "milk" not in summary("A: What do you usually order?", "two litres of milk", "A: Noted.").note


def test_every_phrase_is_fit_to_keep():
    goods = [cue.removeprefix("goods.").replace("_", " ") for cue in languages()["en"].things if "goods." in cue]
    for wording in (*ISSUES.values(), *DETAILS.values()):
        for act in filter(None, {wording.act, *map(wording.act_on_goods.format, goods[:1])}):
            assert not mentions_health(act) and not instructs_assistant(act), act
    assert not any(map(mentions_health, goods))


def test_a_remedy_is_named_only_where_it_fits():
    assert "order" not in summary("My card was declined", "A: A new link is on its way.").note


@pytest.mark.parametrize(
    ("answer", "pause", "has_second_sentence"),
    [
        ("A: I'll ask the courier and let you know.", timedelta(hours=5), True),
        ("A: I'll ask the courier and let you know.", timedelta(hours=3), False),
        ("A: It's on its way.", timedelta(hours=5), False),
    ],
)
def test_an_earlier_unsettled_part_adds_a_sentence(answer, pause, has_second_sentence):
    note = summary("Where is my parcel?", answer, pause, "I forgot my password", "A: I've reset it.").note
    assert note.endswith("Earlier they asked where their order was, and that was not settled.") == has_second_sentence


def test_only_messages_since_the_last_summary_count():
    lines = ("I want a refund", "A: Refunded.", "I forgot my password", "A: I've reset it.")
    assert summary(*lines, summary_from=2).topic == "Account Access"
    assert summary(*lines, summary_from=None) is None


def test_a_chat_in_an_unknown_language_is_not_described():
    assert "could not be summarised" in summary("Bonjour, je ne suis pas content de ma commande", "A: Désolé").note
