"""Outside the 24 hours after a customer's last message, only an approved template may be sent."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import func, select

from inbox.accounts.roles import Actor
from inbox.channels.carrier import NotSent
from inbox.channels.whatsapp.cloud import WhatsApp
from inbox.conversations.messages import write
from inbox.conversations.models import Conversation
from inbox.core import clock, typed
from inbox.core.db import release, session
from inbox.core.errors import Refusal

WINDOW = timedelta(hours=24)


def needs_template(conversation: Conversation) -> bool:
    if conversation.channel != WhatsApp.channel or not conversation.identity.is_reachable:
        return False
    last = session.scalar(
        select(func.max(Conversation.customer_wrote_at)).filter_by(identity_id=conversation.identity_id)
    )
    return last is None or clock.now() - last > WINDOW


def approved_templates() -> list[dict[str, Any]]:
    if (whatsapp := WhatsApp.stored()) is None:
        raise Refusal("WhatsApp is not connected.")
    release()
    try:
        return whatsapp.templates()
    except NotSent as failure:
        raise Refusal(str(failure)) from None


def send_template(
    by: Actor, conversation: Conversation, name: str, language: str, values: Sequence[str], key: str
) -> None:
    template = next(
        (found for found in approved_templates() if (found["name"], found["language"]) == (name, language)), None
    )
    if template is None or len(values) != len(template["blanks"]) or conversation.channel != WhatsApp.channel:
        raise Refusal("That template is not approved, or has changed. Choose it again.")
    filled = {
        blank: typed.line(value, f"The blank {blank}", field="value", longest=900)
        for blank, value in zip(template["blanks"], values, strict=True)
    }
    parameters = [
        {"type": "text", "text": value} | ({} if blank.isdecimal() else {"parameter_name": blank})
        for blank, value in filled.items()
    ]
    request = {
        "name": name,
        "language": {"code": language},
        "components": [{"type": "body", "parameters": parameters}] if filled else [],
    }
    text = re.sub(r"\{\{(\w+)\}\}", lambda blank: filled[blank[1]], template["body"])
    write(conversation, "agent", text, key=key, by=by, details={"template": request})
