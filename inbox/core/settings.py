"""What the operator sets, through REGULARS_* environment variables."""

import re
from pathlib import Path
from typing import Literal

from flask import current_app
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from inbox.core.errors import Refusal

Security = Literal["starttls", "tls", "none"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="REGULARS_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("regulars"))
    database_url: str = Field(default="", pattern=r"^((postgres(ql)?(\+psycopg)?|sqlite)://.*)?$")
    metrics_token: SecretStr = SecretStr("")
    secret_key: SecretStr = SecretStr("")
    base_url: str = Field(default="", pattern=r"^(https?://[^/\s]+/?)?$")
    # Where `serve` listens, for links when no base URL is set.
    own_address: str = "http://127.0.0.1:8000"
    proxies: int = Field(default=0, ge=0)

    ai_base_url: str = ""
    ai_api_key: SecretStr = SecretStr("")
    ai_model: str = ""

    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    embedding_languages: str = "en"

    private_webhooks: bool = False
    whatsapp_url: str = "https://graph.facebook.com/v24.0"

    smtp_host: str = ""
    smtp_port: int = 587
    smtp_security: Security = "starttls"
    smtp_user: str = ""
    smtp_password: SecretStr = SecretStr("")
    mail_from: str = ""

    @property
    def database(self) -> str:
        url = re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", self.database_url)
        return url or f"sqlite:///{self.data_dir.resolve() / 'regulars.db'}"

    def link(self, path: str) -> str:
        """For links sent by mail, which must never take their host from a request."""
        return (self.base_url or self.own_address).rstrip("/") + path


def load_settings() -> Settings:
    try:
        loaded = Settings()
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        raise Refusal(f"REGULARS_{str(fault['loc'][0]).upper()}: {fault['msg']}") from None
    if bool(loaded.ai_base_url) != bool(loaded.ai_model):
        raise Refusal("A provider needs both REGULARS_AI_BASE_URL and REGULARS_AI_MODEL.")
    if loaded.smtp_host and not loaded.mail_from:
        raise Refusal("REGULARS_SMTP_HOST is set, so REGULARS_MAIL_FROM must name the sender.")
    if loaded.smtp_host and not loaded.base_url:
        raise Refusal("REGULARS_SMTP_HOST is set, so REGULARS_BASE_URL must say where links in mail lead.")
    return loaded


def settings() -> Settings:
    current: Settings = current_app.config["SETTINGS"]
    return current
