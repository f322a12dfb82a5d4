"""One of everything, for tests that walk all routes."""

from io import BytesIO

from inbox.accounts.models import ApiToken, User, Webhook
from inbox.assistant.models import TeamChat, TeamMemory
from inbox.conversations.models import Attachment, Label, Message, SavedReply
from inbox.core.db import atomic
from inbox.core.secret import encrypt
from inbox.customers.models import Company, Identity
from inbox.events.models import Job
from inbox.knowledge.models import Article
from inbox.memory.models import CompanyNote, Field

SECRETS = "Dana|Leeds LS|Brightwell|porch|PO number|Hat size"


def furnish(desk):
    """Gives a value for each name that a route's address can hold."""
    details = {"name": "Dana Reyes", "email": "dana@example.com", "company": "Brightwell"}
    lines = ("I live at 14 Elm Road, Leeds LS1 4AB.", "Please always leave parcels in the porch.", "Thanks")
    conversation_id = desk.chat(*lines, key="first", details=details)
    desk.api("POST", "/companies/Brightwell/notes", {"text": "Every invoice needs a PO number."})
    desk.admin.do("/ai/memory/fields", name="Hat size", description="The size they wear")
    desk.admin.do("/settings/tokens", name="spare")
    desk.article("Brightwell's terms", "They pay monthly.", public=False)
    desk.agent.do("/assistant/memory", text="Brightwell is our biggest account.")
    desk.agent.do("/assistant/chats")
    desk.agent.do(f"/conversations/{conversation_id}/messages", role="note", files=(BytesIO(b"Dana"), "dana.txt"))
    desk.agent.do(f"/conversations/{conversation_id}/labels", label="Brightwell")
    desk.agent.do("/replies", shortcut="hi", text="Hello from Brightwell")
    with desk.inside() as session, atomic():
        session.add(Webhook(url="http://127.0.0.1:9/Brightwell", sealed_secret=encrypt("x")))
    desk.chat("Hello", customer="omar", work=False)
    memory = desk.memory()
    last = {"token_id": ApiToken, "user_id": User, "field_id": Field, "job_id": Job, "note_id": CompanyNote}
    first = {
        "message_id": Message,
        "identity_id": Identity,
        "company_id": Company,
        "article_id": Article,
        "team_memory_id": TeamMemory,
        "chat_id": TeamChat,
        "attachment_id": Attachment,
        "label_id": Label,
        "reply_id": SavedReply,
        "webhook_id": Webhook,
    }
    return {
        **{name: desk.rows(model)[-1].id for name, model in last.items()},
        **{name: desk.rows(model)[0].id for name, model in first.items()},
        "conversation_id": conversation_id,
        "customer_id": desk.customer_id(),
        "other_id": desk.customer_id("omar"),
        "fact_id": memory["facts"][0]["id"],
        "memory_id": memory["notes"][0]["id"],
        "summary_id": memory["summaries"][0]["id"],
        "workspace_key": desk.key,
        "kind": "notes",
        "status": "resolved",
        "token": "x",
        "ticket": "x",
        "channel": "email",
        "field": "address",
        "c": "dana",
        "key": "first",
        "message_key": "#1",
        "name": "Brightwell",
    }


def routes(app, prefix, values):
    """Reading first and deleting last, so that each route still finds its subject."""
    adapter = app.url_map.bind("localhost")
    found = [
        (method, adapter.build(rule.endpoint, {name: values[name] for name in rule.arguments}, method), rule)
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.endpoint.startswith(prefix)
    ]
    assert found
    return sorted(
        found, key=lambda route: (route[0] != "GET", route[0] == "DELETE", route[2].endpoint.endswith("active"))
    )
