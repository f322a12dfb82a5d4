from collections.abc import Sequence

from inbox.accounts.roles import Actor
from inbox.channels.whatsapp.templates import needs_template
from inbox.conversations.attachments import File
from inbox.conversations.messages import write
from inbox.conversations.models import Conversation, Message
from inbox.core.errors import Refusal


def reply_in(
    conversation: Conversation, role: str, text: str, *, key: str, by: Actor | None = None, files: Sequence[File] = ()
) -> Message:
    """Refuses at once what the channel would refuse later."""
    if role != "note" and needs_template(conversation):
        raise Refusal(
            "More than 24 hours have passed since they wrote, so WhatsApp takes only a template.", code="needs_template"
        )
    return write(conversation, role, text, key=key, by=by, files=files)
