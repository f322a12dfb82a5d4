"""What masking hides and what it leaves. In these cases a secret stands between ‹ and ›."""

import re

import pytest

from inbox.privacy.masking import MASK, Masker, holds_secret, kinds_in, mask, mask_chat

SECRETS = [
    # Cards and banks
    "charge ‹4242 4242 4242 4242› please",
    "it's ‹5555-5555-5555-4444›, exp ‹08/29›, cvv ‹731›",
    "amex ‹3782 822463 10005›",
    "‹4242424242424242› ‹11/28› ‹902›",
    "card ‹4242.4242.4242.4242›",
    "I mistyped it, ‹4242 4242 4242 4243›",
    "the three digits on the back are ‹418›",
    "those 3 digits are ‹640› if that helps",
    "the numbers on the back are ‹275›",
    "los 3 dígitos son ‹816›",
    "‹cvv731›",
    "the one ending in ‹7781›",
    "Meine IBAN: ‹DE89 3704 0044 0532 0130 00›, danke",
    "refund to ‹gb82west12345698765432› thanks",
    "mi cuenta es ‹ES91 2100 0418 4502 0005 1332› por favor",
    "حولوا على ‹SA03 8000 0000 6080 1016 7519› لو سمحت",
    "sort code ‹20-45-77› account ‹31926819›",
    "رقم البطاقة ‹٤٢٤٢ ٤٢٤٢ ٤٢٤٢ ٤٢٤٢› ورمز الأمان ‹٧٣١›",
    "Die Prüfziffer ist ‹552›",
    "el cvv es ‹552›",
    # Passwords and codes
    "my password is ‹Tulip!2291› and it won't let me in",
    "my password is ‹marmalade›",
    "pw: ‹purple otter battery kite›",
    "I log in with the password ‹otter77›",
    "I tried ‹Otter#77› as the password",
    "I changed my password to ‹greenlantern›",
    "the password I use is ‹sunflower›",
    "my password is ‹butterfly›",
    "username dana, password ‹bluebell›, and it fails",
    "Mein Passwort lautet ‹Sonnenblume›",
    "Passwort ist ‹Winter2031!› aber es geht nicht",
    "mi contraseña es ‹girasol88› y no entra",
    "la clave es ‹mariposa›",
    "كلمة السر ‹Falcon@991› ما تشتغل",
    "الباسورد حقي ‹qamar2020›",
    "كلمة المرور هي ‹ياسمين›",
    "the code you texted me this morning was ‹482913›",
    "‹482913› is the verification code",
    "OTP ‹482 913›",
    "I got a text with ‹482913› but it says invalid",
    "the SMS says ‹771204›",
    "verification code: ‹G-482913›",
    "it's asking for a code, I typed ‹552901› and nothing",
    "I set it to ‹Banana99› but the password still fails",
    "the gate code is ‹4471›#",
    "my PIN's ‹0912›",
    "Der Code aus der SMS ist ‹661204›",
    "me llegó el código ‹661204›",
    "وصلني الكود ‹٦٦١٢٠٤›",
    "2FA backup code ‹k7f2-99xa›",
    "my pin is ‹four seven one nine›",
    # Identity
    "passport ‹K4471902›",
    "my passport number is ‹C01X00T47›",
    "SSN ‹219-09-9999›",
    "my NI is ‹QQ 12 34 56 C›",
    "mi DNI es ‹12345678Z›",
    "NIE ‹X-1234567-L›",
    "Ausweisnummer ‹T22000129›",
    "رقم الهوية ‹٧٨٤-١٩٩٠-١٢٣٤٥٦٧-١›",
    "رقم جوازي ‹A1234567›",
    "driving licence ‹MORGA657054SM9IJ›",
    # Contacts
    "write to ‹dana.k+shop@example.co.uk›.",
    "‹DANA@EXAMPLE.ORG›",
    "it's ‹dana at example dot com›",
    "correo: ‹josé.núñez@ejemplo.es›",
    "ايميلي‹huda@example.com›",
    "call ‹+44 7700 900123› after six",
    "‹(415) 555-0132›",
    "ring me on ‹555-0132›",
    "Tel. ‹030/1234567›",
    "‹+49 (0)30 1234567›",
    "mi móvil es ‹612 34 56 78›",
    "‹06.12.34.56.78›",
    "جوالي ‹٠٥٠١٢٣٤٥٦٧›",
    "رقمي ‹٥٥١٢٣٤٥٦›",
    "‹۰۹۱۲۳۴۵۶۷۸۹›",
    "‹९८७६५४३२१०›",
    "‹０９０－１２３４－５６７８›",
    "9 birch avenue dover de 19901 ‹3025550108›",
    "flat 12 ‹0501234567›",
    "14 Elm Road, Leeds LS1 4AB, ‹07700 900123›",
    "‹zero seven seven zero zero nine zero zero one two three›",
    # Any run of 9 to 12 digits
    "order ‹123456789›",
    "it was ‹9081 7263 5445›",
]

ORDINARY = [
    "Flat 2, 14 Elm Road, Leeds LS1 4AB",
    "1600 Maple Avenue Apt 1204, Springfield IL 62704-1234",
    "Unit 1204 3350 Harbour Drive",
    "our office is at 310 4400 Birch Avenue",
    "Lindenstraße 112-114, 10969 Berlin",
    "Hauptstr. 5 80331 München",
    "Calle Mayor 12, 3º B, 28013 Madrid",
    "Carrera 15 # 93-60 apto 502",
    "فيلا ٢٣، شارع ١٤، مقابل العيادة، البرشاء ٢",
    "Villa 9, Makani 30032 95320",
    "رقم مكاني ٣٠٠٣٢٩٥٣٢٠",
    "plus code 8FVC9G8F+6W",
    "the pin is at 25.204849, 55.270783",
    "12 MG Road, Pune, pin code 411001",
    "PO Box 112233",
    "my zip code is 94110",
    "It cost $1,249.99 and I was charged 1249.99 twice",
    "Das macht 1.250,00 €",
    "son 1.250.000 pesos",
    "المبلغ ١٢٥٠ درهم",
    "my card was charged 4500",
    "I paid by card on 12/03/2026",
    "ordered 2026-03-12 14:30, due 15.03.2026",
    "between 0900-1700",
    "open 9.30-12.30 and 14.00-18.00",
    "order 48213",
    "order #77120934",
    "ticket INV-2026-00412",
    "tracking 1Z999AA10123456784",
    "promo code SPRING2026",
    "error code 5003",
    "the code WELCOME10 didn't work",
    "sizes 38 40 42 44 46",
    "I want 250 500 and 1000 ml bottles",
    "my phone is an iPhone 15 with 256 GB",
    "I forgot my password again",
    "my password is wrong",
    "the username and password fields are greyed out",
    "the password is constantly refused",
    "the password is not working on Windows11",
    "my password was compromised",
    "password reset emails never arrive",
    "the password is rubbish",
    "my password is apparently too short",
    "Mein Passwort ist abgelaufen",
    "mi contraseña es incorrecta",
    "la puntualidad es clave para nosotros",
    "كلمة السر غلط",
    "the code never arrived, I've waited 15 minutes",
    "my passport expires in 2031",
    "look at example.com for the menu",
    "meet @ 5.30 at the gate",
    "version 10.4.1120",
    "./run.sh -U <id> {{7*7}}",
    "2 lattes, 3 teas, 12 rolls, 4 buns, 1 cake, 6 eggs, 10 pies",
]

ANSWERS = [
    ("What's the CVV?", "‹731›"),
    ("And the three digits on the back?", "sure, ‹731›"),
    ("Please read me the code we just sent.", "‹4829›"),
    ("I've texted you a verification code.", "ok got it, ‹482913›"),
    ("What code did you get?", "hang on let me look at my messages, right, here we go ‹482913›"),
    ("What's your password?", "‹marmalade›"),
    ("Which password are you typing?", "it's ‹Tulip!2291›"),
    ("Your passport number, please?", "‹K4471902›"),
    ("Best number to reach you on?", "‹5550132›"),
    ("What is your PIN?", "‹0 9 1 2›"),
    ("Wie lautet der Bestätigungscode?", "‹661204›"),
    ("Wie lautet Ihr Passwort?", "‹Sonnenblume›"),
    ("¿Me da el código de seguridad de la tarjeta?", "‹552›"),
    ("¿Cuál es su contraseña?", "‹mariposa›"),
    ("ما هو رمز التحقق؟", "‹٤٨٢٩›"),
    ("ممكن رقم الهوية؟", "‹١٢٣٤٥٦٧٨›"),
    ("What's your order number?", "48213"),
    ("And your zip code?", "94110"),
    ("Postcode and PIN, please?", "94110, though I have lost the letter that had the other thing in it"),
    ("Give me your password or else your postcode.", "94110"),
    ("¿Y el código postal?", "28013"),
    ("Enter the code we sent.", "done, and my new address is Green Park, Sector Nine, Pune 411001"),
    ("What's the house number?", "1204"),
    ("How much was taken from your card?", "1250"),
    ("Have you tried resetting your password?", "yes, twice"),
    ("What's your password?", "I don't remember"),
    ("Do you have a promo code?", "SAVE2026"),
    ("What is the Makani number?", "3003295320"),
]


def typed(case: str) -> str:
    return re.sub("[‹›]", "", case)


def hidden(case: str) -> str:
    return re.sub("‹.*?›", "█", case)


@pytest.mark.parametrize("case", SECRETS)
def test_masks_the_secret_and_nothing_else(case):
    assert MASK.sub("█", mask(typed(case))) == hidden(case)


@pytest.mark.parametrize("text", ORDINARY)
def test_leaves_ordinary_text(text):
    assert mask(text) == text


@pytest.mark.parametrize(("question", "answer"), ANSWERS)
def test_the_question_tells_what_a_bare_answer_is(question, answer):
    masked = mask_chat([("agent", question), ("customer", typed(answer))])

    assert [MASK.sub("█", text) for text in masked] == [question, hidden(answer)]


def test_an_answer_may_come_a_few_messages_after_its_question():
    chat = [("agent", "What's the CVV?"), ("customer", "one moment"), ("agent", "No rush"), ("customer", "731")]

    assert mask_chat(chat)[-1] == "[cvv 1]"


def test_a_newer_question_replaces_an_answered_one():
    chat = [("agent", "Your PIN?"), ("customer", "0912"), ("agent", "House number?"), ("customer", "1204")]

    assert mask_chat(chat)[1::2] == ["[pin 1]", "1204"]


def test_a_value_is_masked_also_where_it_stood_before_its_label():
    chat = [("customer", "why does 482913 fail"), ("agent", "What is that?"), ("customer", "my OTP is 482913")]

    assert mask_chat(chat)[::2] == ["why does [code 1] fail", "my OTP is [code 1]"]


def test_a_price_that_equals_a_secret_stays():
    assert mask_chat([("customer", "cvv 120"), ("agent", "That's $120 paid.")])[1] == "That's $120 paid."


def test_a_postcode_that_equals_a_secret_stays():
    address = "8 Birch Avenue, Dover, DE 19901"

    assert mask_chat([("customer", "my PIN is 19901"), ("customer", address)]) == ["my PIN is [pin 1]", address]


def test_a_value_keeps_its_mask_however_it_is_written():
    masker = Masker()

    assert masker.mask("050 123 4567 or 050 765 4321") == "[phone 1] or [phone 2]"
    assert masker.mask("٠٥٠٧٦٥٤٣٢١") == "[phone 2]"


def test_a_reply_gets_its_values_back():
    masker = Masker()
    masker.mask("I'm dana@example.com")

    assert masker.restore("Sent to [email 1], not [email 2].") == "Sent to dana@example.com, not [email 2]."


def test_a_typed_mask_is_not_given_to_a_real_value():
    assert mask("[email 1] is dana@example.com") == "[email 1] is [email 2]"


def test_kinds_are_named_in_order():
    assert kinds_in("4242 4242 4242 4242, a@example.com, b@example.com") == ["a card number", "an email address"]


def test_a_mask_is_no_secret():
    assert holds_secret("call 07700 900123")
    assert not holds_secret("call [phone 1]")
