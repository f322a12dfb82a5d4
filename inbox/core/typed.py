"""Checks for what people type into forms."""

from email_validator import EmailNotValidError, validate_email

from inbox.core.errors import Refusal

LONGEST_NAME = 200


def line(text: str, label: str, *, field: str, longest: int = LONGEST_NAME, required: bool = True) -> str:
    return _within(" ".join(text.replace("\0", "").split()), label, field, longest, required)


def paragraphs(text: str, label: str, *, field: str, longest: int, required: bool = True) -> str:
    return _within(text.replace("\0", "").replace("\r\n", "\n").strip(), label, field, longest, required)


def email(text: str, *, field: str = "email") -> str:
    address = line(text, "The email address", field=field, longest=254)
    # Self-hosted desks live on intranets too, so only the shape of a domain counts, not whether it is public.
    try:
        validate_email(f"{address}.com" if "@" in address else address, check_deliverability=False)
    except EmailNotValidError as error:
        raise Refusal(f"That is not an email address. {error}", field=field, code="not_an_email") from None
    return address.lower()


def whole_number(text: str, label: str, *, field: str, least: int, most: int) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most):
        raise Refusal(f"{label} must be a whole number from {least:,} to {most:,}.", field=field)
    return int(digits)


def _within(text: str, label: str, field: str, longest: int, required: bool) -> str:
    if required and not text:
        raise Refusal(f"{label} is empty. Please fill it in.", field=field, code="content_required")
    if len(text) > longest:
        message = f"{label} has {len(text):,} characters. Shorten it to {longest:,} or fewer."
        raise Refusal(message, field=field, code="too_long")
    return text
