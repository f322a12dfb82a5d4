"""Customers from a sheet. Every row is checked before any is stored."""

from collections import Counter
from collections.abc import Sequence

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.core.db import atomic, in_short_transactions
from inbox.core.errors import Conflict, Refusal
from inbox.core.scope import find
from inbox.customers.identities import identify
from inbox.customers.models import Customer, Proof
from inbox.customers.profiles import add_customer, describe
from inbox.lifecycle.customer_matching import ERASED, KNOWN, NEW, Matching
from inbox.lifecycle.customer_sheet import Row


def preview_import(rows: Sequence[Row]) -> list[str]:
    """What would become of each row."""
    matching = Matching()
    return [matching.take(row)[0] for row in rows]


def import_customers(by: Actor, rows: Sequence[Row]) -> list[str]:
    """What became of each row. Someone who was erased is not brought back."""
    preview_import(rows)
    outcomes: list[str] = []
    try:
        outcomes += in_short_transactions(rows, _store)
    except Refusal as refusal:
        stored = f"Customers were changed during the import, which stopped after {len(outcomes):,} rows."
        raise Conflict(f"{refusal.message} {stored} Run it again.", field="file") from None
    finally:
        with atomic():
            audit.record(by, f"Imported customers: {in_words(Counter(outcomes))}")
    return outcomes


def in_words(counts: Counter[str]) -> str:
    erased = f", {counts[ERASED]:,} left out because they were erased" if counts[ERASED] else ""
    return f"{counts[NEW]:,} new, {counts[KNOWN]:,} already known{erased}"


def _store(row: Row) -> str:
    outcome, person = Matching().take(row)
    if outcome != ERASED:
        customer = find(Customer, person.customer_id) if person.customer_id else add_customer()
        if row.identifier and not customer.identifier:
            identify("", Proof.ACCOUNT, row.identifier, customer=customer)
        describe(customer, name=row.name, email=row.email, phone=row.phone, company=row.company)
    return outcome
