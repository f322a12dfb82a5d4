"""Asks the workspace's provider one question. All text goes out masked, as data."""

from collections.abc import Sequence
from typing import Any

from inbox.accounts import providers
from inbox.ai.provider import Connection, ProviderError, ask_for_record
from inbox.core.db import release
from inbox.privacy.masking import MASK, Masker, mask_chat


class Asking:
    """The masks are numbered throughout one prompt, so that the answer gets its values back."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.masker = connection, Masker()

    def chat(self, turns: Sequence[tuple[str, str]]) -> list[dict[str, str]]:
        masked = mask_chat(turns, self.masker)
        return [{"from": speaker, "text": text} for (speaker, _), text in zip(turns, masked, strict=True)]

    def mask(self, text: str) -> str:
        return self.masker.mask(text)

    def restore(self, text: object) -> str:
        restored = (
            self.masker.restore(text).replace("\0", "").encode(errors="ignore").decode()
            if isinstance(text, str)
            else ""
        )
        if MASK.search(restored):
            raise ProviderError("The model made up a masked value.")
        return restored.strip()

    def ask(self, instructions: str, data: dict[str, Any], **shape: dict[str, Any]) -> dict[str, Any]:
        if not providers.spend_calls(1):
            raise ProviderError("The daily cap of calls was reached.")
        release()
        try:
            return ask_for_record(instructions, data, shape, self.connection)
        except ProviderError as error:
            providers.note_trouble(str(error))
            raise
