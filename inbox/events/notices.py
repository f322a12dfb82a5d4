"""Live notices: "this changed, fetch it again". They name a subject by id and carry no text."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Lock
from uuid import uuid4

from flask import g
from sqlalchemy import URL, func, select

from inbox.core.db import after_commit, is_sqlite, release, session
from inbox.core.scope import workspace_id

Listener = Callable[[str], object]

_listeners: defaultdict[str, set[Listener]] = defaultdict(set)
_guard = Lock()
_CHANNEL, _NODE = "regulars", uuid4().hex


def staff_audience() -> str:
    return f"staff:{workspace_id()}"


def notify_staff(*subjects: str) -> None:
    notify(staff_audience(), *subjects)


def notify(audience: str, *subjects: str) -> None:
    """Sent once the transaction commits, and not at all if it fails."""
    _tell_other_nodes(audience, subjects)
    after_commit(lambda: _publish(audience, subjects))


def signal(audience: str, subject: str) -> None:
    """For what is never stored, such as that somebody is typing."""
    _tell_other_nodes(audience, (subject,))
    release()
    _publish(audience, (subject,))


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


def count_listeners() -> int:
    with _guard:
        return sum(map(len, _listeners.values()))


def relay_from_other_nodes(url: URL, stopping: Event) -> None:
    """Runs until told to stop. Notices that pass while it reconnects are covered by the pages' slow poll."""
    import psycopg

    while not stopping.is_set():
        try:
            with psycopg.connect(
                url.set(drivername="postgresql").render_as_string(False), autocommit=True
            ) as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                while not stopping.is_set():
                    for notice in connection.notifies(timeout=0.5):
                        node, audience, *subjects = notice.payload.split()
                        if node != _NODE:
                            _deliver(audience, subjects)
        except psycopg.OperationalError:
            stopping.wait(1)


def _tell_other_nodes(audience: str, subjects: tuple[str, ...]) -> None:
    if not is_sqlite():
        session.connection().execute(select(func.pg_notify(_CHANNEL, " ".join((_NODE, audience, *subjects)))))


def _publish(audience: str, subjects: tuple[str, ...]) -> None:
    if "notices" in g:
        g.notices.setdefault(audience, {}).update(dict.fromkeys(subjects))
    _deliver(audience, subjects)


def _deliver(audience: str, subjects: Sequence[str]) -> None:
    with _guard:
        listeners = list(_listeners.get(audience, ()))
    for listener in listeners:
        for subject in subjects:
            listener(subject)
