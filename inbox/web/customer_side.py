"""What the widget and the portal share: the workspace in their address, and the customer's language."""

from typing import Any

from flask import Blueprint, g, request

from inbox.accounts.workspaces import enter_by_key
from inbox.core.phrases import LANGUAGES, known_language


def customer_blueprint(name: str) -> Blueprint:
    blueprint = Blueprint(name, __name__, url_prefix=f"/{name}/<workspace_key>")

    @blueprint.url_value_preprocessor
    def enter(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.language = known_language(request.args.get("lang") or request.accept_languages.best_match(LANGUAGES) or "")
        g.workspace = enter_by_key((values or {}).pop("workspace_key"))

    @blueprint.url_defaults
    def keep(endpoint: str, values: dict[str, Any]) -> None:
        if "workspace" in g:
            values.setdefault("workspace_key", g.workspace.key)
            values.setdefault("lang", g.language)

    return blueprint
