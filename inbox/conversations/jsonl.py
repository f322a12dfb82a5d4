"""Reads a JSON Lines file of conversations, a line at a time."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from inbox.conversations.exchange import LARGEST_CONVERSATION, ConversationShape
from inbox.core.errors import Refusal, explain


def read_conversations(path: Path) -> Iterator[tuple[int, ConversationShape]]:
    """Each conversation with its line number. A bad line is refused by file and line."""
    with path.open(encoding="utf-8-sig") as file:
        try:
            for number, line in enumerate(iter(lambda: file.readline(LARGEST_CONVERSATION + 1), ""), start=1):
                if line.strip():
                    yield number, _parse(line, f"{path}, line {number}")
        except UnicodeDecodeError:
            raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from None


def _parse(line: str, place: str) -> ConversationShape:
    if len(line) > LARGEST_CONVERSATION:
        raise Refusal(f"{place}: a conversation may be {LARGEST_CONVERSATION // 2**20} MB at most.")
    try:
        return ConversationShape.model_validate_json(line.strip())
    except ValidationError as error:
        if error.errors()[0]["loc"] == () and error.errors()[0]["type"] != "value_error":
            raise Refusal(f"{place}: each line must be one whole JSON object. {explain(error)}") from None
        raise Refusal(f"{place}: {explain(error)}") from None
