"""What people do to a fact: confirm, enter, correct, restore."""

from inbox.accounts import audit
from inbox.accounts.roles import THE_CUSTOMER, Actor
from inbox.core import clock
from inbox.core.db import atomic, session
from inbox.core.errors import Conflict, NotFound, Refusal
from inbox.customers.identities import announce_memory
from inbox.customers.models import Customer
from inbox.memory.check import check_harmless, check_value
from inbox.memory.expiry import expire
from inbox.memory.facts import current_of, keep_few_addresses, renew, settle, values_of
from inbox.memory.fields import ADDRESS, MOST_ADDRESSES, label_for, shown_value
from inbox.memory.forgetting import stored
from inbox.memory.holdings import Standing, standing_of
from inbox.memory.marks import Marks
from inbox.memory.models import Fact, Field
from inbox.memory.overview import tally
from inbox.memory.policy import current_policy

# For a caller that means to overwrite whatever is there.
WHATEVER_IS_STORED = -1
_WHY_NOT = {
    Standing.OFF: "Customer memory is switched off.",
    Standing.OPTED_OUT: "This customer has opted out of memory.",
    Standing.SHARED: "Several people share this identity, so nothing is remembered for it.",
    Standing.COMPANY_ONLY: "Only this visitor's company is known, so nothing is remembered for them.",
    Standing.ANONYMOUS: "Nothing is remembered about an anonymous visitor.",
}


@atomic()
def confirm(by: Actor, customer: Customer, fact_id: int, conversation_id: int) -> Fact:
    fact = _still_there(customer, fact_id, is_current=True)
    _open_field(by, customer, fact.field)
    renew(fact, clock.now(), conversation_id)
    _done(by, "Confirmed", fact)
    return fact


@atomic()
def enter(by: Actor, customer: Customer, key: str, value: str, *, label: str = "", replacing: int = 0) -> Fact:
    """Adds a fact, or corrects the one whose id is `replacing`."""
    expire(customer.id)
    field, label, now = _open_field(by, customer, key), label_for(key, label), clock.now()
    value = check_value(field.spec, value)
    check_harmless(label, field="label")
    values = values_of(customer.id, key, label)
    current = current_of(values)
    if replacing not in (WHATEVER_IS_STORED, current.id if current else 0):
        raise _changed_meanwhile(field, current)
    if (
        not current
        and key == ADDRESS
        and sum(fact.is_current for fact in values_of(customer.id, key)) >= MOST_ADDRESSES
    ):
        raise Refusal(f"A customer has {MOST_ADDRESSES} addresses at most. Delete one first.", field="label")
    _respect_forget(by, customer, key, value)
    if current and current.value == value:
        fact = current
        fact.stated_at = fact.last_seen_at = now
    else:
        fact = Fact(customer_id=customer.id, field=key, label=label, value=value, entered_by=by.name)
        fact.stated_at = fact.last_seen_at = now
        if current:
            fact.confirmations, fact.confirmed_in = current.confirmations, current.confirmed_in
        session.add(fact)
        settle(fact, values)
        keep_few_addresses(customer.id)
        tally(key, "corrected" if current else "learned", now)
    _done(by, "Corrected" if current else "Added", fact)
    return fact


@atomic()
def restore(by: Actor, customer: Customer, fact_id: int) -> Fact:
    fact = _still_there(customer, fact_id, is_current=False)
    _open_field(by, customer, fact.field)
    _respect_forget(by, customer, fact.field, fact.value)
    fact.stated_at = fact.last_seen_at = clock.now()
    settle(fact, values_of(customer.id, fact.field, fact.label))
    tally(fact.field, "corrected", fact.stated_at)
    _done(by, "Restored", fact)
    return fact


def _still_there(customer: Customer, fact_id: int, *, is_current: bool) -> Fact:
    expire(customer.id)
    fact = next((fact for fact in stored(Fact, customer.id) if fact.id == fact_id), None)
    if fact is None:
        raise NotFound("That fact is gone. It was deleted or has expired.")
    if fact.is_current != is_current:
        current = current_of(values_of(customer.id, fact.field, fact.label))
        raise _changed_meanwhile(current_policy().field(fact.field), current)
    return fact


def _open_field(by: Actor, customer: Customer, key: str) -> Field:
    """Customers may put right what is held about them even while it is not in use."""
    policy = current_policy()
    field, standing = policy.field(key), standing_of(customer, policy)
    if by is not THE_CUSTOMER and standing is not Standing.APPLIES:
        raise Conflict(_WHY_NOT[standing], code="memory_not_in_use")
    if by is not THE_CUSTOMER and not policy.is_on(field.switch):
        raise Conflict(f"The field “{field.name}” is switched off.", code="memory_not_in_use")
    return field


def _respect_forget(by: Actor, customer: Customer, key: str, value: str) -> None:
    for mark in Marks(customer.id).against_value(key, value, clock.now()):
        if mark.is_permanent and by is not THE_CUSTOMER:
            message = "The customer asked us to forget this. Only they can enter it again, in their portal."
            raise Refusal(message, field="value", code="forgotten")
        mark.is_permanent = False


def _changed_meanwhile(field: Field, current: Fact | None) -> Conflict:
    if current is None:
        return Conflict(f"{field.name} was deleted meanwhile. Save again to add it back.", code="edited", replacing=0)
    value, who = shown_value(field.key, current.value), current.entered_by or "The customer"
    return Conflict(
        f"{who} has set {field.name} to “{value}”. Save again to replace it.", code="edited", replacing=current.id
    )


def _done(by: Actor, verb: str, fact: Fact) -> None:
    audit.record(by, f"{verb} a fact ({fact.field})", fact.customer_id)
    announce_memory(fact.customer_id)
