"""Routes that belong to no workspace."""

from flask import Blueprint, Response, current_app, jsonify, render_template, send_from_directory
from sqlalchemy import select

from inbox.core.db import session
from inbox.web.api.endpoint import spec

routes = Blueprint("site", __name__)


@routes.get("/healthz")
def health() -> Response:
    session.execute(select(1))
    return jsonify(status="ok")


@routes.get("/api/v1/openapi.json")
def describe_api() -> Response:
    return jsonify(spec.spec)


@routes.get("/api/v1/docs")
def show_api() -> str:
    return render_template("api_docs.html", spec=spec.spec)


@routes.get("/widget.js")
def loader() -> Response:
    """Its address stands in other people's pages, so it cannot carry a version and is cached briefly."""
    return send_from_directory(str(current_app.static_folder), "js/loader.js", max_age=300)
