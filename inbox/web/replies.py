"""How a route answers a change that worked."""

import json
from collections.abc import Iterable
from io import BytesIO

from flask import Response, flash, redirect, request, send_file
from htmx_flask import make_response
from htmx_flask import request as htmx_request
from werkzeug.wrappers import Response as BaseResponse

from inbox.conversations.attachments import File
from inbox.conversations.models import Attachment
from inbox.core.errors import Refusal
from inbox.core.settings import settings
from inbox.events.notices import sent_to, staff_audience


def done(toast: str = "", *, audience: str | None = None) -> Response:
    """Tells the page what changed, and the page fetches those parts again."""
    changed = ["page", *sent_to(audience or staff_audience())]
    response: Response = make_response("", 204)
    response.headers["Regulars-Done"] = json.dumps({"changed": changed, "toast": toast})
    return response


def go_to(url: str, toast: str = "") -> BaseResponse:
    if toast:
        flash(toast)
    if htmx_request.htmx:
        response: Response = make_response("", 204, redirect=url)
        return response
    return redirect(url, 303)


def download(content: str | Iterable[str], name: str, mimetype: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def uploads() -> list[File]:
    return [File(file.filename, file.read()) for file in request.files.getlist("files") if file.filename]


def serve_file(attachment: Attachment) -> Response:
    """Never as active content: a picture is only a picture, and anything else is a download."""
    kind = attachment.picture_type
    response = send_file(BytesIO(attachment.content), kind or "application/octet-stream", not kind, attachment.name)
    response.headers["Content-Security-Policy"] = "default-src 'none'; sandbox"
    response.headers["Cache-Control"] = "private, no-store"
    return response


def typed(name: str) -> str:
    """A form or query value. Missing is the same as empty."""
    return request.values.get(name, "").replace("\0", "")


def number(name: str, default: int = 0, *, most: int = 2**31 - 1) -> int:
    """An id or a count that the page supplied, not a person."""
    return max(0, min(request.values.get(name, default, type=int), most))


def must_type(word: str) -> None:
    if typed("confirmation").strip().upper() != word:
        raise Refusal(f"Type {word} to confirm.", field="confirmation")


def own_address() -> str:
    """For links shown to the signed-in admin who asked. Mail uses the configured address alone."""
    return (settings().base_url or request.host_url).rstrip("/")
