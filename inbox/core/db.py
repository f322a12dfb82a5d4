"""The database, and the transaction that every named change runs in."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from itertools import islice
from threading import Lock
from typing import Any, ClassVar, TypeVar

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Column, DateTime, Dialect, Engine, MetaData, Table, Text, TypeDecorator, event, text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

WRITE_WAIT_SECONDS = 60
_BEGIN, _LOCK_WORKSPACE = text("BEGIN IMMEDIATE"), text("SELECT pg_advisory_xact_lock(7341, :id)")
# SQLite makes a waiting writer sleep and poll. Within one process, a lock hands over at once.
sqlite_writer = Lock()
# One in another process polls every 25 ms at most for its first 100 ms, so it cannot miss such a gap.
_TURN_SECONDS, _GAP_SECONDS = 0.08, 0.026

Item = TypeVar("Item")
Result = TypeVar("Result")


class UtcDateTime(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: UtcDateTime, str: Text}

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)

    @classmethod
    def __table_cls__(cls, *args: Any, **kwargs: Any) -> Table:
        # A reused id would point old links, forms and queued work at somebody else's row.
        has_own_ids = not any(isinstance(part, Column) and part.primary_key and part.foreign_keys for part in args)
        return Table(*args, **kwargs, sqlite_autoincrement=has_own_ids)


db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})
session = db.session


@event.listens_for(Engine, "connect")
def _tune_sqlite(connection: object, _record: object) -> None:
    if isinstance(connection, sqlite3.Connection):
        pragmas = (
            f"busy_timeout={WRITE_WAIT_SECONDS * 1000}",
            "journal_mode=WAL",
            "foreign_keys=ON",
            "secure_delete=ON",
        )
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")


def is_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


def is_writing() -> bool:
    return "after_commit" in session.info


@contextmanager
def atomic() -> Iterator[None]:
    """One write transaction, as a block or a decorator. Nested ones join the outer one.

    A workspace has one writer at a time, and rows loaded before it are read again inside it. So a change never
    decides on stale values, and nothing can slip in between a deletion's check and its effect.
    """
    if is_writing():
        yield
        return
    callbacks: list[Callable[[], object]] = []
    session.info["after_commit"] = callbacks
    with sqlite_writer if is_sqlite() else nullcontext():
        try:
            session.execute(_BEGIN if is_sqlite() else _LOCK_WORKSPACE, {"id": session.info.get("workspace_id", 0)})
            session.expire_all()
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            del session.info["after_commit"]
    for callback in callbacks:
        callback()


def in_short_transactions(items: Iterable[Item], change: Callable[[Item], Result]) -> Iterator[Result]:
    """For a long run of changes, between which everybody else's go through. Yields each result once it is stored."""
    remaining = iter(items)
    for first in remaining:
        with atomic():
            ends_at, results = time.monotonic() + _TURN_SECONDS, [change(first)]
            while time.monotonic() < ends_at and (more := list(islice(remaining, 1))):
                results += map(change, more)
        yield from results
        time.sleep(_GAP_SECONDS if is_sqlite() else 0)


@contextmanager
def rehearsal() -> Iterator[None]:
    """A transaction that is always rolled back, so that a preview cannot differ from the real thing."""
    with atomic():
        yield
        session.info["after_commit"].clear()
        session.rollback()


def after_commit(callback: Callable[[], object]) -> None:
    session.info["after_commit"].append(callback)


def release() -> None:
    """Gives the connection back, before a wait on the network."""
    session.commit()
