"""Fields that an admin added, known only by their name and choices."""

from collections.abc import Iterator, Sequence

from inbox.ai.builtin.chat import Chat
from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.cues import unprefixed
from inbox.ai.builtin.stance import LASTING, Doubt, Mention, doubt_about
from inbox.ai.reading import FactClaim, FieldSpec

_MOST_VALUE_WORDS = 8
_BEFORE_VALUE = ("it_is", "filler", "habit", "now", "yes", "own", "article", "correction", "prefer")


def custom_claims(chat: Chat, field: FieldSpec) -> Iterator[FactClaim]:
    name = _key_words(field.name)
    choices = {choice: Message(choice).words for choice in field.choices}
    for message in chat.unread():
        asked = not chat.is_customer(message.turn - 1) and _asks_for(chat.question_before(message.turn), name)
        for clause in message.clauses:
            found = _choices_in(clause, name, choices, asked) if choices else _free_text_in(clause, name, asked)
            for value, mention in found:
                doubt = doubt_about(mention)
                lead = clause.head if mention.clause is not clause else mention.clause.head
                quote = message.quote(min(lead, mention.start), max(mention.end, clause.end if choices else 0))
                if doubt is None:
                    yield FactClaim(field.key, value, (quote,))
                elif doubt is Doubt.NEGATED and clause.has("no_longer"):
                    yield FactClaim(field.key, value, (quote,), retires=True)


def find_words(clause: Clause, words: Sequence[str]) -> Mention | None:
    """Where the words stand in a row. The last may begin a compound, as "Hafer" does "Hafermilch"."""
    said = clause.message.words
    for start in range(clause.start, clause.end - len(words) + 1):
        if words and all(_is_form_of(said[start + offset], word) for offset, word in enumerate(words)):
            return Mention(clause.message, start, start + len(words))
    return None


def _is_form_of(said: str, word: str) -> bool:
    if said == word:
        return True
    if len(word) < 3 or word.isdigit():
        return False
    return any(
        stem in (word, word + "s", word + "a", word.removesuffix("s")) or (len(word) > 4 and stem.startswith(word))
        for stem in unprefixed(said)
    )


def _key_words(name: str) -> list[str]:
    """The words of a field's name that a customer would say: "Preferred milk" is asked for as "milk"."""
    parsed = Message(name)
    telling = [
        word
        for at, word in enumerate(parsed.words)
        if len(word) > 1 and not parsed.is_common[at] and not parsed.tagged(at, "prefer", "habit", "field_padding")
    ]
    return telling or parsed.words


def _named_in(clause: Clause, name: Sequence[str]) -> list[Mention]:
    found = [mention for word in name if (mention := find_words(clause, [word]))]
    return found if len(found) == len(name) else []


def _asks_for(question: list[Clause], name: Sequence[str]) -> bool:
    if any(clause.has("today", "one_off", "other") for clause in question):
        return False
    return any(_named_in(clause, name) for clause in question)


def _choices_in(
    clause: Clause, name: Sequence[str], choices: dict[str, list[str]], asked: bool
) -> Iterator[tuple[str, Mention]]:
    found = {choice: mention for choice, words in choices.items() if (mention := find_words(clause, words))}
    if len(found) > 1 and clause.has("or"):
        return
    named = _named_in(clause, name)
    for choice, mention in found.items():
        if any(other.start <= mention.start and other.end > mention.end for other in found.values()):
            continue
        described = mention.end < clause.end and clause.message.is_content[mention.end]
        if described and not any(word.start == mention.end for word in named):
            continue
        is_own = bool(named) and clause.message.tagged(named[0].start - 1, "my") and clause.has("it_is")
        is_habit = clause.has(*LASTING, "no_longer") or mention.aside(*LASTING)
        is_telling = bool(named) or (
            len(choice) > 2 and (clause.has("i_order", "prefer", "no_longer") or len(clause.content()) == 1)
        )
        if is_own or (is_habit and is_telling) or (asked and len(clause.content()) <= len(name) + len(choices[choice])):
            yield choice, mention


def _free_text_in(clause: Clause, name: Sequence[str], asked: bool) -> Iterator[tuple[str, Mention]]:
    message = clause.message
    value = None
    if named := _named_in(clause, name):
        first, after = min(word.start for word in named), max(word.end for word in named)
        is_own = clause.has("own", "my") or first == clause.head
        stated = message.tagged(after, "it_is") or message.is_number(after) or _colon_before(message, after)
        if is_own and stated:
            value = _value_from(message, after)
    elif asked and not any(earlier.content() for earlier in message.clauses[: clause.index][:4]) and clause.index < 4:
        value = None if clause.has("unsure", "negation") else _value_from(message, clause.start)
        if value and any(at >= value.end for at in clause.content()):
            value = None
    if value and not value.clause.has("trouble"):
        yield value.text, value


def _colon_before(message: Message, at: int) -> bool:
    return at < len(message.words) and ":" in message.text[message.spans[at - 1][1] : message.spans[at][0]]


def _value_from(message: Message, start: int) -> Mention | None:
    if start >= len(message.words):
        return None
    limit = message.clause_at[start].end
    while start < limit and message.tagged(start, *_BEFORE_VALUE) and not _is_letter_size(message, start, limit):
        start += 1
    end = start
    for at in range(start, min(start + _MOST_VALUE_WORDS, limit)):
        if message.is_content[at] or message.is_number(at) or _is_letter_size(message, at, limit):
            end = at + 1
        elif at == start or not message.tagged(at, "name_link", "order_detail"):
            break
    return Mention(message, start, end) if end > start else None


def _is_letter_size(message: Message, at: int, limit: int) -> bool:
    return at == limit - 1 and len(message.words[at]) == 1
