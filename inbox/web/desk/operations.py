"""API tokens, webhooks, background work and the audit log."""

from flask import Blueprint, Response, render_template

from inbox.accounts import audit, providers, tokens, webhooks
from inbox.accounts.models import ApiToken, Webhook
from inbox.accounts.roles import Role
from inbox.core.scope import find
from inbox.events import work
from inbox.events.models import Job
from inbox.lifecycle.searchables import SEARCHABLE
from inbox.search.embedding import loaded_model, model_name
from inbox.search.searchable import count_waiting
from inbox.web.access import actor, requires
from inbox.web.replies import done, number, typed

routes = Blueprint("operations", __name__, url_prefix="/settings")

PAGE = 100


@routes.get("/tokens")
@requires(Role.ADMIN)
def list_tokens() -> str:
    return render_template("settings/tokens.html", tokens=tokens.all_tokens(), webhooks=webhooks.all_webhooks())


@routes.post("/tokens")
@requires(Role.ADMIN)
def issue_token() -> str:
    secret = tokens.issue_token(actor(), typed("name"), reads_memory_only=bool(typed("reads_memory_only")))
    return render_template("settings/new_token.html", title="Your new token", secret=secret)


@routes.delete("/tokens/<int:token_id>")
@requires(Role.ADMIN)
def revoke_token(token_id: int) -> Response:
    tokens.revoke_token(actor(), find(ApiToken, token_id))
    return done("Token revoked.")


@routes.post("/webhooks")
@requires(Role.ADMIN)
def add_webhook() -> str:
    return render_template(
        "settings/new_token.html", title="Its signing secret", secret=webhooks.add_webhook(actor(), typed("url"))
    )


@routes.delete("/webhooks/<int:webhook_id>")
@requires(Role.ADMIN)
def delete_webhook(webhook_id: int) -> Response:
    webhooks.delete_webhook(actor(), find(Webhook, webhook_id))
    return done("Webhook deleted.")


@routes.get("/work")
@requires(Role.ADMIN)
def list_work() -> str:
    return render_template(
        "settings/work.html",
        jobs=work.unfinished(PAGE),
        counts=work.counts(),
        waiting_for_model=0 if loaded_model() else count_waiting(SEARCHABLE),
        model=model_name(),
        account=providers.provider_account(),
    )


@routes.post("/work/<int:job_id>/retry")
@requires(Role.ADMIN)
def retry(job_id: int) -> Response:
    work.retry(find(Job, job_id))
    return done("It will run again now.")


@routes.get("/audit")
@requires(Role.MANAGER)
def audit_log() -> str:
    entries = audit.entries(before=number("before"), limit=PAGE + 1)
    return render_template("settings/audit.html", entries=entries[:PAGE], has_more=len(entries) > PAGE)
