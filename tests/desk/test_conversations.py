import re

import pytest
from sqlalchemy import event

from inbox.conversations.models import Conversation, Message
from inbox.core.db import db


def status(desk):
    return [conversation.status for conversation in desk.rows(Conversation)]


def rows(browser, query=""):
    return [int(row) for row in re.findall(r'data-row="(\d+)"', browser.page(f"/?{query}"))]


def test_a_reply_reaches_the_customer_and_a_private_note_does_not(desk):
    dana = desk.visitor(sub="dana").say("Where is my order?")
    desk.agent.do("/conversations/1/messages", role="note", text="She is a regular")
    assert rows(desk.agent, "view=unassigned") == [1]
    desk.agent.do("/conversations/1/messages", role="agent", text="On its way")
    assert "On its way" in dana.sees() and "regular" not in dana.sees()
    assert (rows(desk.agent, "view=mine"), rows(desk.agent, "view=unassigned"), rows(desk.manager, "view=mine")) == (
        [1],
        [],
        [],
    )
    assert "regular" not in dana.portal().page(f"/portal/{desk.key}/chats/1")


def test_sending_again_never_doubles_a_message(desk):
    desk.visitor().say("Hello", "Hello", key="one")
    for _ in range(2):
        desk.agent.do("/conversations/1/messages", role="agent", text="Hi", key="two")
    assert [message.text for message in desk.rows(Message)] == ["Hello", "Hi"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("./run.sh -U <id>", "./run.sh -U &lt;id&gt;"),
        ("{{7*7}} &amp; setup.py", "{{7*7}} &amp;amp; setup.py"),
        ('<b hx-get="/">x</b> javascript://a.bc', "&lt;b hx-get=&#34;/&#34;&gt;x&lt;/b&gt; javascript://a.bc"),
        (
            "<https://a.example/?b=1&c=2>",
            '&lt;<a href="https://a.example/?b=1&amp;c=2" target="_blank" rel="noopener noreferrer">https://a.example/?b=1&amp;c=2</a>&gt;',
        ),
    ],
)
def test_text_stays_text(desk, typed, shown):
    visitor = desk.visitor().say(typed)
    assert f'dir="auto">{shown}</p>' in visitor.sees()
    assert f'dir="auto">{shown}</p>' in desk.guest.page("/conversations/1")


def test_limits_are_stated(desk):
    visitor = desk.visitor().say("Hello")
    assert (
        "20,001 characters"
        in desk.agent.refusal("/conversations/1/messages", role="agent", text="x" * 20_001)["message"]
    )
    assert visitor.post("introduction", name="x" * 300_000).status_code == 413
    assert [visitor.post("messages", text="Hi").status_code for _ in range(60)][-2:] == [204, 429]


def test_the_timer_closes_quiet_chats_but_none_that_waits_for_us(desk, later):
    desk.chat("I live at 14 Elm Road.", "A: Thanks, anything else?", status="open")
    desk.chat("Is anybody there?", "N: I'll look later", customer="omar", status="open")
    later(hours=23)
    desk.tick()
    assert status(desk) == ["open", "open"]
    later(hours=2)
    desk.tick()
    assert status(desk) == ["resolved", "open"]
    assert desk.facts() == {"address": "14 Elm Road"}


def test_an_afterthought_reopens_and_a_new_visit_starts_anew(desk, later):
    dana = desk.visitor(sub="dana").say("Hello")
    desk.agent.do("/conversations/1/resolved")
    dana.say("One more thing")
    assert status(desk) == ["open"]
    desk.agent.do("/conversations/1/resolved")
    later(seconds=5)
    desk.visitor(sub="dana").say("Back again")
    assert status(desk) == ["resolved", "open"]


def test_spam_stays_out_of_the_inbox(desk):
    visitor = desk.visitor().say("Buy now")
    desk.agent.do("/conversations/1/spam")
    visitor.say("Buy more")
    assert (rows(desk.agent), rows(desk.agent, "status=spam")) == ([], [1])


def test_long_lists_and_threads_are_paged(desk):
    first = desk.chat(*(f"Line {number}." for number in range(120)), status="open")
    for number in range(55):
        desk.chat("Hello", customer=f"c{number}", status="open")
    newest = rows(desk.guest)
    assert len(newest) == 50 and rows(desk.guest, f"after={newest[-1]}") == [6, 5, 4, 3, 2, 1]
    assert "Line 0." not in desk.guest.page(f"/conversations/{first}")
    assert "Line 0." in desk.guest.page(f"/conversations/{first}?message=1")


@pytest.mark.parametrize("path", ["/", "/conversations/1", "/customers", "/customers/1", "/companies"])
def test_a_page_takes_the_same_number_of_queries_however_much_it_lists(desk, path):
    def queries():
        made = []
        with desk.inside():
            engine = db.engine
        event.listen(engine, "before_cursor_execute", count := lambda *_: made.append(1))
        desk.agent.page(path)
        event.remove(engine, "before_cursor_execute", count)
        return len(made)

    def grow(numbers):
        for number in numbers:
            desk.chat("I live at 14 Elm Road.", "Hello", "Thanks", details={"company": "Own"})
            chat = desk.chat("Hello", customer=f"c{number}", status="open", details={"company": f"Firm {number}"})
            desk.agent.do(f"/conversations/{chat}/messages", role="agent", text="Hi")

    grow(range(2))
    few = queries()
    grow(range(2, 8))
    assert queries() == few
