"""The AI agent's settings and test chat, what its replies were given, and AI Assist."""

from flask import Blueprint, Response, jsonify, render_template, request

from inbox.accounts import providers
from inbox.accounts.roles import Role
from inbox.assistant import settings
from inbox.assistant.assist import assist
from inbox.assistant.deciding import try_out
from inbox.assistant.sources import given_to
from inbox.conversations.models import Conversation, Message
from inbox.core.scope import find
from inbox.core.typed import whole_number
from inbox.web.access import actor, requires
from inbox.web.replies import done, typed

routes = Blueprint("agent", __name__)


@routes.get("/ai")
@requires(Role.ADMIN)
def show() -> str:
    shown = {
        "settings": settings.assistant_settings(),
        "channels": settings.AI_CHANNELS,
        "has_provider": bool(providers.connection()),
    }
    return render_template("settings/agent.html", **shown)


@routes.post("/ai/channels")
@requires(Role.ADMIN)
def switch() -> Response:
    settings.switch_agent(actor(), typed("channel"), bool(typed("on")))
    return done("Saved.")


@routes.post("/ai/instructions")
@requires(Role.ADMIN)
def instruct() -> Response:
    turn_cap = whole_number(typed("turn_cap"), "The turn cap", field="turn_cap", least=1, most=50)
    settings.instruct_agent(actor(), typed("instructions"), turn_cap)
    return done("Saved.")


@routes.post("/ai/test-chat")
@requires(Role.ADMIN)
def test_chat() -> str:
    """The page carries the chat, so nothing is stored."""
    turns, hand_over = try_out(request.form.getlist("said"), typed("text"))
    return render_template("settings/test_chat.html", turns=turns, hand_over=hand_over)


@routes.get("/messages/<int:message_id>/sources")
@requires(Role.GUEST)
def sources(message_id: int) -> str:
    message = find(Message, message_id)
    found, gone = given_to(message, find(Conversation, message.conversation_id))
    return render_template("inbox/sources.html", found=found, gone=gone)


@routes.post("/conversations/<int:conversation_id>/assist")
@requires(Role.AGENT)
def assist_reply(conversation_id: int) -> Response:
    return jsonify(text=assist(find(Conversation, conversation_id), typed("task"), typed("text"), typed("language")))
