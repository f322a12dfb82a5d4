"""Checks a claim, from any reader, against the words that it quotes."""

from collections.abc import Iterator
from itertools import islice

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Message
from inbox.ai.builtin.fields.address_owner import address_doubt
from inbox.ai.builtin.fields.closed import closed_doubt, named_values
from inbox.ai.builtin.fields.custom import find_words
from inbox.ai.builtin.fields.pointing import claims_a_place, claims_an_order
from inbox.ai.builtin.guessing import guess_language
from inbox.ai.builtin.stance import Doubt, Mention, doubt_about
from inbox.ai.reading import FactClaim, FieldSpec, Quote, Transcript
from inbox.privacy.masking import MASK
from inbox.privacy.words import key_words, words

NOT_QUOTED = "The quote is not in a message from the customer."
NOT_SAID = "The quote does not give this value."
NOT_TAKEN_BACK = "The quote does not take anything back."
_MOST_OCCURRENCES = 8
_UNKNOWN_SHARE = 0.5
_CLOSED_FIELDS = ("payment", "language")
# Doubts that a later "that's my usual" settles.
_ABOUT_THE_MOMENT = frozenset({Doubt.QUESTION, Doubt.ONE_OFF, Doubt.HYPOTHETICAL})


def objection(claim: FactClaim, transcript: Transcript) -> str | None:
    """Why the quotes do not support the value as the customer's own, current and lasting; None if they do."""
    return objection_in(Chat(transcript), claim)


def objection_in(chat: Chat, claim: FactClaim) -> str | None:
    if not claim.quotes or not all(_is_customers(chat, quote) for quote in claim.quotes):
        return NOT_QUOTED
    if MASK.search(claim.value) or not (claim.retires or words(claim.value)):
        return NOT_SAID
    quoted = _quoted(chat, claim)
    mentions = mentions_of(chat, claim) if words(claim.value) else quoted
    if not mentions:
        return NOT_SAID
    if claim.retires:
        return _objection_to_retiring(mentions)
    doubts = [_doubt(chat, claim, mention) for mention in mentions]
    if None in doubts or (not _ABOUT_THE_MOMENT.isdisjoint(doubts) and _is_claimed_later(claim.field, quoted)):
        return None
    return doubts[0].value if doubts[0] else None


def mentions_of(chat: Chat, claim: FactClaim) -> list[Mention]:
    """Where the claim's quotes give its value."""
    return list(islice(_mentions(chat, claim, _quoted(chat, claim)), _MOST_OCCURRENCES))


def _quoted(chat: Chat, claim: FactClaim) -> list[Mention]:
    return [place for quote in claim.quotes for place in islice(_places(chat, quote), _MOST_OCCURRENCES)]


def _is_customers(chat: Chat, quote: Quote) -> bool:
    return (
        quote.turn >= chat.transcript.new_from
        and chat.is_customer(quote.turn)
        and bool(quote.text.strip())
        and quote.text in chat.transcript.turns[quote.turn].text
    )


def _places(chat: Chat, quote: Quote) -> Iterator[Mention]:
    """The last place first, since a customer who repeats words is usually correcting them."""
    message = chat.message(quote.turn)
    at = len(message.text)
    while (at := message.text.rfind(quote.text, 0, at)) >= 0:
        if within := message.words_within(at, at + len(quote.text)):
            yield Mention(message, within.start, within.stop)


def _mentions(chat: Chat, claim: FactClaim, quoted: list[Mention]) -> Iterator[Mention]:
    """Where the quotes give the value. If we cannot read them well enough to tell, the whole quote stands for it."""
    field = next((field for field in chat.transcript.fields if field.key == claim.field and field.choices), None)
    if claim.field in _CLOSED_FIELDS:
        found = [mention for place in quoted for mention in _named(place, claim.field, claim.value)]
        unread = [place for place in quoted if _is_unreadable(place) and not place.holds(claim.field)]
    elif field:
        found = [mention for place in quoted for mention in _chosen(place, words(claim.value))]
        unread = [place for place in quoted if _may_be_translated(place, field)]
    else:
        found = list(_written(claim, quoted))
        # Some scripts put no spaces between words.
        unread = [place for place in quoted if _is_unreadable(place) and claim.value in place.text]
    return iter(found or unread)


def _is_unreadable(place: Mention) -> bool:
    """Whether it says something in words that we do not know. A greeting or thanks says nothing in any language."""
    message = place.message
    unknown = [at for at in range(len(message.words)) if not (message.is_common[at] or message.tags_at[at])]
    is_strange = message.language is None or message.is_foreign or len(unknown) >= _UNKNOWN_SHARE * len(message.words)
    return is_strange and any(place.start <= at < place.end and not message.words[at].isdigit() for at in unknown)


def _may_be_translated(place: Mention, field: FieldSpec) -> bool:
    """A provider may read "Hafermilch" as the choice "Oat"."""
    if any(mention for choice in field.choices for mention in _chosen(place, words(choice))):
        return False
    language = place.message.language
    written_in = guess_language([field.name, field.description, *field.choices])
    return _is_unreadable(place) or (language is not None and language.code != written_in)


def _named(place: Mention, field: str, value: str) -> Iterator[Mention]:
    for clause in place.message.clauses[place.clause.index : place.last_clause.index + 1]:
        for cue in named_values(clause, field):
            if cue.value == value and cue.start < place.end and cue.end > place.start:
                yield Mention(place.message, cue.start, cue.end)


def _chosen(place: Mention, choice: list[str]) -> Iterator[Mention]:
    for clause in place.message.clauses[place.clause.index : place.last_clause.index + 1]:
        mention = find_words(clause, choice)
        if mention and place.start <= mention.start < place.end:
            yield mention


def _written(claim: FactClaim, quoted: list[Mention]) -> Iterator[Mention]:
    """Free text is judged where the first quote gives it; further quotes only add to it or correct it."""
    said = " ".join(quote.text for quote in claim.quotes)
    value = words(claim.value)
    if not (set(value) <= set(words(said)) or frozenset() < key_words(claim.value) <= key_words(said)):
        return
    mentions = [mention for place in quoted if (mention := _value_within(place, value))] or quoted
    yield from (mention for mention in mentions if mention.message is mentions[0].message)


def _value_within(place: Mention, value: list[str]) -> Mention | None:
    message = place.message
    for start in range(place.end - len(value), place.start - 1, -1):
        if message.words[start] == value[0] and message.words[start : start + len(value)] == value:
            return Mention(message, start, start + len(value))
    wanted = set(value)
    found = [at for at in range(place.start, place.end) if message.words[at] in wanted and _is_telling(message, at)]
    return Mention(message, found[0], found[-1] + 1) if found else None


def _is_telling(message: Message, at: int) -> bool:
    return not message.is_common[at]


def _doubt(chat: Chat, claim: FactClaim, mention: Mention) -> Doubt | None:
    if claim.field == "address":
        return address_doubt(chat, mention)
    if claim.field in _CLOSED_FIELDS:
        return closed_doubt(claim.field, mention)
    return doubt_about(mention)


def _is_claimed_later(field: str, quoted: list[Mention]) -> bool:
    """As in "is the Marina shop open? That's my usual branch"."""
    closing = quoted[-1].last_clause
    return (field == "branch" and claims_a_place(closing)) or (field == "usual_order" and claims_an_order(closing))


def _objection_to_retiring(mentions: list[Mention]) -> str | None:
    for mention in mentions:
        doubt = doubt_about(mention)
        if doubt in (Doubt.OTHER_PERSON, Doubt.QUESTION, Doubt.HYPOTHETICAL):
            continue
        if mention.clause.sentence_has("today", "one_off") and not mention.clause.sentence_has("no_longer", "onward"):
            continue
        unreadable = mention.message.language is None or mention.message.is_foreign
        if unreadable or mention.clause.sentence_has("negation", "no_longer", "past", "moved", "without", "replaced"):
            return None
    return NOT_TAKEN_BACK
