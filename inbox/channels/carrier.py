"""What a channel must do to carry our messages."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from inbox.channels.accounts import Connection
from inbox.conversations.attachments import File


@dataclass(frozen=True, slots=True)
class Outgoing:
    to: str
    text: str
    # Ours, and the same in each try. A channel hands it back with its news of the message.
    reference: str = ""
    subject: str = ""
    is_automatic: bool = False
    files: Sequence[File] = ()
    buttons: Sequence[str] = ()
    template: dict[str, Any] | None = None
    # The channel's ids of the earlier messages, oldest first.
    follows: Sequence[str] = ()


class NotSent(Exception):
    """It did not go out. The message is for staff, and holds no customer text."""

    def __init__(self, cause: str, *, is_final: bool = False) -> None:
        super().__init__(cause)
        self.is_final = is_final


class MaybeSent(Exception):
    """It may have gone out, so it must not be sent again."""


class Carrier(Connection):
    @abstractmethod
    def check(self) -> str:
        """Says what works, or raises `NotSent`."""

    @abstractmethod
    def send(self, outgoing: Outgoing) -> str:
        """Gives the channel's id of the message."""
