"""No page asks the database once for each thing that it shows."""

from sqlalchemy import event

from inbox.accounts import users
from inbox.accounts.roles import Role
from inbox.core.db import db
from tests.support.desk import PASSWORD_HASH
from tests.support.furnishing import furnish, routes

ASKED = ("?q=parcel", "?status=resolved&q=pat")


def add_people_and_chats(desk, numbers):
    for n in numbers:
        details = {
            "name": f"Pat {n}",
            "email": f"pat{n}@example.com",
            "company": "Brightwell" if n % 2 else f"Firm {n}",
        }
        with desk.inside():
            user = users.add_user(
                email=f"a{n}@example.com", name=f"A {n}", role=Role.AGENT, password_hash=PASSWORD_HASH
            )
        for customer, status in ((f"pat{n}", "open"), (f"pat{n}", "resolved"), ("dana", "open")):
            more = {} if customer == "dana" else {"details": details}
            chat = desk.chat(
                "Where is my parcel?", "A: On its way.", "Thanks", customer=customer, status=status, **more
            )
            desk.agent.do(f"/conversations/{chat}/labels", label=f"Label {n}")
            desk.agent.do(f"/conversations/{chat}/assignee", user=user.id)
        desk.agent.do("/conversations/1/messages", role="note", text=f"Parcel {n}")
        desk.article(f"Parcel {n}", "Parcels take two days.")
        desk.agent.do("/replies", shortcut=f"r{n}", text="Hello {{customer.name}}")
    desk.work()


def test_each_page_runs_as_many_queries_with_more_to_show(desk):
    values, visitor = furnish(desk), desk.visitor(sub="dana")
    values["chat_id"] = int(desk.admin.do("/assistant/chats").headers["HX-Redirect"].rpartition("/")[2])
    staff = {"Authorization": f"Bearer {desk.token}"}
    visits = [
        (browser, url + query, headers)
        for prefix, browser, headers in (
            (("desk.", "api."), desk.admin, staff),
            (("widget.", "portal."), visitor.portal(), visitor.headers),
        )
        for method, url, rule in routes(desk.app, prefix, values)
        for query in ASKED
        # These grow with one customer's history by design.
        if method == "GET" and not rule.endpoint.endswith(("export", "export_customer", "download_all", "merge"))
    ]
    with desk.inside():
        engine, queries = db.engine, []
    event.listen(engine, "before_cursor_execute", lambda *_: queries.append(1))

    def counts():
        found = {}
        for browser, url, headers in visits:
            queries.clear()
            browser.get(url, headers=headers).close()
            found[url] = len(queries)
        return found

    add_people_and_chats(desk, range(6))
    few = counts()
    add_people_and_chats(desk, range(6, 10))
    assert max(few.values()) > 5
    assert {url: (few[url], many) for url, many in counts().items() if many > few[url]} == {}
