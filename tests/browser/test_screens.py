"""Every screen of the demo, light on a desktop and dark on a phone. SCREENSHOTS=FOLDER saves all four ways."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from inbox.demo.run import demo_app
from tests.support.desk import close_app
from tests.support.serving import served

FOLDER = os.environ.get("SCREENSHOTS")
SIZES = {"desktop": {"width": 1360, "height": 860}, "phone": {"width": 390, "height": 800}}
WAYS = [("desktop", "light"), ("phone", "dark"), *([("desktop", "dark"), ("phone", "light")] if FOLDER else [])]
PAGES = [
    *("/", "/?view=mine&status=spam", "/customers", "/customers/1", "/customers/import", "/companies", "/companies/1"),
    *(
        "/ai/memory",
        "/ai/memory/overview",
        "/ai/provider",
        "/ai",
        "/knowledge",
        "/knowledge/1",
        "/knowledge/1/edit",
        "/assistant",
        "/assistant/memory",
        "/search?q=parcel",
        "/replies",
        "/settings/email",
        "/settings/whatsapp",
        "/profile/two-factor",
        "/api/v1/docs",
        "/profile",
        "/nowhere",
    ),
    *("/settings", "/settings/team", "/settings/widget", "/settings/tokens", "/settings/work", "/settings/audit"),
]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    app = demo_app(tmp_path_factory.mktemp("demo"), "")
    with served(app) as address:
        yield address
    close_app(app)


@pytest.fixture(params=WAYS, ids="-".join)
def way(request, demo, new_page):
    size, scheme = request.param
    faults = []

    def look(page, name):
        page.evaluate("document.fonts.ready")
        if FOLDER:
            page.screenshot(path=Path(FOLDER, f"{size}-{scheme}", f"{name}.png"))
        for frame in page.frames:
            for found in Axe().run(frame).response["violations"]:
                if found["impact"] in ("serious", "critical"):
                    faults.append((name, found["id"], found["nodes"][0]["html"][:150]))
        if page.evaluate(
            "[document.documentElement, document.querySelector('main')].some(e => e.scrollWidth > e.clientWidth)"
        ):
            faults.append((name, "scrolls sideways"))

    yield new_page(demo, viewport=SIZES[size], color_scheme=scheme), look, faults


def test_staff_screens(way):
    page, look, faults = way
    for path in ("/password", "/sign-in"):
        page.goto(path)
        look(page, path[1:])
    page.get_by_role("button", name="Admin").click()
    page.get_by_role("link", name="Dana Reyes").first.click()
    expect(page.get_by_role("log")).to_contain_text("same as last time")
    look(page, "conversation")
    for key, name in (("Control+k", "palette"), ("?", "keys"), ("l", "labels")):
        page.keyboard.press(key)
        expect(page.get_by_role("dialog")).to_be_visible()
        look(page, name)
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
    if (toggle := page.get_by_role("button", name="Customer details")).is_visible():
        toggle.click()
        look(page, "details")
    page.get_by_role("button", name="View history").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    look(page, "history")
    for path in PAGES:
        page.goto(path)
        look(page, re.sub(r"\W+", "-", path).strip("-") or "inbox")
    page.goto("/assistant")
    page.get_by_role("button", name="New chat").click()
    for number, said in enumerate(
        ["Remember that we close at 4 on Saturdays.", "What do we do when a parcel is lost in Leeds?"], start=1
    ):
        page.get_by_label("Message", exact=True).fill(said)
        page.keyboard.press("Enter")
        expect(page.locator(".answer")).to_have_count(number)
    look(page, "assistant-chat")
    page.goto("/ai/memory/try")
    page.get_by_role("button", name="Try it").click()
    page.get_by_role("heading", name="Masked").scroll_into_view_if_needed()
    look(page, "try-it")
    page.goto("/ai/memory")
    page.get_by_role("button", name="Delete all memory").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    look(page, "delete-all")
    page.goto("/customers/1")
    page.get_by_label("More actions").click()
    page.get_by_role("button", name="Merge").click()
    page.get_by_role("button", name="Preview a merge with Priya").click()
    expect(page.get_by_role("dialog")).to_contain_text("After the merge")
    look(page, "merge")
    assert faults == []


@pytest.mark.parametrize("who", ["", "dana", "omar"])
def test_customer_screens(way, who):
    page, look, faults = way
    page.goto(f"/demo/shop?as={who}")
    page.locator("regulars-chat button").click()
    chat = page.frame_locator("regulars-chat iframe")
    expect(chat.locator("textarea")).to_be_enabled()
    look(page, f"widget-{who}")
    if who:
        with page.expect_popup() as opened:
            chat.locator("#portal button").click()
        portal = opened.value
        expect(portal.locator("#facts")).to_be_visible()
        look(portal, f"portal-{who}")
        portal.locator("nav a").last.click()
        look(portal, f"portal-chats-{who}")
        portal.locator("li a").last.click()
        look(portal, f"portal-chat-{who}")
        portal.locator("header button").click()
        expect(portal.locator("input[type=email]")).to_be_visible()
        look(portal, f"portal-sign-in-{who}")
    assert faults == []
