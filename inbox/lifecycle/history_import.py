"""Conversation history from a JSON Lines file."""

from collections.abc import Iterator
from pathlib import Path

from inbox.conversations.exchange import ConversationShape
from inbox.conversations.jsonl import read_conversations
from inbox.conversations.posting import post
from inbox.core.db import in_short_transactions
from inbox.core.errors import Refusal


def count_conversations(path: Path) -> int:
    """Reads the whole file, so that a bad line is refused before anything is stored."""
    return sum(1 for _ in read_conversations(path))


def import_history(path: Path, *, learn: bool) -> Iterator[bool]:
    """Yields for each conversation whether it was taken; one from an erased past is not."""

    def take(line: tuple[int, ConversationShape]) -> bool:
        try:
            return post(line[1], is_history=True, learn=learn) is not None
        except Refusal as refusal:
            raise Refusal(f"{path}, line {line[0]}: {refusal.message} Fix it and run the import again.") from None

    return in_short_transactions(read_conversations(path), take)
