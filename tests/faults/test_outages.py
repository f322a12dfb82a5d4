"""A full disk, a provider that never answers, and a client that never reads."""

import re
import resource
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BytesIO
from secrets import token_hex
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from inbox.accounts import providers
from inbox.ai.provider import Connection
from inbox.events import work
from tests.support.commands import Install, wait_until
from tests.support.desk import Desk, close_app, open_app
from tests.support.postgres import Postgres
from tests.support.serving import served

ROOM = 600_000


def long_chat(number):
    said = ("I live at 14 Elm Road.", " ".join(token_hex(4) for _ in range(2000)), "Thanks")
    messages = [{"role": "customer", "text": text} for text in said]
    return {"id": f"k{number}", "customer": {"identifier": f"c{number}"}, "messages": messages}


@contextmanager
def little_room(folder, server, postgres):
    """A limit on the size of files makes the system refuse writes, as a full disk does, and needs no privileges."""
    if postgres:
        postgres.control("restart", largest_file=postgres.log_position() + ROOM)
        yield
        postgres.control("restart")
    else:
        largest = max(path.stat().st_size for path in folder.glob("regulars.db*"))
        before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (largest + ROOM, before[1]))
        yield
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)


def test_on_a_full_disk_nothing_is_half_stored_and_work_goes_on_afterwards(tmp_path, database_url, later):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if database_url else None
        url = postgres.new_database() if postgres else ""
        desk, install = (
            Desk(open_app(tmp_path / "data", database_url=url)),
            Install(tmp_path, REGULARS_DATABASE_URL=url),
        )
        stack.callback(close_app, desk.app)
        install.token, stored = desk.token, 0
        with install.started() as server:
            with little_room(tmp_path / "data", server, postgres), pytest.raises(HTTPError) as refusal:
                for stored in range(500):
                    install.api("/conversations", long_chat(stored))
            assert refusal.value.status == 500 and stored > 0
            assert desk.call("GET", f"/customers/c{stored}").status_code == 404
            install.api("/conversations", long_chat(stored))
        later(minutes=10)
        desk.work()
        for number in range(stored + 1):
            assert len(desk.api("GET", f"/conversations/k{number}")["messages"]) == 3
            assert desk.fact(customer=f"c{number}")["confirmations"] == 1
        assert desk.api("GET", "/status") == {"pending_jobs": 0, "failed_jobs": 0}
        assert "Elm" not in "".join(server.log)


def test_a_provider_that_hangs_holds_up_nobody_and_the_built_in_reader_takes_over(desk, provider, monkeypatch):
    monkeypatch.setattr(providers, "Connection", partial(Connection, deadline=1))
    monkeypatch.setattr(work, "BACK_OFF_SECONDS", (0, 0, 0))
    provider.trickle()
    visitor, replies = desk.visitor(sub="omar").say("Hello"), []

    def reply_meanwhile():
        desk.agent.do("/conversations/1/messages", role="agent", text=f"Reply {len(replies)}")
        replies.append(f"Reply {len(replies)}" in visitor.sees())

    provider.on_request = reply_meanwhile
    with served(desk.app):
        desk.chat("I live at 14 Elm Road.", work=False)
        wait_until(desk.facts)
    assert replies == [True] * 3
    assert (desk.fact()["reader"], desk.fact()["confirmations"]) == ("built-in", 1)


def test_downloads_that_nobody_reads_hold_up_nobody(desk):
    visitor = desk.visitor(sub="dana").say("Here it is", files=(BytesIO(b"x" * 15_000_000), "large.txt"))
    link = re.search(r'href="([^"]+/files/[^"?]+)', visitor.sees())[1]
    with served(desk.app) as address, ExitStack() as stack:
        for _ in range(14):
            assert stack.enter_context(urlopen(address + link, timeout=20)).status == 200
        assert urlopen(f"{address}/healthz", timeout=20).status == 200
