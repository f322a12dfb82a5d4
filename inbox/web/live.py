"""Serves Flask from an event loop, so that a slow upload or an open stream of notices holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any

from a2wsgi import WSGIMiddleware
from flask import Flask, Response, request

from inbox.events.notices import listening
from inbox.web.protection import body_limit

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 12
_AUDIENCE = "regulars-audience"
_PING_SECONDS = 20
# Then the browser connects again, which checks again who is listening.
_STREAM_SECONDS = 600
_UPLOAD_SECONDS = 120
_STREAM_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def stream_to(audience: str) -> Response:
    """A route's way to hand its request over. A plain WSGI server answers 204, and the page polls."""
    return Response(status=204, headers={_AUDIENCE: audience} if "asgi.scope" in request.environ else {})


class LiveServer:
    def __init__(self, app: Flask) -> None:
        self._flask: Any = WSGIMiddleware(app, workers=THREADS)  # type: ignore[arg-type]
        self._closing = False
        self._wakers: set[asyncio.Event] = set()

    def close_streams(self) -> None:
        self._closing = True
        for waker in self._wakers:
            waker.set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or (body := await _read_body(scope, receive)) is None:
            return
        audience = ""

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        async def relay(message: Message) -> None:
            nonlocal audience
            audience = audience or dict(message.get("headers", ())).get(_AUDIENCE.encode(), b"").decode()
            if not audience:
                await send(message)

        await self._flask(scope, replay, relay)
        if audience:
            await self._stream(audience, receive, send)

    async def _stream(self, audience: str, receive: Receive, send: Send) -> None:
        loop, waker = asyncio.get_running_loop(), asyncio.Event()
        subjects: set[str] = set()

        def note(subject: str) -> None:
            subjects.add(subject)
            waker.set()

        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: waker.set())
        ends_at = loop.time() + _STREAM_SECONDS
        self._wakers.add(waker)
        try:
            with listening(audience, lambda subject: loop.call_soon_threadsafe(note, subject)):
                await send({"type": "http.response.start", "status": 200, "headers": _STREAM_HEADERS})
                while not (gone.done() or self._closing or loop.time() > ends_at):
                    event = f"event: notice\ndata: {' '.join(subjects)}\n\n" if subjects else ": ping\n\n"
                    subjects.clear()
                    waker.clear()
                    await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
                    with suppress(TimeoutError):
                        await asyncio.wait_for(waker.wait(), _PING_SECONDS)
            await send({"type": "http.response.body", "body": b""})
        finally:
            self._wakers.discard(waker)
            gone.cancel()


async def _read_body(scope: Message, receive: Receive) -> bytes | None:
    """None if the client left. Past the limit it stops reading, and Flask refuses the stated length."""
    limit, body = body_limit(scope["path"]), bytearray()
    stated, more = int(dict(scope["headers"]).get(b"content-length", 0)), True
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            while more and max(stated, len(body)) <= limit:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message.get("body", b"")
                more = message.get("more_body", False)
    except TimeoutError:
        return None
    others = [header for header in scope["headers"] if header[0] not in (b"content-length", b"transfer-encoding")]
    scope["headers"] = [*others, (b"content-length", b"%d" % max(stated, len(body)))]
    return bytes(body)
