"""Whose memory applies, by who is writing."""

import re
from datetime import timedelta

import jwt
import pytest

from inbox.conversations.models import Conversation
from inbox.core import clock
from inbox.customers.models import Customer, Identity
from inbox.memory.models import Fact

ADDRESS = "I live at 14 Elm Road."


def resolve(desk):
    chat = desk.rows(Conversation)[-1].id
    desk.agent.do(f"/conversations/{chat}/resolved")
    desk.work()
    return desk.agent.page(f"/conversations/{chat}/details")


def code_in(mail):
    return re.search(r"\d{6}", mail.get_content())[0]


def test_a_signed_in_customer_is_known_in_any_browser(desk):
    desk.visitor(sub="dana", name="Dana", company="Acme").say(ADDRESS)
    assert "14 Elm Road" in resolve(desk)
    assert ADDRESS in desk.visitor("c" * 32, sub="dana").sees()
    assert desk.api("GET", "/customers/dana")["company"] == "Acme"


def test_the_next_user_of_a_browser_sees_nothing_of_the_last(desk):
    desk.visitor(sub="dana").say(ADDRESS)
    desk.visitor().say("I am nobody")
    omar = desk.visitor(sub="omar").say("Hello")
    assert "Elm" not in omar.sees() and "nobody" not in omar.sees()
    assert "Elm" not in desk.visitor().sees()
    assert len(desk.rows(Customer)) == 3


@pytest.mark.parametrize("fault", ["expired", "no expiry", "other secret", "unsigned"])
def test_a_bad_identity_token_is_refused(desk, fault):
    claims = {"sub": "dana", "exp": clock.now() + timedelta(hours=-1 if fault == "expired" else 1)}
    secret = {"other secret": "x" * 40, "unsigned": None}.get(fault, desk.secret)
    token = jwt.encode(
        {"sub": "dana"} if fault == "no expiry" else claims,
        secret and jwt.Key.load(secret, "HS256"),
        "HS256" if secret else "none",
    )
    response = desk.browser().post(
        f"/widget/{desk.key}/session", data={"identity": token}, headers={"HX-Request": "true"}
    )
    assert (response.status_code, response.json["error"]["code"]) == (401, "bad_identity")


def test_an_anonymous_visitor_teaches_nothing_even_after_giving_a_name(desk):
    visitor = desk.visitor().say(ADDRESS)
    assert "anonymous" in resolve(desk)
    visitor.post("introduction", name="Dana")
    visitor.say("I always pay by card.")
    resolve(desk)
    assert [fact.field for fact in desk.rows(Fact)] == ["payment"]


def test_a_typed_email_links_to_nobody_until_it_is_proved(desk):
    desk.chat(ADDRESS, details={"email": "dana@example.com", "name": "Dana"})
    visitor = desk.visitor()
    visitor.post("introduction", name="D", email="Dana@example.com")
    visitor.say("I always pay by card.")
    assert "Elm" not in resolve(desk) + visitor.sees() + visitor.portal().page(f"/portal/{desk.key}")
    assert desk.facts() == {"address": "14 Elm Road"}

    visitor.post("code")
    assert desk.mail[0]["To"] == "dana@example.com"
    assert visitor.post("proof", code=code_in(desk.mail[0])).status_code == 204
    assert desk.facts() == {"address": "14 Elm Road", "payment": "card"}
    assert "14 Elm Road" in visitor.portal().page(f"/portal/{desk.key}")
    assert visitor.post("introduction", name="Someone else").status_code == 409


def test_a_code_survives_neither_five_wrong_tries_nor_a_changed_email(desk):
    desk.chat(ADDRESS, details={"email": "dana@example.com"})
    visitor = desk.visitor()
    visitor.post("introduction", email="mine@example.com")
    visitor.post("code")
    code = code_in(desk.mail[0])
    visitor.post("introduction", email="dana@example.com")
    assert visitor.post("proof", code=code).status_code == 422
    visitor.post("code")
    for _ in range(5):
        visitor.post("proof", code="wrong")
    assert visitor.post("proof", code=code_in(desk.mail[0])).status_code == 422
    assert len(desk.rows(Customer)) == 2


def test_a_token_naming_only_a_company_gives_its_notes_only(desk):
    desk.chat("Hello", details={"company": "Acme"})
    desk.api("POST", "/companies/Acme/notes", {"text": "Every invoice needs a PO number."})
    desk.visitor(company="Acme").say(ADDRESS)
    assert "PO number" in resolve(desk)
    assert desk.rows(Fact) == []
    assert "Elm" not in desk.visitor("c" * 32, company="Acme").sees()


def test_a_shared_identity_neither_uses_nor_teaches(desk):
    dana = desk.visitor(sub="dana").say(ADDRESS)
    resolve(desk)
    desk.agent.do(f"/identities/{desk.rows(Identity)[0].id}/shared", on="on")
    dana.say("I always pay by card.")
    card = resolve(desk)
    assert "share this identity" in card and "Elm" not in card
    assert desk.facts() == {"address": "14 Elm Road"}
    assert "Elm" not in dana.portal().page(f"/portal/{desk.key}")


def test_automation_neither_uses_nor_teaches(desk):
    desk.chat(ADDRESS)
    chat = desk.chat("B: Your order has shipped.", "I always pay by card.", origin="automation")
    assert "Elm" not in desk.agent.page(f"/conversations/{chat}/details")
    assert desk.facts() == {"address": "14 Elm Road"}


def test_the_frame_opens_on_allowed_sites_only_and_sets_no_cookie(desk):
    desk.admin.do("/settings/widget/origins", origins="https://Shop.example.com/basket\n*.example.org")
    response = desk.browser().get(f"/widget/{desk.key}")
    assert response.headers["Content-Security-Policy"].endswith(
        "frame-ancestors 'self' https://shop.example.com https://*.example.org"
    )
    assert "Set-Cookie" not in response.headers
    assert desk.admin.refusal("/settings/widget/origins", origins="a.com;script-src")["field"] == "origins"
