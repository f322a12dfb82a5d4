import re
from collections.abc import Sequence

from sqlalchemy import select

from inbox.accounts.models import User
from inbox.accounts.workspaces import current_workspace
from inbox.conversations.models import SavedReply
from inbox.core import typed
from inbox.core.db import atomic, session
from inbox.core.errors import Conflict, Refusal
from inbox.customers.models import Customer

VARIABLES = ("customer.name", "customer.first_name", "agent.name", "agent.first_name", "workspace.name")
MOST_REPLIES = 500
_VARIABLE = re.compile(r"( ?)\{\{\s*([\w.]+)\s*\}\}")
_ALL = select(SavedReply).order_by(SavedReply.shortcut)


def all_replies() -> Sequence[SavedReply]:
    return session.scalars(_ALL).all()


@atomic()
def save_reply(reply: SavedReply | None, *, shortcut: str, text: str) -> None:
    shortcut = (
        typed.line(shortcut.strip().lstrip("/"), "The shortcut", field="shortcut", longest=40).lower().replace(" ", "-")
    )
    text, others = (
        typed.paragraphs(text, "The reply", field="text", longest=4000),
        [r for r in all_replies() if r is not reply],
    )
    if unknown := next((name for _, name in _VARIABLE.findall(text) if name not in VARIABLES), None):
        raise Refusal(f"There is no variable {unknown}. Use: {', '.join(VARIABLES)}.", field="text")
    if any(other.shortcut == shortcut for other in others):
        raise Conflict(f"Another reply has the shortcut /{shortcut}.", field="shortcut")
    if len(others) >= MOST_REPLIES:
        raise Refusal(f"There can be {MOST_REPLIES} saved replies. Delete one first.")
    reply = reply or SavedReply()
    reply.shortcut, reply.text = shortcut, text
    session.add(reply)


@atomic()
def delete_reply(reply: SavedReply) -> None:
    session.delete(reply)


def filled_replies(customer: Customer, agent: User) -> dict[str, str]:
    """By shortcut. A variable with no value goes with the space before it, so "Hi {{customer.name}}," reads well."""
    names = (
        customer.name,
        customer.name.partition(" ")[0],
        agent.name,
        agent.name.partition(" ")[0],
        current_workspace().name,
    )
    values = dict(zip(VARIABLES, names, strict=True))
    return {
        reply.shortcut: _VARIABLE.sub(lambda found: values[found[2]] and found[1] + values[found[2]], reply.text)
        for reply in all_replies()
    }
