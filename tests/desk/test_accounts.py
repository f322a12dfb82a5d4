import re

import pytest

from inbox.accounts.models import User
from inbox.web.desk.first_run import setup_path
from tests.support.desk import PASSWORD, Desk

FORM = {"workspace": "Juniper", "name": "Ada", "email": "ada@example.com", "password": PASSWORD}


def link_in(text):
    return re.search(r"/password/[\w.-]+", text)[0]


def test_first_set_up_needs_the_printed_link_and_works_once(app):
    browser = app.test_client()
    with app.app_context():
        link = setup_path()
    assert link not in browser.page("/")
    browser.page("/setup/guess", 404)
    assert "Customer memory" in browser.page(link)
    refused = browser.submit(link, **FORM | {"password": "short"})
    assert "8 to 200 characters" in refused.text
    assert 'value="ada@example.com"' in refused.text
    assert browser.submit(link, **FORM, memory="on").status_code == 303
    assert "All caught up" in browser.page("/")
    browser.page(link, 404)


def test_a_wrong_password_keeps_the_email_and_is_rate_limited(desk):
    browser = desk.browser()
    browser.page("/sign-in")
    tries = [browser.submit("/sign-in", email="agent@example.com", password="wrong") for _ in range(11)]
    assert 'value="agent@example.com"' in tries[0].text
    assert [response.status_code for response in tries] == [401] * 10 + [429]
    assert browser.submit("/sign-in", email=" Admin@Example.com ", password=PASSWORD).status_code == 303


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/customers?q=a", "/customers?q=a"),
        ("//example.org", "/"),
        ("/\\example.org", "/"),
        ("https://example.org", "/"),
    ],
)
def test_signing_in_leads_only_to_the_desk(desk, wanted, reached):
    browser = desk.browser()
    browser.page("/sign-in")
    assert browser.submit("/sign-in", email="agent@example.com", password=PASSWORD, next=wanted).location == reached


def test_someone_in_two_workspaces_chooses_one(desk):
    Desk(desk.app, "Second")
    browser = desk.browser()
    browser.page("/sign-in")
    assert "Choose a workspace" in browser.submit("/sign-in", email="agent@example.com", password=PASSWORD).text
    browser.submit("/sign-in/workspace", choice="1")
    assert "Agent at Second" in browser.page("/")


def test_an_invitation_sets_a_password_once(desk):
    link = link_in(desk.admin.do("/settings/team", email="new@example.com", name="Nia", role="MANAGER").text)
    assert link_in(desk.mail[0].get_content()).split(".")[0] == link.split(".")[0]
    browser = desk.browser()
    assert "Join Juniper" in browser.page(link)
    browser.submit(link, password="a new password")
    assert "Manager at Juniper" in browser.page("/")
    desk.browser().page(link, 404)
    assert desk.admin.refusal("/settings/team", email="NEW@example.com", role="AGENT")["field"] == "email"


def test_a_reset_link_lasts_an_hour_and_ends_other_sessions(desk, later):
    elsewhere, browser = desk.agent, desk.browser()
    browser.page("/password")
    known, unknown = (
        browser.submit("/password", email=email).text for email in ("agent@example.com", "no@example.com")
    )
    assert known == unknown
    (mail,) = desk.mail
    later(minutes=61)
    browser.page(link_in(mail.get_content()), 404)
    browser.submit("/password", email="agent@example.com")
    browser.submit(link_in(desk.mail[0].get_content()), password="a new password")
    assert browser.get("/").status_code == 200
    assert elsewhere.get("/").status_code == 302


def test_deactivating_signs_out_and_frees_their_chats(desk):
    chat = desk.chat("Hello", status="open")
    desk.agent.do(f"/conversations/{chat}/messages", role="agent", text="Hi")
    agent = next(user for user in desk.rows(User) if user.name == "Agent")
    desk.admin.do(f"/settings/team/{agent.id}/active")
    assert desk.agent.get("/").status_code == 302
    assert f'data-row="{chat}"' in desk.admin.page("/?view=unassigned")


def test_the_last_admin_stays(desk):
    assert (
        "needs an admin" in desk.admin.refusal(f"/settings/team/{desk.rows(User)[0].id}/role", role="AGENT")["message"]
    )
    desk.admin.page("/settings/team")


def test_cookies_and_pages_are_locked_down(desk):
    response = desk.browser().get("/sign-in", base_url="https://localhost")
    assert {"HttpOnly", "Secure", "SameSite=Lax"} <= set(response.headers["Set-Cookie"].split("; "))
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
