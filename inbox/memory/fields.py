"""The built-in fields, and how a field's value is shown."""

from functools import cache

from babel import Locale

from inbox.ai.reading import FieldSpec
from inbox.core.phrases import LANGUAGES, phrase
from inbox.privacy.words import words

ADDRESS, USUAL_ORDER, LANGUAGE, PAYMENT = "address", "usual_order", "language", "payment"
PAYMENTS = ("cash", "card", "transfer", "wallet", "invoice")
HOME = "Home"
MOST_ADDRESSES = 3
LONGEST_VALUE = 200
LONGEST_LABEL = 30

BUILT_IN = (
    FieldSpec(ADDRESS, "Address", "Their own delivery address or location, as they wrote it"),
    FieldSpec(USUAL_ORDER, "Usual order", "What they say they usually order or ask for"),
    FieldSpec(LANGUAGE, "Language", "The language they say they prefer"),
    FieldSpec(PAYMENT, "Payment preference", "How they like to pay; never a number", PAYMENTS),
    FieldSpec("branch", "Preferred branch", "A branch, place or staff member they prefer"),
)
OFF_AT_FIRST = frozenset({"branch"})


@cache
def language_names(shown_in: str = "en") -> dict[str, str]:
    """ISO 639-1 codes with their names."""
    return {code: name for code, name in Locale(shown_in).languages.items() if len(code) == 2}


def allowed_values(field: FieldSpec) -> tuple[str, ...]:
    """Empty for a field that holds free text."""
    return tuple(language_names()) if field.key == LANGUAGE else field.choices


def label_for(field: str, label: str) -> str:
    """Only addresses have labels."""
    return (" ".join(label.split()).capitalize()[:LONGEST_LABEL] or HOME) if field == ADDRESS else ""


def shown_value(field: str, value: str, language: str = "en") -> str:
    if field == LANGUAGE:
        return language_names(language).get(value, value)
    return phrase(language, f"payments.{value}") if field == PAYMENT else value


def spoken_names(field: str, value: str) -> set[str]:
    """How a value from a list is called in each language that the desk speaks."""
    return {shown_value(field, value, language) for language in LANGUAGES}


def can_name(text: str, field: str) -> bool:
    """A word like "card" or "invoice" names a way of paying only in a text that is about paying."""
    return field != PAYMENT or not _words_of_paying().isdisjoint(words(text))


@cache
def _words_of_paying() -> frozenset[str]:
    return frozenset(word for language in LANGUAGES for word in words(phrase(language, "question_words.payment")))
