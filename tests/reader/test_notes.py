import pytest

from inbox.ai import builtin
from tests.reader.chats import chat


def notes(*lines, **options):
    return builtin.read(chat(*lines, "A: Thanks, all done.", **options)).notes


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Please leave parcels with the neighbour at number 12", "Preference"),
        ("Don't call before 10am, I work nights", "Preference"),
        ("No plastic bags please, ever", "Preference"),
        ("All our invoices must show the cost centre", "Preference"),
        ("I prefer to be contacted in the evening", "Preference"),
        ("Keep me off the marketing list", "Preference"),
        ("We use Xero for our books", "Fact"),
        ("I run a small yoga studio", "Profile"),
        ("My dog Rex is nervous around strangers", "Fact"),
        ("I drive a 2019 Skoda Fabia", "Fact"),
        ("Soy vegetariana", "Profile"),
        ("No me llamen por la mañana, trabajo de noche", "Preference"),
        ("Pakete bitte beim Nachbarn abgeben", "Preference"),
        ("لا تدقوا الجرس عندي طفل", "Preference"),
    ],
)
def test_a_lasting_statement_is_kept_in_their_words(text, kind):
    [note] = notes(text)
    assert note.kind == kind
    assert note.text.casefold() == text.removeprefix("Please ").casefold()
    assert note.quote.text in text


@pytest.mark.parametrize(
    "text",
    [
        "I'm a bit confused",
        "I love it, thanks",
        "The parcel was left at the gate in the rain",
        "I've never had this problem before",
        "Leave it by the gate today",
        "Do you always ring the doorbell?",
        "I want to sign up for the weekly round",
        "Ich bin sehr enttäuscht",
        "The fries are always soggy",
        "My husband always gets the ribs",
        "I like to have a pizza",
        "I usually order around 7pm",
        "I'm a gold member",
    ],
)
def test_passing_remarks_are_not_kept(text):
    assert notes(text) == ()


@pytest.mark.parametrize(
    "text",
    [
        "I live at 7 Park View",
        "I always pay cash",
        "I never pay by card",
        "I prefer Spanish",
        "I always order the lentil soup",
        "I always go to the Camden branch",
        "Always book me with Priya",
        "Siempre pido una tortilla de patatas",
    ],
)
def test_a_field_that_is_off_does_not_come_back_as_a_note(text):
    assert notes(text, fields=()) == ()


def test_a_wish_is_kept_without_its_medical_reason():
    [note] = notes("Always use unscented soap because I have eczema")
    assert note.text == "Always use unscented soap"


def test_notes_can_be_switched_off():
    assert notes("I'm vegan", wants_notes=False) == ()


def test_an_open_thread_quotes_the_customer():
    transcript = chat("My parcel hasn't arrived", "A: I'll ask the courier and get back to you.")
    [note] = builtin.read(transcript).notes
    assert (note.kind, note.quote.turn) == ("Open thread", 0)
    assert "waiting for news of the delivery" in note.text


@pytest.mark.parametrize(
    "text",
    [
        "I live at 14 Elm Road, Leeds.",
        "I prefer parcels left in the porch.",
        "Please deliver after 5pm from now on.",
        "Pago siempre con tarjeta.",
        "Ich wohne in der Kantstraße 5.",
    ],
)
def test_a_statement_that_gets_no_reply_leaves_nothing_open(text):
    reading = builtin.read(chat(text, summary_from=0))
    assert "Open thread" not in {note.kind for note in reading.notes}
    assert reading.summary.outcome == "Resolved"


def test_a_complaint_that_gets_no_reply_is_an_open_thread():
    [note] = builtin.read(chat("You charged me twice")).notes
    assert note.kind == "Open thread"


def test_a_resolution_quotes_what_the_agent_did():
    [note] = builtin.read(chat("The lamp arrived broken", "A: Sorry! I've sent a replacement.")).notes
    assert (note.kind, note.quote.turn) == ("Resolution", 1)
    assert note.text == "Reported damage to the lamp; a replacement was arranged."
