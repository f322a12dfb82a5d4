"""Mask, read and check a chat without storing anything, for `regulars preview` and "Try it"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from inbox.ai import builtin
from inbox.ai.reading import FieldSpec, Reading, Transcript, Turn
from inbox.conversations.exchange import ConversationShape
from inbox.core import clock
from inbox.memory.check import Checked, check
from inbox.memory.fields import BUILT_IN
from inbox.memory.models import DEFAULT_RETENTION_DAYS
from inbox.privacy.masking import mask_chat

MESSAGES_FOR_A_SUMMARY = 3


@dataclass(frozen=True, slots=True)
class Rehearsal:
    turns: tuple[Turn, ...]
    checked: Checked


def masked(turns: Sequence[Turn]) -> tuple[Turn, ...]:
    texts = mask_chat([(turn.speaker, turn.text) for turn in turns])
    return tuple(Turn(turn.speaker, text, turn.at) for turn, text in zip(turns, texts, strict=True))


def deserves_summary(turns: Sequence[Turn]) -> bool:
    return sum(turn.speaker == "customer" for turn in turns) >= MESSAGES_FOR_A_SUMMARY


def rehearse(
    conversation: ConversationShape,
    fields: tuple[FieldSpec, ...] = BUILT_IN,
    *,
    notes: bool = True,
    summaries: bool = True,
    read: Callable[[Transcript], Reading] = builtin.read,
) -> Rehearsal:
    now = clock.now()
    turns = masked([Turn(m.role, m.text, m.at or now) for m in conversation.messages if m.role != "note"])
    oldest = now - timedelta(days=DEFAULT_RETENTION_DAYS)
    readable = tuple(turn for turn in turns if turn.at > oldest and conversation.origin == "customer")
    teaches = conversation.status != "spam"
    transcript = Transcript(
        readable,
        fields if teaches else (),
        summary_from=0 if summaries and deserves_summary(readable) else None,
        wants_notes=notes and teaches,
    )
    return Rehearsal(turns, check(read(transcript) if readable else Reading(), transcript))
