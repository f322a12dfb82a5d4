"""Conversation history from a JSON Lines file."""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from inbox.conversations.jsonl import read_conversations
from inbox.conversations.posting import post
from inbox.core.db import atomic
from inbox.core.errors import Refusal

_BATCH = 25
_GAP_SECONDS = 0.02


def count_conversations(path: Path) -> int:
    """Reads the whole file, so that a bad line is refused before anything is stored."""
    return sum(1 for _ in read_conversations(path))


def import_history(path: Path, *, learn: bool) -> Iterator[bool]:
    """Yields for each conversation whether it was taken; one from an erased past is not."""
    conversations = read_conversations(path)
    while batch := list(islice(conversations, _BATCH)):
        taken = []
        with atomic():
            for number, shape in batch:
                try:
                    taken.append(post(shape, is_history=True, learn=learn) is not None)
                except Refusal as refusal:
                    raise Refusal(
                        f"{path}, line {number}: {refusal.message} Fix it and run the import again."
                    ) from None
        yield from taken
        # SQLite gives no turns to writers in other processes, so the running desk needs a gap.
        time.sleep(_GAP_SECONDS)
