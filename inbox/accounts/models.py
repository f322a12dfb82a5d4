import secrets
from datetime import date, datetime

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from inbox.accounts.roles import Actor, Role
from inbox.core import clock
from inbox.core.db import Base
from inbox.core.scope import Scoped


def new_nonce() -> str:
    return secrets.token_hex(12)


class Workspace(Base):
    __tablename__ = "workspaces"

    name: Mapped[str] = mapped_column(unique=True)
    # Public: it stands in the widget's script tag and the portal's address.
    key: Mapped[str] = mapped_column(unique=True, default=new_nonce)
    sealed_identity_secret: Mapped[str]
    allowed_origins: Mapped[list[str]] = mapped_column(JSON, default=list)
    # The channels on which the AI agent answers.
    ai_channels: Mapped[list[str]] = mapped_column(JSON, default=list)
    requires_two_factor: Mapped[bool] = mapped_column(default=False)
    assigns_in_turn: Mapped[bool] = mapped_column(default=False)
    # The id of the user whose turn it was last.
    last_in_turn: Mapped[int] = mapped_column(default=0)
    # Zero switches either off.
    inactivity_minutes: Mapped[int] = mapped_column(default=24 * 60)
    keep_resolved_days: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class User(Scoped, Base):
    """A member of one workspace. The same email in another workspace is another account."""

    __tablename__ = "users"
    __table_args__ = (UniqueConstraint("email", "workspace_id"),)

    email: Mapped[str]
    name: Mapped[str]
    rank: Mapped[int]
    # None until the invitation is accepted.
    password_hash: Mapped[str | None]
    # Part of every session and password link; a new one ends them all.
    nonce: Mapped[str] = mapped_column(default=new_nonce)
    is_active: Mapped[bool] = mapped_column(default=True)
    is_available: Mapped[bool] = mapped_column(default=True)
    sealed_totp: Mapped[str] = mapped_column(default="")
    # The time step of the last code that was taken.
    totp_step: Mapped[int] = mapped_column(default=0)
    recovery_digests: Mapped[list[str]] = mapped_column(JSON, default=list)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)

    workspace: Mapped[Workspace] = relationship(viewonly=True)

    is_authenticated = True
    is_anonymous = False

    @property
    def role(self) -> Role:
        return Role(self.rank)

    @property
    def actor(self) -> Actor:
        return Actor(self.name, self.id)

    def get_id(self) -> str:
        return f"{self.id}:{self.nonce}"


class ApiToken(Scoped, Base):
    __tablename__ = "api_tokens"

    name: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    reads_memory_only: Mapped[bool]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class AuditEntry(Scoped, Base):
    """Who did what and when. It names a customer by number only, so it needs no erasing."""

    __tablename__ = "audit_entries"
    __table_args__ = (Index(None, "workspace_id", "id"),)

    actor: Mapped[str]
    action: Mapped[str]
    customer_id: Mapped[int | None]
    at: Mapped[datetime] = mapped_column(default=clock.now)


class ProviderAccount(Scoped, Base):
    """The workspace's own provider, if it has one, and its use of whichever provider applies."""

    __tablename__ = "provider_accounts"
    __table_args__ = (UniqueConstraint("workspace_id"),)

    base_url: Mapped[str] = mapped_column(default="")
    model: Mapped[str] = mapped_column(default="")
    sealed_key: Mapped[str] = mapped_column(default="")
    daily_cap: Mapped[int] = mapped_column(default=1000)
    calls: Mapped[int] = mapped_column(default=0)
    calls_on: Mapped[date | None]
    last_trouble: Mapped[str] = mapped_column(default="")
    last_trouble_at: Mapped[datetime | None]


class Webhook(Scoped, Base):
    __tablename__ = "webhooks"

    url: Mapped[str]
    sealed_secret: Mapped[str]


class WebhookCall(Scoped, Base):
    """One that has not arrived yet. Sealed, because it may hold the identifier of a customer who is erased."""

    __tablename__ = "webhook_calls"

    webhook_id: Mapped[int] = mapped_column(ForeignKey("webhooks.id", ondelete="CASCADE"), index=True)
    sealed_body: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
