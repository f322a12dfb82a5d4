"""What an admin changes: switches, retention and custom fields."""

import re
from dataclasses import dataclass

from sqlalchemy import delete, select

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.core import clock, typed
from inbox.core.db import atomic, session
from inbox.core.errors import Conflict, NotFound, Refusal
from inbox.events.notices import notify_staff
from inbox.events.work import Work, enqueue
from inbox.memory.expiry import count_lapsed, expire_all
from inbox.memory.fields import BUILT_IN, OFF_AT_FIRST
from inbox.memory.forgetting import Counts, remove
from inbox.memory.models import RETENTIONS, Fact, Field, MemorySettings, Pause, Tally
from inbox.memory.policy import MASTER, NOTES, SUMMARIES, Policy, current_policy
from inbox.privacy.fields import sensitive_kind

MOST_CUSTOM_FIELDS = 20
MOST_CHOICES = 30


@dataclass(frozen=True, slots=True)
class Lifetimes:
    retention_days: int
    thread_days: int
    # By field key. None follows `retention_days`.
    field_days: dict[str, int | None]


def set_up_memory(*, is_on: bool) -> None:
    """For a new workspace."""
    session.add(MemorySettings())
    for spec in BUILT_IN:
        field = Field(key=spec.key, name=spec.name, description=spec.description, choices=spec.choices, is_custom=False)
        session.add(field)
        if spec.key in OFF_AT_FIRST:
            session.add(Pause(switch=field.switch))
    if not is_on:
        session.add(Pause(switch=MASTER))


@atomic()
def set_switch(by: Actor, switch: str, on: bool) -> None:
    policy = current_policy()
    names = {MASTER: "customer memory", NOTES: "notes", SUMMARIES: "summaries"}
    names |= {field.switch: f"the field “{field.name}”" for field in policy.fields}
    if switch not in names:
        raise NotFound("There is no such switch.")
    if policy.is_on(switch) == on:
        return
    for pause in policy.pauses:
        if pause.switch == switch and pause.until is None:
            pause.until = clock.now()
    if not on:
        session.add(Pause(switch=switch))
    audit.record(by, f"Switched {names[switch]} {'on' if on else 'off'}")
    notify_staff("memory")


def would_expire(lifetimes: Lifetimes) -> Counts:
    """What would go at once, beyond what has expired anyway."""
    expire_all()
    fields = [Field(key=field.key, retention_days=_days(field, lifetimes)) for field in current_policy().fields]
    settings = MemorySettings(
        retention_days=lifetimes.retention_days, thread_days=lifetimes.thread_days, wiped_at=clock.LONG_AGO
    )
    return count_lapsed(Policy(settings, fields, ()))


def set_lifetimes(by: Actor, lifetimes: Lifetimes) -> None:
    if not {lifetimes.retention_days, *lifetimes.field_days.values()} <= {*RETENTIONS, None}:
        raise Refusal("Retention is 90, 180 or 365 days.", field="retention_days")
    # What has expired goes first, so that a longer retention revives nothing.
    expire_all()
    with atomic():
        expire_all()
        policy = current_policy()
        if lifetimes.retention_days > policy.settings.retention_days:
            policy.settings.lengthened_at = clock.now()
            policy.settings.lapsed_before = max(policy.settings.lapsed_before, clock.now() - policy.retention())
        policy.settings.retention_days, policy.settings.thread_days = lifetimes.retention_days, lifetimes.thread_days
        for field in policy.fields:
            field.retention_days = _days(field, lifetimes)
        enqueue(Work.CLEAN_UP)
        audit.record(by, f"Changed memory retention (default {lifetimes.retention_days} days)")
        notify_staff("memory")


@atomic()
def set_idle_times(by: Actor, *, hours: int, look_back_days: int) -> None:
    if hours + 24 > look_back_days * 24:
        raise Refusal("Look back at least a day further than the quiet time, or chats are missed.", field="look_back")
    settings = current_policy().settings
    settings.idle_hours, settings.idle_look_back_days = hours, look_back_days
    audit.record(by, "Changed when idle chats are learned from")


@atomic()
def add_field(by: Actor, *, name: str, description: str, choices: str) -> Field:
    name = typed.line(name, "The name", field="name", longest=40)
    description = typed.line(description, "The description", field="description")
    listed = [
        typed.line(part, "A choice", field="choices", longest=40, required=False)
        for part in re.split("[,،\n]", choices)
    ]
    distinct = list({choice.casefold(): choice for choice in listed if choice}.values())
    if len(distinct) == 1 or len(distinct) > MOST_CHOICES:
        raise Refusal(f"Give 2 to {MOST_CHOICES} choices, separated by commas, or none.", field="choices")
    if kind := sensitive_kind(name, description, distinct):
        raise Refusal(f"Memory never holds {kind}, so no field can.", field="name", code="pii_unsalvageable")
    key, fields = "_".join(re.findall(r"\w+", name.casefold())), current_policy().fields
    if not key:
        raise Refusal("The name needs a letter or a digit.", field="name")
    if any(key == field.key or name.casefold() == field.name.casefold() for field in fields):
        raise Conflict(f"There is a field named “{name}” already.", field="name")
    if sum(field.is_custom for field in fields) >= MOST_CUSTOM_FIELDS:
        raise Refusal(f"There can be {MOST_CUSTOM_FIELDS} custom fields. Delete one first.", field="name")
    field = Field(key=key, name=name, description=description, choices=distinct, is_custom=True)
    session.add(field)
    audit.record(by, f"Added the field “{name}”")
    notify_staff("memory")
    return field


@atomic()
def delete_field(by: Actor, field: Field) -> None:
    """With its facts."""
    if not field.is_custom:
        raise Refusal("A built-in field can be switched off, but not deleted.")
    policy = current_policy()
    while fact := session.scalar(select(Fact).where(Fact.field == field.key).limit(1)):
        remove(fact.customer_id, [fact], policy)
    session.execute(delete(Tally).where(Tally.field == field.key))
    session.execute(delete(Pause).where(Pause.switch == field.switch))
    session.delete(field)
    audit.record(by, f"Deleted the field “{field.name}” and its facts")
    notify_staff("memory")


def _days(field: Field, lifetimes: Lifetimes) -> int | None:
    return lifetimes.field_days.get(field.key, field.retention_days)
