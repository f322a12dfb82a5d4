from datetime import datetime

from pydantic import BaseModel

from inbox.accounts import audit
from inbox.events import work
from inbox.web.api.endpoint import Paging, endpoint


class WorkStatus(BaseModel):
    pending_jobs: int
    failed_jobs: int


class AuditRow(BaseModel):
    at: datetime
    actor: str
    action: str
    customer_id: int | None


class AuditPage(BaseModel):
    entries: list[AuditRow]
    next: int | None


@endpoint("GET", "/status", reads_memory=True)
def get_status() -> WorkStatus:
    """Count background work."""
    pending, failed = work.counts()
    return WorkStatus(pending_jobs=pending, failed_jobs=failed)


@endpoint("GET", "/audit")
def list_audit_entries(query: Paging) -> AuditPage:
    """Read the audit log, the newest first."""
    found = audit.entries(before=query.before, limit=query.limit)
    rows = [AuditRow.model_validate(entry, from_attributes=True) for entry in found]
    return AuditPage(entries=rows, next=found[-1].id if len(found) == query.limit else None)
