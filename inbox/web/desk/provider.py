"""AI Agent > Provider."""

from flask import Blueprint, Response, render_template

from inbox.accounts import providers
from inbox.accounts.roles import Role
from inbox.ai.provider import Connection, ProviderError, check_connection
from inbox.core.db import release
from inbox.core.errors import Refusal
from inbox.core.settings import settings
from inbox.core.typed import whole_number
from inbox.web.access import actor, requires
from inbox.web.replies import done, typed

routes = Blueprint("provider", __name__, url_prefix="/ai/provider")


def _typed_connection() -> Connection:
    return providers.typed_connection(typed("base_url"), typed("model"), typed("api_key"))


@routes.get("")
@requires(Role.ADMIN)
def show() -> str:
    account, installed = providers.provider_account(), providers.install_connection(settings())
    return render_template(
        "settings/provider.html", account=account, installed=installed, calls=providers.calls_today(account)
    )


@routes.post("")
@requires(Role.ADMIN)
def save() -> Response:
    providers.set_provider(actor(), _typed_connection())
    return done("Provider saved.")


@routes.delete("")
@requires(Role.ADMIN)
def remove() -> Response:
    providers.set_provider(actor(), None)
    return done("Provider removed.")


@routes.post("/test")
@requires(Role.ADMIN)
def test() -> str:
    """Tests what is typed, or with an empty form the provider in use."""
    connection = (None if typed("base_url") else providers.connection()) or _typed_connection()
    release()
    try:
        check_connection(connection)
    except ProviderError as error:
        raise Refusal(str(error)) from None
    return render_template("settings/connected.html", message=f"It works: {connection.model} read a made-up chat.")


@routes.post("/cap")
@requires(Role.ADMIN)
def set_cap() -> Response:
    providers.set_daily_cap(actor(), whole_number(typed("cap"), "The cap", field="cap", least=0, most=10_000_000))
    return done("Saved.")
