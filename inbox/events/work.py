"""Durable work: a row written in the same transaction as its cause, claimed under a lease, safe to repeat."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from enum import StrEnum

from blinker import Signal
from sqlalchemy import bindparam, delete, exists, func, select, update
from sqlalchemy.orm import aliased

from inbox.core import clock
from inbox.core.db import after_commit, atomic, session
from inbox.core.scope import EVERY_WORKSPACE
from inbox.events.models import Job, Period

LEASE = timedelta(seconds=30)
BACK_OFF_SECONDS = (3, 15, 60, 300)
work_added = Signal()
_WAITING = select(Job.id).where(Job.kind == bindparam("kind"), ~Job.running, Job.due_at.is_not(None)).limit(1)
_twin = aliased(Job)
_IS_TWIN = _twin.kind == Job.kind, _twin.workspace_id == Job.workspace_id, _twin.subject_id == Job.subject_id
_IS_BUSY = exists().where(*_IS_TWIN, _twin.running, _twin.due_at > bindparam("now"))
_DUE = (
    select(Job)
    .where(Job.lane == bindparam("lane"), Job.due_at <= bindparam("now"), ~_IS_BUSY)
    .order_by(Job.due_at, Job.id)
    .limit(1)
    .execution_options(**EVERY_WORKSPACE)
)
_DUE_AND_FREE = _DUE.with_for_update(skip_locked=True)


class Lane(StrEnum):
    """Lanes run side by side, so a mail never waits behind a backlog of learning."""

    SEND = "send"
    LEARN = "learn"
    # Learning from imports and idle chats, which a chat that was just resolved must not wait for.
    BACKLOG = "backlog"
    FETCH = "fetch"
    WEBHOOK = "webhook"
    ANSWER = "answer"
    INDEX = "index"
    EMBED = "embed"
    UPKEEP = "upkeep"


class Work(StrEnum):
    LEARN = "learn"
    MAIL_PASSWORD_LINK = "mail_password_link"
    MAIL_PORTAL_LINK = "mail_portal_link"
    MAIL_EMAIL_CODE = "mail_email_code"
    CLEAN_UP = "clean_up"
    TAKE_IDLE_CHATS = "take_idle_chats"
    SCRUB_FILES = "scrub_files"
    SEND_REPLIES = "send_replies"
    FETCH_MAIL = "fetch_mail"
    FETCH_MEDIA = "fetch_media"
    WEBHOOK = "webhook"
    ANSWER = "answer"
    INDEX = "index"
    EMBED = "embed"

    @property
    def lane(self) -> Lane:
        """The lane that its first word names."""
        return Lane.SEND if self.startswith("mail_") else Lane.__members__.get(self.name.partition("_")[0], Lane.UPKEEP)


class TryAgain(Exception):
    """A failure that was expected. Its message is shown to admins, so it must hold no customer text."""


def enqueue(kind: Work, subject_id: int = 0, *, up_to: int = 0, in_bulk: bool = False) -> None:
    lane = Lane.BACKLOG if in_bulk else kind.lane
    session.add(Job(kind=kind, lane=lane, subject_id=subject_id, up_to=up_to))
    after_commit(lambda: work_added.send(lane))


@atomic()
def enqueue_unless_waiting(kind: Work) -> None:
    """For work that takes whatever there is to do, so that one waiting row is enough."""
    if session.scalar(_WAITING, {"kind": kind}) is None:
        enqueue(kind)


def enqueue_once(kind: Work, period: str) -> None:
    """Queues a recurring job unless this period has had it, in whichever process."""
    last = select(Period).where(Period.kind == kind)
    if session.scalar(last.where(Period.period >= period)):
        return
    with atomic():
        row = session.scalar(last) or Period(kind=kind, period="")
        if row.period < period:
            row.period = period
            session.add(row)
            enqueue(kind)


def claim(lane: Lane) -> Job | None:
    wanted = {"lane": lane, "now": clock.now()}
    # Looked for first without the write lock, which an idle desk should never take.
    if session.scalar(_DUE, wanted) is None:
        return None
    with atomic():
        if job := session.scalar(_DUE_AND_FREE, wanted):
            job.due_at, job.running, job.attempts = clock.now() + LEASE, True, job.attempts + 1
        return job


@atomic()
def renew(job_ids: Collection[int]) -> None:
    renewal = update(Job).where(Job.id.in_(job_ids), Job.running).values(due_at=clock.now() + LEASE)
    session.execute(renewal.execution_options(**EVERY_WORKSPACE))


@atomic()
def finish(job_id: int) -> None:
    session.execute(delete(Job).where(Job.id == job_id))


@atomic()
def fail(job_id: int, cause: str) -> None:
    if job := session.scalar(select(Job).where(Job.id == job_id)):
        waits = BACK_OFF_SECONDS[job.attempts - 1 :]
        job.due_at = clock.now() + timedelta(seconds=waits[0]) if waits else None
        job.running, job.cause = False, cause


@atomic()
def retry(job: Job) -> None:
    if not job.running:
        job.attempts = job.attempts if job.due_at else 0
        job.due_at = clock.now()
        lane = Lane(job.lane)
        after_commit(lambda: work_added.send(lane))


def counts(*, everywhere: bool = False) -> tuple[int, int]:
    """Pending and failed jobs. One that waits to be tried again is pending."""
    total, pending = session.execute(
        select(func.count(Job.id), func.count(Job.due_at)).execution_options(every_workspace=everywhere)
    ).one()
    return pending, total - pending


def unfinished(limit: int) -> Sequence[Job]:
    """Failed work first, then work that has met trouble, then the rest by age."""
    return session.scalars(select(Job).order_by(Job.due_at.is_not(None), Job.cause == "", Job.id).limit(limit)).all()
