from dataclasses import asdict

from pydantic import BaseModel, Field

from inbox.conversations.exchange import Detail, Key, Shape, Text
from inbox.conversations.listing import conversation_by_key
from inbox.core.db import atomic
from inbox.core.errors import NotFound
from inbox.core.scope import find
from inbox.customers.companies import find_company
from inbox.customers.identities import customer_by_identifier
from inbox.customers.models import Company, Customer
from inbox.memory import company_notes, editing, forgetting
from inbox.memory.fields import label_for
from inbox.memory.holdings import Slot, holdings_of
from inbox.memory.models import CompanyNote, Fact, Note, Summary
from inbox.memory.policy import current_policy
from inbox.memory.shapes import CompanyNoteShape, FactShape, MemoryShape, company_note_shape, fact_shape, memory_shape
from inbox.web.api.endpoint import caller, endpoint


class Label(Shape):
    label: Detail = Field(default="", description="Which address, such as Home or Office.")


class NewFact(Label):
    value: Text


class Confirmation(Label):
    conversation: Key = Field(description="A confirmation counts once per conversation.")


class NewNote(Shape):
    text: Text


class CompanyNotes(BaseModel):
    notes: list[CompanyNoteShape]


class Wipe(BaseModel):
    company_notes: bool = False


class Deleted(BaseModel):
    facts: int
    notes: int
    summaries: int
    company_notes: int


@endpoint("GET", "/customers/<path:c>/memory", reads_memory=True)
def get_memory(c: str) -> MemoryShape:
    """List all that is held about a customer.

    It includes what is switched off or opted out. A bot must use recall instead.
    """
    return memory_shape(holdings_of(customer_by_identifier(c)))


@endpoint("PUT", "/customers/<path:c>/memory/facts/<field>")
def put_fact(c: str, field: str, body: NewFact) -> FactShape:
    """Add or correct a fact."""
    customer = customer_by_identifier(c)
    fact = editing.enter(caller(), customer, field, body.value, label=body.label, replacing=editing.WHATEVER_IS_STORED)
    return _shape(customer, fact)


@endpoint("POST", "/customers/<path:c>/memory/facts/<field>/confirm")
def confirm_fact(c: str, field: str, body: Confirmation) -> FactShape:
    """Record that the customer confirmed a fact."""
    customer, conversation = customer_by_identifier(c), conversation_by_key(body.conversation)
    fact = _slots(customer, field, label_for(field, body.label))[0].current
    if fact is None or conversation.customer_id != customer.id:
        raise NotFound("This customer has no such fact or conversation.")
    return _shape(customer, editing.confirm(caller(), customer, fact.id, conversation.id))


@endpoint("POST", "/customers/<path:c>/memory/facts/<field>/restore")
def restore_fact(c: str, field: str, body: Label) -> FactShape:
    """Bring back the value that a fact replaced."""
    customer = customer_by_identifier(c)
    if (fact := _slots(customer, field, label_for(field, body.label))[0].replaced) is None:
        raise NotFound("This fact has no earlier value.")
    return _shape(customer, editing.restore(caller(), customer, fact.id))


@endpoint("DELETE", "/customers/<path:c>/memory/facts/<field>")
def delete_fact(c: str, field: str, query: Label) -> None:
    """Delete a fact.

    Without a label, every address is deleted.
    """
    customer = customer_by_identifier(c)
    with atomic():
        slots = _slots(customer, field, query.label and label_for(field, query.label))
        for fact_id in [fact.id for slot in slots if (fact := slot.current or slot.replaced)]:
            forgetting.forget(caller(), customer, Fact, fact_id)


@endpoint("DELETE", "/customers/<path:c>/memory/notes/<int:note_id>")
def delete_note(c: str, note_id: int) -> None:
    """Delete a note."""
    if not forgetting.forget(caller(), customer_by_identifier(c), Note, note_id):
        raise NotFound("This customer has no such note.")


@endpoint("DELETE", "/customers/<path:c>/memory/summaries/<int:summary_id>")
def delete_summary(c: str, summary_id: int) -> None:
    """Delete a summary."""
    if not forgetting.forget(caller(), customer_by_identifier(c), Summary, summary_id):
        raise NotFound("This customer has no such summary.")


@endpoint("DELETE", "/memory")
def delete_all_memory(query: Wipe) -> Deleted:
    """Delete all memory."""
    return Deleted(**asdict(forgetting.delete_all(caller(), company_notes=query.company_notes)))


@endpoint("GET", "/companies/<path:name>/notes", reads_memory=True)
def list_company_notes(name: str) -> CompanyNotes:
    """List a company's notes."""
    return CompanyNotes(notes=list(map(company_note_shape, company_notes.notes_of_company(_company(name).id))))


@endpoint("POST", "/companies/<path:name>/notes", creates=True)
def add_company_note(name: str, body: NewNote) -> CompanyNoteShape:
    """Add a company note.

    A refusal's code names the screening rule.
    """
    return company_note_shape(company_notes.add_company_note(caller(), _company(name), body.text))


@endpoint("DELETE", "/companies/<path:name>/notes/<int:note_id>")
def delete_company_note(name: str, note_id: int) -> None:
    """Delete a company note."""
    if (note := find(CompanyNote, note_id)).company_id != _company(name).id:
        raise NotFound("This company has no such note.")
    company_notes.delete_company_note(caller(), note)


def _company(name: str) -> Company:
    if company := find_company(name.replace("\0", "")):
        return company
    raise NotFound("No company has this name. It is created with its first customer.")


def _shape(customer: Customer, fact: Fact) -> FactShape:
    return fact_shape(fact, current_policy(), _slots(customer, fact.field, fact.label)[0].replaced)


def _slots(customer: Customer, field: str, label: str) -> list[Slot]:
    if slots := [slot for slot in holdings_of(customer).slots if slot.field.key == field and label in ("", slot.label)]:
        return slots
    raise NotFound("This customer has no such fact.")
