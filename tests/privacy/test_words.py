import pytest

from inbox.privacy.words import key_words, same_value, words


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("14 Elm Road, Flat 2", "apt 2, 14 elm rd."),
        ("Lindenstraße 5", "Linden Str. 5"),
        ("C/ Mayor 12, 3º", "calle mayor 12, 3"),
        ("فيلا ٢٣ شارع النخيل", "شارع النخيل، فيلا 23"),
        ("two large lattes without sugar", "2 large latte, no sugar"),
        ("a latte", "one latte"),
    ],
)
def test_a_rewording_is_the_same_value(first, second):
    assert same_value(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("14 Elm Road", "41 Elm Road"),
        ("14 Elm Road", "14a Elm Road"),
        ("14 Elm Road", "14 Elm Lane"),
        ("1 Elm Road", "Elm Road"),
        ("1/14 Elm Road", "114 Elm Road"),
        ("Flat 2, 14 Elm Road", "Flat 14, 2 Elm Road"),
        ("latte with sugar", "latte without sugar"),
        ("tea with milk, no sugar", "tea with sugar, no milk"),
        ("2 teas and 3 buns", "3 teas and 2 buns"),
    ],
)
def test_a_correction_is_another_value(first, second):
    assert not same_value(first, second)


def test_words_lose_case_accents_and_apostrophes():
    assert words("Don’t: CAFÉ ١٢ أَحمد") == ["dont", "cafe", "12", "احمد"]


def test_key_words_leave_out_the_words_around_a_value():
    assert key_words("it is at the Old Mill, please") == key_words("old mill")
