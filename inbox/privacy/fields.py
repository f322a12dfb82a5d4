"""Whether a custom field would hold something that memory must never keep."""

from collections.abc import Sequence

from inbox.privacy.health import mentions_health
from inbox.privacy.vocabulary import phrases
from inbox.privacy.words import words

_HEALTH = "health information"
_NAMES = {
    "health": _HEALTH,
    "cvv": "card security codes",
    "card": "card numbers",
    "card_end": "card numbers",
    "password": "passwords",
    "pin": "PINs",
    "code": "one-time or access codes",
    "id": "identity numbers",
    "account": "bank account numbers",
    "email": "email addresses",
    "phone": "phone numbers",
}


def sensitive_kind(name: str, description: str, choices: Sequence[str] = ()) -> str | None:
    """The forbidden thing that the field would hold, in plain English, or None."""
    if any(map(mentions_health, (name, description, *choices))):
        return _HEALTH
    tags = {tag for text in (name, description, *choices) for tag in phrases("fields").tags(words(text))}
    # With choices, a field holds one of them, and so never a number: "Contact by: phone, email".
    if choices:
        return _HEALTH if "health" in tags else None
    # "Phone" is a phone number as a whole name, but not in "Phone model".
    core = [word for word in words(name) if not phrases("field_padding").find([word])]
    for found in (words(name), core):
        for match in phrases("field_names").find(found):
            if (match.first, match.stop) == (0, len(found)):
                tags |= match.tags
    return next((plain for tag, plain in _NAMES.items() if tag in tags), None)
