"""Secrets with no label of their own, which only the talk around them gives away."""

import pytest

from inbox.privacy.masking import mask_chat


def masked(script):
    """Messages are parted by " / ", and the agent's start with "A: "."""
    lines = script.split(" / ")
    return " / ".join(mask_chat([("agent" if line.startswith("A: ") else "customer", line) for line in lines]))


@pytest.mark.parametrize(
    ("script", "secret"),
    [
        ("I changed it to Winter#77 and now can't log in", "Winter#77"),
        ("the one you gave me, Xk29fpq, doesn't work as a password", "Xk29fpq"),
        ("entro con Pepito_88 y no me deja", "Pepito_88"),
        ("mit Mausi1987 kann ich mich nicht anmelden", "Mausi1987"),
        ("A: Can you read me the six digits? / 771204", "771204"),
        ("me llegó el 339 201 por SMS", "339 201"),
        ("A: And the three on the back? / 417", "417"),
        ("4539 1488 0343 6467 / 09/28 / 221", "221"),
        ("4539 1488 0343 6467 / 09/28 / 221", "09/28"),
        ("الرقم السري اللي ورا ٦٠٢", "٦٠٢"),
    ],
)
def test_is_masked(script, secret):
    assert secret not in masked(script)


@pytest.mark.parametrize(
    ("script", "harmless"),
    [
        ("A: What's the meter reading? / 048213", "048213"),
        ("4539 1488 0343 6467 / A: Thanks. How many would you like? / 250", "250"),
        ("I can't sign in, my username is Dana1984", "Dana1984"),
        ("can't log in with Chrome120", "Chrome120"),
        ("I keep entering 90210 as my zip", "90210"),
    ],
)
def test_is_kept(script, harmless):
    assert harmless in masked(script)
