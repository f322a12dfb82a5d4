"""Drops both of two values for one field when nothing says which of them stands."""

from collections.abc import Iterable

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.fields.address import HOME
from inbox.ai.builtin.fields.address_owner import is_called_own
from inbox.ai.builtin.objections import mentions_of
from inbox.ai.builtin.stance import CHANGE, Mention
from inbox.ai.reading import FactClaim
from inbox.privacy.words import key_words

_ORDERING = (*CHANGE, "instead", "replaced", "no_longer", "withdraws", "disowns", "mistake", "no")


def without_rivals(chat: Chat, claims: Iterable[FactClaim]) -> list[FactClaim]:
    kept: list[FactClaim] = []
    for claim in claims:
        rivals = [held for held in kept if _compete(held, claim)]
        if rivals and not _supersedes(chat, claim, rivals[-1]):
            kept = [held for held in kept if held not in rivals]
        else:
            kept.append(claim)
    return kept


def _compete(held: FactClaim, new: FactClaim) -> bool:
    """Words in common make the second a fuller or mended form of the first."""
    if held.retires or new.retires or (held.label or HOME) != (new.label or HOME) or held.value == new.value:
        return False
    first, second = key_words(held.value), key_words(new.value)
    return len(first & second) * 2 < min(len(first), len(second))


def _supersedes(chat: Chat, new: FactClaim, held: FactClaim) -> bool:
    mention, earlier = (next(iter(mentions_of(chat, claim)), None) for claim in (new, held))
    if mention is None or earlier is None or _follows_a_change(chat, earlier, mention):
        return True
    if new.field == "branch" and earlier.holds("person", "title") != mention.holds("person", "title"):
        # A shop and someone who works there are both true.
        return True
    if mention.message is earlier.message:
        return False
    # A preference said later is a change of mind, but a second address may be for a second parcel.
    is_asked = not chat.is_customer(mention.message.turn - 1) and chat.was_asked(mention.message.turn, "your_address")
    return new.field != "address" or is_called_own(mention) or is_asked


def _follows_a_change(chat: Chat, earlier: Mention, mention: Mention) -> bool:
    return any(
        cue.tag in _ORDERING and (message is not earlier.message or cue.start >= earlier.end)
        for message in chat.from_customer(max(earlier.message.turn, mention.message.turn - 2), mention.message.turn + 1)
        for cue in message.cues
    )
