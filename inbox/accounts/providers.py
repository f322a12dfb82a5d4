"""Which OpenAI-compatible provider a workspace uses, and its daily allowance of calls."""

import re

from sqlalchemy import select

from inbox.accounts import audit
from inbox.accounts.models import ProviderAccount
from inbox.accounts.roles import Actor
from inbox.ai.provider import Connection
from inbox.core import clock, typed
from inbox.core.db import atomic, session
from inbox.core.errors import Refusal
from inbox.core.secret import decrypt, encrypt
from inbox.core.settings import Settings, settings

_ACCOUNT = select(ProviderAccount)


def provider_account() -> ProviderAccount:
    return session.scalars(_ACCOUNT).one()


def install_connection(config: Settings) -> Connection | None:
    key = config.ai_api_key.get_secret_value()
    return Connection(config.ai_base_url, config.ai_model, key) if config.ai_base_url else None


def connection() -> Connection | None:
    account = provider_account()
    if account.base_url:
        return Connection(account.base_url, account.model, decrypt(account.sealed_key))
    return install_connection(settings())


def typed_connection(base_url: str, model: str, api_key: str) -> Connection:
    """An empty key means the stored one, but only for the stored address: else it could be sent anywhere."""
    base_url = typed.line(base_url, "The base URL", field="base_url", longest=500).rstrip("/")
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", base_url):
        raise Refusal("Write the base URL like https://api.openai.com/v1, with no key in it.", field="base_url")
    api_key = typed.line(api_key, "The API key", field="api_key", longest=2000, required=False)
    account = provider_account()
    if not api_key and account.base_url == base_url:
        api_key = decrypt(account.sealed_key)
    return Connection(base_url, typed.line(model, "The model", field="model"), api_key)


@atomic()
def set_provider(by: Actor, chosen: Connection | None) -> None:
    account = provider_account()
    account.base_url, account.model = (chosen.base_url, chosen.model) if chosen else ("", "")
    account.sealed_key = encrypt(chosen.api_key) if chosen else ""
    account.last_trouble = ""
    audit.record(by, "Set the AI provider" if chosen else "Removed the AI provider")


@atomic()
def set_daily_cap(by: Actor, cap: int) -> None:
    provider_account().daily_cap = cap
    audit.record(by, f"Set the daily provider cap to {cap:,} calls")


def calls_today(account: ProviderAccount) -> int:
    return account.calls if account.calls_on == clock.now().date() else 0


@atomic()
def spend_calls(wanted: int) -> bool:
    account = provider_account()
    total = calls_today(account) + wanted
    if total > account.daily_cap:
        note_trouble("The daily cap of calls was reached.")
        return False
    account.calls, account.calls_on = total, clock.now().date()
    return True


@atomic()
def note_trouble(cause: str) -> None:
    account = provider_account()
    account.last_trouble, account.last_trouble_at = cause, clock.now()
