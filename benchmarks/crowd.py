"""50 agents at work while 5,000 widgets stay connected, on one process.

Each page is played as its scripts behave: it holds a stream, and fetches the parts that a notice names.
"""

import asyncio
import json
import random
import re
import resource
import time
from collections import defaultdict
from itertools import count
from statistics import median
from urllib.parse import urlsplit

import httpx2

from benchmarks.timing import MODEL, p95, peak_megabytes, print_table, running_desk, signed_in
from inbox.accounts import users
from inbox.accounts.roles import Role
from tests.support.desk import PASSWORD_HASH

AGENTS, WIDGETS, SIZE, SECONDS = 50, 5000, 20_000, 90
EXCHANGES, THINKS_SECONDS, REST_SECONDS, HEARTBEAT_SECONDS, POLL_SECONDS = 3, (2, 8), 0.12, 10, 30


class Page:
    def __init__(self, crowd, client, headers):
        self.crowd, self.client, self.headers = crowd, client, headers
        # By source: the subjects that it shows, and what it last fetched.
        self.parts, self.shown, self._fetching, self._stale = {}, {}, set(), set()
        self._changed = asyncio.Event()

    async def request(self, method, path, **form):
        response = await self.client.request(method, path, data=form or None, headers=self.headers)
        self.crowd.requests += 1
        assert response.status_code < 300, (path, response.status_code)
        return response

    async def connect(self, path):
        address = urlsplit(str(self.client.base_url))
        reader, self._writer = await asyncio.open_connection(address.hostname, address.port)
        headers = "".join(f"{name}: {value}\r\n" for name, value in {"Host": address.netloc, **self.headers}.items())
        self._writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
        assert b"text/event-stream" in await reader.readuntil(b"\r\n\r\n")
        self.crowd.start(self._listen(reader))

    async def _listen(self, reader):
        while line := await reader.readline():
            if line.startswith(b"data:"):
                self.announce(line.decode().split()[1:])
        raise AssertionError("A stream was closed.")

    def announce(self, subjects):
        for source, shown in self.parts.items():
            if not shown.isdisjoint(subjects):
                self.crowd.start(self.refresh(source))

    async def refresh(self, source):
        self._stale.add(source)
        while source in self._stale and source not in self._fetching:
            self._stale.discard(source)
            self._fetching.add(source)
            self.shown[source] = (await self.request("GET", source)).text
            self._changed.set()
            await asyncio.sleep(REST_SECONDS)
            self._fetching.discard(source)

    async def shows(self, source, text):
        while text not in self.shown.get(source, ""):
            self._changed.clear()
            await self._changed.wait()


class Crowd:
    def __init__(self, install):
        self.install, self.chance, self.numbers = install, random.Random(5), count()
        self.requests, self.delays, self.base = 0, defaultdict(list), f"/widget/{install.desk.key}"

    def start(self, work):
        self.tasks.add(task := self.group.create_task(work))
        task.add_done_callback(self.tasks.discard)

    def new_client(self):
        return httpx2.AsyncClient(base_url=self.install.address, timeout=30, trust_env=False)

    async def widget(self, number, client):
        # Rate limits go by address, and these would all have one.
        page = Page(self, client, {"HX-Request": "true", "X-Forwarded-For": f"10.0.{number // 250}.{number % 250}"})
        named = {"browser": f"{number:032}", "identity": self.install.desk.identity_token(sub=f"c{number + 1}")}
        page.headers["Regulars-Visitor"] = (await page.request("POST", f"{self.base}/session", **named)).json()[
            "session"
        ]
        page.parts[f"{self.base}/chat"] = {"chat"}
        await page.connect(f"{self.base}/live")
        return page

    async def arrival(self, name, sender, path, receiver, source, **form):
        number, started = next(self.numbers), time.perf_counter()
        text = f"About parcel P{number}: I live at {number % 90 + 1} Elm Road, so please ring twice."
        self.start(sender.request("POST", path, text=text, key=f"key{number}", **form))
        async with asyncio.timeout(30):
            await receiver.shows(source, f"P{number}:")
        self.delays[name].append((time.perf_counter() - started) * 1000)
        return f"P{number}:"

    async def think(self, page, path, **form):
        await asyncio.sleep(self.chance.uniform(*THINKS_SECONDS) - 1)
        await page.request("POST", path, **form)
        await asyncio.sleep(1)

    async def work(self, agent, user_id, widgets):
        rows = {"/conversations": {"inbox", f"read:{user_id}"}}
        await asyncio.sleep(self.chance.uniform(0, 30))
        while True:
            widget, says, agent.parts = widgets.pop(), f"{self.base}/messages", rows
            widget.client = agent.client
            mark = await self.arrival("A new chat, into the list", widget, says, agent, "/conversations")
            chat = "/conversations/" + re.findall(r'data-row="(\d+)"', agent.shown["/conversations"].split(mark)[0])[-1]
            subjects = re.findall(r'data-live="([^"]+)"', (await agent.request("GET", chat)).text)
            names = ("header", "thread", "details")
            agent.parts = rows | {
                f"{chat}/{name}": set(shown.split()) for name, shown in zip(names, subjects, strict=True)
            }
            agent.chat, last = chat, count(10**6)
            for _ in range(EXCHANGES):
                await agent.request("POST", f"{chat}/read", up_to=next(last))
                await self.think(agent, f"{chat}/presence", typing="agent")
                await self.arrival(
                    "Agent to customer", agent, f"{chat}/messages", widget, f"{self.base}/chat", role="agent"
                )
                await self.think(widget, f"{self.base}/typing")
                await self.arrival("Customer to agent", widget, says, agent, f"{chat}/thread")
            resolved = await agent.request("POST", f"{chat}/resolved")
            agent.announce(json.loads(resolved.headers["Regulars-Done"])["changed"])

    async def keep_up(self, agent):
        await asyncio.sleep(self.chance.uniform(0, POLL_SECONDS))
        for beat in count():
            if hasattr(agent, "chat"):
                await agent.request("POST", f"{agent.chat}/presence")
            if beat % (POLL_SECONDS // HEARTBEAT_SECONDS) == 0:
                agent.announce(set().union(*agent.parts.values()))
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def run(self, team):
        async with asyncio.TaskGroup() as self.group:
            self.tasks, client = set(), self.new_client()
            widgets = [await self.widget(number, client) for number in range(WIDGETS)]
            for user_id, headers in team.items():
                agent = Page(self, self.new_client(), headers)
                await agent.connect("/live")
                self.start(self.work(agent, user_id, widgets))
                self.start(self.keep_up(agent))
            self.requests = 0
            await asyncio.sleep(SECONDS)
            for task in list(self.tasks):
                task.cancel()


def team_of(install):
    """Each agent's headers, by their id."""
    team = {}
    for number in range(AGENTS):
        with install.desk.inside():
            details = {"email": f"a{number}@example.com", "name": f"Agent {number}", "password_hash": PASSWORD_HASH}
            user_id = users.add_user(role=Role.AGENT, **details).id
        client = signed_in(install, f"a{number}", {"X-Forwarded-For": f"10.1.0.{number}"})
        cookie = "; ".join(f"{name}={value}" for name, value in client.cookies.items())
        team[user_id] = {"Cookie": cookie, "HX-Request": "true", "X-CSRFToken": client.headers["X-CSRFToken"]}
    return team


def main(postgres=False):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with running_desk(SIZE, postgres=postgres, model=MODEL, REGULARS_PROXIES="1") as install:
        crowd = Crowd(install)
        asyncio.run(crowd.run(team_of(install)))
        print_table(
            [f"On {'PostgreSQL' if postgres else 'SQLite'}", "Messages", "Median", "p95"],
            [
                [name, str(len(took)), f"{median(took):.0f} ms", f"{p95(took):.0f} ms"]
                for name, took in crowd.delays.items()
            ],
        )
        failed, logged = install.api("/status")["failed_jobs"], install.process.log[1:]
        print(f"{crowd.requests / SECONDS:.0f} requests a second, none refused; {failed} failed jobs; log: {logged}")
        print(f"Peak memory: {peak_megabytes(install.process.pid):.0f} MB\n")
