"""The one shape of a conversation outside the desk: in the API, an import and a preview."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
)

from inbox.core import clock

LONGEST_MESSAGE = 20_000
MOST_MESSAGES = 5_000
LARGEST_CONVERSATION = 8 * 1024 * 1024
CLOCK_DRIFT = timedelta(minutes=2)

MessageRole = Literal["customer", "agent", "bot", "note"]
Status = Literal["open", "resolved", "spam"]
Origin = Literal["customer", "automation"]

Key = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")]
Detail = Annotated[str, StringConstraints(strip_whitespace=True, max_length=254, pattern=r"^[^\x00]*$")]
Text = Annotated[str, Field(max_length=LONGEST_MESSAGE), AfterValidator(lambda text: text.replace("\0", ""))]


AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


class Shape(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class CustomerShape(Shape):
    identifier: Key
    name: Detail | None = None
    email: Detail | None = None
    phone: Detail | None = None
    company: Detail | None = None


class MessageShape(Shape):
    id: Key | None = None
    role: Annotated[MessageRole, AnyCase]
    text: Text
    at: datetime | None = Field(default=None, description="Without an offset it is taken as UTC.")

    @field_validator("at")
    @classmethod
    def in_the_past(cls, at: datetime | None) -> datetime | None:
        if at is None:
            return None
        at, now = at if at.tzinfo else at.replace(tzinfo=UTC), clock.now()
        if at > now + CLOCK_DRIFT:
            raise ValueError(f"{at.isoformat()} is in the future")
        if at <= clock.LONG_AGO:
            raise ValueError(f"{at.isoformat()} is before 1970; leave the date out if it is unknown")
        return min(at, now).astimezone(UTC)


class ConversationShape(Shape):
    id: Key
    channel: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[\w -]{1,30}$")] = "api"
    status: Annotated[Status, AnyCase] = "resolved"
    origin: Annotated[Origin, AnyCase] = "customer"
    customer: CustomerShape
    messages: list[MessageShape] = Field(max_length=MOST_MESSAGES)

    @field_validator("channel", "status", "origin", mode="before")
    @classmethod
    def null_is_the_default(cls, value: object, info: Any) -> object:
        return cls.model_fields[info.field_name].default if value is None else value

    @model_validator(mode="after")
    def ids_are_distinct(self) -> Self:
        said: dict[str, str] = {}
        for message in self.messages:
            if message.id and said.setdefault(message.id, message.text) != message.text:
                raise ValueError(f"two different messages have the id {message.id!r}")
        return self
