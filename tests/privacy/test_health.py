import pytest

from inbox.privacy.fields import sensitive_kind
from inbox.privacy.health import mentions_health, without_health

MEDICAL = [
    "I'm allergic to shellfish",
    "my son has type 1 diabetes",
    "I take warfarin",
    "she's 30 weeks pregnant",
    "I'm expecting in May",
    "I use a wheelchair",
    "recovering from knee surgery",
    "I have MS",
    "I have a heart murmur",
    "I'm on dialysis three days a week",
    "nuts make my throat swell up",
    "I get a bad reaction to sesame",
    "I can't digest lactose",
    "he suffers from fibromyalgia",
    "my husband has a broken leg",
    "I'm recovering from a stroke",
    "I just had an operation",
    "my kidneys are failing",
    "soy celíaca",
    "tengo la tensión alta",
    "mi hija es intolerante a la lactosa",
    "estoy embarazada",
    "padezco del corazón",
    "tengo la pierna rota",
    "me acaban de operar",
    "Ich habe eine Nussallergie",
    "ich bin zuckerkrank",
    "Meine Frau sitzt im Rollstuhl",
    "ich vertrage keine Milch",
    "Ich hatte eine Knie-OP",
    "ich habe mir das Bein gebrochen",
    "ich habe Probleme mit dem Herzen",
    "عندي حساسية من المكسرات",
    "أمي مريضة سكر",
    "زوجتي حامل",
    "آخذ دواء للضغط",
    "ابني عنده توحد",
    "أعاني من مشاكل في القلب",
    "ولدي يتحسس من البيض",
]
NOT_MEDICAL = [
    "no nuts, gluten-free base, oat milk",
    "14 Elm Road, opposite the clinic",
    "behind the cancer centre",
    "3 Parkinson Road",
    "next to the dental surgery",
    "Flat 2 above the doctor's surgery",
    "I'm sick of waiting",
    "my account was disabled",
    "this app is a headache",
    "I'm expecting a parcel in May",
    "the table has a broken leg",
    "I use MS Teams",
    "chronic delays with your couriers",
    "I work night shifts at the hospital",
    "the bulk operation failed",
    "we ran the diagnostics and the router is fine",
    "the blinds arrived in April",
    "I'm a vegetarian",
    "Calle Dolores 4, frente a la clínica",
    "sin azúcar y sin gluten",
    "al lado del centro de diálisis",
    "Krankenhausstraße 4, gegenüber der Apotheke",
    "Der Kühlschrank ist kaputt",
    "Krebsgasse 5, Köln",
    "ohne Zucker, laktosefrei",
    "Ich wohne in Frankfurt",
    "شارع ١٤ مقابل العيادة",
    "قهوة بدون سكر",
    "جنب مستشفى السرطان",
    "كيلو تمر سكري",
    "عندي طلب متأخر",
    "شاي فيه سكر خفيف",
]
CUTS = [
    ("Pad thai, no nuts because I'm allergic", "Pad thai, no nuts"),
    ("I'm diabetic so no sugar in the latte", "no sugar in the latte"),
    ("a large pizza, no nuts (allergy)", "a large pizza, no nuts"),
    ("falafel wrap no sesame - severe allergy", "falafel wrap no sesame"),
    ("no nuts due to my son's allergy, extra rice", "no nuts, extra rice"),
    ("I'm allergic to nuts and sesame", ""),
    ("I'm allergic to nuts, sesame and eggs", ""),
    ("I'm allergic to nuts, sesame and eggs. Two naans please", "Two naans please"),
    ("I have asthma, please leave it at the door", "please leave it at the door"),
    ("Ring twice. I'm hard of hearing. Blue door.", "Ring twice. Blue door."),
    ("Allergies: nuts, sesame, eggs", ""),
    ("I'm allergic to nuts, a margherita is my usual", "a margherita is my usual"),
    ("no nuts please my daughter is allergic", "no nuts please"),
    ("Because of my diabetes I always take it unsweetened", "I always take it unsweetened"),
    ("12 Elm Road opposite the clinic where I get my chemo", "12 Elm Road opposite the clinic"),
    ("soy alérgica a las nueces, al sésamo y al huevo", ""),
    ("Ich bin allergisch gegen Nüsse, Sesam und Ei", ""),
    ("عندي حساسية من الفول السوداني، السمسم والبيض", ""),
    ("decaf for my blood pressure", "decaf"),
    ("pan sin gluten porque soy celíaca", "pan sin gluten"),
    ("sin nueces por mi alergia", "sin nueces"),
    ("soy diabético, así que café sin azúcar", "café sin azúcar"),
    ("ohne Nüsse wegen meiner Allergie", "ohne Nüsse"),
    ("Hafermilch, weil ich laktoseintolerant bin", "Hafermilch"),
    ("شاورما بدون مكسرات لأن عندي حساسية", "شاورما بدون مكسرات"),
    ("قهوة بدون سكر عشان السكري", "قهوة بدون سكر"),
    ("كبسة بدون لوز وعندي حساسية منه", "كبسة بدون لوز"),
    ("I am pregnant", ""),
]


@pytest.mark.parametrize("text", MEDICAL)
def test_finds_health_talk(text):
    assert mentions_health(text)


@pytest.mark.parametrize("text", NOT_MEDICAL)
def test_leaves_wishes_places_and_figures_of_speech(text):
    assert not mentions_health(text)
    assert without_health(text) == text


@pytest.mark.parametrize(("text", "kept"), CUTS)
def test_keeps_the_wish_without_its_reason(text, kept):
    assert without_health(text) == kept


@pytest.mark.parametrize(
    ("name", "description", "choices", "kind"),
    [
        ("Allergies", "", (), "health information"),
        ("Extra", "Any medical conditions they mention", (), "health information"),
        ("Diet", "", ("Vegan", "Diabetic"), "health information"),
        ("Alergias", "", (), "health information"),
        ("Medikamente", "", (), "health information"),
        ("الحالة الصحية", "", (), "health information"),
        ("Card number", "", (), "card numbers"),
        ("card_number", "", (), "card numbers"),
        ("CVV", "", (), "card security codes"),
        ("Wi-Fi password", "", (), "passwords"),
        ("Entry", "The gate code for the driver", (), "one-time or access codes"),
        ("Passport", "", (), "identity numbers"),
        ("DNI", "", (), "identity numbers"),
        ("Bankverbindung", "", (), "bank account numbers"),
        ("Work e-mail", "", (), "email addresses"),
        ("Mobile", "", (), "phone numbers"),
        ("رقم الجوال", "", (), "phone numbers"),
        ("Phone model", "The handset they own", (), None),
        ("Contact by", "How they like to be reached", ("Phone", "Email"), None),
        ("Loyalty card number", "", (), None),
        ("Dietary preference", "Vegan, halal, no nuts", (), None),
        ("Shoe size", "", (), None),
        ("Delivery time", "When they like deliveries to come", (), None),
        ("Item condition", "New or used", (), None),
    ],
)
def test_a_custom_field_may_not_ask_for_what_memory_never_holds(name, description, choices, kind):
    assert sensitive_kind(name, description, choices) == kind
