"""What other services call. A signature stands in for the sign-in."""

import hmac

from flask import Blueprint, Response, request
from pydantic import ValidationError

from inbox.accounts.workspaces import enter_by_key
from inbox.channels.whatsapp import receiving
from inbox.channels.whatsapp.cloud import WhatsApp
from inbox.core.errors import Forbidden, Refusal, explain
from inbox.web.protection import csrf
from inbox.web.replies import typed

routes = Blueprint("hooks", __name__, url_prefix="/hooks")
csrf.exempt(routes)


@routes.get("/whatsapp/<workspace_key>")
def verify_whatsapp(workspace_key: str) -> Response:
    enter_by_key(workspace_key)
    is_ours = hmac.compare_digest(typed("hub.verify_token").encode(), receiving.verify_token().encode())
    if typed("hub.mode") != "subscribe" or not is_ours:
        raise Forbidden("The verify token is not the one on the WhatsApp settings page.")
    return Response(typed("hub.challenge"), mimetype="text/plain")


@routes.post("/whatsapp/<workspace_key>")
def receive_whatsapp(workspace_key: str) -> Response:
    enter_by_key(workspace_key)
    whatsapp = WhatsApp.stored()
    if not (
        whatsapp and receiving.is_signed(whatsapp, request.get_data(), request.headers.get("X-Hub-Signature-256", ""))
    ):
        raise Forbidden("The signature does not match the app secret.")
    try:
        receiving.take(whatsapp, request.get_json(force=True))
    except ValidationError as error:
        raise Refusal(explain(error)) from None
    return Response(status=200)
