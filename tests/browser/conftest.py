import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.desk import PASSWORD
from tests.support.serving import served

expect.set_options(timeout=15_000)
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def chromium():
    """There is no skipping: without a browser, these tests fail."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS)), None))
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    """Each page is another person's browser. A script error or a breach of the content policy fails the test."""
    contexts, faults = [], []

    def open_page(address, **options):
        contexts.append(
            chromium.new_context(
                **{"base_url": address, "viewport": {"width": 1360, "height": 860}, "locale": "en-GB", **options}
            )
        )
        contexts[-1].on("weberror", lambda fault: faults.append(str(fault.error)))
        contexts[-1].on(
            "console",
            lambda line: (
                "Content Security Policy" in line.text
                and "frame-ancestors" not in line.text
                and faults.append(line.text)
            ),
        )
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def address(desk):
    with served(desk.app) as address:
        yield address


@pytest.fixture
def staff(desk, address, new_page):
    def sign_in(role, path="/", **options):
        page = new_page(address, **options)
        page.goto(path)
        page.get_by_label("Email").fill(f"{role}@{desk.domain}")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("navigation", name="Main", include_hidden=True)).to_be_attached()
        page.wait_for_load_state()
        return page

    return sign_in


@pytest.fixture
def shop_address(desk, address):
    """A business's site, on another host name than the desk."""

    class Shop(BaseHTTPRequestHandler):
        def do_GET(self):
            claims = {name: values[0] for name, values in parse_qs(urlsplit(self.path).query).items()}
            language = claims.pop("lang", "en")
            token = desk.identity_token(**claims) if claims else ""
            script = (
                f'<script src="{address}/widget.js" data-workspace="{desk.key}" data-identity="{token}" async></script>'
            )
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Security-Policy", f"default-src {address}")
            self.end_headers()
            self.wfile.write(f'<!doctype html><html lang="{language}"><title>Shop</title><body>{script}'.encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Shop) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        origin = f"http://localhost:{server.server_port}"
        desk.admin.do("/settings/widget/origins", origins=origin)
        yield origin
        server.shutdown()


@pytest.fixture
def shopper(shop_address, new_page):
    """Opens the chat, and gives the shop's page and the chat's frame."""

    def open_chat(query="", page=None):
        page = page or new_page(shop_address)
        page.goto(f"/?{query}")
        page.locator("regulars-chat button").click()
        chat = page.frame_locator("regulars-chat iframe")
        expect(chat.locator("textarea")).to_be_enabled()
        return page, chat

    return open_chat
