from dataclasses import dataclass
from enum import IntEnum

from inbox.core.errors import Forbidden


class Role(IntEnum):
    GUEST = 1
    AGENT = 2
    MANAGER = 3
    ADMIN = 4

    @property
    def label(self) -> str:
        return self.name.capitalize()

    def must_reach(self, needed: "Role") -> None:
        if self < needed:
            raise Forbidden(f"This action requires the {needed.label} role.")


@dataclass(frozen=True, slots=True)
class Actor:
    """Who makes a change, as the thread, the card and the audit log name them."""

    name: str
    user_id: int | None = None


THE_CUSTOMER = Actor("The customer")
THE_DESK = Actor("Regulars")
