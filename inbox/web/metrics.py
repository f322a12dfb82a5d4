"""Figures for Prometheus. Requests and streams are this process's; jobs are the whole install's."""

import hmac
import time

from flask import Blueprint, Response, g, request
from prometheus_client import CONTENT_TYPE_LATEST, Gauge, Histogram, generate_latest

from inbox.core.errors import Unauthenticated
from inbox.core.settings import settings
from inbox.events import work

routes = Blueprint("metrics", __name__)

_REQUESTS = Histogram("regulars_request_seconds", "Time to answer a request", ["endpoint", "status"])
_JOBS = Gauge("regulars_jobs", "Background work", ["state"])


@routes.before_app_request
def _start_timing() -> None:
    g.started = time.perf_counter()


@routes.after_app_request
def _stop_timing(response: Response) -> Response:
    seconds = time.perf_counter() - g.started if "started" in g else 0
    _REQUESTS.labels(request.endpoint or "unknown", f"{response.status_code // 100}xx").observe(seconds)
    return response


@routes.get("/metrics")
def show() -> Response:
    token = settings().metrics_token.get_secret_value()
    if not (
        token and hmac.compare_digest(request.headers.get("Authorization", "").encode(), f"Bearer {token}".encode())
    ):
        raise Unauthenticated("Set REGULARS_METRICS_TOKEN, and send it as a bearer token.")
    for state, count in zip(("pending", "failed"), work.counts(everywhere=True), strict=True):
        _JOBS.labels(state).set(count)
    return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)
