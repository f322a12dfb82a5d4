"""Where customers see, correct and forget what is remembered about them."""

from datetime import timedelta

from flask import Response, abort, g, redirect, render_template, request, session, url_for
from sqlalchemy import select
from werkzeug.wrappers import Response as BaseResponse

from inbox.accounts.roles import THE_CUSTOMER
from inbox.channels import visitors
from inbox.conversations import listing
from inbox.conversations.models import PUBLIC, Attachment, Conversation, Message
from inbox.core import clock, db, scope
from inbox.core.errors import Forbidden, NotFound, Unauthenticated
from inbox.core.mail import can_send_mail
from inbox.core.phrases import LANGUAGES
from inbox.customers import portal_links
from inbox.customers.models import Customer
from inbox.lifecycle.exporting import export
from inbox.lifecycle.linking import enter_by_link
from inbox.memory import consent, editing, forgetting
from inbox.memory.holdings import holdings_of
from inbox.web.customer_side import customer_blueprint
from inbox.web.presenting import say
from inbox.web.protection import csrf, limiter
from inbox.web.replies import done, download, go_to, number, serve_file, typed

routes = customer_blueprint("portal")

VISIT_LASTS = timedelta(minutes=30)
PAGE = 30


def signed_in() -> Customer | None:
    customer_id, since = session.get("portal", (0, 0))
    if clock.now().timestamp() - since > VISIT_LASTS.total_seconds():
        return None
    return db.session.scalar(select(Customer).where(Customer.id == customer_id))


def customer() -> Customer:
    """A page names the customer it was made for, so that an old tab cannot act for whoever signed in since."""
    found = signed_in()
    if found is None or number("customer", found.id) != found.id:
        if "HX-Request" not in request.headers:
            abort(redirect(url_for(".memory")))
        raise Unauthenticated("Your sign-in has expired.")
    return found


def admit(who: Customer) -> BaseResponse:
    session["portal"] = (who.id, clock.now().timestamp())
    return go_to(url_for(".memory"))


@routes.context_processor
def languages() -> dict[str, object]:
    return {"languages": LANGUAGES}


@routes.get("")
def memory() -> str:
    if who := signed_in():
        return render_template("portal/memory.html", customer=who, held=holdings_of(who))
    return render_template("portal/sign_in.html", can_mail=can_send_mail())


@routes.post("/from-widget")
@limiter.limit("120/minute")
def from_widget() -> BaseResponse:
    # Another site could otherwise sign a visitor in to a portal that is not theirs.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise Forbidden("Open the portal from the chat.")
    session.pop("portal", None)
    identity = visitors.arrive(visitors.visitor_of(g.workspace, typed("session")))
    return admit(identity.customer) if identity.is_one_person else go_to(url_for(".memory"))


csrf.exempt(from_widget)


@routes.post("/link")
@limiter.limit("5/hour", key_func=lambda: typed("email").strip().lower())
@limiter.limit("60/hour")
def request_link() -> str:
    portal_links.request_link(typed("email"), g.language)
    return render_template("portal/link_sent.html")


@routes.get("/link/<token>")
def link(token: str) -> str:
    """Asks for a click, since mail scanners open links and would use this one up."""
    return render_template("portal/link.html")


@routes.post("/link/<token>")
@limiter.limit("60/minute")
def use_link(token: str) -> BaseResponse:
    return admit(enter_by_link(token))


@routes.post("/sign-out")
def sign_out() -> BaseResponse:
    session.pop("portal", None)
    return go_to(url_for(".memory"))


@routes.post("/consent")
def set_consent() -> Response:
    if typed("on"):
        consent.opt_in(customer())
    else:
        consent.opt_out(THE_CUSTOMER, customer())
    return done(say("portal.saved"), audience="portal")


@routes.post("/facts")
@limiter.limit("120/minute")
def correct() -> Response:
    editing.enter(
        THE_CUSTOMER, customer(), typed("field"), typed("value"), label=typed("label"), replacing=number("replacing")
    )
    return done(say("portal.saved"), audience="portal")


@routes.delete("/<any(facts, notes, summaries):kind>/<int:memory_id>")
def forget(kind: str, memory_id: int) -> Response:
    if not forgetting.forget(THE_CUSTOMER, customer(), forgetting.KINDS[kind], memory_id):
        raise NotFound("That is no longer here.")
    return done(audience="portal")


@routes.get("/download")
@limiter.limit("20/minute")
def download_all() -> Response:
    return download(export(THE_CUSTOMER, customer()).model_dump_json(indent=2), "my-data.json", "application/json")


@routes.get("/chats")
def chats() -> str:
    who = customer()
    page = listing.conversations_of(
        who.id, after=_own_chat(who, number("after")) if number("after") else None, limit=PAGE
    )
    shown = [chat for chat in page if not chat.identity.is_shared]
    return render_template("portal/chats.html", customer=who, chats=shown, last=page[-1] if len(page) == PAGE else None)


@routes.get("/chats/<int:conversation_id>")
def chat(conversation_id: int) -> str:
    who = customer()
    messages = listing.all_messages(_own_chat(who, conversation_id, even_shared=False), PUBLIC)
    return render_template(
        "portal/chat.html",
        customer=who,
        messages=messages,
        file_url=lambda file: url_for(".file", attachment_id=file.id),
    )


@routes.get("/files/<int:attachment_id>")
def file(attachment_id: int) -> Response:
    who, attachment = customer(), scope.find(Attachment, attachment_id)
    message = scope.find(Message, attachment.message_id)
    _own_chat(who, message.conversation_id if message.role in PUBLIC else 0, even_shared=False)
    return serve_file(attachment)


def _own_chat(who: Customer, conversation_id: int, *, even_shared: bool = True) -> Conversation:
    conversation = scope.find(Conversation, conversation_id)
    if conversation.customer_id != who.id or (conversation.identity.is_shared and not even_shared):
        raise NotFound("That is no longer here.")
    return conversation
