"""Rules that hold for any input. Seeded, so that a failure repeats."""

import re

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from stdnum import iban, luhn

from inbox.privacy.health import mentions_health, without_health
from inbox.privacy.letters import level
from inbox.privacy.masking import MASK, Masker, holds_secret, mask, mask_chat
from inbox.privacy.screening import NoteRefused, screen_note
from inbox.privacy.words import key_words, same_value

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

ZEROS = "0٠۰०０"
PIECES = [
    "my", "is", "and", "the", "no", "because", "so", "password", "code", "PIN", "card", "cvv", "call", "passport",
    "order", "flat", "Road", "Tulip!22", "otter", "dana@example.com", "@", "+44", "12/28", "$", "one", "two", "nuts",
    "allergic to", "asthma", "clinic", "opposite", "كلمة السر", "رقم", "حساسية", "contraseña", "Passwort", "ist",
    "4242 4242 4242 4242", "DE89370400440532013000", "Likes tea", "(", ")", "?",
]  # fmt: skip


def digits(fewest, most):
    return st.text("0123456789", min_size=fewest, max_size=most)


def in_script(text, zero):
    return re.sub("[0-9]", lambda digit: chr(ord(zero) + int(digit[0])), text)


def grouped(number, size, separator):
    return separator.join(number[at : at + size] for at in range(0, len(number), size))


zeros = st.sampled_from(ZEROS)
separators = st.sampled_from(["", " ", "-", "  ", "\u00a0", " - ", "\u200b"])
piece = st.sampled_from(PIECES) | digits(1, 12) | st.text(max_size=3)
joint = st.sampled_from([" ", " ", " ", ", ", ": ", ". ", "\n", "-", ""])
messages = st.lists(st.tuples(piece, joint).map("".join), max_size=12).map("".join)
frames = st.sampled_from(["{}", "it is {}, thanks", "aquí va: {}.", "hier: {} danke", "تفضل {} شكرا"])


@seeded
@given(messages)
def test_masking_twice_changes_nothing(text):
    assert not holds_secret(mask(text))


@seeded
@given(messages, zeros)
def test_masking_is_blind_to_digit_script(text, zero):
    assert level(mask(in_script(text, zero))) == level(mask(text))


@seeded
@given(messages)
def test_restoring_gives_back_every_letter_and_digit(text):
    masker = Masker()
    restored = masker.restore(masker.mask(text))

    # A value that was typed twice comes back both times as it was first spaced.
    assert re.findall(r"[^\W_]", level(restored).lower()) == re.findall(r"[^\W_]", level(text).lower())


@seeded
@given(digits(9, 12), st.integers(1, 4), separators, zeros, frames)
def test_a_long_number_is_masked_however_it_is_spaced(number, size, separator, zero, frame):
    masked = mask(frame.format(in_script(grouped(number, size, separator), zero)))

    assert MASK.sub("█", masked) == frame.format("█")


@seeded
@given(digits(14, 14), separators | st.sampled_from([".", ", ", "\n"]), zeros, frames)
def test_a_card_is_masked_however_it_is_spaced(body, separator, zero, frame):
    card = f"4{body}{luhn.calc_check_digit('4' + body)}"

    assert mask(frame.format(in_script(grouped(card, 4, separator), zero))) == frame.format("[card 1]")


@seeded
@given(digits(18, 18), separators, st.sampled_from([str.upper, str.lower]), frames)
def test_an_iban_is_masked_however_it_is_spaced(account, separator, case, frame):
    number = f"DE{iban.calc_check_digits('DE00' + account)}{account}"

    assert mask(frame.format(case(grouped(number, 4, separator)))) == frame.format("[iban 1]")


@seeded
@given(digits(4, 8), zeros, st.sampled_from(["Your PIN?", "¿Código de verificación?", "Ihre TAN?", "رمز التحقق؟"]))
def test_a_bare_code_is_masked_after_its_question(code, zero, question):
    assert MASK.fullmatch(mask_chat([("agent", question), ("customer", in_script(code, zero))])[1])


@seeded
@given(st.integers(1, 9999), st.integers(10000, 99999), st.integers(1, 999999), st.dates(), zeros)
def test_addresses_prices_and_dates_stay(house, postcode, cents, day, zero):
    day = day.replace(day=min(day.day, 28), year=2000 + day.year % 40)
    text = (
        f"Send it to {house} Elm Road, {postcode} Springfield on {day:%d/%m/%Y}. I paid ${cents / 100:,.2f} on {day}."
    )

    assert not holds_secret(in_script(text, zero))


@seeded
@given(messages)
def test_no_health_is_left_after_the_cut_and_no_word_is_added(text):
    kept = without_health(text)

    assert not mentions_health(kept)
    assert set(re.findall(r"\w+", kept)) <= set(re.findall(r"\w+", text))


@seeded
@given(messages)
def test_a_note_that_passes_is_harmless_and_passes_again(text):
    try:
        note = screen_note(f"Likes strong tea. {text}")
    except NoteRefused:
        reject()

    assert not (holds_secret(note) or MASK.search(note) or mentions_health(note))
    assert screen_note(note) == note


@seeded
@given(messages, messages, zeros)
def test_comparing_values_is_symmetric_and_blind_to_digit_script(first, second, zero):
    assert same_value(first, second) == same_value(second, first)
    assert key_words(in_script(first, zero)) == key_words(first)


@pytest.mark.parametrize("unit", ["1", "a@", "DE12", "(", "a.", "'a"])
def test_a_secret_is_found_after_a_very_long_run(unit):
    assert mask(unit * (200_000 // len(unit)) + " end. Write to dana@example.com").endswith(" to [email 1]")
