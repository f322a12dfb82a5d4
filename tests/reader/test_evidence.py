"""How much must be said before a value counts, in pairs of what is enough and what is not."""

import pytest

from tests.reader.chats import facts


@pytest.mark.parametrize(
    ("script", "address"),
    [
        ("A: Where did it happen? / At my house, 8 Rope Walk, Rye", "8 Rope Walk, Rye"),
        ("A: Picking up from? / Home, which is 3 Cliff Terrace", "3 Cliff Terrace"),
        ("A: Whereabouts are you? / im at 4 Fellgate, Ireby", "4 Fellgate, Ireby"),
        ("A: What would you like? / two pizzas to 14 Elm Road please", "14 Elm Road"),
        ("The driver says he can't find it, I live at 14 Elm Road", "14 Elm Road"),
        ("I'm at 27 Beach Road, Bondi", "27 Beach Road, Bondi"),
        ("A: Wo wohnen Sie? / In Sulzbach / Kirchgasse 9, gleich hinterm Bäcker", "Sulzbach, Kirchgasse 9"),
        ("A: فين ساكن؟ / زنقة الزيتون رقم 8 / حي الرياض", "زنقة الزيتون رقم 8، حي الرياض"),
    ],
)
def test_an_address_with_a_reason_to_think_it_theirs(script, address):
    assert facts(script) == {"address": address}


@pytest.mark.parametrize(
    "script",
    [
        "A: Who is the letter addressed to? / Claims Office, 2 Bank Street, Exeter. It must arrive by Friday",
        "The winner is at 71 Larch Lane, Sale",
        "A: Address? / Mum's. 9 Holly Bank, Sale",
        "A: Address? / 22 Birch Grove, Stroud. She's turning 80!",
        "A: Address? / 7 Mill Street, Ely. I'm only there until Friday",
        "A: Address? / 7 Mill Street, Ely. We move in on the 3rd",
        "I need a taxi to 5 Station Road",
        "A: ¿Dirección? / Calle Sol 4, Cádiz / es donde veraneo",
        "A: Was steht auf dem Lieferschein? / Goethestraße 9, Jena",
        "البائع في شارع فيصل عمارة ١٢",
    ],
)
def test_an_address_without_one(script):
    assert facts(script) == {}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("I prefer Spanish", {"language": "es"}),
        ("I prefer Spanish to English", {"language": "es"}),
        ("I'm happier in French", {"language": "fr"}),
        ("if you ring, please speak to me in Polish", {"language": "pl"}),
        ("cambien mi cuenta a alemán", {"language": "de"}),
        ("أبغى الإشعارات تجيني بالعربي", {"language": "ar"}),
        ("I hand the driver cash every week", {"payment": "cash"}),
        ("A: How did you pay? / Card, as I always do", {"payment": "card"}),
        ("Bei uns geht alles per Überweisung", {"payment": "transfer"}),
        ("I'm in every Thursday for a blow dry", {"usual_order": "a blow dry"}),
        ("can I have my usual, a mushroom pizza", {"usual_order": "a mushroom pizza"}),
        ("A: Welche Sorte? / Der Darjeeling, den kaufe ich immer", {"usual_order": "Der Darjeeling"}),
        ("A: Which salon? / Clapham. Been going there for years", {"branch": "Clapham"}),
        ("Didsbury's my local", {"branch": "Didsbury"}),
        ("My preference is the Town Centre store", {"branch": "Town Centre"}),
        ("A: ¿Qué sucursal prefiere? / La de Las Rozas", {"branch": "Las Rozas"}),
    ],
)
def test_a_preference(script, expected):
    assert facts(script) == expected


@pytest.mark.parametrize(
    "script",
    [
        "I prefer Thai to Chinese",
        "prefiero el tailandés al chino",
        "ich mag lieber Thailändisch als Chinesisch",
        "أفضل الهندي على الصيني",
        "You keep emailing me in Spanish",
        "Ihr schreibt mir immer auf Englisch",
        "The song sounds better in Italian to me",
        "I'll pay the deposit by card",
        "I have to pay cash every time because your machine's broken",
        "A: Refund to your card or as a transfer? / Transfer please",
        "I send a card every year",
        "I bake two loaves every weekend",
        "siempre congelo el pan",
        "نبيع أربعين كيكة كل يوم",
        "I've had these boots for years",
        "I usually get the shirts back in two days",
        "I always stick with Bosch",
        "Mi tienda abre siempre a las diez",
        "Ich bin meistens in Hamburg unterwegs",
        "A: Which branch? / Hitchin, I prefer to collect in the morning",
    ],
)
def test_words_that_only_sound_like_one(script):
    assert facts(script) == {}
