from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from inbox.core.db import db
from inbox.core.schema import is_declared
from inbox.events import work
from inbox.events.models import Job
from inbox.events.work import Lane, Work
from jobs.handlers import HANDLERS
from jobs.schedule import every_minute


def test_the_migrations_give_the_schema_of_the_models(desk):
    with desk.inside() as session:
        assert (
            compare_metadata(
                MigrationContext.configure(session.connection(), opts={"include_name": is_declared}), db.metadata
            )
            == []
        )


def test_work_of_a_process_that_died_is_taken_over_when_its_lease_ends(desk, later):
    desk.chat("I live at 14 Elm Road.", work=False)
    with desk.inside():
        work.claim(Lane.LEARN)
    desk.work()
    assert desk.facts() == {}
    later(seconds=31)
    desk.work()
    assert desk.facts() == {"address": "14 Elm Road"}


def test_a_daily_job_is_queued_once_a_day_also_after_downtime(desk, later):
    for days in (0, 0, 3, 0):
        later(days=days)
        every_minute(desk.app)
    assert [job.kind for job in desk.rows(Job)].count(Work.CLEAN_UP) == 2


def test_work_that_keeps_failing_shows_as_failed_without_its_text_and_can_be_retried(desk, later, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(HANDLERS, Work.LEARN, lambda job: int("14 Elm Road"))
        desk.chat("I live at 14 Elm Road.")
        for _ in work.BACK_OFF_SECONDS:
            later(minutes=6)
            desk.work()
    assert desk.api("GET", "/status") == {"pending_jobs": 0, "failed_jobs": 1}
    page = desk.admin.page("/settings/work")
    assert "ValueError" in page and "Elm" not in page
    desk.admin.do(f"/settings/work/{desk.rows(Job)[0].id}/retry")
    desk.work()
    assert desk.facts() == {"address": "14 Elm Road"}
