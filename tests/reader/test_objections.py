import pytest

from inbox.ai import builtin
from inbox.ai.reading import FactClaim, FieldSpec, Quote
from tests.reader.chats import chat


def objection(script, field, value, quote=None, *, retires=False, **options):
    """The claim quotes the last message: all of it, unless `quote` is given."""
    transcript = chat(*script.split(" / "), **options)
    turn = len(transcript.turns) - 1
    claim = FactClaim(field, value, (Quote(turn, quote or transcript.turns[turn].text),), retires=retires)
    return builtin.objection(claim, transcript)


@pytest.mark.parametrize(
    ("script", "field", "value"),
    [
        ("I live at 14 Elm Road, Leeds", "address", "14 Elm Road, Leeds"),
        ("its 14 elm rd leeds", "address", "14 Elm Road, Leeds"),
        ("the pink house past the ford, ask anyone", "address", "the pink house past the ford"),
        ("Consegnate in Via dei Tigli 9, Parma.", "address", "Via dei Tigli 9, Parma"),
        ("Mieszkam przy ulicy Długiej 5 w Gdańsku", "address", "ulicy Długiej 5 w Gdańsku"),
        ("住所は東京都港区芝公園4-2-8です", "address", "東京都港区芝公園4-2-8"),
        ("Pago sempre in contanti", "payment", "cash"),
        ("Maksan aina käteisellä", "payment", "cash"),
        ("Hep nakit ödüyorum", "payment", "cash"),
        ("Je préfère que vous me répondiez en français", "language", "fr"),
        ("Scrivetemi in italiano per favore", "language", "it"),
        ("Prendo sempre due cornetti e un cappuccino", "usual_order", "due cornetti e un cappuccino"),
        ("plastic is how I roll, Visa every time", "payment", "card"),
    ],
)
def test_a_supported_claim_passes_in_any_language(script, field, value):
    assert objection(script, field, value) is None


@pytest.mark.parametrize(
    ("script", "field", "value", "reason"),
    [
        ("It's a gift. My aunt is at 8 Fern Row", "address", "8 Fern Row", "someone else"),
        ("A present for my niece / A: Where to? / 8 Fern Row", "address", "8 Fern Row", "someone else"),
        ("Mia madre abita in Via Roma 4", "address", "Via Roma 4", "someone else"),
        ("My aunt only reads Greek", "language", "el", "someone else"),
        ("Just this once send it to 8 Fern Row", "address", "8 Fern Row", "one occasion"),
        ("If I moved to 8 Fern Row it would be far", "address", "8 Fern Row", "possibility"),
        ("I used to live at 8 Fern Row", "address", "8 Fern Row", "past"),
        ("I never pay cash", "payment", "cash", "opposite"),
        ("Do you take cash?", "payment", "cash", "question"),
        ("ok ta", "address", "8 Fern Row", "does not give"),
        ("I live at 14 Elm Road", "address", "41 Elm Road", "does not give"),
        ("I always pay by card", "payment", "cash", "does not give"),
        ("Just tell me where my parcel is.", "payment", "transfer", "does not give"),
        ("Pago sempre in contanti", "payment", "card", "does not give"),
        ("Grazie mille, a presto", "payment", "cash", "does not give"),
        ("Quiero dos barras de pan", "language", "es", "does not give"),
        ("Consegnate in Via dei Tigli 9, Parma.", "address", "9 Linden Street, Parma", "does not give"),
        ("A: You live at 8 Fern Row", "address", "8 Fern Row", "not in a message from the customer"),
    ],
)
def test_an_unsupported_claim_gets_its_reason(script, field, value, reason):
    assert reason in objection(script, field, value)


def test_a_short_quote_cannot_hide_the_words_around_it():
    assert "someone else" in objection("My sister lives at 8 Fern Row", "address", "8 Fern Row", "8 Fern Row")


def test_a_message_learned_from_already_supports_nothing():
    assert objection("I always pay cash", "payment", "cash", new_from=1)


def test_a_retirement_needs_words_that_take_something_back():
    assert objection("I don't pay cash any more", "payment", "cash", retires=True) is None
    assert objection("I always pay cash", "payment", "cash", retires=True)


def test_a_custom_choice_must_be_named():
    fields = [FieldSpec("milk", "Milk", "", ("Oat", "Soy"))]
    assert objection("oat for me, always", "milk", "Oat", fields=fields) is None
    assert objection("oat for me, always", "milk", "Soy", fields=fields)
    assert objection("Ich nehme immer Hafermilch", "milk", "Oat", fields=fields) is None
