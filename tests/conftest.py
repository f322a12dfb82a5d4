import os
import shutil
from datetime import timedelta

import pytest
import time_machine

from inbox.core import clock
from jobs.schedule import check_mailboxes
from tests.support.desk import Desk, close_app, open_app
from tests.support.mail_servers import Dovecot, PostOffice
from tests.support.postgres import Postgres
from tests.support.provider_server import ProviderServer
from tests.support.stand_ins import Meta


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("REGULARS_")]:
        monkeypatch.delenv(name)


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Run the tests that use a database on PostgreSQL.")


def pytest_collection_modifyitems(config, items):
    """Each run takes the tests that make sense on its database."""
    if config.getoption("--postgres"):
        items[:] = [
            item for item in items if "database_url" in item.fixturenames and "sqlite_only" not in item.keywords
        ]
    else:
        items[:] = [item for item in items if "postgres_only" not in item.keywords]


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def migrated(request, tmp_path_factory):
    """A data folder and a database with no rows, to copy: migrating would be most of each test's time."""
    folder = tmp_path_factory.mktemp("migrated")
    url = request.getfixturevalue("postgres").new_database() if request.config.getoption("--postgres") else ""
    close_app(open_app(folder, database_url=url))
    return folder, url


@pytest.fixture
def database_url(request):
    """Empty for SQLite. A test without the `app` fixture gets a database that was never migrated."""
    if not request.config.getoption("--postgres"):
        return ""
    like = [request.getfixturevalue("migrated")[1]] if "app" in request.fixturenames else []
    return request.getfixturevalue("postgres").new_database(*like)


@pytest.fixture
def app(tmp_path, database_url, migrated):
    app = open_app(shutil.copytree(migrated[0], tmp_path / "data"), database_url=database_url)
    yield app
    close_app(app)


@pytest.fixture
def desk(app):
    return Desk(app)


@pytest.fixture
def provider(desk):
    with ProviderServer() as server:
        desk.use_provider(server)
        yield server


@pytest.fixture
def later():
    """Moves the clock on: later(days=3)."""
    with time_machine.travel(clock.now()) as traveller:
        yield lambda **span: traveller.shift(timedelta(**span))


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def post_office(desk, dovecot):
    """`deliver` puts mails in the mailbox, and has the desk fetch them."""

    def deliver(*mails):
        for mail in mails:
            office.arrives(mail)
        check_mailboxes(desk.app)
        desk.work()

    with PostOffice(dovecot) as office:
        desk.admin.do("/settings/email", **office.form)
        office.deliver = deliver
        yield office


@pytest.fixture
def meta(desk):
    with Meta(desk) as stand_in:
        yield stand_in.connect()
