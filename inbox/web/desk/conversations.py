"""The inbox: the list, a conversation, and what agents do in it."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, get_template_attribute, render_template
from htmx_flask import request as htmx_request
from markupsafe import Markup

from inbox.accounts import providers, users
from inbox.accounts.models import User
from inbox.accounts.roles import Role
from inbox.channels.replying import reply_in
from inbox.channels.whatsapp.templates import needs_template
from inbox.conversations import attention, labels, listing, queues, saved_replies, states
from inbox.conversations.exchange import Status
from inbox.conversations.models import Conversation, Message
from inbox.core.db import atomic
from inbox.core.errors import Refusal
from inbox.core.scope import find
from inbox.events.notices import staff_audience
from inbox.lifecycle.erasing import redact
from inbox.web.access import actor, me, requires
from inbox.web.desk.memory import card
from inbox.web.live import stream_to
from inbox.web.replies import done, number, typed, uploads

routes = Blueprint("conversations", __name__)

PAGE = 50
LONGEST_THREAD = 10_000
STATUSES = ("open", "snoozed", "resolved", "spam")
_PEOPLE = (Conversation.customer, Conversation.identity)


def _list() -> dict[str, Any]:
    user, every_label = me(), labels.all_labels()
    view, mentions = typed("view") if typed("view") in queues.VIEWS else "all", attention.mentions_of(user)
    status = typed("status") if typed("status") in STATUSES else "open"
    queue = queues.Queue(view, status, user.id, number("label"), list(mentions))
    after = find(Conversation, number("after")) if number("after") else None
    rows = queue.page(after=after, limit=PAGE + 1)
    return {
        "queue": queue,
        "rows": rows[:PAGE],
        "has_more": len(rows) > PAGE,
        "after": after,
        "statuses": STATUSES,
        "counts": queues.open_counts(user.id),
        "mentions": mentions,
        "labels": every_label,
        "labels_of": queues.labels_of(rows) if every_label else {},
    }


@routes.app_template_filter()
@lru_cache(maxsize=2000)
def list_row(*shown: Hashable) -> Markup:
    """Between two fetches of the list, and between two agents, nearly every row is the same."""
    return Markup(get_template_attribute("inbox/row.html", "list_row")(*shown))


def _thread(conversation: Conversation) -> dict[str, Any]:
    # It is pinned to its first message, so that new ones never push out what someone is reading.
    first = number("first") or number("message")
    limit = min(max(PAGE, listing.count_from(conversation, first) if first else 0) + number("earlier"), LONGEST_THREAD)
    shown = listing.latest_messages(conversation, limit=limit + 1)
    return {
        "conversation": conversation,
        "messages": shown[-limit:],
        "has_earlier": len(shown) > limit,
        "page": PAGE,
        "needs_template": needs_template(conversation),
    }


@routes.get("/")
@requires(Role.GUEST)
def inbox() -> str:
    return render_template("inbox/page.html", team=users.team(), **_list())


@routes.get("/conversations")
@requires(Role.GUEST)
def rows() -> str:
    return render_template("inbox/list.html", **_list())


@routes.get("/live")
@requires(Role.GUEST)
def live() -> Response:
    return stream_to(staff_audience())


@routes.get("/conversations/<int:conversation_id>")
@requires(Role.GUEST)
def show(conversation_id: int) -> str:
    conversation = find(Conversation, conversation_id, *_PEOPLE)
    shown = (
        _thread(conversation) | card(conversation) | {"team": users.team(), "may_assist": bool(providers.connection())}
    )
    shown["saved_replies"] = saved_replies.filled_replies(conversation.customer, me())
    if htmx_request.htmx:
        return render_template("inbox/conversation.html", **shown)
    return render_template("inbox/page.html", **shown, **_list())


@routes.get("/conversations/<int:conversation_id>/header")
@requires(Role.GUEST)
def header(conversation_id: int) -> str:
    conversation = find(Conversation, conversation_id, *_PEOPLE)
    return render_template("inbox/header.html", conversation=conversation, team=users.team())


@routes.get("/conversations/<int:conversation_id>/thread")
@requires(Role.GUEST)
def thread(conversation_id: int) -> str:
    return render_template("inbox/thread.html", **_thread(find(Conversation, conversation_id)))


@routes.get("/conversations/<int:conversation_id>/details")
@requires(Role.GUEST)
def details(conversation_id: int) -> str:
    conversation = find(Conversation, conversation_id, *_PEOPLE)
    return render_template("inbox/details.html", conversation=conversation, **card(conversation))


@routes.post("/conversations/<int:conversation_id>/messages")
@requires(Role.AGENT)
def reply(conversation_id: int) -> Response:
    by, files = actor(), uploads()
    with atomic():
        conversation = find(Conversation, conversation_id, *_PEOPLE)
        if typed("role") not in ("agent", "note"):
            raise Refusal("Choose between a reply and a private note.")
        reply_in(conversation, typed("role"), typed("text"), key=typed("key"), by=by, files=files)
    return done()


@routes.post("/conversations/<int:conversation_id>/assignee")
@requires(Role.AGENT)
def assign(conversation_id: int) -> Response:
    conversation = find(Conversation, conversation_id)
    states.assign(actor(), conversation, find(User, number("user")) if number("user") else None)
    return done()


@routes.post("/conversations/<int:conversation_id>/<any(open, resolved, spam):status>")
@requires(Role.AGENT)
def set_status(conversation_id: int, status: Status) -> Response:
    states.set_status(actor(), find(Conversation, conversation_id), status)
    return done()


@routes.delete("/messages/<int:message_id>")
@requires(Role.AGENT)
def redact_message(message_id: int) -> Response:
    redact(actor(), find(Message, message_id))
    return done("Message redacted.")
