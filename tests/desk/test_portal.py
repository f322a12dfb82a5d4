import re

import pytest

from inbox.core.phrases import LANGUAGES, phrasebook


@pytest.fixture
def home(desk):
    details = {"email": "dana@example.com", "company": "Acme"}
    desk.chat(
        "I live at 14 Elm Road.",
        "N: Tricky customer",
        "Please always leave parcels in the porch.",
        "Thanks",
        details=details,
    )
    desk.chat("I live at 9 Oak Street.", customer="omar", details={"company": "Acme"})
    desk.api("POST", "/companies/Acme/notes", {"text": "Every invoice needs a PO number."})
    return f"/portal/{desk.key}"


def test_it_shows_their_own_memory_and_their_organisations_notes(desk, home):
    page = desk.portal().page(home)
    shown = [
        "What the assistant remembers about you",
        "14 Elm Road",
        "porch",
        "Shared by your organisation",
        "PO number",
    ]
    assert sorted(shown, key=page.rindex) == shown
    assert "Oak" not in page


def test_a_colleague_cannot_read_or_forget_their_things(desk, home):
    omar = desk.portal("omar")
    assert omar.send(f"{home}/facts/{desk.fact()['id']}", "DELETE").status_code == 404
    omar.page(f"{home}/chats/1", 404)
    assert desk.facts() == {"address": "14 Elm Road"}


def test_spam_summaries_are_not_shown(desk, home):
    desk.chat("Buy", "Buy now", "Buy more", customer="omar", status="spam")
    assert desk.memory("omar")["summaries"][0]["is_spam"]
    assert "Summaries of your chats" not in desk.portal("omar").page(home)


def test_the_download_holds_it_all_but_private_notes(desk, home):
    download = desk.portal().get(f"{home}/download")
    assert download.json["memory"]["facts"][0]["value"] == "14 Elm Road"
    assert len(download.json["conversations"][0]["messages"]) == 3
    assert "Tricky" not in download.text and "Oak" not in download.text
    assert "Tricky" in desk.manager.get(f"/customers/{desk.customer_id()}/export").text


def test_an_emailed_link_works_once_and_briefly(desk, home, later):
    def ask(browser, email="dana@example.com"):
        browser.page(home)
        return browser.do(f"{home}/link", email=email).text

    browser = desk.browser()
    assert ask(browser) == ask(browser, "nobody@example.com")
    (mail,) = desk.mail
    link = re.search(r"/portal/\S+", mail.get_content())[0]
    assert "Elm" not in browser.page(link)
    browser.submit(link)
    assert "14 Elm Road" in browser.page(home)
    assert browser.submit(link).status_code == 404
    later(minutes=31)
    assert "Elm" not in browser.page(home)
    ask(browser)
    link = re.search(r"/portal/\S+", desk.mail[0].get_content())[0]
    later(minutes=16)
    assert browser.submit(link).status_code == 404


def test_a_correction_is_checked_and_refused_in_their_language(desk, home):
    portal, form = desk.portal(), {"field": "address", "label": "Home", "replacing": desk.fact()["id"]}
    assert "nunca guardamos" in portal.refusal(f"{home}/facts?lang=es", **form, value="Call +44 7700 900123")["message"]
    portal.do(f"{home}/facts", **form, value="2 Ash Lane")
    assert (desk.fact()["value"], desk.fact()["entered_by"]) == ("2 Ash Lane", "The customer")


def test_opting_out_stops_learning_and_use_and_only_they_can_undo_it(desk, home):
    portal, customer = desk.portal(), desk.customer_id()
    portal.do(f"{home}/consent")
    chat = desk.chat("I always pay by card.", key="while-out", status="open")
    card = desk.agent.page(f"/conversations/{chat}/details")
    assert "opted out" in card and "Elm" not in card and "PO number" not in card
    assert "14 Elm Road" in portal.page(home)
    assert (
        desk.agent.refusal(f"/customers/{customer}/facts", field="payment", value="cash")["code"] == "memory_not_in_use"
    )
    desk.api("POST", "/customers", {"identifier": "dana", "opted_out": False})
    desk.api("POST", "/customers/omar/merge", {"other": "dana"})
    assert desk.api("GET", "/customers/dana")["opted_out"]

    desk.portal().do(f"{home}/consent", on="on")
    desk.chat("I always pay by card.", "I prefer Spanish, please.", key="while-out")
    assert set(desk.facts()) == {"address", "language"}


def test_every_language_has_every_phrase():
    def outline(language):
        book = phrasebook(language)
        return {(part, key): set(re.findall(r"{\w+}", text)) for part in book for key, text in book[part].items()}

    assert set(LANGUAGES) == {"en", "ar", "es", "de"}
    assert all(outline(language) == outline("en") for language in LANGUAGES)
