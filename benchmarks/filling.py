"""Fills an install with made-up history, in SQL, since importing millions of messages would take an hour."""

import random
from datetime import timedelta

from sqlalchemy import Column, Integer, MetaData, Table, Text, case, cast, literal, select, text

from inbox.conversations.index import MessageEntry
from inbox.conversations.models import Conversation, Message
from inbox.core import clock
from inbox.core.db import UtcDateTime, is_sqlite
from inbox.customers.models import Customer, Identity
from inbox.memory.models import Fact, Summary
from inbox.search.terms import terms

MESSAGES_EACH, CHATS_EACH, SENTENCES, MOMENTS = 7, 3, 5003, 1000
GOODS = ["kettle", "toaster", "lamp", "blanket", "jacket", "charger", "printer", "mattress", "bicycle", "helmet"]
TROUBLES = [
    "arrived broken",
    "never came",
    "was charged twice",
    "makes a noise",
    "is the wrong size",
    "needs a receipt",
]

_scratch = MetaData()
SAID = Table("said", _scratch, Column("id", Integer, primary_key=True), Column("text", Text), Column("words", Text))
TIMES = Table("times", _scratch, Column("id", Integer, primary_key=True), Column("at", UtcDateTime))


def sentences(count):
    chance = random.Random(7)
    return [
        f"Hello, the {chance.choice(GOODS)} from order {70_000 + at} {chance.choice(TROUBLES)}, can you help?"
        for at in range(count)
    ]


def any_chat(number, conversations):
    return number * 7919 % conversations + 1


def open_chat(number, conversations):
    """The id of one that is open."""
    every = 100 if conversations > 10_000 else 10
    return (number % (conversations // every) + 1) * every


def fill(session, conversations):
    """One chat in a hundred is open. Each customer has three chats, three facts and three summaries."""
    connection, customers = session.connection(), conversations // CHATS_EACH + 1
    _scratch.create_all(connection)
    connection.execute(
        SAID.insert(),
        [{"id": at, "text": said, "words": " ".join(terms(said))} for at, said in enumerate(sentences(SENTENCES))],
    )
    connection.execute(
        TIMES.insert(), [{"id": at, "at": clock.now() - timedelta(hours=MOMENTS - at)} for at in range(MOMENTS + 1)]
    )

    def rows(model, count, values):
        series = select(literal(1).label("n")).cte("series", recursive=True)
        n = series.union_all(select(series.c.n + 1).where(series.c.n < count)).c.n
        when = select(TIMES.c.at).where(TIMES.c.id == n // (count // MOMENTS + 1)).scalar_subquery()
        given = {"id": n, "workspace_id": 1, **values(n, cast(n, Text), when)}
        for column in model.__table__.c:
            if column.name not in given and column.default is not None:
                given[column.name] = (
                    when
                    if isinstance(column.type, UtcDateTime)
                    else column.default.arg(None)
                    if column.default.is_callable
                    else column.default.arg
                )
        picked = [
            value if hasattr(value, "label") else literal(value, model.__table__.c[name].type)
            for name, value in given.items()
        ]
        connection.execute(model.__table__.insert().from_select(list(given), select(*picked), include_defaults=False))
        if not is_sqlite() and model is not MessageEntry:
            connection.execute(text(f"SELECT setval('{model.__tablename__}_id_seq', {count})"))

    def said(column, n):
        return select(column).where(SAID.c.id == n % SENTENCES).scalar_subquery()

    def owner(n):
        return (n - 1) // CHATS_EACH + 1

    rows(
        Customer,
        customers,
        lambda n, name, _: {
            "identifier": "c" + name,
            "name": "Pat Number" + name,
            "email": "pat" + name + "@example.com",
        },
    )
    rows(
        Identity,
        customers,
        lambda n, name, _: {"customer_id": n, "channel": "widget", "proof": "account", "key": "c" + name},
    )
    rows(
        Conversation,
        conversations,
        lambda n, name, _: {
            "key": "k" + name,
            "customer_id": owner(n),
            "identity_id": owner(n),
            "channel": "widget",
            "status": case((n % open_chat(0, conversations) == 0, "open"), else_="resolved"),
            "awaits_answer": True,
            **dict.fromkeys(("last_message_id", "learned_up_to", "summarised_up_to"), n * MESSAGES_EACH),
        },
    )
    rows(
        Message,
        conversations * MESSAGES_EACH,
        lambda n, name, _: {
            "conversation_id": (n - 1) // MESSAGES_EACH + 1,
            "key": name,
            "role": case(((n - 1) % MESSAGES_EACH % 2 == 0, "customer"), else_="agent"),
            "text": said(SAID.c.text, n),
            "may_teach": True,
            "is_plain": True,
        },
    )
    rows(MessageEntry, conversations * MESSAGES_EACH, lambda n, *_: {"words": said(SAID.c.words, n), "seen_by": None})

    def learned(n, when):
        return {"customer_id": owner(n), "conversation_id": n, "message_ids": [0], "last_seen_at": when}

    def fact(n, name, when):
        field = case((n % 3 == 0, "address"), (n % 3 == 1, "usual_order"), else_="branch")
        return {
            **learned(n, when),
            "field": field,
            "label": "",
            "value": name + " Elm Road",
            "quote": "As they said",
            "stated_at": when,
        }

    rows(Fact, conversations, fact)
    story = {
        "channel": "widget",
        "topic": "Shipping",
        "outcome": "Resolved",
        "note": "A parcel was sent again.",
        "is_spam": False,
    }
    rows(Summary, conversations, lambda n, _, when: learned(n, when) | story)
    _scratch.drop_all(connection)
    session.commit()
    if not is_sqlite():
        session.execute(text("ANALYZE"))
        session.commit()


def made_up_chat(name, messages=MESSAGES_EACH):
    """In the shape that the API and imports take. It states an address."""
    chance, at = random.Random(name), (clock.now() - timedelta(hours=1)).isoformat()
    said = [f"My {chance.choice(GOODS)} {chance.choice(TROUBLES)}, can you help?" for _ in range(messages)]
    said[1::2] = ["Sorry about that. Let me look into it."] * (messages // 2)
    said[2] = f"I live at {chance.randrange(1, 200)} Elm Road."
    turns = [{"role": "agent" if place % 2 else "customer", "text": text, "at": at} for place, text in enumerate(said)]
    return {"id": name, "customer": {"identifier": name}, "messages": turns}
