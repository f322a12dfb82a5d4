"""A table whose rows grow and go makes SQLite move them about, as years of use do."""

import os
import random
import re
import sqlite3
import threading
from contextlib import closing
from itertools import islice

import pytest
from sqlalchemy import text

from inbox.core import scrubbing
from inbox.core.db import atomic
from tests.support.desk import close_app

SEEDS = int(os.environ.get("SEEDS", 3))
pytestmark = pytest.mark.sqlite_only


def churn(session, seed):
    chance, rows = random.Random(seed), {}
    with atomic():
        session.execute(text("CREATE TABLE churn (id INTEGER PRIMARY KEY, body TEXT)"))
        session.execute(text("CREATE INDEX churn_body ON churn (body)"))
        for _ in range(6000):
            number = chance.randrange(2000)
            rows[number] = f"<{number:04}>" + "x" * chance.choice((5, 40, 300, 900, 5000))
            session.execute(text("REPLACE INTO churn VALUES (:id, :body)"), {"id": number, "body": rows[number]})
        session.execute(text("DELETE FROM churn WHERE id % 3 = 0"))
    return {number: body for number, body in rows.items() if number % 3}


def deleted_rows_in(folder):
    stored = b"".join(path.read_bytes() for path in folder.glob("regulars.db*"))
    return {number for number in map(int, re.findall(rb"<(\d{4})>x", stored)) if number % 3 == 0}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_moved_rows_leave_no_copy_and_the_rest_stay_whole_while_others_write(desk, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(scrubbing, "_SCRUBBED_PAGES", 50)
    done, written = threading.Event(), {}

    def keep_writing():
        with closing(sqlite3.connect(tmp_path / "data" / "regulars.db", 30, isolation_level=None)) as other:
            other.executescript("PRAGMA secure_delete=ON; PRAGMA wal_autocheckpoint=1")
            chance = random.Random(seed)
            while not done.wait(0.002):
                number = chance.choice(list(kept))
                written[number] = f"<{number:04}>" + "x" * chance.randrange(1, 900)
                other.execute("REPLACE INTO churn VALUES (?, ?)", (number, written[number]))

    with desk.inside() as session:
        kept = churn(session, seed)
        session.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))
        assert deleted_rows_in(tmp_path / "data")
        writer = threading.Thread(target=keep_writing)
        writer.start()
        try:
            scrubbing.scrub(())
        finally:
            done.set()
            writer.join()
        assert len(written) > 5
        assert session.scalar(text("PRAGMA integrity_check")) == "ok"
        assert dict(session.execute(text("SELECT * FROM churn")).all()) == kept | written
    assert deleted_rows_in(tmp_path / "data") == set()


@pytest.fixture
def crowded(desk):
    for number in range(6):
        desk.chat(" ".join(str(number * 10_000 + at) for at in range(1200)), customer=f"other-{number}")
    return desk


def erase_leaves_no_trace(desk, folder):
    desk.chat("Ask for zzyzx at the gate.")
    desk.api("DELETE", "/customers/dana")
    desk.work()
    assert desk.api("GET", "/status") == {"pending_jobs": 0, "failed_jobs": 0}
    assert len(desk.api("GET", "/messages?q=30777")["hits"]) == 1
    with desk.inside() as session:
        assert session.scalar(text("PRAGMA integrity_check")) == "ok"
    return not any(b"zyzx" in path.read_bytes() for path in folder.rglob("*.db*"))


def test_the_index_is_merged_to_the_end_while_new_messages_join_it(crowded, tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "_MERGED_PAGES", 1)
    assert erase_leaves_no_trace(crowded, tmp_path)
    step, rows = scrubbing._step, iter(range(10**6, 10**6 + 8))

    def step_after_two_more(writer):
        for row in islice(rows, 2):
            writer.execute("INSERT INTO message_words(rowid, words) VALUES (?, 'new')", (row,))
        return step(writer)

    monkeypatch.setattr(scrubbing, "_step", step_after_two_more)
    assert erase_leaves_no_trace(crowded, tmp_path)


def test_the_index_outlasts_any_number_of_erasures(crowded, tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "_REST_SECONDS", 0)
    with closing(sqlite3.connect(tmp_path / "data" / "regulars.db", isolation_level=None)) as writer:
        writer.executescript("PRAGMA synchronous=OFF; PRAGMA secure_delete=ON")
        for row in range(10**6, 10**6 + 1100):
            writer.execute("INSERT INTO message_words(rowid, words) VALUES (?, 'new')", (row,))
            scrubbing._merge_segments(writer, "message_words")
    assert erase_leaves_no_trace(crowded, tmp_path)


def test_a_database_that_shrinks_by_itself_or_lies_behind_a_link_is_scrubbed_too(crowded, tmp_path):
    database = tmp_path / "data" / "regulars.db"
    close_app(crowded.app)
    database.symlink_to(database.rename(tmp_path / "elsewhere.db"))
    assert erase_leaves_no_trace(crowded, tmp_path)
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.executescript("PRAGMA auto_vacuum=FULL; VACUUM")
    with crowded.inside() as session:
        churn(session, 0)
    assert erase_leaves_no_trace(crowded, tmp_path)
