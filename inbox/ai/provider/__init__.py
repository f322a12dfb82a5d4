"""Reads conversations with an OpenAI-compatible provider. What comes back is still only claimed, not checked."""

from inbox.ai.provider.connection import Connection, ProviderError
from inbox.ai.provider.reader import calls_needed, check_connection, read
from inbox.ai.provider.records import ask_for_record
from inbox.ai.provider.review import review_note

__all__ = ["Connection", "ProviderError", "ask_for_record", "calls_needed", "check_connection", "read", "review_note"]
