"""Clears SQLite's files of what deleted rows leave behind, in steps so short that other writes go on.

`secure_delete` zeroes a row where it is. Three kinds of copy outlast it: its words in a full-text index, older versions
of its page in the log, and the place in a page from which it was once moved. VACUUM would clear the last kind too, but
stops every writer for as long as it takes to rewrite the database.
"""

import os
import sqlite3
import struct
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from io import FileIO
from pathlib import Path

from flask import current_app

from inbox.core.db import WRITE_WAIT_SECONDS, db, sqlite_writer

_MERGED_PAGES, _SCRUBBED_PAGES = 100, 2000
_REST_SECONDS = 0.01
# By the first byte of a b-tree page: sqlite.org/fileformat2.html#b_tree_pages
_HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}
# Other pages start with a page number. From here on, its first byte could pass for one of those.
_MOST_PAGES = 2 << 24


class LogInUse(Exception):
    """A long read still needs the pages as they were."""


def scrub(indexes: tuple[str, ...]) -> None:
    path = str(db.engine.url.database)
    # A checkpoint holds up writers while it waits, so the connection that runs them hardly does.
    with (
        closing(sqlite3.connect(path, WRITE_WAIT_SECONDS, isolation_level=None)) as writer,
        closing(sqlite3.connect(path, 0.05, isolation_level=None)) as checker,
    ):
        writer.execute("PRAGMA secure_delete=ON")
        for index in indexes:
            _merge_segments(writer, index)
        page_size, pages = writer.execute("SELECT * FROM pragma_page_size, pragma_page_count").fetchone()
        if pages >= _MOST_PAGES:
            writer.execute("VACUUM")
        else:
            # The first page holds the schema alone.
            for first in range(1, pages, _SCRUBBED_PAGES):
                _keep_trying(partial(_zero_gaps, writer, checker, _opened_for_good(path), first * page_size, page_size))
        _keep_trying(lambda: _checkpoint(checker, "TRUNCATE"))


def _merge_segments(writer: sqlite3.Connection, index: str) -> None:
    """FTS5 drops the words of deleted rows when it merges all its segments, which a negative amount starts."""
    amount, changed = -_MERGED_PAGES, True
    while changed:
        with _step(writer):
            before = writer.total_changes
            writer.execute(f"INSERT INTO {index}({index}, rank) VALUES ('merge', ?)", (amount,))
            amount, changed = _MERGED_PAGES, writer.total_changes - before > 1


def _zero_gaps(writer: sqlite3.Connection, checker: sqlite3.Connection, file: FileIO, start: int, size: int) -> bool:
    """Zeroes the unused middle of some pages, which SQLite never reads. False if it must be tried again."""
    with _step(writer):
        # With the write lock held and the whole log copied, nothing else can write to the file.
        if not _checkpoint(checker, "PASSIVE"):
            return False
        file.seek(start)
        pages = file.read(_SCRUBBED_PAGES * size)
        if gaps := [gap for at in range(0, len(pages), size) if (gap := _stale_gap(pages, at, size))]:
            for gap in gaps:
                file.seek(start + gap.start)
                file.write(bytes(len(gap)))
            os.fsync(file)
            # Any commit makes the other connections drop their cached pages, which they could write back.
            writer.execute("PRAGMA user_version=0")
    return True


def _stale_gap(pages: bytes, at: int, size: int) -> range | None:
    """Between a page's pointers and its cells, if that is not all zeroes."""
    if pages[at] not in _HEADER_SIZES:
        return None
    cells, content = struct.unpack_from(">HH", pages, at + 3)
    gap = range(at + _HEADER_SIZES[pages[at]] + 2 * cells, at + min(content or size, size))
    return gap if pages[gap.start : gap.stop] != bytes(len(gap)) else None


def _checkpoint(checker: sqlite3.Connection, mode: str) -> bool:
    is_busy, logged, copied = checker.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    return not is_busy and logged == copied


@contextmanager
def _step(writer: sqlite3.Connection) -> Iterator[None]:
    with sqlite_writer, writer:
        writer.execute("BEGIN IMMEDIATE")
        yield
    time.sleep(_REST_SECONDS)


def _keep_trying(attempt: Callable[[], bool]) -> None:
    give_up = time.monotonic() + WRITE_WAIT_SECONDS
    while not attempt():
        if time.monotonic() > give_up:
            raise LogInUse
        time.sleep(5 * _REST_SECONDS)


def _opened_for_good(path: str) -> FileIO:
    """Closing it would drop every lock that this process holds on the file, SQLite's included."""
    if "database_file" not in current_app.extensions:
        current_app.extensions["database_file"] = Path(path).open("r+b", buffering=0)  # noqa: SIM115
    file: FileIO = current_app.extensions["database_file"]
    return file
