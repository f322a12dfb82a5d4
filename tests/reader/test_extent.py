"""Where a value begins and ends."""

import pytest

from tests.reader.chats import facts


@pytest.mark.parametrize(
    ("lead", "address"),
    [
        ("I live at", "12 Long Acre Close, Much Wenlock"),
        ("My address is", "Flat 3, The Old Bakery, 9 Water Lane, Bath"),
        ("A: Address? /", "4 Bread Street, Sandwich, Kent"),
        ("A: Address? /", "7 Mill Road, back entrance, Reading RG1 2AB"),
        ("A: ¿Dirección? /", "Av. Hidalgo 230 casi esquina con Juárez, col. Centro"),
        ("Vivo en", "calle Olmo 4, 2.º A, Burgos"),
        ("Meine Adresse ist", "An der alten Post 3, 45127 Essen"),
        ("عنواني", "شارع عبد الله بن عمر، حي السلام، بيت رقم 12، جدة"),
    ],
)
def test_everyday_words_do_not_cut_an_address_short(lead, address):
    assert facts(f"{lead} {address}") == {"address": address}


@pytest.mark.parametrize("rest", [", ask for Tom", ", Thursday is best", " and I'm in all day", ", Thanks"])
def test_an_address_ends_where_something_else_is_said(rest):
    assert facts(f"I live at 14 Elm Road, Leeds{rest}")["address"] == "14 Elm Road, Leeds"


@pytest.mark.parametrize(
    ("lead", "order"),
    [
        ("I always get", "the sweet and sour chicken"),
        ("I always order", "the 5 litre still water"),
        ("I always order", "chicken over rice"),
        ("I always order", "a large pepperoni. And a garlic bread"),
        ("Ich nehme immer", "einen Döner mit alles ohne Zwiebeln"),
        ("I always get", "a number two all over and a hot towel shave"),
        ("My usual is", "1 lamb bhuna; 2 naan"),
        ("siempre compro", "pan de ayer y leche sin lactosa"),
    ],
)
def test_everyday_words_do_not_cut_an_order_short(lead, order):
    assert facts(f"{lead} {order}") == {"usual_order": order}


@pytest.mark.parametrize(
    ("script", "address"),
    [
        ("A: Address? / 9 Rope Walk / Ikorodu, by the water tank", "9 Rope Walk, Ikorodu"),
        ("You mowed my lawn at 72 Heron Lane", "72 Heron Lane"),
        ("Unser Haus steht in der Ahornallee 3, Celle", "Ahornallee 3, Celle"),
        ("A: Address? / 9 Rope Walk / A: Anything that helps us find it? / flat 2", "9 Rope Walk, flat 2"),
        ("A: ¿Dirección? / Calle 7 número 120 entre 33 y 34, La Plata", "Calle 7 número 120 entre 33 y 34, La Plata"),
    ],
)
def test_an_address_has_its_own_words_and_no_others(script, address):
    assert facts(script) == {"address": address}
