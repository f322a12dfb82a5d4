"""The confirming question, and knowing the customer's yes to it."""

from collections.abc import Iterator, Sequence

from inbox.ai import builtin
from inbox.ai.reading import Transcript
from inbox.core.phrases import LANGUAGES, phrase, phrasebook
from inbox.memory.fields import ADDRESS, LANGUAGE, shown_value, spoken_names
from inbox.memory.gist import Gist
from inbox.memory.models import Fact, Field
from inbox.privacy.words import words

_ISOLATED = "\u2068{}\u2069"


def language_of(facts: Sequence[Fact], written: Sequence[str]) -> str:
    """Their stated preference, else the language they write in, as far as the desk speaks it."""
    stated = [fact.value for fact in facts if fact.field == LANGUAGE]
    guessed = builtin.guess_language([text[:500] for text in written])
    return next(code for code in [*stated, guessed, "en"] if code in LANGUAGES)


def question(field: Field, facts: Sequence[Fact], language: str) -> str:
    """Asks about the customer's value of this field; with several addresses, it offers each."""
    own = [fact for fact in facts if fact.field == field.key]
    if field.key == LANGUAGE and own[0].value in LANGUAGES:
        language = own[0].value
    values = [shown_value(field.key, fact.value, language) for fact in own]
    if language == "ar":
        # Keeps a Latin address in one piece inside a right-to-left sentence.
        values = [_ISOLATED.format(value) for value in values]
    if len(own) > 1:
        choices = [f"{shown_label(fact.label, language)} ({value})" for fact, value in zip(own, values, strict=True)]
        return phrase(language, "questions.addresses", choices=phrase(language, "questions.comma").join(choices))
    return phrase(language, f"questions.{'custom' if field.is_custom else field.key}", value=values[0], name=field.name)


def shown_label(label: str, language: str) -> str:
    return phrasebook(language)["labels"].get(label.lower(), label)


def confirmed_in(transcript: Transcript, fields: Sequence[Field], facts: Sequence[Fact]) -> Iterator[tuple[Fact, int]]:
    """Each fact that the customer said yes to, with the turn in which they did."""
    turns = transcript.turns
    for at in range(max(transcript.new_from, 1), len(turns)):
        asked, answer = turns[at - 1], turns[at]
        if answer.speaker != "customer" or asked.speaker == "customer" or not set(asked.text) & set("?؟"):
            continue
        for field in fields:
            named = [fact for fact in facts if fact.field == field.key and _names(asked.text, fact)]
            if len(named) == 1 and builtin.yes_or_no(answer.text) and _asks_to_confirm(asked.text, field, named[0]):
                yield named[0], at
            elif field.key == ADDRESS and len(named) > 1:
                yield from ((fact, at) for fact in named if picks(answer.text, fact))


def _names(text: str, fact: Fact) -> bool:
    said = Gist.of(text)
    names = map(Gist.of, spoken_names(fact.field, fact.value))
    return any(
        name.is_in(said) and (not said.numbers or name.numbers & said.numbers or not name.numbers) for name in names
    )


def _asks_to_confirm(text: str, field: Field, fact: Fact) -> bool:
    """A yes to "Was your card declined?" confirms no way of paying, and a yes to two questions is unclear."""
    found = " ".join(words(text))
    if any(" ".join(words(question(field, [fact], language))) in found for language in LANGUAGES):
        return True
    again = {word for language in LANGUAGES for word in words(phrase(language, "questions.again_words"))}
    wanted = {
        word for language in LANGUAGES for word in words(phrasebook(language)["question_words"].get(field.key, ""))
    }
    said = set(found.split())
    return text.count("?") + text.count("؟") == 1 and bool(again & said) and (not wanted or bool(wanted & said))


def picks(answer: str, fact: Fact) -> bool:
    said = Gist.of(answer)
    labels = [Gist.of(shown_label(fact.label, language)) for language in LANGUAGES]
    return any(label.is_in(said) and len(said) <= len(label) + 1 for label in labels) and not Gist.of("no").is_in(said)
