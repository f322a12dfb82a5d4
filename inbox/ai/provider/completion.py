"""Asks a model one question, in the dialect that its server accepts."""

import json
import re
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from inbox.ai.provider import failures
from inbox.ai.provider.connection import Connection, ProviderError

# Ollama knows only max_tokens. OpenAI's reasoning models reject it, and count their reasoning towards its successor.
_LIMITS = {"max_tokens": 4096, "max_completion_tokens": 16_000}
_USUAL_OPTIONS = frozenset({"temperature", "max_tokens", "response_format"})
_NAMED_IN_ERRORS = {
    "max_tokens": ("max_tokens",),
    "max_completion_tokens": ("max_completion_tokens",),
    "temperature": ("temperature",),
    "response_format": ("response_format", "json_schema", "maxItems", "maxLength", "minLength"),
}
_accepted_options: dict[tuple[str, str], frozenset[str]] = {}


@dataclass(frozen=True, slots=True)
class Question:
    instructions: str
    data: str
    schema: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    cut_off: bool
    prompt_tokens: int | None


def ask(question: Question, connection: Connection) -> Reply:
    """An option that the server rejects by name is left out, within the same deadline and from then on."""
    from inbox.ai.provider import wire

    _check_settings(connection)
    give_up_at = time.monotonic() + connection.deadline
    served_model = (connection.base_url, connection.model)
    options = _accepted_options.get(served_model, _USUAL_OPTIONS)
    while True:
        status, body = wire.post(connection, _request(question, connection, options), give_up_at - time.monotonic())
        if status < 300:
            _accepted_options[served_model] = options
            return _unwrap(body)
        fewer = _without_rejected(options, body) if status in (400, 422) else options
        if fewer == options:
            raise ProviderError(failures.for_status(status, body))
        options = fewer


def _check_settings(connection: Connection) -> None:
    try:
        url = urlsplit(connection.base_url.strip())
        is_valid = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0 and url.username is None
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ProviderError(failures.BAD_URL)
    if not connection.model.strip():
        raise ProviderError(failures.NO_MODEL)
    if not re.fullmatch(r"[!-~]*", connection.api_key.strip()):
        raise ProviderError(failures.BAD_KEY)


def _request(question: Question, connection: Connection, options: frozenset[str]) -> dict[str, Any]:
    values = {
        **_LIMITS,
        "temperature": 0,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "answer", "strict": True, "schema": question.schema},
        },
    }
    return {
        "model": connection.model.strip(),
        "messages": [{"role": "system", "content": question.instructions}, {"role": "user", "content": question.data}],
        **{option: values[option] for option in sorted(options)},
    }


def _without_rejected(options: frozenset[str], complaint: str) -> frozenset[str]:
    for option, names in _NAMED_IN_ERRORS.items():
        if option in options and any(name in complaint for name in names):
            return (options - {option}) | ({"max_completion_tokens"} if option == "max_tokens" else set())
    return options


def _unwrap(body: str) -> Reply:
    try:
        completion = json.loads(body)
    except (ValueError, RecursionError):
        raise ProviderError(failures.WEB_PAGE if body.lstrip().startswith("<") else failures.NO_COMPLETION) from None
    match completion:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            finish_reason = choice.get("finish_reason")
        case _:
            raise ProviderError(failures.NO_COMPLETION)
    if message.get("refusal") or finish_reason == "content_filter":
        raise ProviderError(failures.REFUSED)
    text, cut_off = _text_of(message.get("content")), finish_reason == "length"
    if not text.strip():
        raise ProviderError(failures.CUT_OFF if cut_off else failures.EMPTY)
    match completion:
        case {"usage": {"prompt_tokens": int(prompt_tokens)}}:
            return Reply(text, cut_off, prompt_tokens)
    return Reply(text, cut_off, None)


def _text_of(content: object) -> str:
    match content:
        case str(text) | {"type": "text", "text": str(text)}:
            return text
        case list(blocks):
            return "".join(_text_of(block) for block in blocks if isinstance(block, dict))
    return ""
