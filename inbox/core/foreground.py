"""Lets background work stand aside for a request. Python runs one thread at a time, so both would be slow."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

from sqlalchemy import Engine, event

from inbox.core.db import is_writing

_LONGEST_PAUSE_SECONDS, _IN_USE_SECONDS = 0.05, 3
_stands_aside = ContextVar("stands_aside", default=False)
_is_free = Event()
_is_free.set()
_changes: set[object] = set()
_page_asked_at = -math.inf


def is_free() -> bool:
    return _is_free.is_set()


def is_in_use() -> bool:
    return time.monotonic() - _page_asked_at < _IN_USE_SECONDS


@contextmanager
def in_front(*, is_page: bool) -> Iterator[None]:
    """For one request at a time."""
    global _page_asked_at
    if is_page:
        _page_asked_at = time.monotonic()
    _is_free.clear()
    try:
        yield
    finally:
        _is_free.set()


@contextmanager
def may_write() -> Iterator[None]:
    """For a request that may be waiting for the write lock, whose holder must then not pause."""
    _changes.add(token := object())
    try:
        yield
    finally:
        _changes.discard(token)


@contextmanager
def standing_aside() -> Iterator[None]:
    token = _stands_aside.set(True)
    try:
        yield
    finally:
        _stands_aside.reset(token)


@event.listens_for(Engine, "before_cursor_execute")
def _pause(*_statement: object) -> None:
    if _stands_aside.get() and not is_free() and not (_changes and is_writing()):
        _is_free.wait(_LONGEST_PAUSE_SECONDS)
