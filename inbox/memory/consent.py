"""The customer's opt-out. Anyone on the team may record one; only the customer can lift it."""

from inbox.accounts import audit
from inbox.accounts.roles import THE_CUSTOMER, Actor
from inbox.core import clock
from inbox.core.db import atomic, session
from inbox.customers import erasures
from inbox.customers.identities import announce_memory
from inbox.customers.models import Customer
from inbox.customers.profiles import names_of
from inbox.memory.models import Pause
from inbox.memory.policy import CONSENT


@atomic()
def opt_out(by: Actor, customer: Customer) -> None:
    if customer.opted_out_at is None:
        customer.opted_out_at = clock.now()
        audit.record(by, "Opted out of memory" if by is THE_CUSTOMER else "Recorded an opt-out", customer.id)
        announce_memory(customer.id)


@atomic()
def opt_in(customer: Customer) -> None:
    """For the portal alone."""
    if customer.opted_out_at is not None:
        session.add(Pause(switch=CONSENT, customer_id=customer.id, since=customer.opted_out_at, until=clock.now()))
        customer.opted_out_at = None
        erasures.lift_opt_out(names_of(customer))
        audit.record(THE_CUSTOMER, "Opted in to memory", customer.id)
        announce_memory(customer.id)
