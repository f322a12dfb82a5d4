"""How a fact changes when something is said. The newest statement wins, whatever order statements arrive in."""

from collections.abc import Sequence
from datetime import datetime

from inbox.core.db import session
from inbox.memory.fields import ADDRESS, HOME, MOST_ADDRESSES
from inbox.memory.forgetting import stored
from inbox.memory.marks import NOTHING, Kind, Marks
from inbox.memory.models import Fact
from inbox.memory.overview import tally
from inbox.privacy.words import same_value


def values_of(customer_id: int, field: str, label: str | None = None) -> list[Fact]:
    """Current and replaced, of one label or of all."""
    return [fact for fact in stored(Fact, customer_id) if fact.field == field and label in (None, fact.label)]


def current_of(values: Sequence[Fact]) -> Fact | None:
    return next((fact for fact in values if fact.is_current), None)


def state(said: Fact) -> None:
    """Takes in a statement, given as a fact that is not stored yet."""
    known = values_of(said.customer_id, said.field)
    if said.label == HOME:
        # An address with no name is Home, unless it is known under another name already.
        said.label = next((f.label for f in known if f.is_current and same_value(f.value, said.value)), HOME)
    values = [fact for fact in known if fact.label == said.label]
    current = current_of(values)
    if current and same_value(current.value, said.value):
        is_its_own_chat = said.conversation_id == current.conversation_id
        renew(current, said.stated_at, None if is_its_own_chat else said.conversation_id, said.message_ids)
        return
    session.add(said)
    tally(said.field, "learned", said.stated_at)
    if current and current.stated_at > said.stated_at:
        settle(current, [*values, said])
    else:
        settle(said, values)
    keep_few_addresses(said.customer_id)


def renew(fact: Fact, at: datetime, conversation_id: int | None, message_ids: Sequence[int] = ()) -> None:
    """Counts once per conversation. With the customer's messages, it is their newest statement too."""
    if conversation_id is not None and conversation_id not in fact.confirmed_in:
        fact.confirmed_in = [*fact.confirmed_in, conversation_id]
        fact.confirmations += 1
        tally(fact.field, "confirmed", at)
    fact.last_seen_at = max(fact.last_seen_at, at)
    if message_ids:
        fact.stated_at = max(fact.stated_at, at)
        fact.message_ids = list(dict.fromkeys([*fact.message_ids, *message_ids]))


def retire(marks: Marks, field: str, label: str, value: str, at: datetime) -> None:
    """The customer took a value back; an empty one means whatever is stored."""
    for fact in values_of(marks.customer_id, field):
        is_meant = same_value(fact.value, value) if value else fact.label == label
        if fact.is_current and is_meant and fact.stated_at <= at:
            settle(None, values_of(marks.customer_id, field, fact.label))
    # For an older chat that has not been read yet.
    if value:
        marks.leave(Kind.CHOICE, marks.exact(value), at, field=field)
    else:
        marks.leave(Kind.SLOT, NOTHING, at, field=field, label=label)


def settle(winner: Fact | None, values: Sequence[Fact]) -> None:
    """Makes the winner current, and keeps the newest other value to restore."""
    others = sorted((fact for fact in values if fact is not winner), key=lambda fact: fact.stated_at, reverse=True)
    kept = next((fact for fact in others if winner is None or fact.value != winner.value), None)
    session.flush()
    for fact in others:
        fact.is_current = False
        if fact is not kept:
            _push_out(fact)
    if winner:
        winner.is_current = True


def keep_few_addresses(customer_id: int) -> None:
    addresses = sorted(values_of(customer_id, ADDRESS), key=lambda fact: not fact.is_current)
    kept = list(dict.fromkeys(fact.label for fact in addresses))[:MOST_ADDRESSES]
    for fact in addresses:
        if fact.label not in kept:
            _push_out(fact)


def _push_out(fact: Fact) -> None:
    Marks(fact.customer_id, []).leave_echo(fact)
    session.delete(fact)
