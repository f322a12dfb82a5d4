"""Every daily page at 1,000 conversations and at 450,000: python -m benchmarks.scale [--postgres] [SIZE]"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.filling import GOODS
from benchmarks.timing import milliseconds, p95, running_desk, signed_in
from tests.support.commands import wait_until

TRIES = 60


def pages(client, size):
    def chat(n):
        return n * 7919 % size + 1

    def open_chat(n):
        return (n + 1) * (100 if size > 10_000 else 10)

    def customer(n):
        return chat(n) // 3 + 1

    return {
        "list": lambda n: client.get("/conversations"),
        "open": lambda n: client.get(f"/conversations/{chat(n)}"),
        "reply": lambda n: client.post(
            f"/conversations/{open_chat(n)}/messages", data={"role": "agent", "text": "On its way."}
        ),
        "search, common word": lambda n: client.get(f"/search?q={GOODS[n % len(GOODS)]}"),
        "search, rare word": lambda n: client.get(f"/search?q={70_000 + n * 37}"),
        "search, no match": lambda n: client.get(f"/search?q=zebra{n}x"),
        "customer page": lambda n: client.get(f"/customers/{customer(n)}"),
        "card": lambda n: client.get(f"/conversations/{chat(n)}/details"),
        "customer list": lambda n: client.get("/customers"),
        "customer search": lambda n: client.get(f"/customers?q=pat{customer(n)}@example.com"),
        "API memory": lambda n: client.get(f"/api/v1/customers/c{customer(n)}/memory"),
        "API recall": lambda n: client.get(f"/api/v1/customers/c{customer(n)}/recall?q=kettle"),
        "API list": lambda n: client.get("/api/v1/conversations?status=open"),
        "resolve": lambda n: client.post(f"/conversations/{open_chat(n)}/resolved"),
    }


def while_replying(install, client, action):
    """How long the action takes with its background work, and the longest that a reply waited meanwhile."""

    def act():
        started = time.perf_counter()
        action()
        wait_until(lambda: not install.api("/status")["pending_jobs"], 600)
        return time.perf_counter() - started

    with ThreadPoolExecutor() as pool:
        done, waits = pool.submit(act), []
        while not (waits and done.done()):
            waits += milliseconds(
                lambda _: client.post("/conversations/10/messages", data={"role": "note", "text": "Hi"}), 1
            )
            time.sleep(0.3)
        return f"{done.result():.1f} s; a reply waited {max(waits):,.0f} ms at most"


def measure(size, postgres):
    with running_desk(size, postgres=postgres) as install:
        client, timings = signed_in(install), {}
        for name, request in pages(client, size).items():
            milliseconds(lambda n, request=request: request(TRIES + n), 3)
            timings[name] = p95(milliseconds(request, TRIES))
        install.settle()
        for name, path in (("Erase a customer", "/customers/c50"), ("Delete all memory", "/memory")):
            print(
                f"{name}, at {size:,}:",
                while_replying(install, client, lambda path=path: install.api(path, method="DELETE")),
            )
        return timings


def main():
    postgres, size = "--postgres" in sys.argv, int(next(filter(str.isdecimal, sys.argv), 450_000))
    small, large = measure(1000, postgres), measure(size, postgres)
    print(f"| p95 on {'PostgreSQL' if postgres else 'SQLite'} | 1,000 | {size:,} | Ratio |")
    for name in small:
        print(f"| {name} | {small[name]:.0f} ms | {large[name]:.0f} ms | {large[name] / small[name]:.1f} |")


if __name__ == "__main__":
    main()
