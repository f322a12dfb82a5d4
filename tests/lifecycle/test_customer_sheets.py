import csv
import io

import pytest

from inbox.customers.models import Customer

CLEAN = """name,email,identifier,phone_number,company_name
دانة,dana@example.com,c-1,+44 7700 900123,"Acme, Inc"
=Omar,omar@example.com,,,
"""
EXPECTED = [("دانة", "dana@example.com", "c-1", "+447700900123"), ("=Omar", "omar@example.com", None, "")]


def upload(desk, content, step="import"):
    file = (io.BytesIO(content if isinstance(content, bytes) else content.encode()), "customers.csv")
    return desk.manager.send("/customers/import", file=file, step=step)


def stored(desk):
    return [(customer.name, customer.email, customer.identifier, customer.phone) for customer in desk.rows(Customer)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "Customer list,,,,\n\n"
        + CLEAN.replace("phone_number", "Phone Number").replace("name,email", " NAME , Email")
        + ",,,,\n\n",
    ],
)
def test_a_file_as_spreadsheets_save_it_reads_like_a_clean_one(desk, content):
    assert "2 new" in upload(desk, content, "preview").text
    assert stored(desk) == []
    upload(desk, content)
    assert stored(desk) == EXPECTED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "Pat,not-an-email,,,\n", "Row 4: That is not an email"),
        (CLEAN + "Pat,,,+447700900123,\n", "Row 4: a customer with another name or email has this phone"),
        (CLEAN + "Pat,,,4.47701E+11,\n", "Row 4: the spreadsheet rounded"),
        (CLEAN + "Pat,p@example.com,,,Acme, Inc\n", "Row 4: it has more cells"),
        (CLEAN + '"Pat,p@example.com,,,\n', "Row 4: a quotation mark"),
        ("first,last\nA,B\n", "no header names"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        ("name,email\nJosé,j@example.com\n".encode("cp1252"), "UTF-8"),
    ],
)
def test_a_doubtful_file_is_refused_whole_with_the_row_and_cause(desk, content, cause):
    assert cause in upload(desk, content).json["error"]["message"]
    assert stored(desk) == []


def test_the_export_is_safe_in_a_spreadsheet_and_imports_again_without_doubles(desk):
    upload(desk, CLEAN)
    exported = desk.manager.get("/customers/export").data
    assert exported.startswith(b"\xef\xbb\xbf")
    assert not any(cell.startswith(("=", "+")) for row in csv.reader(io.StringIO(exported.decode())) for cell in row)
    upload(desk, exported)
    assert stored(desk) == EXPECTED


def test_rows_match_by_identifier_then_email_and_the_erased_stay_out(desk):
    desk.chat("Hello", customer="c-1", details={"email": "old@example.com"})
    desk.chat("Hello", customer="gone", details={"email": "omar@example.com"})
    desk.api("DELETE", "/customers/gone")
    upload(desk, CLEAN)
    upload(desk, "email,name\ndana@example.com,Dana\n")
    assert stored(desk) == [("Dana", *EXPECTED[0][1:])]


def test_a_name_in_two_columns_is_joined(desk):
    upload(desk, "First Name,Last Name,Email Address\nDana,Reyes,dana@example.com\n,,omar@example.com\n")
    assert [customer[0] for customer in stored(desk)] == ["Dana Reyes", ""]


def test_a_doubtful_last_row_stores_none_of_a_long_sheet(desk):
    rows = "".join(f"Pat {number},pat{number}@example.com,+4477009{number:05}\n" for number in range(400))
    refusal = upload(desk, f"name,email,phone\n{rows}Sam,sam@example.com,+447700900003\n").json["error"]
    assert refusal["message"].startswith("Row 402") and stored(desk) == []
