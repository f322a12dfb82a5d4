"""Collects every field's claims and keeps those that still stand at the end of the chat."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from inbox.ai.builtin.afterthoughts import is_taken_back
from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.corrections import corrected
from inbox.ai.builtin.fields.address import HOME, address_claims
from inbox.ai.builtin.fields.branch import branch_claims
from inbox.ai.builtin.fields.closed import language_claims, payment_claims
from inbox.ai.builtin.fields.custom import custom_claims
from inbox.ai.builtin.fields.usual_order import usual_order_claims
from inbox.ai.builtin.objections import objection_in
from inbox.ai.builtin.rivals import without_rivals
from inbox.ai.reading import FactClaim, FieldSpec
from inbox.privacy.health import mentions_health, without_health
from inbox.privacy.words import key_words

LONGEST_VALUE = 160
# Only the newest can stand, so a chat that repeats itself for ever costs no more than this.
_MOST_CLAIMS_PER_FIELD = 20

BUILT_IN_FIELDS: dict[str, Callable[[Chat], Iterator[FactClaim]]] = {
    "address": address_claims,
    "usual_order": usual_order_claims,
    "language": language_claims,
    "payment": payment_claims,
    "branch": branch_claims,
}


def read_facts(chat: Chat) -> list[FactClaim]:
    sound = (without_rivals(chat, _sound_claims(chat, field)) for field in chat.transcript.fields)
    claims = [claim for of_field in sound for claim in _standing(of_field)]
    return sorted(claims, key=lambda claim: claim.quotes[0].turn)


def _sound_claims(chat: Chat, field: FieldSpec) -> Iterator[FactClaim]:
    find = BUILT_IN_FIELDS.get(field.key)
    proposed = list(find(chat) if find else custom_claims(chat, field))[-_MOST_CLAIMS_PER_FIELD:]
    is_free_text = field.key not in ("language", "payment") and not field.choices
    for proposal in proposed:
        claim = corrected(chat, proposal) if is_free_text and not proposal.retires else proposal
        if claim and field.key == "usual_order" and mentions_health(claim.value):
            claim = replace(claim, value=without_health(claim.value) or "")
        if claim is None or len(claim.value) > LONGEST_VALUE or objection_in(chat, claim):
            continue
        if claim.retires or not is_taken_back(chat, claim):
            yield claim


def _standing(claims: list[FactClaim]) -> list[FactClaim]:
    """The last value under each label, after any retirements of what may be stored already."""
    retirements: list[FactClaim] = []
    values: dict[str, FactClaim] = {}
    for claim in claims:
        if claim.retires:
            values = {label: held for label, held in values.items() if not _takes_back(claim, held)}
            retirements.append(claim)
            continue
        label = claim.label or HOME
        for held_label, held in list(values.items()):
            if held_label == label or (not claim.label and _shares_words(claim, held)):
                del values[held_label]
                label = held_label
                claim = _fuller(held, claim)
        values[label] = claim
    # A new value replaces the stored one by itself, but an old address may be stored under another label.
    needed = [claim for claim in retirements if not values or claim.field == "address"]
    return [*needed, *values.values()]


def _takes_back(retirement: FactClaim, held: FactClaim) -> bool:
    if retirement.value in ("", held.value):
        return True
    return frozenset() < key_words(retirement.value) <= key_words(held.value)


def _shares_words(new: FactClaim, held: FactClaim) -> bool:
    return len(key_words(new.value) & key_words(held.value)) >= 3


def _fuller(held: FactClaim, new: FactClaim) -> FactClaim:
    """Repeating part of an address does not shorten it."""
    if new.field == "address" and key_words(new.value) < key_words(held.value):
        return held
    return replace(new, label=new.label or (held.label if _shares_words(new, held) else ""))
