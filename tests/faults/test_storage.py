import shutil
import sqlite3
from contextlib import closing

import pytest
from pydantic import SecretStr

from inbox.core import schema
from inbox.core.errors import Refusal
from inbox.core.paths import ASSETS
from tests.support.commands import Install
from tests.support.desk import close_app, open_app
from tests.support.furnishing import furnish


def restored(desk, folder, backup, database_url):
    folder.mkdir()
    Install(folder, REGULARS_DATABASE_URL=database_url).run("restore", backup)
    close_app(desk.app)
    desk.app = open_app(folder / "data", database_url=database_url)


def test_a_backup_restores_whole_and_moves_between_databases(desk, tmp_path, database_url, request):
    """On PostgreSQL this goes to SQLite and back."""
    furnish(desk)
    desk.chat("I always pay cash.")
    desk.portal().do(f"/portal/{desk.key}/facts/{desk.fact('payment')['id']}", "DELETE")
    desk.api("DELETE", "/customers/omar")
    before, install = desk.api("GET", "/customers/dana/export"), Install(tmp_path, REGULARS_DATABASE_URL=database_url)
    install.run("backup", tmp_path / "one.zip")
    assert "has a workspace already" in install.run("restore", tmp_path / "one.zip", succeeds=False).stderr
    restored(desk, tmp_path / "second", tmp_path / "one.zip", "")
    Install(tmp_path / "second").run("backup", tmp_path / "two.zip")
    restored(
        desk,
        tmp_path / "third",
        tmp_path / "two.zip",
        database_url and request.getfixturevalue("postgres").new_database(),
    )

    assert desk.api("GET", "/customers/dana/export") == before
    assert len(desk.api("GET", "/messages?q=porch")["hits"]) == 1
    desk.chat("I always pay cash.")
    desk.chat("Hello", customer="new")
    assert "payment" not in desk.facts() and desk.customer_id("new") == 3
    close_app(desk.app)


@pytest.mark.sqlite_only
def test_an_upgrade_leaves_a_snapshot_until_somebody_is_erased(desk, tmp_path, monkeypatch):
    desk.chat("I live at 14 Elm Road.")
    newer = shutil.copytree(ASSETS / "migrations", tmp_path / "newer" / "migrations")
    head = max(path.name[:4] for path in (newer / "versions").glob("0*.py"))
    (newer / "versions" / "next.py").write_text(f"revision, down_revision = 'next', '{head}'\ndef upgrade(): pass\n")
    with monkeypatch.context() as patch:
        patch.setattr(schema, "ASSETS", newer.parent)
        close_app(open_app(tmp_path / "data"))
    (snapshot,) = (tmp_path / "data").glob("before-upgrade-*.db")
    with closing(sqlite3.connect(snapshot)) as copy:
        assert copy.execute("SELECT value FROM facts").fetchall() == [("14 Elm Road",)]
    with pytest.raises(Refusal, match="newer release"):
        open_app(tmp_path / "data")
    desk.api("DELETE", "/customers/dana")
    desk.work()
    assert not snapshot.exists()


def test_metrics_need_their_token(desk):
    desk.chat("Hello", work=False)
    assert desk.browser().get("/metrics", headers={"Authorization": "Bearer "}).status_code == 401
    desk.app.config["SETTINGS"].metrics_token = SecretStr("figures")
    shown = desk.browser().get("/metrics", headers={"Authorization": "Bearer figures"}).text
    assert 'regulars_jobs{state="pending"} 2.0' in shown and 'endpoint="api.post_conversation"' in shown
