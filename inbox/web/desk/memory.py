"""The "Customer memory" card, the "Conversation History" window, and the changes made in them."""

from typing import Any

from flask import Blueprint, Response, render_template

from inbox.accounts.roles import Role
from inbox.conversations import listing
from inbox.conversations.models import Conversation
from inbox.core.errors import NotFound
from inbox.core.scope import find
from inbox.customers.models import Customer
from inbox.memory import editing, forgetting, questions
from inbox.memory.holdings import is_being_learned, usable
from inbox.memory.models import Fact
from inbox.web.access import actor, requires
from inbox.web.replies import done, number, typed

routes = Blueprint("memory", __name__)

_MESSAGES_FOR_LANGUAGE = 8


def card(conversation: Conversation) -> dict[str, Any]:
    customer = conversation.customer
    standing, held = usable(customer, conversation)
    asks = {}
    if facts := held.facts:
        language = questions.language_of(facts, listing.last_words(conversation, _MESSAGES_FOR_LANGUAGE))
        asks = {slot.field.key: questions.question(slot.field, facts, language) for slot in held.slots if slot.current}
    return {
        "customer": customer,
        "standing": standing,
        "held": held,
        "asks": asks,
        "is_learning": is_being_learned(customer),
    }


@routes.get("/conversations/<int:conversation_id>/history")
@requires(Role.GUEST)
def history(conversation_id: int) -> str:
    conversation = find(Conversation, conversation_id)
    _, held = usable(conversation.customer, conversation)
    return render_template("memory/history.html", conversation=conversation, customer=conversation.customer, held=held)


@routes.post("/customers/<int:customer_id>/facts")
@requires(Role.AGENT)
def enter(customer_id: int) -> Response:
    customer = find(Customer, customer_id)
    editing.enter(
        actor(), customer, typed("field"), typed("value"), label=typed("label"), replacing=number("replacing")
    )
    return done()


@routes.post("/conversations/<int:conversation_id>/facts/<int:fact_id>/confirmation")
@requires(Role.AGENT)
def confirm(conversation_id: int, fact_id: int) -> Response:
    editing.confirm(actor(), find(Conversation, conversation_id).customer, fact_id, conversation_id)
    return done()


@routes.post("/customers/<int:customer_id>/facts/<int:fact_id>/restoration")
@requires(Role.AGENT)
def restore(customer_id: int, fact_id: int) -> Response:
    editing.restore(actor(), find(Customer, customer_id), fact_id)
    return done()


@routes.delete("/customers/<int:customer_id>/facts/<int:fact_id>")
@requires(Role.AGENT)
def delete_fact(customer_id: int, fact_id: int) -> Response:
    if not forgetting.forget(actor(), find(Customer, customer_id), Fact, fact_id):
        raise NotFound("That fact is gone already.")
    return done("Fact deleted.")


@routes.delete("/customers/<int:customer_id>/<any(notes, summaries):kind>/<int:memory_id>")
@requires(Role.MANAGER)
def delete(customer_id: int, kind: str, memory_id: int) -> Response:
    if not forgetting.forget(actor(), find(Customer, customer_id), forgetting.KINDS[kind], memory_id):
        raise NotFound("That is gone already.")
    return done("Deleted.")
