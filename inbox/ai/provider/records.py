"""Asks for one flat JSON object, for the assistants."""

from typing import Any

from inbox.ai.provider import failures
from inbox.ai.provider.completion import Question, ask
from inbox.ai.provider.connection import Connection, ProviderError
from inbox.ai.provider.encoding import as_data, record
from inbox.ai.provider.salvage import json_values, without_thinking


def ask_for_record(
    instructions: str, data: object, shape: dict[str, dict[str, Any]], connection: Connection
) -> dict[str, Any]:
    """The object has at least one of the shape's keys. Its values are still unchecked."""
    reply = ask(Question(instructions, as_data(data), record(**shape)), connection)
    if reply.cut_off:
        raise ProviderError(failures.CUT_OFF)
    for value, _ in json_values(without_thinking(reply.text)):
        if isinstance(value, dict) and value.keys() & shape.keys():
            return value
    raise ProviderError(failures.WRONG_SHAPE)
