"""Reads the answer to a confirming question."""

from inbox.ai.builtin.clauses import Message

_LONGEST_ANSWER = 300
_YES_SIGNS = "👍👌✅✔☑🆗"
_NO_SIGNS = "👎❌✖🚫"


def yes_or_no(text: str) -> bool | None:
    """True for a plain yes. False for a message that opens with a no, whatever follows. Otherwise None."""
    if len(text) > _LONGEST_ANSWER:
        return None
    message = Message(text)
    agrees = any(sign in text for sign in _YES_SIGNS) or message.has("yes")
    refuses = any(sign in text for sign in _NO_SIGNS)
    said = [at for at in range(len(message.words)) if not message.tagged(at, "courtesy")]
    if not said:
        return None if agrees == refuses else agrees
    if message.has("unsure") or "?" in text or "؟" in text:
        return None
    if _opens_with_no(message, said[0]):
        return None if _is_mixed(message) else False
    if agrees and not refuses and all(message.tagged(at, "yes", "yes_padding") for at in said):
        return True
    return None


def _opens_with_no(message: Message, first: int) -> bool:
    """The longer phrase wins: "no change" is a yes, and "that's wrong" a no."""
    opening = [cue for cue in message.cues if cue.start <= first < cue.end and cue.tag in ("yes", "no")]
    return bool(opening) and max(opening, key=lambda cue: cue.end).tag == "no"


def _is_mixed(message: Message) -> bool:
    """As in "no, that's right"."""
    return any(clause.has("yes") and not clause.has("no") and not clause.content() for clause in message.clauses)
