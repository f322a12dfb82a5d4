"""Builds transcripts for the reader's tests. A line that starts with "A: " is the agent's."""

from datetime import UTC, datetime, timedelta

from inbox.ai import builtin
from inbox.ai.reading import FieldSpec, Transcript, Turn

START = datetime(2026, 3, 2, 9, tzinfo=UTC)
FIELDS = (
    FieldSpec("address", "Address", ""),
    FieldSpec("usual_order", "Usual order", ""),
    FieldSpec("language", "Language", ""),
    FieldSpec("payment", "Payment preference", "", ("cash", "card", "transfer", "wallet", "invoice")),
    FieldSpec("branch", "Preferred branch", ""),
)


def chat(*lines, fields=FIELDS, **options):
    """A `timedelta` among the lines is a pause."""
    turns, at = [], START
    for line in lines:
        at += line if isinstance(line, timedelta) else timedelta(minutes=1)
        if isinstance(line, str):
            turns.append(Turn("agent" if line.startswith("A: ") else "customer", line.removeprefix("A: "), at))
    return Transcript(tuple(turns), tuple(fields), **options)


def claims(script, **options):
    """The messages of a script are parted by " / "."""
    return builtin.read(chat(*script.split(" / "), **options)).facts


def facts(script, **options):
    return {claim.field: claim.value for claim in claims(script, **options) if not claim.retires}
