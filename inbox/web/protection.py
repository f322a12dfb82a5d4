"""What guards every request: CSRF tokens, rate and size limits, cookies and browser policies."""

import re
from datetime import timedelta

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_wtf import CSRFProtect
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.middleware.proxy_fix import ProxyFix

from inbox.conversations.attachments import LARGEST_FILES
from inbox.conversations.exchange import LARGEST_CONVERSATION
from inbox.core.rates import SharedCounts
from inbox.core.secret import keyed_hash
from inbox.core.settings import Settings, settings
from inbox.lifecycle.customer_sheet import LARGEST_SHEET

csrf = CSRFProtect()
limiter = Limiter(get_remote_address)

_LARGEST_FORM = 256 * 1024
_TAKES_FILES = re.compile(r"/(conversations|widget)/\w+/messages")
_LARGER = {
    "/hooks/": 4 * 1024 * 1024,
    "/api/": LARGEST_CONVERSATION,
    "/customers/import": LARGEST_SHEET + _LARGEST_FORM,
}
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors {ancestors}"


class Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or settings().base_url.startswith("https:")

    def get_cookie_name(self, app: Flask) -> str:
        # Cookies ignore the port, so two installs on one host would otherwise sign each other out.
        return f"regulars_{keyed_hash('cookie name', '')[:8]}"


def body_limit(path: str) -> int:
    if _TAKES_FILES.fullmatch(path):
        return LARGEST_FILES + _LARGEST_FORM
    return next((limit for prefix, limit in _LARGER.items() if path.startswith(prefix)), _LARGEST_FORM)


def protect(app: Flask, config: Settings) -> None:
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=14),
        RATELIMIT_STORAGE_URI="memory://"
        if config.database.startswith("sqlite")
        else f"{SharedCounts.STORAGE_SCHEME[0]}://",
        WTF_CSRF_TIME_LIMIT=None,
        # Behind a proxy that rewrites the host, this check refuses every form; the token is enough.
        WTF_CSRF_SSL_STRICT=False,
    )
    app.session_interface = Sessions()
    app.before_request(_limit_body)
    csrf.init_app(app)
    limiter.init_app(app)
    app.after_request(_add_headers)
    if config.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=config.proxies, x_proto=config.proxies)  # type: ignore[method-assign]


def _limit_body() -> None:
    request.max_content_length, request.max_form_memory_size = body_limit(request.path), _LARGEST_FORM
    if (request.content_length or 0) > request.max_content_length:
        raise RequestEntityTooLarge


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", POLICY.format(ancestors="'none'"))
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
