"""Claims work and runs it."""

import logging
from collections.abc import Collection
from contextlib import nullcontext
from threading import Event

from flask import Flask

from inbox.core import scope
from inbox.core.db import session
from inbox.core.foreground import standing_aside
from inbox.events import work
from inbox.events.work import Lane, TryAgain
from jobs.handlers import HANDLERS

log = logging.getLogger(__name__)
_SOMEBODY_WAITS = (Lane.SEND, Lane.ANSWER)


class Runner:
    def __init__(self, app: Flask) -> None:
        self.app = app
        self.stopping = Event()
        self._running: set[int] = set()

    def drain(self, lane: Lane) -> None:
        with nullcontext() if lane in _SOMEBODY_WAITS else standing_aside():
            while not self.stopping.is_set() and self.run_next(lane):
                pass

    def drain_all(self, lanes: Collection[Lane] = tuple(Lane)) -> None:
        while any(self.run_next(lane) for lane in lanes):
            pass

    def run_next(self, lane: Lane) -> bool:
        with self.app.app_context():
            job = work.claim(lane)
            if job is None:
                return False
            session.expunge(job)
            scope.enter(job.workspace_id)
            self._running.add(job.id)
            try:
                HANDLERS[job.kind](job)
                work.finish(job.id)
            except TryAgain as trouble:
                work.fail(job.id, str(trouble))
            except Exception as error:
                log.exception("Job %s (%s) failed", job.id, job.kind)
                session.rollback()
                work.fail(job.id, f"An unexpected {type(error).__name__}. The server's log shows where.")
            finally:
                self._running.discard(job.id)
            return True

    def renew_leases(self) -> None:
        if running := list(self._running):
            with self.app.app_context():
                work.renew(running)
