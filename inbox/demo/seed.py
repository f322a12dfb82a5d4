"""Fills the demo. Its memory is made by the same jobs as on any desk."""

import tomllib
from datetime import timedelta
from pathlib import Path
from typing import Any

from flask import Flask

from inbox.accounts import users
from inbox.accounts.passwords import hash_password
from inbox.accounts.roles import Role
from inbox.assistant import team_memory
from inbox.assistant.settings import switch_agent
from inbox.channels.visitors import CHANNEL
from inbox.conversations.exchange import ConversationShape
from inbox.conversations.labels import replace_labels
from inbox.conversations.listing import all_messages
from inbox.conversations.posting import post
from inbox.conversations.saved_replies import save_reply
from inbox.core import clock
from inbox.core.db import atomic
from inbox.customers.companies import company_named
from inbox.events.work import Lane
from inbox.knowledge.articles import save_article
from inbox.lifecycle.setup import create_workspace
from inbox.memory.company_notes import add_company_note
from jobs.runner import Runner

PASSWORD = "regulars-demo"
CAST = tomllib.loads(Path(__file__).with_name("cast.toml").read_text(encoding="utf-8"))
TEAM = [(member["email"], member["name"], Role[member["role"]]) for member in CAST["team"]]
_ROLES = {"C": "customer", "A": "agent", "N": "note"}


def seed(app: Flask) -> None:
    password_hash = hash_password(PASSWORD)
    with app.app_context():
        (email, name, _), *others = TEAM
        admin = create_workspace(CAST["workspace"], email=email, admin_name=name, password_hash=password_hash)
        for email, name, role in others:
            users.add_user(email=email, name=name, role=role, password_hash=password_hash)
        for company, notes in CAST["company_notes"].items():
            for note in notes:
                add_company_note(admin.actor, company_named(company), note)
        for number, story in enumerate(CAST["conversations"], start=1):
            _tell(number, story)
        for article in CAST["articles"]:
            save_article(admin.actor, None, **article)
        for text in CAST["team_memory"]:
            team_memory.state(admin.actor, text)
        for shortcut, text in CAST["saved_replies"].items():
            save_reply(None, shortcut=shortcut, text=text)
        switch_agent(admin.actor, CHANNEL, True)
    # Embedding may have to wait for a download, so it is left to the running desk.
    Runner(app).drain_all(set(Lane) - {Lane.EMBED})


@atomic()
def _tell(number: int, story: dict[str, Any]) -> None:
    began = clock.now() - timedelta(hours=story["hours_ago"])
    messages = [
        {"role": _ROLES[line[0]], "text": line[3:], "at": began + timedelta(minutes=minute)}
        for minute, line in enumerate(story["chat"].splitlines())
    ]
    customer = {"identifier": story["customer"], **CAST["customers"][story["customer"]]}
    shape = {
        "id": f"demo-{number}",
        "channel": CHANNEL,
        "status": story.get("status"),
        "customer": customer,
        "messages": messages,
    }
    if conversation := post(ConversationShape.model_validate(shape)):
        agent = users.user_by_email(story.get("assignee", "agent@example.com"))
        conversation.assignee = agent if len(messages) > 1 else None
        replace_labels(conversation, story.get("labels", ()))
        conversation.customer.created_at = min(conversation.customer.created_at, began)
        conversation.is_with_person = conversation.status == "open"
        for message in all_messages(conversation, ("agent", "note")):
            message.author = agent.name
