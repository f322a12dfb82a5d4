"""AI Agent > Customer memory, with "Try it" and "Overview"."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from inbox.accounts.roles import Role
from inbox.core.scope import find
from inbox.core.typed import whole_number
from inbox.memory import expiry, forgetting, overview, settings, trial
from inbox.memory.models import LONGEST_THREAD_DAYS, RETENTIONS, Field
from inbox.memory.policy import current_policy
from inbox.web.access import actor, requires
from inbox.web.replies import done, must_type, number, typed

routes = Blueprint("memory_settings", __name__, url_prefix="/ai/memory")


@routes.get("")
@requires(Role.MANAGER)
def show() -> str:
    return render_template("settings/memory.html", policy=current_policy(), retentions=RETENTIONS)


@routes.post("/switch")
@requires(Role.ADMIN)
def switch() -> Response:
    settings.set_switch(actor(), typed("switch"), bool(typed("on")))
    return done("Saved.")


@routes.post("/retention")
@requires(Role.ADMIN)
def set_retention() -> ResponseReturnValue:
    """Takes one change at a time. One that would delete something is first answered with the counts."""
    policy = current_policy()
    thread_days = request.form.get("thread_days", str(policy.settings.thread_days))
    lifetimes = settings.Lifetimes(
        number("retention_days", policy.settings.retention_days),
        whole_number(thread_days, "An open thread's days", field="thread_days", least=1, most=LONGEST_THREAD_DAYS),
        {policy.field(typed("field")).key: number("days") or None} if typed("field") else {},
    )
    if not typed("confirmed") and (counts := settings.would_expire(lifetimes)).learned:
        return render_template("settings/shorten.html", counts=counts)
    settings.set_lifetimes(actor(), lifetimes)
    return done("Saved.")


@routes.post("/idle")
@requires(Role.ADMIN)
def set_idle() -> Response:
    hours = whole_number(typed("hours"), "The quiet time", field="hours", least=1, most=720)
    days = whole_number(typed("look_back"), "The look-back", field="look_back", least=2, most=90)
    settings.set_idle_times(actor(), hours=hours, look_back_days=days)
    return done("Saved.")


@routes.post("/fields")
@requires(Role.ADMIN)
def add_field() -> Response:
    settings.add_field(actor(), name=typed("name"), description=typed("description"), choices=typed("choices"))
    return done("Field added.")


@routes.delete("/fields/<int:field_id>")
@requires(Role.ADMIN)
def delete_field(field_id: int) -> Response:
    settings.delete_field(actor(), find(Field, field_id))
    return done("Field deleted.")


@routes.get("/deletion")
@requires(Role.MANAGER)
def deletion() -> str:
    expiry.expire_all()
    return render_template("settings/delete_all.html", counts=forgetting.count_all())


@routes.post("/deletion")
@requires(Role.MANAGER)
def delete_all() -> Response:
    must_type("DELETE")
    forgetting.delete_all(actor(), company_notes=bool(typed("company_notes")))
    return done("All memory was deleted.")


@routes.get("/try")
@requires(Role.ADMIN)
def try_form() -> str:
    return render_template("settings/try_it.html")


@routes.post("/try")
@requires(Role.ADMIN)
def try_it() -> str:
    return render_template("settings/tried.html", trial=trial.try_chat(typed("chat")), policy=current_policy())


@routes.get("/overview")
@requires(Role.MANAGER)
def show_overview() -> str:
    fields = current_policy().fields
    return render_template(
        "settings/overview.html", fields=fields, weeks=overview.weeks_by_field([f.key for f in fields])
    )
