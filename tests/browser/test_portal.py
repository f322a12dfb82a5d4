import re

import pytest
from playwright.sync_api import expect

CONSENT = "Let the assistant remember things about me"


@pytest.fixture
def open_portal(desk, shopper):
    desk.chat("I live at 14 Elm Road.", "I always pay cash.", "Thanks")

    def from_the_widget(language, label):
        shop, chat = shopper(f"sub=dana&lang={language}")
        with shop.expect_popup() as opened:
            chat.get_by_role("button", name=label).click()
        return opened.value

    return from_the_widget


def test_in_english_a_customer_corrects_forgets_and_downloads(desk, open_portal):
    portal = open_portal("en", "What we remember")
    expect(portal.get_by_role("heading", level=1)).to_have_text("What the assistant remembers about you")
    payment = portal.get_by_role("group", name="Payment preference")
    payment.get_by_role("button", name="Correct").click()
    payment.get_by_role("combobox").select_option("Card")
    payment.get_by_role("button", name="Save").click()
    expect(payment.locator(".value")).to_have_text("Card")
    portal.get_by_role("group", name="Address").get_by_role("button", name="Forget").click()
    portal.get_by_role("dialog").get_by_role("button", name="Forget").click()
    expect(portal.get_by_text("14 Elm Road")).to_have_count(0)
    assert desk.facts() == {"payment": "card"}
    with portal.expect_download() as download:
        portal.get_by_role("link", name="Download it all").click()
    assert '"value": "card"' in download.value.path().read_text()


def test_a_customer_adds_a_second_address(desk, open_portal):
    portal = open_portal("en", "What we remember")
    portal.get_by_role("button", name="Add a detail: Address").click()
    portal.keyboard.type("8 King Street, Bath\n")
    expect(portal.get_by_role("group", name="Address · Office")).to_contain_text("8 King Street")
    assert desk.facts() == {"address": "14 Elm Road", "Office": "8 King Street, Bath", "payment": "cash"}


def test_in_arabic_it_runs_right_to_left(desk, open_portal):
    portal = open_portal("ar", "ما نتذكره عنك")
    expect(portal.get_by_role("heading", level=1)).to_have_text("ما يتذكره المساعد عنك")
    payment = portal.get_by_role("group", name="طريقة الدفع المفضلة")
    forget = payment.get_by_role("button", name="انسَ")
    assert forget.bounding_box()["x"] < payment.get_by_text("نقداً").first.bounding_box()["x"]
    forget.click()
    portal.get_by_role("dialog").get_by_role("button", name="انسَ").click()
    expect(payment).to_have_count(0)
    assert desk.facts() == {"address": "14 Elm Road"}


def test_the_checkbox_saves_on_click_and_springs_back_if_that_fails(desk, open_portal):
    portal = open_portal("en", "What we remember")
    checkbox = portal.get_by_label(CONSENT)
    for fail in (lambda route: route.abort(), lambda route: route.fulfill(status=502, body="Bad gateway")):
        portal.route(re.compile("/consent"), fail, times=1)
        checkbox.click()
        expect(portal.get_by_text("Your choice was not saved")).to_be_visible()
        expect(checkbox).to_be_checked()
    assert not desk.api("GET", "/customers/dana")["opted_out"]
    checkbox.click()
    expect(portal.get_by_role("status")).to_have_text("Saved.")
    portal.reload()
    expect(checkbox).not_to_be_checked()
    expect(portal.locator(".value").first).to_have_text("14 Elm Road")


def test_a_visitor_proves_their_email_in_the_chat(desk, shopper):
    desk.chat("I live at 14 Elm Road.", details={"email": "dana@example.com"})
    shop, chat = shopper()
    chat.get_by_label("Email").fill("dana@example.com")
    chat.get_by_role("button", name="Save").click()
    chat.get_by_role("button", name="Email me a code").click()
    code = chat.get_by_label("Code")
    expect(code).to_be_visible()
    while not desk.mail:
        shop.wait_for_timeout(50)
    code.fill(re.search(r"\d{6}", desk.mail[0].get_content())[0])
    code.press("Enter")
    expect(code).to_have_count(0)
    with shop.expect_popup() as opened:
        chat.get_by_role("button", name="What we remember").click()
    expect(opened.value.locator(".value")).to_have_text("14 Elm Road")
