"""The example sentences at work: wording that no cue lists."""

import os
import subprocess
import sys

import numpy as np
import pytest

from inbox.ai import builtin
from inbox.ai.builtin.story import examples
from inbox.ai.builtin.story.classifier import Classifier
from inbox.ai.builtin.story.issues import GENERAL
from inbox.ai.builtin.vocabulary import FOREIGN, languages
from tests.reader.chats import chat


def summary(*lines):
    return builtin.read(chat(*lines, summary_from=0)).summary


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("The soup was salty and the salad slimy", "Complaint"),
        ("I'm in arrears and would like to spread what I owe", "Billing"),
        ("The timetable comes up blank on my tablet", "Technical Issue"),
        ("i forgott my pasword", "Account Access"),
        ("Would this one suit a beginner?", "Pre-Sales"),
        ("El camarero nos contestó con desprecio", "Complaint"),
        ("Der Kellner war patzig und hat uns angeschnauzt", "Complaint"),
        ("Ich hätte die Kaution gern zurück", "Refund Request"),
        ("الموظفة صرخت علي قدام الزباين", "Complaint"),
    ],
)
def test_topic_without_a_cue(text, topic):
    assert summary(text, "A: One moment.").topic == topic


def test_greetings_and_identity_checks_do_not_decide_the_topic():
    lines = (
        "A: Welcome! How can I help?",
        "Howdy folks",
        "One of the mugs wasn't in the box",
        "A: I need to verify your identity. What are your account ID and username?",
        "Username: kpatel9",
        "A: Thanks, I have your account open.",
    )
    assert summary(*lines).topic == "Shipping"


def test_a_refund_that_was_only_offered_is_no_request():
    assert summary("The rice was burnt and cold", "A: I've refunded it to your card.").topic == "Complaint"


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("I think I left my gloves at your place, has anyone handed them in?", "asked about lost property"),
        ("¿Tienen vacantes? Quiero mandar mi currículum", "asked about a job"),
    ],
)
def test_a_matter_is_named_by_its_examples(text, act):
    assert summary(text, "A: Yes.").note.startswith(f"The customer {act};")


def test_a_double_charge_is_never_guessed():
    assert "twice" not in summary("Two loaves came to a different amount on my statement", "A: Sorry.").note


def test_goods_are_not_taken_from_small_talk():
    assert "kettle" not in summary("Where is my order?", "A: Nearly there.", "Lovely, thanks, kettle's on").note


@pytest.mark.parametrize(
    ("rest", "outcome"),
    [
        (["A: We need a photo of the label before we go ahead.", "I'll send it tonight"], "Unresolved"),
        (["A: Wir brauchen erst den Beleg.", "Ich schicke ihn heute Abend"], "Unresolved"),
        (["A: Our second line team is taking over the case.", "ok"], "Escalated"),
        (["A: I'm passing this to my manager.", "thanks", "A: You're welcome!"], "Escalated"),
        (["A: I've told the team and sent a new one.", "lovely"], "Resolved"),
    ],
)
def test_outcome_without_a_cue(rest, outcome):
    assert summary("My printer is not working", *rest).outcome == outcome


@pytest.mark.parametrize("code", sorted(languages().keys() - {FOREIGN}))
def test_examples_cover_every_topic_or_none(code):
    assert {example.topic for example in examples.topic_examples(code)} in (set(), {*GENERAL, examples.CHATTER})


def test_cues_alone_serve_a_language_without_examples(monkeypatch):
    monkeypatch.setattr(examples, "_code", lambda message: "xx")
    told = summary("Where is my parcel?", "A: I'll ask the courier and let you know.")
    assert (told.topic, told.outcome) == ("Shipping", "Unresolved")


@pytest.mark.parametrize("text", ["", "👍", "?!", "12345"])
def test_a_chat_without_words_is_other(text):
    assert summary(text, "A: ", text).topic == "Other"


def test_the_classifier_sees_through_endings_and_is_unmoved_by_the_unknown():
    classifier = Classifier([["invoice"], ["parcel"]], np.eye(2))
    assert classifier.scores(["invoicing"]).argmax() == 0
    assert classifier.scores(["parcels"]).argmax() == 1
    assert not classifier.scores(["zzz"]).any()


def test_scores_are_the_same_in_every_process():
    script = (
        "from inbox.ai.builtin.clauses import Message; from inbox.ai.builtin.story.examples import topics_like;"
        "print(topics_like(Message('Das Paket ist nicht da')))"
    )
    printed = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(printed) == 1
