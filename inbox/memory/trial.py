"""The "Try it" page reads a pasted chat with the settings and reader in use, and stores nothing of it."""

import re
from dataclasses import dataclass

from pydantic import ValidationError

from inbox.ai.reading import Reading, Transcript
from inbox.conversations.exchange import ConversationShape
from inbox.core import typed
from inbox.core.errors import Refusal, explain
from inbox.memory import readers
from inbox.memory.policy import NOTES, SUMMARIES, current_policy
from inbox.memory.rehearsal import Rehearsal, rehearse

LONGEST_CHAT = 20_000
_ROLES = {
    "customer": "customer",
    "c": "customer",
    "user": "customer",
    "agent": "agent",
    "a": "agent",
    "bot": "bot",
    "note": "note",
}
_SPEAKER = re.compile(rf"({'|'.join(_ROLES)})\s*:\s*(.*)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Trial:
    rehearsal: Rehearsal
    reader: str


def try_chat(pasted: str) -> Trial:
    policy, used = current_policy(), [readers.BUILT_IN_READER]

    def read(transcript: Transcript) -> Reading:
        reading, used[0] = readers.read(transcript, is_last_try=True)
        return reading

    fields = tuple(field.spec for field in policy.fields_on)
    rehearsal = rehearse(
        _parse(pasted), fields, notes=policy.is_on(NOTES), summaries=policy.is_on(SUMMARIES), read=read
    )
    return Trial(rehearsal, used[0])


def _parse(pasted: str) -> ConversationShape:
    """A line without a speaker goes on with the message before it, or is the customer's if no line has one."""
    lines = [
        line.strip() for line in typed.paragraphs(pasted, "The chat", field="chat", longest=LONGEST_CHAT).splitlines()
    ]
    has_speakers = any(map(_SPEAKER.match, lines))
    messages: list[dict[str, str]] = []
    for line in filter(None, lines):
        if said := _SPEAKER.match(line):
            messages.append({"role": _ROLES.get(said[1].lower(), "customer"), "text": said[2]})
        elif has_speakers and messages:
            messages[-1]["text"] += f"\n{line}"
        else:
            messages.append({"role": "customer", "text": line})
    try:
        return ConversationShape.model_validate(
            {"id": "trial", "customer": {"identifier": "trial"}, "messages": messages}
        )
    except ValidationError as error:
        raise Refusal(explain(error), field="chat") from None
