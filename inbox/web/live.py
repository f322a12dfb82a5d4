"""Serves Flask from an event loop, so that a slow upload or an open stream of notices holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable

from flask import Flask, Response, request

from inbox.web.protection import body_limit
from inbox.web.streams import Streams
from inbox.web.threads import FlaskThreads, Message, Send

Receive = Callable[[], Awaitable[Message]]

_AUDIENCE = "regulars-audience"
_UPLOAD_SECONDS = 120


def stream_to(audience: str) -> Response:
    """A route's way to hand its request over. A plain WSGI server answers 204, and the page polls."""
    return Response(status=204, headers={_AUDIENCE: audience} if "asgi.scope" in request.environ else {})


class LiveServer:
    def __init__(self, app: Flask) -> None:
        self._flask, self.streams = FlaskThreads(app), Streams()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or (body := await _read_body(scope, receive)) is None:
            return
        audience = ""

        async def relay(message: Message) -> None:
            nonlocal audience
            audience = audience or dict(message.get("headers", ())).get(_AUDIENCE.encode(), b"").decode()
            if not audience:
                await send(message)

        await self._flask.answer(scope, body, relay)
        if audience:
            await self.streams.hold(audience, receive(), send)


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
