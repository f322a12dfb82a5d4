"""What an AI reply was given, looked up as it stands now. What was deleted since is only counted."""

from collections.abc import Iterator

from sqlalchemy import select

from inbox.conversations.models import Conversation, Message
from inbox.core.db import session
from inbox.knowledge.models import Article
from inbox.memory.fields import shown_value
from inbox.memory.holdings import holdings_of


def given_to(message: Message, conversation: Conversation) -> tuple[list[tuple[str, str]], int]:
    """Pairs of a kind and a text, and how many more there were."""
    details = message.details or {}
    ids: dict[str, list[int]] = {"offers": details.get("offers", []), **details.get("given", {})}
    found = list(_look_up(ids, conversation))
    return found, sum(map(len, ids.values())) - len(found)


def _look_up(ids: dict[str, list[int]], conversation: Conversation) -> Iterator[tuple[str, str]]:
    held = holdings_of(conversation.customer)
    facts = [fact for slot in held.slots for fact in (slot.current, slot.replaced) if fact]
    for part, kind in (
        ("offers", "Asked to confirm"),
        ("facts", "Confirmed fact"),
        ("on_file", "On file, value hidden"),
    ):
        for fact in facts:
            if fact.id in ids.get(part, ()):
                name = held.policy.field(fact.field).name
                yield kind, name if part == "on_file" else f"{name}: {shown_value(fact.field, fact.value)}"
    yield from (("Note", note.text) for note in held.notes if note.id in ids.get("notes", ()))
    yield from (("Company note", note.text) for note in held.company_notes if note.id in ids.get("company_notes", ()))
    yield from (("Summary", summary.note) for summary in held.summaries if summary.id in ids.get("summaries", ()))
    past = session.scalars(select(Message).where(Message.id.in_(ids.get("messages", ()))))
    yield from (("Past message", message.text[:300]) for message in past if held.policy.may_read(message))
    articles = session.scalars(select(Article).where(Article.id.in_(ids.get("articles", ()))))
    yield from (("Article", article.title) for article in articles)
