"""From Resolve to the card, and the daily pages while 10,000 imported chats wait to be learned."""

import random
import time
from statistics import median

from benchmarks.filling import made_up_chat, open_chat
from benchmarks.scale import daily_work
from benchmarks.timing import MODEL, milliseconds, p95, print_table, running_desk, signed_in
from inbox.conversations.listing import conversation_by_key
from tests.support.commands import wait_until

SIZE, WAITING, TRIES = 20_000, 10_000, 60
PAGES = ("List", "Open", "Reply", "Search, common word", "Customer page", "Card")


def resolve_to_card(install, client, name):
    install.api("/conversations", made_up_chat(name, 20) | {"status": "open"})
    with install.desk.inside():
        chat = conversation_by_key(name).id

    def resolve(_):
        client.post(f"/conversations/{chat}/resolved")
        wait_until(lambda: "Elm Road" in client.get(f"/conversations/{chat}/details").text)

    return milliseconds(resolve)


def measure(install, client, phase):
    """With a pause before each request, as between people's clicks, so that it can meet learning at any point."""
    chance, work, took = random.Random(3), daily_work(client, SIZE), {name: [] for name in PAGES}
    for number in range(TRIES):
        for name in PAGES:
            time.sleep(chance.uniform(0.02, 0.08))
            took[name].append(milliseconds(work[name], number))
    return took | {"Resolve to card": [resolve_to_card(install, client, f"{phase}{n}") for n in range(TRIES)]}


def main(postgres=False):
    with running_desk(SIZE, postgres=postgres, model=MODEL) as install:
        client = signed_in(install)
        client.get(f"/conversations/{open_chat(0, SIZE)}")
        idle = measure(install, client, "idle")
        install.process.terminate()
        history = install.write("history.jsonl", *(made_up_chat(f"old{n}") for n in range(WAITING)))
        install.run("import", history, "--learn")
        with install.started():
            client, before = signed_in(install), install.api("/status")["pending_jobs"]
            busy, left = measure(install, client, "busy"), install.api("/status")["pending_jobs"]
        assert left, "The backlog ended before the measuring did."
    rows = [
        [
            name,
            *(
                f"{of(idle[name]):.0f} > {of(busy[name]):.0f} ms, {of(busy[name]) / of(idle[name]):.1f}x"
                for of in (median, p95)
            ),
        ]
        for name in idle
    ]
    print_table([f"Idle > learning, on {'PostgreSQL' if postgres else 'SQLite'}", "Median", "p95"], rows)
    print(f"Meanwhile, the waiting jobs went from {before:,} to {left:,}.\n")
