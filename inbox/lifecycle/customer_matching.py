"""Whom the rows of a sheet mean: matched by identifier, then email, then phone. It stores nothing."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import bindparam, select

from inbox.core.db import session
from inbox.core.errors import Refusal
from inbox.customers.erasures import erased_at
from inbox.customers.identities import holder_of
from inbox.customers.models import Customer, Proof
from inbox.lifecycle.customer_sheet import Row

NEW, KNOWN, ERASED = "new", "known", "erased"
_MOST_CANDIDATES = 100
_DETAILS = {Proof.EMAIL: "email", Proof.PHONE: "phone"}
_LISTED = {
    proof: select(Customer).where(getattr(Customer, detail) == bindparam("key")).limit(_MOST_CANDIDATES)
    for proof, detail in _DETAILS.items()
}


@dataclass(eq=False, slots=True)
class Person:
    """A customer as the rows so far would leave them."""

    customer_id: int | None = None
    identifier: str = ""
    name: str = ""
    email: str = ""
    phone: str = ""


class Matching:
    """Takes rows in order, since one can mean the customer whom an earlier one adds or changes."""

    def __init__(self) -> None:
        self._stored: dict[int, Person] = {}
        self._named: dict[str, Person] = {}
        self._given: defaultdict[str, set[Person]] = defaultdict(set)

    def take(self, row: Row) -> tuple[str, Person]:
        known = self._match(row)
        phone = "" if row.identifier or row.email else row.phone
        if not known and erased_at((Proof.ACCOUNT, row.identifier), (Proof.EMAIL, row.email), (Proof.PHONE, phone)):
            return ERASED, Person()
        person = known or Person()
        if row.identifier and not person.identifier:
            person.identifier, self._named[row.identifier] = row.identifier, person
        person.name, person.email = row.name or person.name, row.email or person.email
        person.phone = row.phone or person.phone
        for key in filter(None, (row.email, row.phone)):
            # A switchboard's number can be on every row. A few such people are as ambiguous as all of them.
            if len(self._given[key]) < _MOST_CANDIDATES or not person.identifier:
                self._given[key].add(person)
        return KNOWN if known else NEW, person

    def _match(self, row: Row) -> Person | None:
        if row.identifier and (named := self._named.get(row.identifier) or self._holder(Proof.ACCOUNT, row.identifier)):
            return named
        by_email = self._candidates(row, Proof.EMAIL, row.email)
        # A row without an identifier means the customer without one, as in our own export.
        by_email = [person for person in by_email if not person.identifier] or by_email
        if len(by_email) > 1:
            raise Refusal(f"Row {row.number}: several customers have this email. Add the identifier.", field="file")
        if by_email:
            return by_email[0]
        by_phone = self._candidates(row, Proof.PHONE, row.phone)
        agreeing = [one for one in by_phone if _agrees(one.name, row.name) and _agrees(one.email, row.email)]
        if len(agreeing) == 1:
            return agreeing[0]
        if by_phone and not row.identifier:
            cause = "several customers have" if agreeing else "a customer with another name or email has"
            advice = "Give the row an identifier if it is somebody else."
            raise Refusal(f"Row {row.number}: {cause} this phone number. {advice}", field="file")
        return None

    def _candidates(self, row: Row, proof: Proof, key: str) -> list[Person]:
        """A customer with another identifier is somebody else."""
        if not key:
            return []
        once_listed = {*map(self._person, session.scalars(_LISTED[proof], {"key": key})), *self._given.get(key, ())}
        found = {*(one for one in once_listed if getattr(one, _DETAILS[proof]) == key), self._holder(proof, key)}
        return [person for person in found if person and not (row.identifier and person.identifier)]

    def _holder(self, proof: Proof, key: str) -> Person | None:
        customer = holder_of(proof, key)
        return self._person(customer) if customer else None

    def _person(self, customer: Customer) -> Person:
        stored = Person(customer.id, customer.identifier or "", customer.name, customer.email, customer.phone)
        return self._stored.setdefault(customer.id, stored)


def _agrees(stored: str, given: str) -> bool:
    return not (stored and given) or stored.casefold() == given.casefold()
