"""The weaker the reason to keep a value, the less may be left unexplained."""

import pytest

from tests.reader.chats import facts


@pytest.mark.parametrize(
    "script",
    [
        "Please deliver to 14 Elm Road",
        "Please deliver to 14 Elm Road / A: What would you like? / two pizzas",
        "Please deliver to 14 Elm Road / A: Is that your home? / yes, the end terrace",
        "A: What is your address? / 14 Elm Road / A: And what seems to be wrong? / it rattles",
        "I'm at a hotel until Friday / A: Where then? / Home. 14 Elm Road",
        "I want milk for two weeks / A: Where to? / 14 Elm Road",
        "A: Address? / 14 Elm Road / it's the blue door",
        "I need flowers / A: What's your address? / 14 Elm Road",
        "I live at 14 Elm Road / A: Which model is it? / the grey one with the crank",
    ],
)
def test_an_address_that_is_claimed_asked_for_or_plainly_given(script):
    assert facts(script) == {"address": "14 Elm Road"}


@pytest.mark.parametrize(
    "script",
    [
        "The crossword answer was apparently 14 Elm Road",
        "Deliver to 14 Elm Road / A: Who signs for it? / the foreman",
        "Deliver to 14 Elm Road / A: Is that your home? / a loft we're converting",
        "Send the scores to my accompanist, 14 Elm Road, Leeds",
        "Llévenlo a Calle Olmo 4 / A: ¿Quién lo recibe? / La gestoría",
        'Your advert goes "I always order the double burger"',
        "I always see a queue at the Soho shop",
        "I always thought the Bristol shop was yours",
        "I prefer Costa to your Hove cafe",
        "A: Which branch do you prefer for Friday? / Hove",
        "I always bring Milo on Fridays / A: He's a favourite here",
        "I usually take Archie to school first",
        "Pago con tarjeta y me da error",
        "A: What's the address? / 14 Elm Road / A: Thanks / It's a bedsit I manage",
        "Skip for a job I'm doing / A: Address? / 14 Elm Road",
        "A: Address? / St Luke's Hall, 14 Elm Road",
        "One bouquet please / A: Where to? / 14 Elm Road",
        "A: Lieferadresse? / Familie Lenz, Ahornallee 3, Celle",
        "I need a taxi / A: Where to? / 14 Elm Road",
        "I'd rather pick it up at the Leeds branch",
        "A: Which store would you prefer to return it to? / Leeds",
        "I usually go to Leeds for work",
        "I always go with Sarah, my sister",
        "My dentist is Dr Patel and he recommended you",
        "I usually go to the Tesco store next to you",
        "I always pay cash at the market",
        "A: How would you like to pay the deposit? / card",
    ],
)
def test_nothing_is_kept_from_talk_that_is_not_understood(script):
    assert facts(script) == {}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("I prefer Oluchi for my lessons / A: I'll book you with her", {"branch": "Oluchi"}),
        ("You forgot my oat latte, the one I get every morning", {"usual_order": "oat latte"}),
        ("the voucher won't work on my usual, a large ramen", {"usual_order": "a large ramen"}),
        ("PayPal has vanished from the page and that's how I pay", {"payment": "wallet"}),
        ("A: Was holen Sie gewöhnlich? / zwei Brötchen", {"usual_order": "zwei Brötchen"}),
        ("I always pay cash at the till", {"payment": "cash"}),
        ("I prefer to collect from the Leeds store", {"branch": "Leeds"}),
    ],
)
def test_a_preference_told_in_passing(script, expected):
    assert facts(script) == expected
