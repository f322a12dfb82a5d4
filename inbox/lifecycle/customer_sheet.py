"""Customers as a CSV file: reading one as spreadsheets save it, and writing one that they open safely."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from inbox.core import typed
from inbox.core.errors import Refusal
from inbox.customers.models import Customer
from inbox.customers.profiles import typed_phone

COLUMNS = ("name", "email", "identifier", "phone_number", "company_name")
LARGEST_SHEET = 32 * 1024 * 1024
_OTHER_NAMES = {
    "full_name": "name",
    "surname": "last_name",
    "phone": "phone_number",
    "company": "company_name",
    "email_address": "email",
    "e_mail": "email",
}
_ROWS_ABOVE_HEADER = 20
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    name: str
    email: str
    identifier: str
    phone: str
    company: str


def read_sheet(content: bytes) -> list[Row]:
    if len(content) > LARGEST_SHEET:
        raise Refusal(f"The file is larger than {LARGEST_SHEET // 2**20} MB. Split it in parts.", field="file")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal("The file is not UTF-8 text. Save it as “CSV UTF-8” and try again.", field="file")
    _, delimiter, header_at = max(
        _header_candidates(text), key=lambda found: (found[0], -found[2]), default=(0, ",", 0)
    )
    records = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, number = [], header_at + 1
    try:
        header = _header(next(islice(records, header_at, None), []))
        for number, cells in enumerate(records, start=header_at + 2):
            if any(cell.strip() for cell in cells) and list(map(_column, cells)) != header:
                rows.append(_row(number, header, cells))
    except csv.Error as error:
        raise Refusal(
            f"Row {number + 1}: a quotation mark is out of place or never closed ({error}).", field="file"
        ) from None
    except Refusal as refusal:
        raise Refusal(f"Row {number}: {refusal.message}", field="file") from None
    return rows


def write_sheet(customers: Iterable[Customer]) -> Iterator[str]:
    """With a byte-order mark, without which Excel garbles every name that is not ASCII."""
    yield "\ufeff" + _line(COLUMNS)
    for customer in customers:
        company = customer.company.name if customer.company else ""
        cells = (customer.name, customer.email, customer.identifier or "", customer.phone, company)
        yield _line(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue()


def _column(cell: str) -> str:
    name = "_".join(re.findall(r"[^\W_]+", cell.lower()))
    return _OTHER_NAMES.get(name, name)


def _header_candidates(text: str) -> Iterator[tuple[int, str, int]]:
    """How many known columns each of the first rows names, under each delimiter."""
    for delimiter in ",;\t":
        for at, cells in enumerate(
            islice(csv.reader(io.StringIO(text[:50_000], newline=""), delimiter=delimiter), _ROWS_ABOVE_HEADER)
        ):
            yield len(set(map(_column, cells)) & set(COLUMNS)), delimiter, at


def _header(cells: list[str]) -> list[str]:
    header = list(map(_column, cells))
    if not {"email", "identifier", "phone_number"} & set(header):
        raise Refusal(f"no header names email, identifier or phone_number. The columns are: {', '.join(COLUMNS)}.")
    if twice := next((column for column in COLUMNS if header.count(column) > 1), None):
        raise Refusal(f"two columns are named {twice}. Remove one.")
    return header


def _row(number: int, header: list[str], cells: list[str]) -> Row:
    if any(cell.strip() for cell in cells[len(header) :]):
        raise Refusal("it has more cells than the header. Put quotation marks around a value that holds a comma.")
    given = dict.fromkeys(COLUMNS, "")
    for column, cell in zip(header, map(str.strip, cells), strict=False):
        given[column] = cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
    given["name"] = given["name"] or " ".join(given.get(part, "") for part in ("first_name", "last_name"))
    for column in ("identifier", "phone_number"):
        if _ROUNDED.fullmatch(given[column]):
            raise Refusal(f"the spreadsheet rounded {column} to {given[column]}. Format that column as text.")
    if not (given["email"] or given["identifier"] or given["phone_number"]):
        raise Refusal("it needs an identifier, an email or a phone number.")
    name, identifier, company = (
        typed.line(given[column], column, field="file", required=False)
        for column in ("name", "identifier", "company_name")
    )
    email = given["email"] and typed.email(given["email"])
    return Row(number, name, email, identifier, typed_phone(given["phone_number"]), company)
