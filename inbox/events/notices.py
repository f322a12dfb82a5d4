"""Live notices: "this changed, fetch it again". They name a subject by id and carry no text."""

from threading import Event
from uuid import uuid4

from blinker import Signal
from flask import g
from sqlalchemy import URL, event, text
from sqlalchemy.orm import Session

from inbox.core.db import after_commit, is_sqlite, release, session
from inbox.core.scope import workspace_id

# Its sender is the audience.
noticed = Signal()
# Notices from other nodes were lost, while the connection to the database was.
missed = Signal()
_CHANNEL, _NODE = "regulars", uuid4().hex
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', payload) FROM unnest(CAST(:payloads AS text[])) AS payload")


def staff_audience() -> str:
    return f"staff:{workspace_id()}"


def notify_staff(*subjects: str) -> None:
    notify(staff_audience(), *subjects)


def notify(audience: str, *subjects: str) -> None:
    """Sent once the transaction commits, and not at all if it fails."""
    if not is_sqlite():
        session.info.setdefault("notices", {})[" ".join((_NODE, audience, *subjects))] = None
    after_commit(lambda: _publish(audience, subjects))


def signal(audience: str, subject: str) -> None:
    """For what is never stored, such as that somebody is typing."""
    if not is_sqlite():
        session.connection().execute(_NOTIFY, {"payloads": [f"{_NODE} {audience} {subject}"]})
    release()
    _publish(audience, (subject,))


def sent_to(audience: str) -> list[str]:
    """What this request has announced, so that its own page need not wait for the stream."""
    return list(g.get("notices", {}).get(audience, ()))


def relay_from_other_nodes(url: URL, stopping: Event) -> None:
    """Runs until told to stop."""
    import psycopg

    was_away = False
    while not stopping.is_set():
        try:
            with psycopg.connect(
                url.set(drivername="postgresql").render_as_string(False), autocommit=True
            ) as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                if was_away:
                    missed.send()
                while not stopping.is_set():
                    for notice in connection.notifies(timeout=0.5):
                        node, audience, *subjects = notice.payload.split()
                        if node != _NODE:
                            noticed.send(audience, subjects=subjects)
        except psycopg.OperationalError:
            was_away = True
            stopping.wait(1)


@event.listens_for(session, "before_commit")
def _tell_other_nodes(committing: Session) -> None:
    if payloads := committing.info.pop("notices", None):
        committing.connection().execute(_NOTIFY, {"payloads": list(payloads)})


@event.listens_for(session, "after_rollback")
def _keep_quiet(failed: Session) -> None:
    failed.info.pop("notices", None)


def _publish(audience: str, subjects: tuple[str, ...]) -> None:
    if "notices" in g:
        g.notices.setdefault(audience, {}).update(dict.fromkeys(subjects))
    noticed.send(audience, subjects=subjects)
