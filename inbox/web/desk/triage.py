"""Labels, snooze, bulk actions, and who has seen or is looking at what."""

from flask import Blueprint, Response, render_template, request

from inbox.accounts.models import User
from inbox.accounts.roles import Role
from inbox.conversations import attention, labels, states
from inbox.conversations.messages import visitor_audience
from inbox.conversations.models import Conversation
from inbox.core.db import atomic
from inbox.core.errors import Refusal
from inbox.core.scope import find
from inbox.core.typed import whole_number
from inbox.events.notices import signal, staff_audience
from inbox.web.access import actor, me, requires
from inbox.web.presenting import counted
from inbox.web.replies import done, number, typed

routes = Blueprint("triage", __name__, url_prefix="/conversations")

MOST_AT_ONCE = 200


@routes.get("/<int:conversation_id>/labels")
@requires(Role.AGENT)
def choose_labels(conversation_id: int) -> str:
    return render_template(
        "inbox/labels.html", conversation=find(Conversation, conversation_id), labels=labels.all_labels()
    )


@routes.post("/<int:conversation_id>/labels")
@requires(Role.AGENT)
def set_labels(conversation_id: int) -> Response:
    conversation = find(Conversation, conversation_id)
    labels.replace_labels(conversation, [name for name in request.form.getlist("label") if name.strip()])
    return done()


@routes.post("/<int:conversation_id>/snooze")
@requires(Role.AGENT)
def snooze(conversation_id: int) -> Response:
    conversation = find(Conversation, conversation_id)
    states.snooze(actor(), conversation, whole_number(typed("hours"), "The hours", field="hours", least=1, most=8760))
    return done()


@routes.post("/<int:conversation_id>/read")
@requires(Role.GUEST)
def mark_read(conversation_id: int) -> Response:
    attention.mark_read(me(), find(Conversation, conversation_id), number("up_to"))
    return done()


@routes.post("/<int:conversation_id>/presence")
@requires(Role.GUEST)
def show_presence(conversation_id: int) -> Response:
    conversation, is_typing = find(Conversation, conversation_id), bool(typed("typing")) and me().role >= Role.AGENT
    signal(staff_audience(), f"{'typing' if is_typing else 'viewing'}:{conversation.id}:{me().id}")
    if is_typing and typed("typing") == "agent":
        signal(visitor_audience(conversation.identity.proof, conversation.identity.key), "typing")
    return Response(status=204)


@routes.post("/bulk")
@requires(Role.AGENT)
def bulk() -> Response:
    ids, (action, _, argument) = request.form.getlist("ids", type=int), typed("action").partition(":")
    if not 0 < len(ids) <= MOST_AT_ONCE:
        raise Refusal(f"Select 1 to {MOST_AT_ONCE} conversations.")
    with atomic():
        for conversation_id in sorted(ids):
            _apply(find(Conversation, conversation_id), action, argument)
    return done(f"Changed {counted(len(ids), 'conversation')}.")


def _apply(conversation: Conversation, action: str, argument: str) -> None:
    match action:
        case "open" | "resolved" | "spam":
            states.set_status(actor(), conversation, action)
        case "snooze":
            states.snooze(actor(), conversation, 24)
        case "assign":
            states.assign(actor(), conversation, find(User, int(argument[:10])) if argument.isdecimal() else None)
        case "label":
            labels.set_label(conversation, labels.label_named(argument), True)
        case _:
            raise Refusal("Choose what to do with them.")
