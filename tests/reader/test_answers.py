import pytest

from inbox.ai import builtin


@pytest.mark.parametrize(
    "text",
    ["yes", "Yep, same as before", "that's right, thanks", "👍", "no change", "sí, la misma", "Ja, genau", "ايوه صح"],
)
def test_yes(text):
    assert builtin.yes_or_no(text) is True


@pytest.mark.parametrize(
    "text", ["no", "Nope, we moved", "that's wrong", "No thanks", "👎", "no, otra", "Nein, woanders", "لا، مكان ثاني"]
)
def test_no(text):
    assert builtin.yes_or_no(text) is False


@pytest.mark.parametrize(
    "text",
    ["", "thanks", "not sure", "yes but flat 3", "yes?", "no, that's right", "where is my parcel", "no sé", "jein"],
)
def test_anything_less_than_a_plain_answer_is_none(text):
    assert builtin.yes_or_no(text) is None


@pytest.mark.parametrize(
    ("texts", "code"),
    [
        (["Where is my order?"], "en"),
        (["Hola", "¿dónde está mi pedido?"], "es"),
        (["Wo bleibt meine Bestellung?"], "de"),
        (["وين طلبي؟"], "ar"),
        (["Bonjour, où est ma commande ?"], "en"),
        (["12345"], "en"),
        ([], "en"),
    ],
)
def test_guess_language(texts, code):
    assert builtin.guess_language(texts) == code
