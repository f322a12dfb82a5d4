"""Customers from a sheet, matched by identifier, then email, then phone. All of it is stored, or none."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.core.db import atomic, rehearsal, session
from inbox.core.errors import Refusal
from inbox.customers.erasures import erased_at
from inbox.customers.identities import holder_of, identify
from inbox.customers.models import Customer, Proof
from inbox.customers.profiles import add_customer, describe
from inbox.lifecycle.customer_sheet import Row

NEW, KNOWN, ERASED = "new", "known", "erased"


def preview_import(by: Actor, rows: Sequence[Row]) -> list[str]:
    with rehearsal():
        return import_customers(by, rows)


@atomic()
def import_customers(by: Actor, rows: Sequence[Row]) -> list[str]:
    """What became of each row. Someone who was erased is not brought back."""
    outcomes = [_take(row) for row in rows]
    audit.record(by, f"Imported customers: {in_words(Counter(outcomes))}")
    return outcomes


def in_words(counts: Counter[str]) -> str:
    erased = f", {counts[ERASED]:,} left out because they were erased" if counts[ERASED] else ""
    return f"{counts[NEW]:,} new, {counts[KNOWN]:,} already known{erased}"


def _take(row: Row) -> str:
    known = _match(row)
    if known is None and erased_at(
        (Proof.ACCOUNT, row.identifier),
        (Proof.EMAIL, row.email),
        (Proof.PHONE, "" if row.identifier or row.email else row.phone),
    ):
        return ERASED
    customer = known or add_customer()
    if row.identifier and not customer.identifier:
        identify("", Proof.ACCOUNT, row.identifier, customer=customer)
    describe(customer, name=row.name, email=row.email, phone=row.phone, company=row.company)
    return KNOWN if known else NEW


def _match(row: Row) -> Customer | None:
    if row.identifier and (customer := holder_of(Proof.ACCOUNT, row.identifier)):
        return customer
    by_email = _candidates(row, Proof.EMAIL, row.email)
    # A row without an identifier means the customer without one, as in our own export.
    by_email = [customer for customer in by_email if not customer.identifier] or by_email
    if len(by_email) > 1:
        raise Refusal(f"Row {row.number}: several customers have this email. Add the identifier.", field="file")
    if by_email:
        return by_email[0]
    by_phone = _candidates(row, Proof.PHONE, row.phone)
    agreeing = [
        customer for customer in by_phone if _agrees(customer.name, row.name) and _agrees(customer.email, row.email)
    ]
    if len(agreeing) == 1:
        return agreeing[0]
    if by_phone and not row.identifier:
        cause = (
            "several customers have this phone number"
            if agreeing
            else "a customer with another name or email has this phone number"
        )
        raise Refusal(f"Row {row.number}: {cause}. Give the row an identifier if it is somebody else.", field="file")
    return None


def _candidates(row: Row, proof: Proof, key: str) -> list[Customer]:
    """A customer with another identifier is somebody else."""
    if not key:
        return []
    column = Customer.email if proof is Proof.EMAIL else Customer.phone
    found = {*session.scalars(select(Customer).where(column == key).limit(100)), holder_of(proof, key)}
    return [customer for customer in found if customer and not (row.identifier and customer.identifier)]


def _agrees(stored: str, given: str) -> bool:
    return not (stored and given) or stored.casefold() == given.casefold()
