"""How little else is said beside a way to pay or a language."""

from inbox.ai.builtin.stance import Mention
from inbox.ai.builtin.tokens import PAUSE


def other_content(mention: Mention) -> int:
    message = mention.message
    field = "payment" if message.tagged(mention.start, "payment") else "language"
    polite = min((cue.start for cue in mention.after("if_you_can")), default=mention.clause.end)
    return sum(not message.tagged(at, field) for at in mention.clause.content() if at < polite)


def is_form_entry(mention: Mention, heading: str) -> bool:
    """As in "Payment: card" and "paying by card", with nothing else said."""
    message = mention.message
    before = mention.start - 1 - message.tagged(mention.start - 1, "by")
    if not message.tagged(before, heading) or message.breaks[mention.start] > PAUSE or mention.end < mention.clause.end:
        return False
    return message.tagged(message.clause_at[before].head, heading)
