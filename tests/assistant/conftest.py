import pytest

from inbox.conversations.models import Message


@pytest.fixture
def known(desk):
    """A returning customer, and the AI agent on in the widget."""
    lines = ("I live at 14 Elm Road.", "I always pay by bank transfer.", "Please always leave parcels in the porch.")
    desk.chat(
        *lines,
        "The kettle leaks from its lid.",
        "A: I've sent a new seal.",
        "Thanks",
        days_ago=3,
        details={"company": "Acme"},
    )
    desk.api("POST", "/companies/Acme/notes", {"text": "Every invoice needs a PO number."})
    desk.article("Opening hours", "We open at 8 and close at 2, Tuesday to Saturday.")
    desk.article("Opening the safe", "The hours are set by Marta. Turn the dial.", public=False)
    desk.admin.do("/ai/channels", channel="widget", on="on")


@pytest.fixture
def write(desk, known):
    """Writes as the customer, and gives the AI's answer, or None."""
    dana = desk.visitor(sub="dana")

    def say(text):
        before = desk.rows(Message)[-1].id
        dana.say(text)
        desk.work()
        return next(
            (message.text for message in desk.rows(Message) if message.role == "bot" and message.id > before), None
        )

    say.visitor = dana
    return say
