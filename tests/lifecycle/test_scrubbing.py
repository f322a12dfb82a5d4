"""A table whose rows grow and go makes SQLite move them about, as years of use do."""

import os
import random
import re
import sqlite3
import threading
from contextlib import closing

import pytest
from sqlalchemy import text

from inbox.core import scrubbing
from inbox.core.db import atomic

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


def test_a_large_index_is_merged_in_steps_until_the_erased_words_are_gone(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "_MERGED_PAGES", 1)
    for number in range(6):
        desk.chat(" ".join(str(number * 10_000 + at) for at in range(1200)), customer=f"other-{number}")
        desk.chat("Ask for zzyzx at the gate.")
    desk.api("DELETE", "/customers/dana")
    desk.work()
    assert not any(b"zyzx" in path.read_bytes() for path in (tmp_path / "data").glob("regulars.db*"))
    assert len(desk.api("GET", "/messages?q=30777")["hits"]) == 1
