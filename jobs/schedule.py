"""When things run. APScheduler is only the clock: the database decides who does each piece of work, once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from flask import Flask

from inbox.accounts.workspaces import all_workspaces
from inbox.conversations.states import close_inactive
from inbox.core import clock, scope
from inbox.events.work import LEASE, Lane, Work, enqueue_once, work_added
from jobs.runner import Runner

# More than one where work waits on the network.
THREADS = {Lane.SEND: 2, Lane.LEARN: 3}


def every_minute(app: Flask) -> None:
    _in_each_workspace(app, close_inactive)
    for daily in (Work.CLEAN_UP, Work.LEARN_FROM_IDLE):
        _in_each_workspace(app, enqueue_once, daily, clock.now().date().isoformat())


@contextmanager
def running_jobs(app: Flask) -> Iterator[None]:
    runner = Runner(app)
    threads = sum(THREADS.get(lane, 1) for lane in Lane) + 2
    scheduler = BackgroundScheduler(
        timezone=UTC, executors={"default": ThreadPoolExecutor(threads)}, job_defaults={"misfire_grace_time": None}
    )
    for lane in Lane:
        scheduler.add_job(runner.drain, "interval", [lane], id=lane, seconds=1, max_instances=THREADS.get(lane, 1))
    scheduler.add_job(runner.renew_leases, "interval", seconds=LEASE.total_seconds() / 3)
    scheduler.add_job(every_minute, "interval", [app], minutes=1, next_run_time=clock.now())

    def wake(lane: Lane) -> None:
        scheduler.modify_job(lane, next_run_time=clock.now())

    scheduler.start()
    try:
        with work_added.connected_to(wake):
            yield
    finally:
        runner.stopping.set()
        scheduler.shutdown()


def _in_each_workspace(app: Flask, task: Callable[..., None], *arguments: object) -> None:
    with app.app_context():
        for workspace_id in [workspace.id for workspace in all_workspaces()]:
            scope.enter(workspace_id)
            task(*arguments)
