"""Values that are told in a roundabout way, taken back, or only look like values."""

import pytest

from tests.reader.chats import facts


@pytest.mark.parametrize(
    ("script", "branch"),
    [
        ("is the harbourside one open sundays? its my local", "harbourside"),
        ("is Miguel working saturday? hes the only one i let near my bike", "Miguel"),
        ("pls make Al Barsha my default branch", "Al Barsha"),
        ("change my regular branch from Wimbledon to Putney", "Putney"),
        ("Please always assign Mr Okafor", "Mr Okafor"),
        ("A: Who do you usually see? / Bianca", "Bianca"),
        ("A: Which site? / Gateshead as always", "Gateshead"),
        ("i always go to the Ealing branch / sorry Acton, i always confuse them", "Acton"),
        ("¿está Javi mañana? siempre me corto con él", "Javi"),
        ("ist Steffi morgen da? zu der geh ich immer", "Steffi"),
        ("ابغى موعد مع سارة، ما ارتاح الا معها", "سارة"),
    ],
)
def test_branch(script, branch):
    assert facts(script) == {"branch": branch}


@pytest.mark.parametrize(
    ("script", "order"),
    [
        ("large oat cappuccino, extra shot. same every morning", "extra shot"),
        ("i never get anything other than the caesar wrap", "the caesar wrap"),
        ("Every Friday we do 2 margheritas and garlic bread", "2 margheritas and garlic bread"),
        ("I always take the synthetic oil change with tyre rotation", "the synthetic oil change with tyre rotation"),
        ("change my usual from the latte to a cortado", "a cortado"),
        ("one flat white as per usual and a banana bread today", "one flat white"),
        ("Ich nehme immer das Dinkelbrot / halt, das Roggenbrot meine ich", "Roggenbrot"),
        ("ابي سبانش لاتيه، هذا اللي اطلبه دايم", "سبانش لاتيه"),
    ],
)
def test_usual_order(script, order):
    found = facts(script)
    assert set(found) == {"usual_order"}
    assert found["usual_order"].endswith(order)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("Français svp, je préfère", {"language": "fr"}),
        ("po polsku proszę", {"language": "pl"}),
        ("Spanish is better for me if anyone there speaks it", {"language": "es"}),
        ("Spanish please / oh wait no English is better", {"language": "en"}),
        ("switch us from card to monthly invoicing please", {"payment": "invoice"}),
        ("ich zahle per Rechnung / äh nein, per Lastschrift", {"payment": "transfer"}),
        ("ya no quiero pagar en efectivo / A: ¿Cómo prefiere? / tarjeta", {"payment": "card"}),
        ("I alwyas pay by tranfser", {"payment": "transfer"}),
        ("I live at 14 Elm Rd. I pay cash", {"address": "14 Elm Rd", "payment": "cash"}),
        ("we're moving to 88 Cedar Ave next month, still at 3 Birch Rd for now", {"address": "3 Birch Rd"}),
        ("I live at 19 Rectory Lane / *Road", {"address": "19 Rectory Road"}),
        ("vivo en Lope de Vega 31 / A: Anotado / ay no, 13, lo puse al revés", {"address": "Lope de Vega 13"}),
        ("عنواني حي الربيع فيلا ٥ / لا لا غلطت / فيلا ١٥", {"address": "حي الربيع فيلا ١٥"}),
        ("A: Address? / Rose Cottage, Back Lane / Snoring", {"address": "Rose Cottage, Back Lane, Snoring"}),
    ],
)
def test_other_fields(script, expected):
    assert facts(script) == expected


@pytest.mark.parametrize(
    "script",
    [
        "oh great, cash only, just what i always wanted",
        "your colleague told me to always pay by transfer",
        "once we get a card machine ill pay by card",
        "put me down for transfer / no hang on, the boss says invoice",
        "please transfer my booking to Saturday",
        "I prefer Italian, the French roast is too bitter",
        "Ab März wohne ich dann in der Seestraße 2",
        "الشهر الجاي بننقل لحي الياسمين شارع ١٠",
        "A: We're at 120 High Road / 120 High Road, got it",
        "I'm outside 45 Broad Street, where is your entrance?",
        "Mum's address: 52 Seaton Road, Hull",
        "my usual is the chicken shawarma / wait no the beef one. beef shawarma",
        "if i liked it id make the ramen my usual",
        "i usually get my coffee from the place across the road",
        "we usually have about 20 guests",
        "ich bestelle immer pünktlich",
        "I usually shop at Tesco but thought id try you",
        "A: Where did the driver leave it? / 17 Cedar Road",
        "A: How does your mother prefer to pay? / cash",
        "A: ¿Cómo pagó? / con tarjeta",
        "send it to Jane Porter, 14 Wick Lane, Poole",
        "the driver always goes to 8 Vine Court by mistake",
        "i always lose my card",
        "we need an Arabic speaking tutor",
        "normally it's 20 minutes for a pizza",
        "siempre me traen el pan duro",
        "I always walk past your Oxford Street store",
        "I always go to Settings and nothing happens",
        "A: From the Westfield branch as usual? / I want a manager",
    ],
)
def test_nothing_is_kept(script):
    assert facts(script) == {}
