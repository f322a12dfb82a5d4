"""A customer's name, contact details and company."""

import re
from collections.abc import Iterator, Sequence

from sqlalchemy import ColumnElement, column, or_, select, table
from sqlalchemy.orm import joinedload

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.core import clock, scope, typed
from inbox.core.db import atomic, is_sqlite, session
from inbox.core.errors import Refusal
from inbox.core.stretches import stretches
from inbox.customers import erasures
from inbox.customers.companies import company_named
from inbox.customers.models import Company, Customer, Proof
from inbox.events.notices import notify_staff

_BY_PART = table("customer_names_by_part", column("rowid"), column("customer_names_by_part"))


def plain_phone(phone: str) -> str:
    return re.sub(r"[\s().\-/]", "", phone)


def typed_phone(phone: str) -> str:
    if phone.strip() and (len(phone) > 60 or not re.search(r"\d{3}", plain_phone(phone))):
        raise Refusal("Write the phone number in digits, like +44 20 7946 0000.", field="phone")
    return plain_phone(phone)


def names_of(customer: Customer) -> list[erasures.Name]:
    """Everything by which this customer could be recognised again."""
    identities = [(identity.proof, identity.key) for identity in customer.identities]
    aliases = [(identity.proof, identity.alias) for identity in customer.identities if identity.alias]
    return [*identities, *aliases, (Proof.EMAIL, customer.email), (Proof.PHONE, customer.phone)]


def add_customer() -> Customer:
    customer = Customer(identities=[])
    session.add(customer)
    session.flush()
    return customer


def keep_earlier_opt_out(customer: Customer, name: erasures.Name) -> None:
    if customer.opted_out_at is None and erasures.had_opted_out(name):
        customer.opted_out_at = clock.now()


@atomic()
def describe(
    customer: Customer,
    *,
    name: str | None = None,
    email: str | None = None,
    phone: str | None = None,
    company: str | None = None,
) -> None:
    """Takes details from a trusted source. What it leaves out stays as it is."""
    customer.name = " ".join((name or "").split()) or customer.name
    if email and (email := email.strip().lower()) != customer.email:
        customer.email = email
        keep_earlier_opt_out(customer, (Proof.EMAIL, email))
    if phone and (phone := plain_phone(phone)) != customer.phone:
        customer.phone = phone
        keep_earlier_opt_out(customer, (Proof.PHONE, phone))
    if company and company.strip():
        customer.company = company_named(company)
    if session.is_modified(customer):
        notify_staff(f"customer:{customer.id}")


@atomic()
def edit_profile(by: Actor, customer: Customer, *, name: str, email: str, phone: str, company: str) -> None:
    """Staff's version of `describe`: an empty box clears the detail."""
    name = typed.line(name, "The name", field="name", required=False)
    email = email.strip() and typed.email(email)
    phone = typed_phone(phone)
    customer.name, customer.email, customer.phone, customer.company = "", "", "", None
    describe(customer, name=name, email=email, phone=phone, company=company)
    audit.record(by, "Edited a customer's details", customer.id)
    notify_staff(f"customer:{customer.id}", "inbox")


def list_customers(
    search: str = "", *, company: Company | None = None, before: int | None = None, limit: int
) -> Sequence[Customer]:
    found = select(Customer).options(joinedload(Customer.company)).order_by(Customer.id.desc())
    found, before = found.where(Customer.company_id == company.id) if company else found, before or scope.LARGEST_ID
    if not (words := search.split()[:5]):
        return session.scalars(found.where(Customer.id < before).limit(limit)).all()
    hits: list[Customer] = []
    for stretch in stretches(Customer, before):
        matching = select(Customer.id).where(Customer.id.between(*stretch), *(_holds(word, stretch) for word in words))
        ids = matching.cte().prefix_with("MATERIALIZED")
        hits += session.scalars(found.where(Customer.id.in_(select(ids.c.id))).limit(limit - len(hits)))
        if len(hits) == limit:
            break
    return hits


def reachable_customers(workspace_id: int) -> Iterator[Customer]:
    """All who have an identifier, email or phone, a page at a time. It may run after its request has ended."""
    scope.enter(workspace_id)
    before = None
    while page := list_customers(before=before, limit=1000):
        before = page[-1].id
        yield from (customer for customer in page if customer.identifier or customer.email or customer.phone)


def _holds(word: str, stretch: tuple[int, int]) -> ColumnElement[bool]:
    """Both databases index parts of three characters; PostgreSQL uses its index without being told."""
    if is_sqlite() and len(word) >= 3:
        quoted = '"' + word.replace('"', '""') + '"'
        indexed = select(_BY_PART.c.rowid).where(_BY_PART.c.rowid.between(*stretch))
        return Customer.id.in_(indexed.where(_BY_PART.c.customer_names_by_part.match(quoted)))
    details = (Customer.name, Customer.email, Customer.typed_email, Customer.identifier, Customer.phone)
    return or_(*(detail.icontains(word, autoescape=True) for detail in details))
