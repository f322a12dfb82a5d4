"""Notes that an admin writes for all of a company's customers."""

from collections.abc import Sequence

from sqlalchemy import select

from inbox.accounts import audit, providers
from inbox.accounts.roles import Actor
from inbox.ai import provider
from inbox.core.db import atomic, release, session
from inbox.core.errors import Refusal
from inbox.customers.models import Company
from inbox.events.notices import notify_staff
from inbox.memory.models import CompanyNote
from inbox.privacy.screening import NoteRefused, screen_note

MOST_COMPANY_NOTES = 200
_REVIEWED = {
    "entitlement_blocklist": "Notes cannot hold plans, prices, payments or permissions. Remove that part.",
    "ephemeral_metric": "This note holds a number that will soon be out of date. Keep only what stays true.",
    "pii_unsalvageable": "This note holds personal data. Rewrite it without that.",
    "unsafe_content": "This note holds a credential or an order to the assistant. State a fact instead.",
}


def notes_of_company(company_id: int | None) -> Sequence[CompanyNote]:
    found = select(CompanyNote).where(CompanyNote.company_id == company_id).order_by(CompanyNote.id.desc())
    return session.scalars(found).all() if company_id else ()


def add_company_note(by: Actor, company: Company, typed: str) -> CompanyNote:
    """Its text is shorter than what was typed if contact details were cut out."""
    try:
        text = screen_note(typed.replace("\0", "").replace("\r\n", "\n"))
    except NoteRefused as refused:
        raise Refusal(refused.message, field="text", code=refused.code) from None
    _review(text)
    with atomic():
        notes = notes_of_company(company.id)
        if same := next((note for note in notes if note.text == text), None):
            return same
        if len(notes) >= MOST_COMPANY_NOTES:
            raise Refusal(f"A company has {MOST_COMPANY_NOTES} notes at most. Delete one first.", field="text")
        note = CompanyNote(company_id=company.id, text=text, author=by.name)
        session.add(note)
        audit.record(by, f"Added a note to company {company.id}")
        notify_staff("memory")
        return note


@atomic()
def delete_company_note(by: Actor, note: CompanyNote) -> None:
    audit.record(by, f"Deleted a note of company {note.company_id}")
    session.delete(note)
    notify_staff("memory")


def _review(text: str) -> None:
    if (connection := providers.connection()) is None:
        return
    try:
        if not providers.spend_calls(1):
            raise provider.ProviderError("The daily cap of calls was reached.")
        release()
        code = provider.review_note(text, connection)
    except provider.ProviderError as error:
        message = f"The AI provider could not review this note. {error} Try again."
        raise Refusal(message, field="text", code="review_unavailable") from None
    if code:
        raise Refusal(_REVIEWED[code], field="text", code=code)
