"""Where a provider is, and the one error that talking to it raises."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Connection:
    base_url: str
    model: str
    api_key: str = field(default="", repr=False)
    # Seconds for one call, from looking up the host to the last byte of the reply.
    deadline: float = 60.0


class ProviderError(Exception):
    """Tells an admin the cause and what to do. Never holds customer text, reply text or the key."""
