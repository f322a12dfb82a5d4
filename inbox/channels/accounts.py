"""A workspace's connection to a channel. Its settings are sealed whole, since they hold passwords."""

from datetime import datetime
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from sqlalchemy import JSON, UniqueConstraint, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.core import clock
from inbox.core.db import Base, atomic, session
from inbox.core.errors import Refusal, explain
from inbox.core.scope import Scoped
from inbox.core.secret import decrypt, encrypt


class ChannelAccount(Scoped, Base):
    __tablename__ = "channel_accounts"
    __table_args__ = (UniqueConstraint("workspace_id", "channel"),)

    channel: Mapped[str]
    sealed_settings: Mapped[str]
    # How far a mailbox has been read.
    progress: Mapped[Any] = mapped_column(JSON, default=dict)
    last_trouble: Mapped[str] = mapped_column(default="")
    last_trouble_at: Mapped[datetime | None]


def account_of(channel: str) -> ChannelAccount | None:
    return session.scalar(select(ChannelAccount).where(ChannelAccount.channel == channel))


class Connection(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, str_max_length=1000, str_min_length=1)

    channel: ClassVar[str]
    secrets: ClassVar[tuple[str, ...]]
    # A stored secret is kept only while these stay the same, or a changed form could send it anywhere.
    destinations: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def stored(cls) -> Self | None:
        account = account_of(cls.channel)
        return cls.model_validate_json(decrypt(account.sealed_settings)) if account else None

    @classmethod
    def typed(cls, form: dict[str, str]) -> Self:
        given, before = {name: value for name, value in form.items() if value.strip()}, cls.stored()
        if before and all(given.get(name, "").strip() == getattr(before, name) for name in cls.destinations):
            given = {name: getattr(before, name) for name in cls.secrets} | given
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise Refusal(explain(error).replace("_", " "), field=str(error.errors()[0]["loc"][0])) from None

    @atomic()
    def save(self, by: Actor) -> None:
        account = account_of(self.channel) or ChannelAccount(channel=self.channel)
        account.sealed_settings, account.last_trouble = encrypt(self.model_dump_json()), ""
        session.add(account)
        audit.record(by, f"Connected {self.channel}")


@atomic()
def disconnect(by: Actor, channel: str) -> None:
    session.execute(delete(ChannelAccount).where(ChannelAccount.channel == channel))
    audit.record(by, f"Disconnected {channel}")


@atomic()
def note_trouble(channel: str, cause: str) -> None:
    if account := account_of(channel):
        account.last_trouble, account.last_trouble_at = cause, clock.now()
