"""Chooses who reads a chat: the workspace's provider, or the built-in reader."""

from collections.abc import Callable
from dataclasses import replace

from inbox.accounts import providers
from inbox.ai import builtin, provider
from inbox.ai.reading import Reading, Transcript
from inbox.core.db import release
from inbox.events.work import TryAgain

BUILT_IN_READER = "built-in"


def read_with(connection: provider.Connection, transcript: Transcript) -> Reading:
    """The built-in reader makes up for a summary that the provider left out."""
    reading = provider.read(transcript, connection)
    if reading.summary is None and transcript.summary_from is not None:
        return replace(reading, summary=builtin.read(transcript).summary)
    return reading


def read(
    transcript: Transcript, *, is_last_try: bool, censor: Callable[[Transcript], Transcript] = replace
) -> tuple[Reading, str]:
    """The reading, and the name of the reader that made it. `censor` gives a provider's copy of the chat."""
    connection = providers.connection()
    may_call = connection is not None and providers.spend_calls(provider.calls_needed(transcript))
    release()
    if connection and may_call:
        try:
            return read_with(connection, censor(transcript)), connection.model
        except provider.ProviderError as error:
            providers.note_trouble(str(error))
            if not is_last_try:
                raise TryAgain(str(error)) from None
    return builtin.read(transcript), BUILT_IN_READER
