"""The list of customers, and a customer's page."""

from flask import Blueprint, Response, render_template

from inbox.accounts.roles import Role
from inbox.channels.whatsapp import portal_link
from inbox.conversations import listing
from inbox.conversations.models import Conversation
from inbox.core.errors import Refusal
from inbox.core.mail import can_send_mail
from inbox.core.scope import find
from inbox.customers import identities, portal_links, profiles
from inbox.customers.models import Customer, Identity
from inbox.memory import consent, questions
from inbox.memory.holdings import holdings_of, standing_of
from inbox.web.access import actor, requires
from inbox.web.replies import done, number, typed

routes = Blueprint("customers", __name__)

PAGE = 50
CHATS = 20


@routes.get("/customers")
@requires(Role.GUEST)
def index() -> str:
    found = profiles.list_customers(typed("q"), before=number("before"), limit=PAGE + 1)
    return render_template("customers/index.html", customers=found[:PAGE], has_more=len(found) > PAGE)


@routes.get("/customers/<int:customer_id>")
@requires(Role.GUEST)
def show(customer_id: int) -> str:
    customer = find(Customer, customer_id)
    held, after = holdings_of(customer), find(Conversation, number("after")) if number("after") else None
    chats = listing.conversations_of(customer.id, after=after, limit=CHATS + 1)
    return render_template(
        "customers/show.html",
        customer=customer,
        held=held,
        standing=standing_of(customer, held.policy),
        chats=chats[:CHATS],
        has_more=len(chats) > CHATS,
        can_mail=can_send_mail(),
        has_whatsapp=portal_link.own_number(customer) is not None,
    )


@routes.post("/customers/<int:customer_id>")
@requires(Role.AGENT)
def edit(customer_id: int) -> Response:
    details = {name: typed(name) for name in ("name", "email", "phone", "company")}
    profiles.edit_profile(actor(), find(Customer, customer_id), **details)
    return done("Saved.")


@routes.post("/identities/<int:identity_id>/shared")
@requires(Role.AGENT)
def mark_shared(identity_id: int) -> Response:
    identities.mark_shared(actor(), find(Identity, identity_id), bool(typed("on")))
    return done()


@routes.post("/customers/<int:customer_id>/opt-out")
@requires(Role.AGENT)
def opt_out(customer_id: int) -> Response:
    consent.opt_out(actor(), find(Customer, customer_id))
    return done("Opt-out recorded.")


@routes.post("/customers/<int:customer_id>/portal-link")
@requires(Role.AGENT)
def send_portal_link(customer_id: int) -> Response:
    customer = find(Customer, customer_id)
    language = questions.language_of(holdings_of(customer).facts, [])
    if typed("by") == "whatsapp":
        portal_link.send_link(customer, language)
        return done("The link was sent.")
    if not customer.email or identities.owner_of_mailbox(customer.email) is not customer:
        raise Refusal("The link needs an email address that this customer alone uses.")
    portal_links.request_link(customer.email, language)
    return done("The link is on its way.")
