"""The daily pages and the big chores, at 1,000 conversations and at 450,000."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from sqlalchemy import update

from benchmarks import other_pages
from benchmarks.filling import CHATS_EACH, GOODS, any_chat, made_up_chat, open_chat
from benchmarks.timing import in_turns, milliseconds, p95, peak_megabytes, print_table, running_desk, signed_in
from inbox.core import clock
from inbox.core.db import atomic
from inbox.events.work import Work, enqueue
from inbox.memory.models import Fact, Summary
from tests.support.commands import wait_until

SMALL, MIDDLE, LARGE, TRIES = 1000, 45_000, 450_000, 60


def daily_work(client, size):
    def customer(n):
        return (any_chat(n, size) - 1) // CHATS_EACH + 1

    reply = {"role": "agent", "text": "On its way."}
    return {
        "List": lambda n: client.get("/conversations"),
        "Open": lambda n: client.get(f"/conversations/{any_chat(n, size)}"),
        "Reply": lambda n: client.post(f"/conversations/{open_chat(n, size)}/messages", data=reply),
        "Search, common word": lambda n: client.get(f"/search?q={GOODS[n % len(GOODS)]}"),
        "Search, rare word": lambda n: client.get(f"/search?q={70_000 + n * 37}"),
        "Search, no match": lambda n: client.get(f"/search?q=zebra{n}x"),
        "Customer page": lambda n: client.get(f"/customers/{customer(n)}"),
        "Card": lambda n: client.get(f"/conversations/{any_chat(n, size)}/details"),
        "Resolve": lambda n: client.post(f"/conversations/{open_chat(n, size)}/resolved"),
    }


def chores(install, client, size):
    """The imports add a ninetieth as many conversations, and a forty-fifth as many customers; a ninetieth expire."""

    def command(*arguments):
        with install.spawned(*arguments) as process:
            peak = 0
            while process.poll() is None:
                peak = max(peak, peak_megabytes(process.pid))
                time.sleep(0.2)
        assert process.returncode == 0
        return peak

    def clean_up():
        with install.desk.inside() as session, atomic():
            for kind in (Fact, Summary):
                session.execute(update(kind).where(kind.id <= size // 90).values(last_seen_at=long_ago))
            enqueue(Work.CLEAN_UP)

    long_ago = clock.now() - timedelta(days=400)
    history = install.write("history.jsonl", *(made_up_chat(f"old{n}") for n in range(size // 90)))
    rows = (f"Sam Row{n},sam{n}@example.com,s{n}\n" for n in range(size // 45))
    (install.folder / "customers.csv").write_text("name,email,identifier\n" + "".join(rows))
    return {
        "Import history": lambda: command("import", history),
        "Import customers": lambda: command("import", "customers.csv"),
        "Export customers": lambda: client.get("/customers/export").raise_for_status(),
        "Export a customer": lambda: install.api("/customers/c50/export"),
        "Cleanup": clean_up,
        "Erase a customer": lambda: install.api("/customers/c50", method="DELETE"),
        "Delete all memory": lambda: install.api("/memory", method="DELETE"),
    }


def while_replying(install, client, chore):
    """Its time with its background work, the peak memory of the process that did it, and the slowest reply."""

    def act():
        started, peak = time.perf_counter(), chore()
        wait_until(lambda: not install.api("/status")["pending_jobs"], 900)
        return time.perf_counter() - started, peak if isinstance(peak, float) else peak_megabytes(install.process.pid)

    with ThreadPoolExecutor() as pool:
        done, waits, note = pool.submit(act), [], {"role": "note", "text": "Hi"}
        while not (waits and done.done()):
            waits.append(milliseconds(lambda _: client.post("/conversations/10/messages", data=note)))
            time.sleep(0.3)
        return "{:.1f} s, {:.0f} MB, {:,.0f} ms".format(*done.result(), max(waits))


def chores_at(install, size):
    client = signed_in(install)
    return {name: while_replying(install, client, chore) for name, chore in chores(install, client, size).items()}


def main(postgres=False):
    database = "PostgreSQL" if postgres else "SQLite"
    with running_desk(MIDDLE, postgres=postgres) as middle:
        at_middle = chores_at(middle, MIDDLE)
    with running_desk(SMALL, postgres=postgres) as small, running_desk(LARGE, postgres=postgres) as large:
        work, rows = (daily_work(signed_in(small), SMALL), daily_work(signed_in(large), LARGE)), []
        for name in work[0]:
            few, many = map(p95, in_turns([each[name] for each in work], TRIES))
            rows.append([name, f"{few:.0f} ms", f"{many:.0f} ms", f"{many / few:.1f}"])
        print_table([f"p95 on {database}", f"{SMALL:,}", f"{LARGE:,}", "Ratio"], rows)
        other_pages.compare((small, signed_in(small)), (large, signed_in(large)), [f"{SMALL:,}", f"{LARGE:,}", "Ratio"])
        rows = [[name, at_middle[name], took] for name, took in chores_at(large, LARGE).items()]
        print_table([f"Time, memory and slowest reply on {database}", f"{MIDDLE:,}", f"{LARGE:,}"], rows)
