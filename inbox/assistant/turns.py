"""A conversation as a model may read it."""

from collections.abc import Sequence

from inbox.assistant import confirming
from inbox.conversations.models import Message
from inbox.memory.discretion import Discretion

TURNS, LONGEST_TURN = 30, 2000


def model_turns(messages: Sequence[Message], discretion: Discretion) -> list[tuple[str, str]]:
    return [(m.role, confirming.for_a_model(m) or discretion.turn(m)[:LONGEST_TURN]) for m in messages[-TURNS:]]
