import re
from io import BytesIO

import pyotp
import pytest

from inbox.conversations.models import Attachment, Conversation
from inbox.core import clock, stretches
from tests.support.desk import PASSWORD
from tests.support.stand_ins import PNG


def rows(browser, query=""):
    return [int(row) for row in re.findall(r'data-row="(\d+)"', browser.page(f"/?{query}"))]


def marks(desk, query):
    return re.findall(r"<mark>(.*?)</mark>", desk.guest.page(f"/search?{query}"))


@pytest.mark.parametrize(
    ("said", "query", "marked"),
    [
        ("Two <b>kettles</b> leak", "kettle", ["kettles"]),
        ("Ya llegó el café", "CAFE", ["café"]),
        ("أريد الغلاية", "غلاية", ["الغلاية"]),
        ("配送が遅れています", "配送", ["配", "送"]),
        ("Order AB-1234", "ab-1234", ["AB", "1234"]),
    ],
)
def test_search_finds_and_marks_words_in_any_script(desk, said, query, marked):
    desk.chat(said, "Something else")
    assert marks(desk, f"q={query}") == marked
    assert "<b>" not in desk.guest.page(f"/search?q={query}")


def test_search_reaches_back_through_every_stretch_once(desk, monkeypatch):
    monkeypatch.setattr(stretches, "_LENGTHS", (2, 5))
    for number in range(9):
        desk.chat(f"Kettle {number}", customer=f"pat{number}", details={"name": f"Pat {number}"})
    newest_first = list(range(8, -1, -1))
    assert [int(hit["message"]["text"][-1]) for hit in desk.api("GET", "/messages?q=kettle")["hits"]] == newest_first
    for word in ("pa", "pat"):
        page = desk.api("GET", f"/customers?q={word}&limit=6")
        rest = desk.api("GET", f"/customers?q={word}&before={page['next']}")
        assert [int(customer["name"][-1]) for customer in page["customers"] + rest["customers"]] == newest_first


def test_search_has_filters_and_pages_and_covers_customers_and_articles(desk):
    desk.chat(*["A kettle"] * 30, "N: kettle trouble", details={"name": "Kim Kettle"})
    desk.chat("Another kettle", customer="omar", status="open", channel="sms", days_ago=9)
    desk.article("Descaling a kettle", "Use vinegar.")
    first = desk.guest.page("/search?q=kettle")
    assert "Customers</h2>" in first and "Descaling" in first and first.count("#message-") == 25
    assert len(marks(desk, re.search(r'href="\?([^"]+)">Older', first)[1].replace("&amp;", "&"))) == 7
    assert [len(marks(desk, f"q=kettle&{only}")) for only in ("role=note", "status=open", "channel=sms&days=7")] == [
        1,
        1,
        0,
    ]
    assert marks(desk, 'q=" OR * NEAR(') == []
    assert len(desk.api("GET", "/messages?q=trouble")["hits"]) == 1


def test_a_saved_reply_fills_its_variables(desk):
    assert "no variable" in desk.agent.refusal("/replies", shortcut="x", text="{{customer.password}}")["message"]
    desk.agent.do("/replies", shortcut="/Hi", text="Hi {{customer.first_name}}, {{ agent.name }} here. {{7*7}}")
    named, nameless = desk.chat("Hello", details={"name": "Dana Reyes"}), desk.chat("Hello", customer="x")
    assert 'value="Hi Dana, Agent here. {{7*7}}">hi<' in desk.agent.page(f"/conversations/{named}")
    assert 'value="Hi, Agent here.' in desk.agent.page(f"/conversations/{nameless}")


def test_labels_and_bulk_actions(desk):
    for customer in "abc":
        desk.chat("Hello", customer=customer, status="open")
    desk.agent.do("/conversations/1/labels", label=["VIP", ""])
    desk.agent.do("/conversations/bulk", ids=["2"], action="label:vip")
    assert rows(desk.guest, "label=1") == [2, 1]
    assert desk.agent.send("/conversations/bulk", ids=["1", "99"], action="resolved").status_code == 404
    desk.agent.do("/conversations/bulk", ids=["2", "3"], action="resolved")
    assert rows(desk.guest) == [1]
    assert desk.api("PATCH", "/conversations/chat-1", {"labels": ["Late"]})["labels"] == ["Late"]


def test_a_snoozed_chat_returns_on_time_or_when_the_customer_writes(desk, later):
    first, _ = desk.visitor(sub="a").say("Hello"), desk.visitor(sub="b").say("Hello")
    for chat in (1, 2):
        desk.agent.do(f"/conversations/{chat}/snooze", hours="2")
    assert (rows(desk.guest), rows(desk.guest, "status=snoozed")) == ([], [2, 1])
    first.say("Still there?")
    desk.tick()
    assert rows(desk.guest) == [1]
    later(hours=3)
    desk.tick()
    assert rows(desk.guest) == [2, 1]


def test_unread_counts_and_mentions_are_each_teammates_own(desk):
    desk.visitor().say("One", "Two")
    desk.agent.do("/conversations/1/read", up_to="1")
    assert "1 unread" in desk.agent.page("/") and "2 unread" in desk.manager.page("/")
    desk.agent.do("/conversations/1/messages", role="note", text="@manager, see guest@example.com")
    assert (rows(desk.manager, "view=mentions"), rows(desk.guest, "view=mentions")) == ([1], [])
    desk.manager.do("/conversations/1/read", up_to="3")
    assert rows(desk.manager, "view=mentions") == []


def test_round_robin_goes_to_those_who_are_available(desk):
    desk.admin.do("/settings/team/in-turn", on="on")
    desk.admin.do("/profile/available")
    for customer in "abc":
        desk.visitor(sub=customer).say("Hello", "Anyone?")
    assert [conversation.assignee_id for conversation in desk.rows(Conversation)] == [2, 3, 2]


def test_files_reach_only_those_in_the_conversation_and_are_never_active(desk, later):
    dana = desk.visitor(sub="dana").say("", files=[(BytesIO(PNG), "a.png"), (BytesIO(b"<script>"), "b.png")])
    desk.agent.do("/conversations/1/messages", role="note", files=(BytesIO(b"private"), "c.txt"))
    picture, disguised = desk.guest.get("/files/1"), desk.guest.get("/files/2")
    assert (picture.mimetype, disguised.mimetype) == ("image/png", "application/octet-stream")
    assert (
        disguised.headers["Content-Disposition"].startswith("attachment")
        and "sandbox" in picture.headers["Content-Security-Policy"]
    )
    link = re.search(r'src="([^"]+)"', dana.sees())[1]
    assert "c.txt" not in dana.sees() and desk.browser().get(link).data == PNG
    assert desk.browser().get(link.replace("/files/1.", "/files/3.")).status_code == 401
    own, other = dana.portal(), desk.portal("omar")
    assert [
        browser.get(f"/portal/{desk.key}/files/{file}").status_code
        for browser, file in ((own, 1), (own, 3), (other, 1))
    ] == [200, 404, 404]
    assert len(own.get(f"/portal/{desk.key}/download").json["files"]) == 2
    later(hours=13)
    assert desk.browser().get(link).status_code == 401
    desk.agent.do("/messages/1", "DELETE")
    assert [file.name for file in desk.rows(Attachment)] == ["c.txt"]


def test_too_many_or_too_large_files_are_refused(desk):
    visitor = desk.visitor()
    assert (
        "10 files"
        in visitor.post(
            "messages", files=[(BytesIO(b"x"), "a")] * 1 + [(BytesIO(b"x"), f"{n}") for n in range(10)]
        ).json["error"]["message"]
    )
    assert visitor.post("messages", files=(BytesIO(b"x" * 22_000_000), "a")).status_code == 413
    assert desk.rows(Conversation) == []


def enable_two_factor(browser):
    totp = pyotp.TOTP(re.search(r'id="secret">(\w+)', browser.page("/profile/two-factor"))[1])
    browser.refusal("/profile/two-factor", code="wrong")
    return totp, re.findall(
        r"\w{6}-\w{6}(?=\n|</pre)", browser.do("/profile/two-factor", code=totp.at(clock.now())).text
    )


def test_two_factor_takes_each_code_once_also_after_a_password_reset(desk, later):
    def gets_in(code):
        browser = desk.browser()
        browser.page("/sign-in")
        browser.submit("/sign-in", email="agent@example.com", password=PASSWORD)
        assert browser.get("/").status_code == 302
        browser.page("/sign-in/code")
        browser.submit("/sign-in/code", code=code)
        return browser.get("/").status_code == 200

    totp, recovery = enable_two_factor(desk.agent)
    later(seconds=60)
    code = totp.at(clock.now())
    assert [gets_in(given) for given in ("000000", code, code, recovery[0].upper(), recovery[0])] == [
        False,
        True,
        False,
        True,
        False,
    ]
    link, browser = re.search(r"/password/[\w.-]+", desk.admin.do("/settings/team/3/link").text)[0], desk.browser()
    browser.page(link)
    assert browser.submit(link, password="another password").location == "/sign-in/code"


def test_an_admin_can_require_two_factor(desk):
    agent = desk.agent
    assert "own profile first" in desk.admin.refusal("/settings/team/two-factor", on="on")["message"]
    enable_two_factor(desk.admin)
    desk.admin.do("/settings/team/two-factor", on="on")
    assert agent.get("/customers").location == "/profile/two-factor"
    assert agent.refusal("/replies")["code"] == "two_factor_required"
    enable_two_factor(agent)
    assert agent.get("/customers").status_code == 200
