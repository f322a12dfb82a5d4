"""Claims work and runs it."""

import logging
import time
from collections.abc import Collection
from contextlib import nullcontext
from threading import Event

from flask import Flask

from inbox.core import foreground, scope
from inbox.core.db import session
from inbox.events import work
from inbox.events.work import Lane, TryAgain
from jobs.handlers import HANDLERS

log = logging.getLogger(__name__)
_SOMEBODY_WAITS = (Lane.SEND, Lane.ANSWER)
_IN_BULK, _REST_PER_SECOND_OF_WORK = (Lane.BACKLOG, Lane.INDEX, Lane.EMBED), 15


class Runner:
    def __init__(self, app: Flask) -> None:
        self.app = app
        self.stopping = Event()
        self._running: set[int] = set()

    def drain(self, lane: Lane) -> None:
        with nullcontext() if lane in _SOMEBODY_WAITS else foreground.standing_aside():
            while not self.stopping.is_set():
                started = time.thread_time()
                if not self.run_next(lane):
                    return
                if lane in _IN_BULK:
                    self._rest_while_in_use(_REST_PER_SECOND_OF_WORK * (time.thread_time() - started))

    def _rest_while_in_use(self, seconds: float) -> None:
        ends_at = time.monotonic() + seconds
        while foreground.is_in_use() and time.monotonic() < ends_at and not self.stopping.wait(0.05):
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
