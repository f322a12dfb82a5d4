"""A filled desk in a process of its own, and a signed-in client that times real requests."""

import re
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2

from benchmarks.filling import fill
from tests.support.commands import Install
from tests.support.desk import PASSWORD, Desk, close_app, open_app
from tests.support.postgres import Postgres


@contextmanager
def running_desk(conversations, *, postgres=False, **environment):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = (
            stack.enter_context(Postgres("-c shared_buffers=512MB -c max_wal_size=4GB")).new_database()
            if postgres
            else ""
        )
        desk = Desk(open_app(folder / "data", database_url=url))
        stack.callback(close_app, desk.app)
        if conversations:
            with desk.inside() as session:
                fill(session, conversations)
        install = Install(folder, REGULARS_DATABASE_URL=url, **environment)
        install.token, install.desk = desk.token, desk
        install.process = stack.enter_context(install.started())
        install.settle()
        yield install


def signed_in(install, role="admin"):
    client = httpx2.Client(base_url=install.address, timeout=300, trust_env=False)

    def token(path):
        return re.search(r'name="csrf-token" content="([^"]+)"', client.get(path).text)[1]

    client.post(
        "/sign-in", data={"csrf_token": token("/sign-in"), "email": f"{role}@example.com", "password": PASSWORD}
    )
    client.headers.update(
        {"X-CSRFToken": token("/profile"), "HX-Request": "true", "Authorization": f"Bearer {install.token}"}
    )
    return client


def milliseconds(request, times):
    """Each duration. `request` is given the try's number, and must not be refused."""
    durations = []
    for number in range(times):
        started = time.perf_counter()
        response = request(number)
        durations.append((time.perf_counter() - started) * 1000)
        assert getattr(response, "status_code", 200) < 400, response.text
    return durations


def p95(durations):
    return statistics.quantiles(durations, n=20, method="inclusive")[-1]
