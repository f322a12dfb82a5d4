"""When things run. APScheduler is only the clock: the database decides who does each piece of work, once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC
from threading import Thread

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from flask import Flask

from inbox.accounts.workspaces import all_workspaces
from inbox.channels.accounts import account_of
from inbox.conversations.index import has_unindexed
from inbox.conversations.states import close_inactive, wake_snoozed
from inbox.core import clock, scope
from inbox.events.work import LEASE, Lane, Work, enqueue_once, enqueue_unless_waiting, work_added
from inbox.lifecycle.searchables import SEARCHABLE
from inbox.search.embedding import fetch_model
from inbox.search.searchable import is_any_waiting
from jobs.runner import Runner

# More than one where work waits on the network.
THREADS = {Lane.SEND: 4, Lane.FETCH: 2, Lane.WEBHOOK: 2, Lane.LEARN: 3, Lane.ANSWER: 8}


def every_minute(app: Flask) -> None:
    _in_each_workspace(app, wake_snoozed)
    _in_each_workspace(app, close_inactive)
    _in_each_workspace(app, _resume_indexing)
    for daily in (Work.CLEAN_UP, Work.TAKE_IDLE_CHATS):
        _in_each_workspace(app, enqueue_once, daily, clock.now().date().isoformat())


def check_mailboxes(app: Flask) -> None:
    _in_each_workspace(app, lambda: account_of("email") and enqueue_unless_waiting(Work.FETCH_MAIL))


@contextmanager
def running_jobs(app: Flask) -> Iterator[None]:
    runner = Runner(app)
    threads = sum(THREADS.get(lane, 1) for lane in Lane) + 3
    scheduler = BackgroundScheduler(
        timezone=UTC, executors={"default": ThreadPoolExecutor(threads)}, job_defaults={"misfire_grace_time": None}
    )
    for lane in Lane:
        scheduler.add_job(runner.drain, "interval", [lane], id=lane, seconds=1, max_instances=THREADS.get(lane, 1))
    scheduler.add_job(runner.renew_leases, "interval", seconds=LEASE.total_seconds() / 3)
    scheduler.add_job(every_minute, "interval", [app], minutes=1, next_run_time=clock.now())

    scheduler.add_job(check_mailboxes, "interval", [app], seconds=15, next_run_time=clock.now())

    def wake(lane: Lane) -> None:
        # Indexing waits for its next tick, and so takes a second's messages together.
        if lane != Lane.INDEX:
            scheduler.modify_job(lane, next_run_time=clock.now())

    scheduler.start()
    # Each process needs the model for its queries, whichever of them does the indexing.
    Thread(target=_load_model, args=[app], daemon=True).start()
    try:
        with work_added.connected_to(wake):
            yield
    finally:
        runner.stopping.set()
        scheduler.shutdown()


def _resume_indexing() -> None:
    """Picks up what waited for the embedding model, or for another one."""
    if has_unindexed() or is_any_waiting(SEARCHABLE):
        enqueue_unless_waiting(Work.INDEX)


def _load_model(app: Flask) -> None:
    with app.app_context():
        fetch_model()


def _in_each_workspace(app: Flask, task: Callable[..., object], *arguments: object) -> None:
    with app.app_context():
        for workspace_id in [workspace.id for workspace in all_workspaces()]:
            scope.enter(workspace_id)
            task(*arguments)
