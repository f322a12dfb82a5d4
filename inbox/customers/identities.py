"""From a claim of who is writing to a customer."""

import re

from sqlalchemy import bindparam, select
from sqlalchemy.orm import joinedload

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.accounts.webhooks import publish
from inbox.core.db import atomic, session
from inbox.core.errors import NotFound
from inbox.core.secret import keyed_hash
from inbox.customers.models import Customer, Identity, Proof
from inbox.customers.profiles import add_customer, keep_earlier_opt_out
from inbox.events.notices import notify_staff

_STAND_IN = re.compile(r"regulars:([0-9]{1,9})-[0-9a-f]+")
_IS_NAMED = Identity.key == bindparam("key"), Identity.proof == bindparam("proof")
_IDENTITY = (
    select(Identity).where(*_IS_NAMED, Identity.channel == bindparam("channel")).options(joinedload(Identity.customer))
)
_HOLDER = select(Customer).join(Identity).where(*_IS_NAMED).limit(1)


def find_identity(channel: str, proof: str, key: str) -> Identity | None:
    return session.scalar(_IDENTITY, {"key": key, "proof": proof, "channel": channel})


def holder_of(proof: str, key: str) -> Customer | None:
    """The customer with this identity on any channel."""
    return session.scalar(_HOLDER, {"key": key, "proof": proof})


def find_customer(identifier: str) -> Customer | None:
    """After a merge, either of the two identifiers finds the customer."""
    if customer := holder_of(Proof.ACCOUNT, identifier.replace("\0", "")):
        return customer
    if (stand_in := _STAND_IN.fullmatch(identifier)) and identifier == _stand_in(int(stand_in[1])):
        return session.scalar(select(Customer).where(Customer.id == int(stand_in[1])))
    return None


def outside_identifier(customer: Customer) -> str:
    """A customer whom the business never named still needs a name in the API."""
    return customer.identifier or _stand_in(customer.id)


def customer_by_identifier(identifier: str) -> Customer:
    if customer := find_customer(identifier):
        return customer
    raise NotFound("No customer has this identifier.")


def owner_of_mailbox(email: str) -> Customer | None:
    """The customer whom the business lists under it, else the one who writes from it.

    Nobody, if the business lists several or staff marked it shared.
    """
    writers = session.scalars(select(Identity).where(Identity.key == email, Identity.proof == Proof.EMAIL)).all()
    writer = writers[0].customer if writers else None
    listed = [
        customer
        for customer in session.scalars(select(Customer).where(Customer.email == email).limit(3))
        if customer is not writer
    ]
    if any(identity.is_shared for identity in writers):
        return None
    if len(listed) != 1 or (writer and writer.identifier):
        return writer
    return None if listed[0].identities and all(identity.is_shared for identity in listed[0].identities) else listed[0]


@atomic()
def identify(channel: str, proof: str, key: str, *, customer: Customer | None = None) -> Identity:
    """The identity, made on first sight, for `customer` or else a new one."""
    if identity := find_identity(channel, proof, key):
        return identity
    if unused := find_identity("", proof, key):
        unused.channel = channel
        return unused
    customer = holder_of(proof, key) or customer or add_customer()
    if proof == Proof.ACCOUNT:
        customer.identifier = customer.identifier or key
    # One account is one person or several, whichever channel it writes on.
    is_shared = any(other.is_shared for other in customer.identities if (other.proof, other.key) == (proof, key))
    identity = Identity(channel=channel, proof=proof, key=key, is_shared=is_shared)
    customer.identities.append(identity)
    session.flush()
    keep_earlier_opt_out(customer, (proof, key))
    return identity


@atomic()
def mark_shared(by: Actor, identity: Identity, shared: bool) -> None:
    for same in identity.customer.identities:
        if (same.proof, same.key) == (identity.proof, identity.key):
            same.is_shared = shared
    audit.record(by, f"Marked an identity as {'shared' if shared else 'not shared'}", identity.customer_id)
    notify_staff(f"customer:{identity.customer_id}")


def announce_memory(customer_id: int) -> None:
    notify_staff(f"customer:{customer_id}")
    publish("memory.changed", lambda: {"customer": outside_identifier(session.get_one(Customer, customer_id))})


def _stand_in(customer_id: int) -> str:
    """Signed, so that history moved from another install does not land on whoever has that number here."""
    return f"regulars:{customer_id}-{keyed_hash('stand-in', str(customer_id))[:10]}"
