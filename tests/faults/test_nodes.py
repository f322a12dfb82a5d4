import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException
from itertools import count
from urllib.request import Request, urlopen

import httpx2
import pytest

from tests.support.commands import Install, wait_until
from tests.support.desk import Desk, close_app, open_app
from tests.support.postgres import Postgres


def chat(number):
    messages = [{"role": "customer", "text": text} for text in ("I live at 14 Elm Road.", "Hello", "Thanks")]
    return {"id": f"k{number}", "customer": {"identifier": f"c{number}"}, "messages": messages}


def test_two_nodes_start_and_migrate_at_once_and_learn_each_chat_once(tmp_path, database_url):
    install = Install(tmp_path, REGULARS_DATABASE_URL=database_url)
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        nodes = list(pool.map(lambda _: stack.enter_context(install.started()).address, range(2)))
        install.init()
        list(pool.map(lambda at: install.api("/conversations", chat(at // 2), address=nodes[at % 2]), range(24)))
        install.settle()
        memories = [install.api(f"/customers/c{number}/memory") for number in range(12)]
        assert {(len(memory["summaries"]), memory["facts"][0]["confirmations"]) for memory in memories} == {(1, 1)}


@pytest.mark.postgres_only
def test_nodes_share_live_notices_and_rate_limits(desk, tmp_path, database_url):
    visitor, install = desk.visitor(sub="dana").say("Hello"), Install(tmp_path, REGULARS_DATABASE_URL=database_url)
    with install.started(), httpx2.Client(base_url=install.address, trust_env=False, timeout=30) as other_node:
        with other_node.stream("GET", f"{visitor.base}/live", headers=visitor.headers) as stream:
            lines = stream.iter_lines()
            next(lines)
            desk.agent.do("/conversations/1/messages", role="agent", text="Hi")
            assert next(line for line in lines if line.startswith("data:")) == "data: chat"
        browser = desk.browser()
        browser.page("/sign-in")
        for _ in range(10):
            browser.submit("/sign-in", email="guest@example.com", password="wrong")
        token = re.search(r'name="csrf-token" content="([^"]+)"', other_node.get("/sign-in").text)[1]
        assert other_node.post("/sign-in", data={"csrf_token": token, "email": "guest@example.com"}).status_code == 429


@pytest.mark.postgres_only
def test_the_desk_outlives_a_restart_of_postgresql(tmp_path, database_url, later):
    with Postgres(options="") as postgres:
        url = postgres.new_database()
        desk, install = (
            Desk(open_app(tmp_path / "data", database_url=url)),
            Install(tmp_path, REGULARS_DATABASE_URL=url),
        )
        install.token, acknowledged, numbers = desk.token, [], count()

        def post():
            with suppress(OSError, HTTPException):
                acknowledged.append(install.api("/conversations", chat(next(numbers)))["customer"]["identifier"])
            return len(acknowledged)

        with install.started(), ThreadPoolExecutor() as pool:
            wait_until(lambda: post() >= 5)
            visitor = desk.visitor(sub="dana")
            stream = urlopen(Request(f"{install.address}{visitor.base}/live", headers=visitor.headers), timeout=60)
            restart = pool.submit(postgres.control, "restart")
            before = wait_until(lambda: post() and restart.done() and len(acknowledged))
            wait_until(lambda: post() >= before + 5)
            # It may have missed notices, so it is ended, and a browser starts over.
            assert stream.read().startswith(b": ping")
        later(minutes=1)
        desk.work()
        assert {
            (len(desk.memory(customer)["summaries"]), desk.fact(customer=customer)["confirmations"])
            for customer in acknowledged
        } == {(1, 1)}
        close_app(desk.app)
