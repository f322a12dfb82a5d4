"""Lets background work stand aside for requests. Python runs one thread at a time, so both would be slow."""

import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from threading import Condition

from sqlalchemy import Engine, event

from inbox.core.db import is_writing

_LONGEST_PAUSE_SECONDS, _IN_USE_SECONDS = 0.05, 3
_stands_aside = ContextVar("stands_aside", default=False)
_changed = Condition()
_running: set[object] = set()
_writers: set[object] = set()
_page_asked_at = -math.inf


def is_free() -> bool:
    return not _running


def is_in_use() -> bool:
    return time.monotonic() - _page_asked_at < _IN_USE_SECONDS


def in_front(*, is_page: bool) -> AbstractContextManager[None]:
    global _page_asked_at
    if is_page:
        _page_asked_at = time.monotonic()
    return _among(_running)


def may_write() -> AbstractContextManager[None]:
    """For a request that may be waiting for the write lock, whose holder must then not pause."""
    return _among(_writers)


@contextmanager
def standing_aside() -> Iterator[None]:
    token = _stands_aside.set(True)
    try:
        yield
    finally:
        _stands_aside.reset(token)


@contextmanager
def _among(requests: set[object]) -> Iterator[None]:
    with _changed:
        requests.add(token := object())
        _changed.notify_all()
    try:
        yield
    finally:
        with _changed:
            requests.discard(token)
            _changed.notify_all()


@event.listens_for(Engine, "before_cursor_execute")
def _pause(*_statement: object) -> None:
    if _stands_aside.get() and _running:
        holds_lock = is_writing()
        with _changed:
            _changed.wait_for(lambda: is_free() or (holds_lock and _writers), _LONGEST_PAUSE_SECONDS)
