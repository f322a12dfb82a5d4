from datetime import datetime
from enum import StrEnum
from operator import attrgetter

from sqlalchemy import ColumnElement, ForeignKey, Index, Text, UniqueConstraint, cast, func
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, mapped_column, relationship

from inbox.core import clock
from inbox.core.db import Base
from inbox.core.scope import Scoped

# In the order in which they stand in for a name.
_details = attrgetter("name", "email", "typed_email", "identifier", "phone")
_UNNAMED = "Visitor "


class Proof(StrEnum):
    """How the desk knows who is writing."""

    ACCOUNT = "account"  # a signed token, the API or an import named them
    EMAIL = "email"  # they write from this mailbox, or proved it with a code
    PHONE = "phone"  # they write from this number, or from a WhatsApp user id that hides it
    BROWSER = "browser"  # nothing but what they typed in this browser
    COMPANY = "company"  # a signed token named their company and nobody in it


class Company(Scoped, Base):
    __tablename__ = "companies"
    __table_args__ = (UniqueConstraint("workspace_id", "folded_name"),)

    name: Mapped[str]
    folded_name: Mapped[str]


class Customer(Scoped, Base):
    __tablename__ = "customers"
    __table_args__ = (
        Index(None, "workspace_id", "id"),
        Index(None, "email", "workspace_id"),
        Index(None, "phone", "workspace_id"),
        Index(None, "company_id", "workspace_id"),
    )

    identifier: Mapped[str | None]
    name: Mapped[str] = mapped_column(default="")
    # From a trusted source only. What a visitor types goes in `typed_email`, and matches nobody.
    email: Mapped[str] = mapped_column(default="")
    typed_email: Mapped[str] = mapped_column(default="")
    phone: Mapped[str] = mapped_column(default="")
    company_id: Mapped[int | None] = mapped_column(ForeignKey("companies.id"))
    opted_out_at: Mapped[datetime | None]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)

    company: Mapped[Company | None] = relationship()
    identities: Mapped[list["Identity"]] = relationship(
        back_populates="customer", order_by="Identity.id", passive_deletes="all"
    )

    @property
    def is_anonymous(self) -> bool:
        return not any(_details(self))

    @hybrid_property
    def display_name(self) -> str:
        return next(filter(None, _details(self)), None) or f"{_UNNAMED}{self.id}"

    @display_name.inplace.expression
    @classmethod
    def _display_name_in_sql(cls) -> ColumnElement[str]:
        return func.coalesce(*(func.nullif(name, "") for name in _details(cls)), _UNNAMED + cast(cls.id, Text))

    @property
    def is_linked(self) -> bool:
        return len(self.identities) > 1


class Identity(Scoped, Base):
    __tablename__ = "identities"
    __table_args__ = (UniqueConstraint("key", "proof", "workspace_id", "channel"), Index(None, "alias"))

    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id", ondelete="CASCADE"), index=True)
    # Empty for a customer who was imported and has not written yet.
    channel: Mapped[str]
    proof: Mapped[str]
    key: Mapped[str]
    # WhatsApp's id of the user, beside their phone number.
    alias: Mapped[str | None]
    is_shared: Mapped[bool] = mapped_column(default=False)

    customer: Mapped[Customer] = relationship(back_populates="identities")

    @property
    def is_reachable(self) -> bool:
        """Whether replies are sent to it. A chat that the API only labels "email" has no mailbox behind it."""
        return self.proof in (Proof.EMAIL, Proof.PHONE)

    @property
    def is_one_person(self) -> bool:
        return not (self.is_shared or self.proof == Proof.COMPANY or self.customer.is_anonymous)


class Erasure(Scoped, Base):
    """What stays of an erased identity or conversation: a keyed hash, so that its history is not taken in again."""

    __tablename__ = "erasures"
    __table_args__ = (UniqueConstraint("digest", "workspace_id"),)

    digest: Mapped[str]
    at: Mapped[datetime]
    opted_out: Mapped[bool] = mapped_column(default=False)


class EmailClaim(Scoped, Base):
    """A visitor's unproved claim to a mailbox. The code is derived from the nonce, and stored nowhere."""

    __tablename__ = "email_claims"

    identity_id: Mapped[int] = mapped_column(ForeignKey("identities.id", ondelete="CASCADE"), unique=True)
    email: Mapped[str]
    language: Mapped[str]
    nonce: Mapped[str]
    tries: Mapped[int] = mapped_column(default=0)
    created_at: Mapped[datetime] = mapped_column(default=clock.now)


class PortalLink(Scoped, Base):
    """An emailed link to the portal. Using it deletes the row, so it works once."""

    __tablename__ = "portal_links"

    customer_id: Mapped[int] = mapped_column(ForeignKey("customers.id", ondelete="CASCADE"), index=True)
    # Empty for a link that went by WhatsApp.
    email: Mapped[str]
    language: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
