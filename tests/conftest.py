import os
from datetime import timedelta

import pytest
import time_machine

from inbox.core import clock
from tests.support.desk import Desk, close_app, open_app
from tests.support.provider_server import ProviderServer


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("REGULARS_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def app(tmp_path):
    app = open_app(tmp_path / "data")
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
