"""A filled desk in a process of its own, and a signed-in client that times real requests."""

import re
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2

from benchmarks.filling import fill
from inbox.core.settings import Settings
from tests.support.commands import Install
from tests.support.desk import PASSWORD, Desk, close_app, open_app
from tests.support.postgres import Postgres

MODEL = Settings.model_fields["embedding_model"].default
POSTGRES_OPTIONS = "-c shared_buffers=512MB -c max_wal_size=4GB"
WARM_UP = 3


@contextmanager
def running_desk(conversations, *, postgres=False, model="off", **environment):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Postgres(POSTGRES_OPTIONS)).new_database() if postgres else ""
        desk = Desk(open_app(folder / "data", database_url=url))
        stack.callback(close_app, desk.app)
        if conversations:
            with desk.inside() as session:
                fill(session, conversations)
        install = Install(folder, REGULARS_DATABASE_URL=url, REGULARS_EMBEDDING_MODEL=model, **environment)
        install.token, install.desk = desk.token, desk
        install.process = stack.enter_context(install.started())
        install.settle()
        yield install


def signed_in(install, role="admin", headers=None):
    client = httpx2.Client(base_url=install.address, timeout=300, trust_env=False, headers=headers)

    def token(path):
        return re.search(r'name="csrf-token" content="([^"]+)"', client.get(path).text)[1]

    client.post(
        "/sign-in", data={"csrf_token": token("/sign-in"), "email": f"{role}@example.com", "password": PASSWORD}
    )
    client.headers.update(
        {"X-CSRFToken": token("/profile"), "HX-Request": "true", "Authorization": f"Bearer {install.token}"}
    )
    return client


def milliseconds(request, number=0):
    """`request` is given the try's number, and must not be refused. If it times itself, it gives a float."""
    started = time.perf_counter()
    answer = request(number)
    took = (time.perf_counter() - started) * 1000
    assert getattr(answer, "status_code", 200) < 300, answer.text
    return answer if isinstance(answer, float) else took


def in_turns(requests, tries):
    """The durations of each. They take turns, so that a slow spell of the machine hits all alike."""
    rounds = [[milliseconds(request, number) for request in requests] for number in range(WARM_UP + tries)]
    return list(zip(*rounds[WARM_UP:], strict=True))


def p95(durations):
    return statistics.quantiles(durations, n=20, method="inclusive")[-1]


def peak_megabytes(pid):
    """Zero once it has ended."""
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0.0


def print_against(peer, theirs, ours, tries):
    """Each is work by name; ours is on SQLite and on PostgreSQL."""
    rows = []
    for name in theirs:
        other, *own = map(statistics.median, in_turns([work[name] for work in (theirs, *ours)], tries))
        rows.append([name, f"{other:.0f} ms", *(f"{took:.1f} ms, {other / took:.1f}x" for took in own)])
    print_table(["Median", peer, "Regulars on SQLite", "Regulars on PostgreSQL"], rows)


def print_table(heads, rows):
    for cells in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(cells), "|", flush=True)
    print()
