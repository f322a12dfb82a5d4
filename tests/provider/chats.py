"""Chats and replies that the provider tests share."""

import json
from datetime import UTC, datetime

from inbox.ai.provider import Connection
from inbox.ai.reading import FactClaim, FieldSpec, Quote, Transcript, Turn

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
FIELDS = (
    FieldSpec("address", "Address", "Their own delivery address"),
    FieldSpec("language", "Language", "The language they prefer"),
    FieldSpec("payment", "Payment preference", "How they like to pay", ("cash", "card")),
)


def chat(*texts, **options):
    """The customer writes first, and then the two sides take turns."""
    turns = tuple(Turn("agent" if at % 2 else "customer", text, NOON) for at, text in enumerate(texts))
    return Transcript(turns, **{"fields": FIELDS, "summary_from": 0, **options})


def connection_to(server, **options):
    return Connection(**{"base_url": server.url, "model": "test", **options})


def chat_lines(request):
    return [json.loads(line) for line in request["messages"][1]["content"].splitlines()]


CHAT = chat("I live at 14 Elm Road.", "How will you pay?", "Always by card, and write to me in German.")
FACT = {"turn": 0, "quotes": ["I live at 14 Elm Road"], "field": "address", "value": "14 Elm Road"}
CLAIM = FactClaim("address", "14 Elm Road", (Quote(0, "I live at 14 Elm Road"),))
SUMMARY = {"topic": "Shipping", "outcome": "Resolved", "note": "Gave a delivery address."}
