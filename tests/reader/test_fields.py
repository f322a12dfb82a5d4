import pytest

from inbox.ai.reading import FieldSpec
from tests.reader.chats import FIELDS, claims, facts

MILK = FieldSpec("milk", "Preferred milk", "The milk they take", ("Oat", "Soy", "Whole"))
SIZE = FieldSpec("shoe_size", "Shoe size", "Their shoe size")
PET = FieldSpec("pet_name", "Pet's name", "What their pet is called")


@pytest.mark.parametrize(
    ("script", "payment"),
    [
        ("I don't pay cash any more, put me down for card.", "card"),
        ("I prefer cash to card", "cash"),
        ("I used to pay cash but now I use Google Pay", "wallet"),
        ("my husband always pays by card, I prefer cash", "cash"),
        ("Cash today, but normally card", "card"),
        ("I pay cash / sorry I meant card", "card"),
        ("A: How do you normally pay? / direct debit", "transfer"),
        ("Please invoice us monthly", "invoice"),
        ("change my payment from cash to card", "card"),
        ("A: Cash or card? / card / and send the invoice too", "card"),
        ("I pay by transfer once I get the invoice", "transfer"),
        ("I always pay with PayPal linked to my card", "wallet"),
        ("Payment: card", "card"),
        ("Antes pagaba con tarjeta, ahora por transferencia", "transfer"),
        ("A: ¿Cómo prefiere pagar? / con Bizum", "wallet"),
        ("Bar zahle ich nicht mehr, nur noch mit Karte", "card"),
        ("Bitte immer auf Rechnung", "invoice"),
        ("ما ادفع الا كاش", "cash"),
        ("عادة بدفع فيزا بس النهاردة كاش", "card"),
        ("ana dayman badfa3 cash", "cash"),
    ],
)
def test_payment(script, payment):
    assert facts(script) == {"payment": payment}


@pytest.mark.parametrize(
    ("script", "language"),
    [
        ("Can we speak in Arabic? My English is not good", "ar"),
        ("English please, my Arabic is weak", "en"),
        ("in future id like Dutch rather than English", "nl"),
        ("I'd like all messages in Cantonese", "zh"),
        ("A: Would you prefer English or Arabic? / Arabic", "ar"),
        ("No hablo inglés, en español por favor", "es"),
        ("Ich möchte, dass Sie mir auf Polnisch antworten", "pl"),
        ("ممكن نكمل بالانجليزي؟", "en"),
    ],
)
def test_language(script, language):
    assert facts(script) == {"language": language}


@pytest.mark.parametrize(
    ("script", "order"),
    [
        ("My usual is a large Turkish coffee, no sugar", "a large Turkish coffee, no sugar"),
        ("I normally get a latte but today I'd like a mocha", "a latte"),
        ("I always order two dozen eggs and they always arrive cracked", "two dozen eggs"),
        ("I usually have the pad thai without peanuts, I'm allergic", "the pad thai without peanuts"),
        ("I'll have my usual / A: Remind me? / Double espresso and a bun", "Double espresso and a bun"),
        ("my usual is the lamb wrap / no onions", "the lamb wrap, no onions"),
        ("my usual is\n2 lamb wraps\n1 coke\nthanks", "2 lamb wraps\n1 coke"),
        ("I always order the lamb wrap / and I always ask for napkins", "the lamb wrap"),
        ("my usual is the 12 pack / sorry the 24 pack", "the 24 pack"),
        ("Siempre pido lo mismo, una pizza barbacoa mediana", "una pizza barbacoa mediana"),
        ("Ich bestelle immer zwei Roggenbrote und sechs Brötchen", "zwei Roggenbrote und sechs Brötchen"),
        ("دايما اطلب برياني دجاج بس اليوم ابي لحم", "برياني دجاج"),
    ],
)
def test_usual_order(script, order):
    assert facts(script) == {"usual_order": order}


@pytest.mark.parametrize(
    ("script", "branch"),
    [
        ("I only go to your Mall of the Emirates store", "Mall of the Emirates"),
        ("I used to go to the Deira branch but now I prefer Al Quoz", "Al Quoz"),
        ("Always book me with Priya please", "Priya"),
        ("I always go to the Hove branch / sorry not Hove, Worthing", "Worthing"),
        ("Prefiero recoger en la tienda de Gran Vía", "Gran Vía"),
        ("Meine Stammfiliale ist die in Ehrenfeld", "Ehrenfeld"),
        ("دايم استلم من فرع الروضة", "الروضة"),
    ],
)
def test_branch(script, branch):
    assert facts(script) == {"branch": branch}


@pytest.mark.parametrize(
    "script",
    [
        "hello? / open Sunday? / ok ta",
        "A: Still paying by transfer? / Just tell me where my parcel is.",
        "A: " + "We have many shops. " * 200 + "I always collect from the Marina shop myself. / ok",
        "Can I pay by card?",
        "I'd prefer not to use PayPal",
        "I can pay cash or card",
        "I'll pay with a gift card",
        "I usually pay my rent by transfer",
        "A: How did you pay? / by card",
        "no voy a pagar en efectivo",
        "Ich zahle immer pünktlich meine Rechnung",
        "بدفع كاش المرة دي بس",
        "My mum only speaks Polish",
        "I want the French one",
        "A: Which dressing? / French please",
        "as usual the driver was late",
        "I always get an error",
        "I always get a free dessert, the manager promised",
        "I always order the beef burger, well not anymore",
        "I always get the small box / actually I changed to the medium",
        "I prefer Nike",
        "my usual branch closed",
        "A: Which branch do you prefer? / closest one",
        "Je paie toujours avec ma carte et je suis très content",
    ],
)
def test_look_alikes_teach_nothing(script):
    assert facts(script) == {}


def test_giving_a_payment_up_retires_it_and_guesses_nothing():
    [claim] = claims("I don't pay cash any more")
    assert (claim.field, claim.value, claim.retires) == ("payment", "cash", True)


def test_only_fields_that_are_on_are_read():
    payment_only = [field for field in FIELDS if field.key == "payment"]
    assert facts("I live at 7 Park View and I always pay cash", fields=payment_only) == {"payment": "cash"}


def test_messages_learned_from_already_are_only_context():
    assert facts("I always pay cash / A: Your address? / 12 Sunnyside, Kendal", new_from=2) == {
        "address": "12 Sunnyside, Kendal"
    }


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("I always take oat milk", {"milk": "Oat"}),
        ("A: Which milk would you like? / soy please", {"milk": "Soy"}),
        ("I prefer soy, not oat", {"milk": "Soy"}),
        ("My shoe size is 42", {"shoe_size": "42"}),
        ("A: What's your shoe size? / 9.5", {"shoe_size": "9.5"}),
        ("my pet's name is Biscuit", {"pet_name": "Biscuit"}),
        ("Do you have oat milk?", {}),
        ("oat milk just this once", {}),
        ("My wife always has soy milk", {}),
        ("I always eat the whole thing", {}),
        ("My son's shoe size is 3", {}),
        ("A: What's your shoe size? / no idea", {}),
    ],
)
def test_custom_fields(script, expected):
    assert facts(script, fields=[MILK, SIZE, PET]) == expected
