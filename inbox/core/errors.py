"""Refusals. Each message is written for the person who will read it, and says what to change."""

from pydantic import ValidationError


class Refusal(Exception):
    status = 422
    code = "invalid"

    def __init__(self, message: str, *, field: str | None = None, code: str | None = None, **details: object) -> None:
        super().__init__(message)
        self.details = details
        self.message = message
        self.field = field
        self.code = code or self.code


class Unauthenticated(Refusal):
    status = 401
    code = "unauthenticated"


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    status = 404
    code = "not_found"


class Conflict(Refusal):
    status = 409
    code = "conflict"


def explain(error: ValidationError) -> str:
    """Names the first faults by their place, without repeating the input, which may be private."""
    faults = []
    for fault in error.errors(include_input=False, include_url=False)[:3]:
        place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in fault["loc"]).lstrip(".")
        reason = fault["msg"].removeprefix("Value error, ")
        faults.append(f"{place}: {reason}" if place else reason)
    return "; ".join(faults)
