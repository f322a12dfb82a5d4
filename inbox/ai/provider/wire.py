"""One request through the SDK, bounded in time and size. Slow to import, so it is imported on first use."""

import asyncio
import ssl
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future
from typing import Any, NamedTuple

import httpx2
import openai

from inbox.ai.provider import failures
from inbox.ai.provider.connection import Connection, ProviderError

MOST_REPLY_BYTES = 512 * 1024
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class Response(NamedTuple):
    status: int
    body: str


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        # The SDK's own would add whatever OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS hold.
        return {
            "Accept": "application/json",
            "Accept-Encoding": "identity",
            "Content-Type": "application/json",
            "User-Agent": "Regulars",
        }


class _CappedStream(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        received = 0
        async for chunk in self._stream:
            received += len(chunk)
            if received > MOST_REPLY_BYTES:
                raise ProviderError(failures.TOO_LARGE)
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def post(connection: Connection, request: dict[str, Any], seconds: float) -> Response:
    """Sends a chat completion request. Any status is a response; getting none raises ProviderError."""
    outcome: Future[Response] = Future()

    async def settle() -> None:
        try:
            async with asyncio.timeout(seconds):
                outcome.set_result(await _exchange(connection, request))
        except Exception as error:
            outcome.set_exception(error)

    # Socket timeouts restart with every byte, so the call is cancelled instead. It gets a thread because
    # a stuck name lookup cannot be cancelled, and the caller may be running an event loop already.
    threading.Thread(target=lambda: asyncio.run(settle()), name="provider-call", daemon=True).start()
    try:
        return outcome.result(seconds)
    except TimeoutError:
        raise ProviderError(failures.too_slow(connection.deadline)) from None
    except httpx2.InvalidURL:
        raise ProviderError(failures.BAD_URL) from None
    except (openai.OpenAIError, httpx2.HTTPError, OSError) as error:
        raise ProviderError(_why_unanswered(error)) from None


async def _exchange(connection: Connection, request: dict[str, Any]) -> Response:
    url, key = httpx2.URL(connection.base_url.strip()), connection.api_key.strip()
    http_client = httpx2.AsyncClient(
        follow_redirects=False,
        event_hooks={"response": [_cap_size]},
        # An office proxy cannot reach a model on this machine, and should not see its chats.
        trust_env=url.host not in _THIS_MACHINE,
    )
    # The SDK insists on a key, and would take the environment's. The header below decides what is sent.
    client = _Client(base_url=url, api_key="unused", max_retries=0, timeout=None, http_client=http_client)
    async with client:
        try:
            raw = await client.chat.completions.with_raw_response.create(
                **request, extra_headers={"Authorization": f"Bearer {key}" if key else openai.omit}
            )
            response = raw.http_response
        except openai.APIStatusError as error:
            response = error.response
        return Response(response.status_code, response.content.decode("utf-8-sig", errors="replace"))


async def _cap_size(response: httpx2.Response) -> None:
    # A small compressed body can unpack to any size.
    if response.headers.get("Content-Encoding", "").lower() not in ("", "identity"):
        raise ProviderError(failures.COMPRESSED)
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = _CappedStream(response.stream)


def _why_unanswered(error: BaseException | None) -> str:
    while error is not None:
        if isinstance(error, ProviderError):
            return str(error)
        if isinstance(error, ssl.SSLError) and not isinstance(error, ssl.SSLWantReadError):
            return failures.BAD_TLS
        error = error.__cause__ or error.__context__
    return failures.UNREACHABLE
