"""Setting up email and WhatsApp, and what they add to a conversation."""

from flask import Blueprint, Response, render_template, request

from inbox.accounts.models import new_nonce
from inbox.accounts.roles import Role
from inbox.channels import accounts, delivery
from inbox.channels.carrier import NotSent
from inbox.channels.whatsapp import receiving, templates
from inbox.conversations.models import Attachment, Conversation, Message
from inbox.core.db import release
from inbox.core.errors import Refusal
from inbox.core.scope import find
from inbox.web.access import actor, requires
from inbox.web.replies import done, own_address, serve_file, typed

routes = Blueprint("channels", __name__)


def _page(channel: str, **more: str) -> str:
    carrier = delivery.CARRIERS[channel].stored()
    shown = carrier.model_dump(exclude=set(carrier.secrets)) if carrier else {}
    return render_template(
        f"settings/{channel}.html", channel=channel, values=shown, account=accounts.account_of(channel), **more
    )


@routes.get("/settings/email")
@requires(Role.ADMIN)
def email() -> str:
    return _page("email")


@routes.get("/settings/whatsapp")
@requires(Role.ADMIN)
def whatsapp() -> str:
    return _page("whatsapp", address=own_address(), verify_token=receiving.verify_token())


@routes.post("/settings/<any(email, whatsapp):channel>")
@requires(Role.ADMIN)
def connect(channel: str) -> Response:
    delivery.CARRIERS[channel].typed(request.form.to_dict()).save(actor())
    return done("Connected.")


@routes.post("/settings/<any(email, whatsapp):channel>/test")
@requires(Role.ADMIN)
def test(channel: str) -> str:
    carrier = delivery.CARRIERS[channel].typed(request.form.to_dict())
    release()
    try:
        return render_template("settings/connected.html", message=carrier.check())
    except NotSent as failure:
        raise Refusal(str(failure)) from None


@routes.delete("/settings/<any(email, whatsapp):channel>")
@requires(Role.ADMIN)
def disconnect(channel: str) -> Response:
    accounts.disconnect(actor(), channel)
    return done("Disconnected.")


@routes.get("/files/<int:attachment_id>")
@requires(Role.GUEST)
def file(attachment_id: int) -> Response:
    return serve_file(find(Attachment, attachment_id))


@routes.get("/messages/<int:message_id>/original")
@requires(Role.GUEST)
def original(message_id: int) -> str:
    return render_template("inbox/original.html", html=(find(Message, message_id).details or {}).get("html", ""))


@routes.post("/messages/<int:message_id>/delivery")
@requires(Role.AGENT)
def send_again(message_id: int) -> Response:
    delivery.send_again(find(Message, message_id))
    return done()


@routes.get("/conversations/<int:conversation_id>/template")
@requires(Role.AGENT)
def choose_template(conversation_id: int) -> str:
    find(Conversation, conversation_id)
    return render_template("inbox/templates.html", templates=templates.approved_templates(), key=new_nonce())


@routes.post("/conversations/<int:conversation_id>/template")
@requires(Role.AGENT)
def send_template(conversation_id: int) -> Response:
    conversation = find(Conversation, conversation_id)
    templates.send_template(
        actor(), conversation, typed("name"), typed("language"), request.form.getlist("value"), typed("key")
    )
    return done()
