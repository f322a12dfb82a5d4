"""The pool of what staff have told their assistant. Customers and the AI agent never see it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from sqlalchemy import delete, func, select

from inbox.accounts import audit
from inbox.accounts.roles import Actor
from inbox.assistant import cues
from inbox.assistant.models import TeamMemory
from inbox.assistant.settings import assistant_settings
from inbox.core import clock, typed
from inbox.core.db import atomic, session
from inbox.core.errors import Refusal
from inbox.customers.models import Customer
from inbox.events.work import Work, enqueue_unless_waiting
from inbox.memory.check import check_harmless

LONGEST_MEMORY = 400
MOST_MEMORIES = 10_000
_LONGEST_NAME = 3


def all_memories() -> Sequence[TeamMemory]:
    """The last stated first."""
    return session.scalars(select(TeamMemory).order_by(TeamMemory.stated_at.desc(), TeamMemory.id.desc())).all()


@atomic()
def state(by: Actor, text: str, memory: TeamMemory | None = None) -> TeamMemory:
    """Adds a memory, or gives one its new wording."""
    text = typed.line(text, "The memory", field="text", longest=LONGEST_MEMORY)
    check_harmless(text, field="text")
    if _is_about_a_customer(text):
        raise Refusal(
            "Team memory holds no personal details of a customer. Those belong on their card.",
            field="text",
            code="pii_unsalvageable",
        )
    if memory is None:
        _check_room()
        memory = TeamMemory(text="", version=0)
    if memory.text != text:
        memory.text, memory.version = text, memory.version + 1
        memory.index()
    memory.stated_by, memory.stated_at = by.name, clock.now()
    session.add(memory)
    session.flush()
    enqueue_unless_waiting(Work.EMBED)
    audit.record(by, f"Saved team memory no. {memory.id}")
    return memory


@atomic()
def forget(by: Actor, memory: TeamMemory) -> None:
    audit.record(by, f"Deleted team memory no. {memory.id}")
    session.delete(memory)


@atomic()
def clear_all(by: Actor) -> None:
    session.execute(delete(TeamMemory))
    audit.record(by, "Cleared all team memory")


def _check_room() -> None:
    settings = assistant_settings()
    cap = settings.team_memory_cap or MOST_MEMORIES
    if session.scalars(select(func.count(TeamMemory.id))).one() >= cap:
        raise Refusal(
            f"Team memory is at its cap of {cap:,}. Update or delete a memory, or ask an admin to raise the cap.",
            field="text",
            code="at_cap",
        )


def _is_about_a_customer(text: str) -> bool:
    """It tells where somebody lives, or names a customer: in full, or by any name after "customer"."""
    said = re.findall(r"[^\W\d_]+", text)
    named = any(cues.has("customer", word) and after[0].isupper() for word, after in pairwise(said))
    runs = {
        " ".join(said[at : at + length]).lower() for at in range(len(said)) for length in range(2, _LONGEST_NAME + 1)
    }
    known = select(Customer.id).where(func.lower(Customer.name).in_([run for run in runs if " " in run]))
    return named or cues.has("personal", text) or session.scalar(known.limit(1)) is not None
