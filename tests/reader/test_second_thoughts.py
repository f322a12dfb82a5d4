"""Changes of mind, rival values, and later words that only look like either."""

import pytest

from tests.reader.chats import facts


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("put me down for transfer / card then", {"payment": "card"}),
        ("I'll pay by card. On reflection, cash.", {"payment": "cash"}),
        ("pago en efectivo / mejor con tarjeta", {"payment": "card"}),
        ("ich zahle bar / oder lieber mit Karte", {"payment": "card"}),
        ("بدفع كاش / ولا أقولك خليها فيزا", {"payment": "card"}),
        ("my usual is the latte / well, these days it's a cortado", {"usual_order": "a cortado"}),
        ("siempre pido la pizza / bueno, últimamente la hamburguesa", {"usual_order": "la hamburguesa"}),
        ("deliver to 14 Elm Road / or rather 9 Oak Lane", {"address": "9 Oak Lane"}),
        ("Please change my address from 2 Hill Road to 6 Moor Lane", {"address": "6 Moor Lane"}),
        ("Cambien mi dirección de Calle Sol 2 a Avenida Libertad 45", {"address": "Avenida Libertad 45"}),
        ("Bitte ändern Sie meine Adresse von Sonnenweg 2 auf Parkallee 45", {"address": "Parkallee 45"}),
        ("A: Address? / 6 Moor Lane / A: Thanks / oh it's flat 2", {"address": "6 Moor Lane, flat 2"}),
    ],
)
def test_the_later_value_stands(script, expected):
    assert facts(script) == expected


@pytest.mark.parametrize(
    "script",
    [
        "I pay cash for the small ones. I pay by card for the big ones",
        "deliver to 14 Elm Road / deliver to 9 Oak Lane",
        "I always get the small box / make it the medium",
        "I always go to the Hove branch / though lately Worthing",
    ],
)
def test_values_that_cannot_be_ordered_are_both_dropped(script):
    assert facts(script) == {}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("I always pay cash / my card is new", {"payment": "cash"}),
        ("I always pay cash, it's easier than card", {"payment": "cash"}),
        ("Siempre pago en efectivo, mejor que con tarjeta", {"payment": "cash"}),
        ("pago con tarjeta / A: Vale / con factura por favor", {"payment": "card"}),
        ("Ich zahle immer bar, obwohl ich eine Karte habe", {"payment": "cash"}),
        ("I always get the sourdough / lately the croissants look smaller", {"usual_order": "the sourdough"}),
        ("I always get the flat white / make it two", {"usual_order": "the flat white"}),
        ("my usual is the lamb wrap. I always ask for extra sauce", {"usual_order": "the lamb wrap"}),
        ("Siempre voy a la sucursal de Gracia, es la mejor de Barcelona", {"branch": "Gracia"}),
        ("A: Address? / 14 Elm Road. He can't miss it", {"address": "14 Elm Road"}),
    ],
)
def test_a_later_remark_leaves_the_value(script, expected):
    assert facts(script) == expected
