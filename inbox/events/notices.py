"""Live notices: "this changed, fetch it again". They name a subject by id and carry no text."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from flask import g

from inbox.core.db import after_commit
from inbox.core.scope import workspace_id

Listener = Callable[[str], object]

_listeners: defaultdict[str, set[Listener]] = defaultdict(set)
_guard = Lock()


def staff_audience() -> str:
    return f"staff:{workspace_id()}"


def notify_staff(*subjects: str) -> None:
    notify(staff_audience(), *subjects)


def notify(audience: str, *subjects: str) -> None:
    """Sent once the transaction commits, and not at all if it fails."""
    after_commit(lambda: _publish(audience, subjects))


def sent_to(audience: str) -> list[str]:
    """What this request has announced, so that its own page need not wait for the stream."""
    return list(g.get("notices", {}).get(audience, ()))


@contextmanager
def listening(audience: str, listener: Listener) -> Iterator[None]:
    with _guard:
        _listeners[audience].add(listener)
    try:
        yield
    finally:
        with _guard:
            _listeners[audience].discard(listener)
            if not _listeners[audience]:
                del _listeners[audience]


def _publish(audience: str, subjects: tuple[str, ...]) -> None:
    if "notices" in g:
        g.notices.setdefault(audience, {}).update(dict.fromkeys(subjects))
    with _guard:
        listeners = list(_listeners.get(audience, ()))
    for listener in listeners:
        for subject in subjects:
            listener(subject)
