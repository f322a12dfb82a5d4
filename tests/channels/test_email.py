import re
from io import BytesIO

import pytest

from inbox.channels.email.parsing import parse
from inbox.conversations.models import Attachment, Conversation, Message
from tests.support.mail_servers import mail

ELM = "I live at 14 Elm Road."


def reply(desk, text="On its way.", **form):
    desk.agent.do("/conversations/1/messages", **{"role": "agent", "text": text, **form})
    desk.work()


def resolve(desk):
    desk.agent.do("/conversations/1/resolved")
    desk.work()
    return desk.facts(desk.stand_in())


def test_the_connection_test_names_the_fault_and_the_password_is_never_shown(desk, post_office):
    assert "It works" in desk.admin.do("/settings/email/test", **post_office.form | {"password": ""}).text
    assert (
        "IMAP: the server refused"
        in desk.admin.refusal("/settings/email/test", **post_office.form | {"password": "no"})["message"]
    )
    assert (
        desk.admin.refusal("/settings/email", **post_office.form | {"password": "", "smtp_host": "localhost"})["field"]
        == "password"
    )
    assert "mail-password" not in desk.admin.page("/settings/email")


def test_a_thread_goes_both_ways_and_a_note_goes_nowhere(desk, post_office):
    first = mail("Where is my order?", Reply_To="thief@example.net")
    post_office.arrives(mail("Old and read"), r"(\Seen)")
    post_office.deliver(first, first)
    reply(desk, "She asks a lot", role="note")
    reply(desk)
    ((recipients, ours),) = post_office.sent
    assert (recipients, ours["Subject"], ours["In-Reply-To"]) == (
        ["dana@example.org"],
        "Re: My order",
        first["Message-ID"],
    )
    assert ours.get_content().strip() == "On its way."
    resolve(desk)
    post_office.arrives(mail("Thanks!", In_Reply_To=ours["Message-ID"]), r"(\Seen)")
    post_office.deliver(
        mail(
            "And this",
            In_Reply_To="<from-outlook@example.com>",
            References=f"{first['Message-ID']} <from-outlook@example.com>",
        )
    )
    assert [conversation.status for conversation in desk.rows(Conversation)] == ["open"]
    assert [m.text for m in desk.rows(Message) if m.role == "customer"] == ["Where is my order?", "Thanks!", "And this"]


def test_a_stranger_cannot_join_a_thread_or_a_known_customer(desk, post_office):
    desk.chat(ELM, details={"email": "dana@example.org"})
    first = mail("Hello")
    post_office.deliver(first, mail("Me too", From="eve@example.net", References=first["Message-ID"]))
    assert len({conversation.customer_id for conversation in desk.rows(Conversation)}) == 3


@pytest.mark.parametrize(
    "rest",
    [
        f"On Mon, 4 Jan 2027 at 10:00, Sam <help@example.com> wrote:\n> {ELM}",
        f"On Mon, 4 Jan 2027 at 10:00, Sam from Juniper\n<help@example.com> wrote:\n\n> {ELM}",
        f"Am 04.01.2027 um 10:00 schrieb Sam:\n{ELM}",
        f"From: Sam\nSent: Monday\nTo: Dana\n\n{ELM}",
        f"-----Original Message-----\n{ELM}",
        f"---------- Forwarded message ---------\n{ELM}",
        f"-- \nDana\n{ELM}",
        f"Kind regards,\nDana\n{ELM}",
    ],
)
def test_quotes_and_signatures_are_folded_away(rest):
    parsed = parse(bytes(mail(f"I always pay by card.\n\n{rest}")))
    assert parsed.text == "I always pay by card." and ELM in parsed.folded


@pytest.mark.parametrize(
    ("body", "own"),
    [
        (f"> Your address?\n{ELM}\n> And payment?\nCard.", f"{ELM}\nCard."),
        (f"Thanks,\n{ELM}", f"Thanks,\n{ELM}"),
        (f"Please send it soon.\nBest,\nDana\nPS {ELM}", f"Please send it soon.\nPS {ELM}"),
        ("Your colleague wrote:\nit ships today", "Your colleague wrote:\nit ships today"),
    ],
)
def test_their_own_words_are_not_folded(body, own):
    assert parse(bytes(mail(body))).text == own


def test_a_subject_folded_over_encoded_words_reads_as_one():
    raw = b"Subject: =?ISO-2022-JP?B?GyRCJDRDbUo4GyhC?=\r\n =?ISO-2022-JP?B?GyRCJEskRCQkJEYbKEI=?=\r\n\r\nHi"
    assert parse(raw).subject == "ご注文について"


def test_html_is_made_safe_and_its_quote_teaches_nothing(desk, post_office):
    html = '<p hx-get="/" onclick="x()">I always <b>pay</b> by card.</p>'
    html += f'<img src="https://example.net/t.gif"><script>x()</script><blockquote>{ELM}</blockquote>'
    with_file = mail(html, "html")
    with_file.add_attachment(b"<svg onload='x()'/>", maintype="image", subtype="svg+xml", filename="../plan.svg")
    post_office.deliver(with_file)
    shown = desk.guest.page("/messages/1/original")
    assert "<b>pay</b>" in shown and not any(text in shown for text in ("hx-get", "onclick", "<img", "<script"))
    assert resolve(desk) == {"payment": "card"}
    assert [(file.name, file.picture_type) for file in desk.rows(Attachment)] == [("plan.svg", None)]


def test_mail_that_fails_dmarc_teaches_nothing(desk, post_office):
    post_office.deliver(
        mail(ELM, Authentication_Results="mx.example.com; spf=pass; dmarc=fail header.from=example.org")
    )
    assert "may be forged" in desk.guest.page("/conversations/1")
    assert resolve(desk) == {}


def test_an_out_of_office_answer_starts_no_loop(desk, post_office):
    desk.admin.do("/ai/channels", channel="email", on="on")
    post_office.deliver(mail("Hello"))
    ((_, ours),) = post_office.sent
    assert ours["Auto-Submitted"] == "auto-replied"
    resolve(desk)
    away = {"Auto_Submitted": "auto-replied"}
    post_office.deliver(
        mail(ELM, In_Reply_To=ours["Message-ID"], **away), mail(ELM, **away), mail("Hello", From="help@example.com")
    )
    assert len(post_office.sent) == 1
    assert [(c.status, c.origin) for c in desk.rows(Conversation)] == [("resolved", "customer"), ("open", "automation")]
    assert resolve(desk) == {}


def test_a_broken_mail_is_kept_and_holds_nothing_up(desk, post_office):
    nested = b"".join(b"Content-Type: multipart/mixed; boundary=b%d\r\n\r\n--b%d\r\n" % (at, at) for at in range(2000))
    post_office.deliver(b"From: a@example.org\r\n" + nested + b"\r\nHi", mail("Next"))
    assert [file.name for file in desk.rows(Attachment)] == ["mail.eml"]
    assert desk.rows(Message)[-1].text == "Next"


def test_a_passing_failure_is_retried_in_order(desk, post_office, later):
    post_office.deliver(mail("Hello"))
    post_office.replies += ["451 Later", "451 Later"]
    reply(desk, "First")
    reply(desk, "Second")
    assert "being tried again" in desk.guest.page("/conversations/1")
    later(seconds=4)
    desk.work()
    assert [sent.get_content().strip() for _, sent in post_office.sent] == ["First", "Second"]


def test_a_refusal_shows_and_a_doubtful_send_is_never_repeated(desk, post_office, later):
    post_office.deliver(mail("Hello"))
    post_office.replies += ["554 No", "hang up"]
    reply(desk)
    assert "Not sent. The mail server refused it (554)" in desk.guest.page("/conversations/1")
    desk.agent.do("/messages/2/delivery")
    desk.work()
    assert "Delivery unknown" in desk.guest.page("/conversations/1")
    assert desk.agent.send("/messages/2/delivery").status_code == 409
    later(hours=1)
    desk.work()
    assert len(post_office.sent) == 1


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        ("iso-8859-8-i", "iso-8859-8", "שלום"),
        ("windows-874", "cp874", "สวัสดี"),
        ("unknown-8bit", "utf-8", "Grüße aus Kiel"),
        ("ISO-2022-JP", "iso2022_jp", "注文"),
    ],
)
def test_charsets_as_mail_programs_name_them(charset, codec, text):
    assert parse(f"Content-Type: text/plain; charset={charset}\r\n\r\n".encode() + text.encode(codec)).text == text


def test_a_known_customers_mail_keeps_their_opt_out_and_joins_them_once_they_prove_the_mailbox(desk, post_office):
    desk.chat("Hello", details={"email": "dana@example.org"})
    desk.api("POST", "/customers/dana/opt-out")
    post_office.deliver(mail(ELM))
    assert "opted out" in desk.guest.page("/conversations/2/details")
    exported = desk.manager.get("/customers/export").data
    desk.manager.do("/customers/import", file=(BytesIO(exported), "own.csv"), step="import")
    desk.agent.do("/customers/1/portal-link")
    link, browser = re.search(r"/portal/\S+", desk.mail[0].get_content())[0], desk.browser()
    browser.page(link)
    browser.submit(link)
    assert [customer["identifier"] for customer in desk.api("GET", "/customers")["customers"]] == ["dana"]
