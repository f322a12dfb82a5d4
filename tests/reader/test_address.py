import pytest

from tests.reader.chats import claims, facts


@pytest.mark.parametrize(
    ("lead", "address"),
    [
        ("My address is", "Apartment 12, The Maltings, 4 Brewery Lane, Newark NG24 1AB"),
        ("My address is", "742 Evergreen Terrace, Springfield, OR 97477"),
        ("my address is", "12a high st, rye, east sussex"),
        ("I live at", "12 Old Church Street, Chelsea"),
        ("I live at", "16 Cash's Lane, Coventry"),
        ("I live", "opposite the clinic on Hill Road"),
        ("address:", "1600 N. Main St., Apt. 4, Walnut Creek, CA 94596"),
        ("Please deliver to", "Flat 2. 14 Elm Road. Leeds"),
        ("I'm at", "Villa 6, Al Manara, Makani 12345 67890"),
        ("Mi dirección es", "Av. Santa Fe 3253, 8° C, Palermo"),
        ("Envíenlo a", "Carrera 15 # 93-47, apto 502, Bogotá"),
        ("Meine neue Adresse:", "An der Alster 4, 20099 Hamburg"),
        ("Ich wohne in der", "Mozartstr. 4, 3. Stock, 04107 Leipzig"),
        ("عنواني", "الرياض، حي السلام، شارع عبدالرحمن بن عوف، فيلا ١٢"),
        ("ساكن في", "حي المصيف، خلف محطة البنزين، بيت رقم ٩"),
        ("ana saken fi", "12 share3 el tahrir, dokki"),
    ],
)
def test_an_address_is_kept_whole_and_as_written(lead, address):
    assert facts(f"{lead} {address}") == {"address": address}


@pytest.mark.parametrize(
    ("script", "address"),
    [
        ("my address is 7 Fox Lane and the gate code is on the wall", "7 Fox Lane"),
        ("deliver to 7 Park View Hull HU5 2AB by 5pm", "7 Park View Hull HU5 2AB"),
        ("deliver to 7 Park View, Hull, phone [phone 1]", "7 Park View, Hull"),
        ("Hi I'm Tom Baker, 14 Victoria Terrace, Whitby. My boiler's leaking", "14 Victoria Terrace, Whitby"),
        ("2 large pizzas to 15 Park Road please", "15 Park Road"),
        ("can you send it to 19 Queens Road, Reading?", "19 Queens Road, Reading"),
        ("I live with my parents at 2 Fir Close", "2 Fir Close"),
        ("that is all 12 cedar road vellore", "12 cedar road vellore"),
        ("[phone 1] / 318 kovil patti", "318 kovil patti"),
        ("vivo en Calle Sol 4 desde hace años", "Calle Sol 4"),
    ],
)
def test_the_words_around_an_address_are_left_out(script, address):
    assert facts(script)["address"] == address


@pytest.mark.parametrize(
    ("script", "address"),
    [
        ("A: And your address? / 12 Sunnyside, Kendal", "12 Sunnyside, Kendal"),
        ("A: street? / 18 Acre Lane / A: and the flat number? / 6", "18 Acre Lane, 6"),
        ("A: Where to? / villa 31 / street 12, Al Warqa 3 / behind the mosque", None),
        ("A: ¿A dónde te lo mando? / Calle Goya 12 / 3º derecha, Madrid", "Calle Goya 12, 3º derecha, Madrid"),
        ("A: وين نوصل الطلب؟ / الشارقة، المجاز ٢ / برج النور شقة ٨٠٤", "الشارقة، المجاز ٢، برج النور شقة ٨٠٤"),
    ],
)
def test_answers_make_one_address_with_a_quote_from_each_message(script, address):
    answers = [line for line in script.split(" / ") if not line.startswith("A: ")]
    [claim] = claims(script)
    assert claim.value == (address or ", ".join(answers))
    assert [quote.text for quote in claim.quotes] == answers


@pytest.mark.parametrize(
    ("script", "address"),
    [
        ("I'm at 44 Pine St / A: 44 Pine St, got it / oops no, 46", "46 Pine St"),
        ("deliver to 72 Hope Street / *27", "27 Hope Street"),
        ("flat 4A, 9 Rope Walk / A: Noted / wrong flat, it's 4B", "flat 4B, 9 Rope Walk"),
        ("I live at 9 Rope Walk / oh sorry it's Rope Street", "9 Rope Street"),
        ("We moved from 3 Ash Road to 71 Beech Grove last month", "71 Beech Grove"),
        ("You delivered to 12 Oak Street but I live at 21 Oak Street", "21 Oak Street"),
        ("Deliver this one to my mum, 4 Chapel Row. Mine is still 90 Lark Hill", "90 Lark Hill"),
        ("vivo en Calle del Pez 21 / perdona, 12 no 21", "Calle del Pez 12"),
        ("Ich wohne nicht mehr im Amselweg 4, sondern in der Karl-Marx-Str. 88", "Karl-Marx-Str. 88"),
        ("عنواني شارع الجامعة ١٤ اربد / لا مش ١٤، ٤١", "شارع الجامعة ٤١ اربد"),
    ],
)
def test_a_correction_or_a_move_wins(script, address):
    assert facts(script) == {"address": address}


@pytest.mark.parametrize(
    "script",
    [
        "It's a gift. My aunt is at 8 Fern Row and only reads Greek.",
        "It's for my brother's birthday / A: Lovely, address? / 77 Station Road, Hove",
        "my dad needs his boiler looked at / A: What's the address? / 40 Broad Street, Bath",
        "A: Where does your mother live? / 40 Broad Street, Bath",
        "deliver to 9 Rope Walk, Hull / A: Is that your home? / no it's my sister's",
        "deliver to 9 Rope Walk, Hull / A: Shall I save that as your address? / no thanks",
        "I'm at the Station Hotel, 2 Quay Street",
        "I'm at 9 Rope Walk for two weeks",
        "The parcel went to 15 Elm Drive which is my old place",
        "I went to your store at 45 King Street and it was closed",
        "Do you deliver to 31 Park Lane, Croydon?",
        "my address is not 5 Abbey Road",
        "my billing address is 1 Tower Road",
        "I live in London",
        "I drive a 2019 Skoda Fabia",
        "2 green salad / 3 red wine / 1 high rise",
        "A: Is it still 14 Elm Road? / yes",
        "Quiero mandarle flores a mi novia / A: ¿A qué dirección? / Av. Colón 500, Córdoba",
        "si me mudo a Calle Nueva 3 seguirían repartiendo?",
        "Das ist ein Geschenk für meine Oma, Rosenweg 2, Ulm",
        "الطلب لأمي، ساكنة في حي السلامة شارع صاري",
        "ساكنة في شارع ٢٥٧ الدور التاني / لا آسفة الدور التالت",
        "Vorrei un regalo per mia zia, Via Roma 4, Torino",
    ],
)
def test_no_address_unless_it_is_their_own_current_and_sure(script):
    assert facts(script) == {}


@pytest.mark.parametrize(
    "later",
    [
        "A: How many? / actually 3",
        "A: What's the order number? / 5531",
        "A: And where is the gift going? / 7 Birch Road",
        "the driver keeps going to 42 Cedar Close",
        "if I'm out leave it at 44 Cedar Street",
    ],
)
def test_later_numbers_and_places_leave_their_address_alone(later):
    assert facts(f"I live at 42 Cedar Street / {later}") == {"address": "42 Cedar Street"}


def test_an_address_to_be_removed_is_retired():
    [claim] = claims("please remove my address, 7 Birch Road")
    assert (claim.value, claim.retires) == ("7 Birch Road", True)


def test_named_addresses_keep_their_labels():
    found = claims("My home address is 8 Mill Road, Totnes. My office is 2 Fore Street, Exeter.")
    assert [(claim.label, claim.value) for claim in found] == [
        ("Home", "8 Mill Road, Totnes"),
        ("Office", "2 Fore Street, Exeter"),
    ]


def test_an_address_they_left_is_retired():
    [claim] = claims("I don't live at 5 Union Street any more")
    assert (claim.value, claim.retires) == ("5 Union Street", True)
