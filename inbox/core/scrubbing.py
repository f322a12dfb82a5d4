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
from io import FileIO
from pathlib import Path

from flask import current_app

from inbox.core.db import WRITE_WAIT_SECONDS, db, sqlite_writer

_MERGED_PAGES, _SCRUBBED_PAGES = 100, 2000
_REST_SECONDS, _CHECKPOINT_TRIES = 0.01, 20
# By the first byte of a b-tree page; the first, which holds only the schema, starts otherwise.
# sqlite.org/fileformat2.html#b_tree_pages
_HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}
# Other pages start with a page number, whose first byte could pass for one of those from here on. So could the first
# byte of a pointer map, which only a database with auto_vacuum has.
_MOST_PAGES = 2 << 24
# In SQLite 3.40, each full merge adds two empty levels to an index, and one with 2,000 levels cannot be read.
_MOST_LEVELS = 1500


class LogInUse(Exception):
    """A long read still needs the pages as they were."""


def scrub(indexes: tuple[str, ...]) -> None:
    path = str(Path(str(db.engine.url.database)).resolve())
    # A checkpoint holds up writers while it waits, so the connection that runs them hardly does.
    with (
        closing(sqlite3.connect(path, WRITE_WAIT_SECONDS, isolation_level=None)) as writer,
        closing(sqlite3.connect(path, 0.05, isolation_level=None)) as checker,
    ):
        writer.execute("PRAGMA secure_delete=ON")
        for index in indexes:
            _merge_segments(writer, index)
        layout = "SELECT * FROM pragma_page_size, pragma_page_count, pragma_auto_vacuum"
        page_size, pages, has_pointer_maps = writer.execute(layout).fetchone()
        if pages >= _MOST_PAGES or has_pointer_maps:
            writer.execute("VACUUM")
        else:
            _keep_trying(lambda: _zero_all_gaps(writer, checker, path, page_size))
        _keep_trying(lambda: _copy_log(checker, "TRUNCATE") is not None)


def _merge_segments(writer: sqlite3.Connection, index: str) -> None:
    """FTS5 drops the words of deleted rows when it merges all its segments, which a negative amount starts."""
    with _step(writer):
        if _levels_of(writer, index) > _MOST_LEVELS:
            writer.execute(f"INSERT INTO {index}({index}) VALUES ('rebuild')")
            return
        # By default it does nothing while two or three new segments wait, which would look like being done.
        writer.execute(f"INSERT INTO {index}({index}, rank) VALUES ('usermerge', 2)")
    amount, changed = -_MERGED_PAGES, True
    while changed:
        with _step(writer):
            before = writer.total_changes
            writer.execute(f"INSERT INTO {index}({index}, rank) VALUES ('merge', ?)", (amount,))
            amount, changed = _MERGED_PAGES, writer.total_changes - before > 1


def _levels_of(writer: sqlite3.Connection, index: str) -> int:
    """The varint after the cookie: sqlite.org/fts5.html#structure_record_format"""
    high, low = writer.execute(f"SELECT block FROM {index}_data WHERE id = 10").fetchone()[0][4:6]
    return int(high if high < 0x80 else (high & 0x7F) << 7 | low)


def _zero_all_gaps(writer: sqlite3.Connection, checker: sqlite3.Connection, path: str, size: int) -> bool:
    """Zeroes the unused middle of every page, which SQLite never reads. False if it must be tried again.

    Only a checkpoint writes to the file, and it copies nothing that is newer than an open read. So the file stands
    still while a read that began with the whole log copied stays open, and other writes gather in the log.
    """
    file = _opened_for_good(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        with _step(writer):
            if _copy_log(checker) is None:
                return False
            pages = reader.execute("BEGIN").execute("PRAGMA page_count").fetchone()[0]
        for first in range(1, pages + 1, _SCRUBBED_PAGES):
            _zero_gaps(file, first, _SCRUBBED_PAGES, size)
            time.sleep(_REST_SECONDS)
        os.fsync(file)
        # The pages in the log were made from those in the file, gaps and all. Now the write lock keeps it still.
        with _step(writer):
            reader.close()
            if (frames := _copy_log(checker)) is None:
                return False
            for page in _logged_pages(path, frames, size):
                _zero_gaps(file, page, 1, size)
            os.fsync(file)
            # Any commit makes the other connections drop their cached pages, which they could write back.
            writer.execute("PRAGMA user_version=0")
    return True


def _zero_gaps(file: FileIO, first: int, count: int, size: int) -> None:
    start = file.seek((first - 1) * size)
    pages = file.read(count * size)
    for gap in filter(None, (_stale_gap(pages, at, size) for at in range(0, len(pages), size))):
        file.seek(start + gap.start)
        file.write(bytes(len(gap)))


def _stale_gap(pages: bytes, at: int, size: int) -> range | None:
    """Between a page's pointers and its cells, if that is not all zeroes."""
    if pages[at] not in _HEADER_SIZES:
        return None
    cells, content = struct.unpack_from(">HH", pages, at + 3)
    gap = range(at + _HEADER_SIZES[pages[at]] + 2 * cells, at + min(content or size, size))
    return gap if pages[gap.start : gap.stop] != bytes(len(gap)) else None


def _copy_log(checker: sqlite3.Connection, mode: str = "PASSIVE") -> int | None:
    """How many frames the log has, or None if a reader kept some from being copied to the file."""
    for _ in range(_CHECKPOINT_TRIES):
        is_busy, frames, copied = checker.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
        if not is_busy and frames == copied:
            return int(frames)
        time.sleep(_REST_SECONDS)
    return None


def _logged_pages(path: str, frames: int, size: int) -> set[int]:
    """sqlite.org/fileformat2.html#wal_file_format"""
    with Path(f"{path}-wal").open("rb") as log:
        log.seek(32)
        return {int.from_bytes(log.read(24 + size)[:4]) for _ in range(frames)}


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
        time.sleep(1)


def _opened_for_good(path: str) -> FileIO:
    """Closing it would drop every lock that this process holds on the file, SQLite's included."""
    if "database_file" not in current_app.extensions:
        current_app.extensions["database_file"] = Path(path).open("r+b", buffering=0)  # noqa: SIM115
    file: FileIO = current_app.extensions["database_file"]
    return file
