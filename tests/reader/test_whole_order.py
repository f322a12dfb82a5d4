"""A usual order is kept whole or not at all."""

import pytest

from tests.reader.chats import facts


@pytest.mark.parametrize(
    ("lead", "order"),
    [
        ("My usual is", "the lamb shish, well done, sauce on the side"),
        ("I always get", "a large latte, oat milk, not too hot"),
        ("I always order", "the pad thai. Extra spicy"),
        ("I always order", "a margherita. Also a tiramisu"),
        ("I always order", "the beef pho, as well as spring rolls"),
        ("Siempre pido", "la hamburguesa doble, poco hecha, sin pepinillos"),
        ("Ich bestelle immer", "die Pizza Salami. Dazu einen Salat"),
        ("طلبي المعتاد", "كبسة لحم. وكمان سلطة"),
    ],
)
def test_details_after_a_comma_or_a_full_stop(lead, order):
    assert facts(f"{lead} {order}") == {"usual_order": order}


@pytest.mark.parametrize(
    ("script", "order"),
    [
        ("my usual is a flat white / oat milk / extra hot", "a flat white, oat milk, extra hot"),
        ("A: What's your usual? / americano / A: Any milk? / a splash of oat", "americano, a splash of oat"),
        ("My usual is a latte / A: Shall I save it? / yes and a croissant", "a latte, and a croissant"),
        ("I always get a mocha. I have it with oat milk", "a mocha, with oat milk"),
        ("دايما اطلب برجر لحم / بدون بصل", "برجر لحم، بدون بصل"),
    ],
)
def test_details_in_the_next_messages(script, order):
    assert facts(script) == {"usual_order": order}


@pytest.mark.parametrize(
    "rest",
    [". Great coffee", ", it was cold today", " / still waiting", " / and a cookie please", ", not a latte"],
)
def test_a_remark_is_no_part_of_it(rest):
    assert facts(f"I always order a cortado{rest}") == {"usual_order": "a cortado"}


def test_a_list_that_cannot_be_followed_to_its_end_is_not_kept():
    assert facts("My usual is a cappuccino, two sugars, and whatever muffin you have") == {}


def test_the_end_of_a_list_is_not_kept_alone():
    assert facts("3 trays of eggs / 1 sourdough. same each week") == {}
