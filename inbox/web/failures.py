"""Turns every failure into a message that says what to do: JSON for programs and htmx, a page otherwise."""

import logging

from flask import Flask, Response, g, jsonify, make_response, redirect, render_template, request, url_for
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as BaseResponse

from inbox.core.errors import Refusal, Unauthenticated
from inbox.core.phrases import phrasebook
from inbox.web.access import NEEDS_TWO_FACTOR
from inbox.web.protection import body_limit

log = logging.getLogger(__name__)


def handle_failures(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _crashed)


def _refused(refusal: Refusal) -> BaseResponse:
    is_desk = (request.blueprint or "").startswith("desk")
    if isinstance(refusal, Unauthenticated) and is_desk and not _wants_json():
        wanted = request.full_path.rstrip("?") if request.method == "GET" and request.path != "/" else None
        return redirect(url_for("desk.sign_in.form", next=wanted))
    if refusal.code == NEEDS_TWO_FACTOR and not _wants_json():
        return redirect(url_for("desk.two_factor.show"))
    return _explain(refusal.status, refusal.code, refusal.message, refusal.field, refusal.details)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    messages = {
        404: "There is nothing at this address. Check it for typos.",
        413: f"That is too large. The limit is {body_limit(request.path) / 1024:,.0f} kB.",
        429: f"That was too many requests (the limit is {error.description}). Wait a little and try again.",
    }
    stale = "This page was open before you signed in or out. Reload it and try again."
    message = stale if isinstance(error, CSRFError) else messages.get(status, error.description or error.name)
    response = _explain(status, "too_long" if status == 413 else error.name.lower().replace(" ", "_"), message)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _crashed(error: Exception) -> Response:
    # The rule, not the path, which may hold a customer's identifier or a sign-in link.
    log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return _explain(500, "failed", "Something went wrong on our side, and nothing was changed. Try again.")


def _explain(
    status: int, code: str, message: str, field: str | None = None, details: dict[str, object] | None = None
) -> Response:
    if "language" in g:
        errors = phrasebook(g.language)["errors"]
        message = errors.get(code, message if g.language == "en" or code == "bad_identity" else errors["failed"])
    if _wants_json():
        return make_response(
            jsonify(error={"code": code, "message": message, "field": field, **(details or {})}), status
        )
    return make_response(render_template("failure.html", status=status, message=message), status)


def _wants_json() -> bool:
    return request.path.startswith("/api/") or "HX-Request" in request.headers
