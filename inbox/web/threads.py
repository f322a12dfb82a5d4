"""Runs Flask for the event loop, in threads that take turns."""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from flask import Flask

from inbox.core import foreground
from inbox.core.db import is_sqlite

Message = MutableMapping[str, Any]
Send = Callable[[Message], Awaitable[None]]

_THREADS = 12
# Threads that run together spend much of their time handing the interpreter to each other. So a request has it alone,
# unless it takes longer than this, and is probably waiting for something.
_TURN_SECONDS = 0.02
_FOR_PROGRAMS = ("/api/", "/healthz", "/metrics")
_PART_BYTES, _STALLED_SECONDS = 256 * 1024, 60


class FlaskThreads:
    def __init__(self, app: Flask) -> None:
        self._app, self._pool = app, ThreadPoolExecutor(_THREADS, "request")
        with app.app_context():
            # With a database server, one request can compute while others wait for their answers.
            self._turn = asyncio.Semaphore(1 if is_sqlite() else 3)

    async def answer(self, scope: Message, body: bytes, send: Send) -> None:
        loop, environ = asyncio.get_running_loop(), build_environ(scope, BytesIO(body))  # type: ignore[arg-type]

        async def send_all(messages: list[Message]) -> None:
            for message in messages:
                await send(message)

        def send_early(messages: list[Message]) -> None:
            asyncio.run_coroutine_threadsafe(send_all(messages), loop).result(_STALLED_SECONDS)

        with nullcontext() if scope["method"] == "GET" else foreground.may_write():
            async with self._turn:
                with foreground.in_front(is_page=not scope["path"].startswith(_FOR_PROGRAMS)):
                    running = loop.run_in_executor(self._pool, self._run, environ, send_early)
                    await asyncio.wait([running], timeout=_TURN_SECONDS)
            rest = await running
        await send_all(rest)

    def _run(self, environ: Any, send_early: Callable[[list[Message]], None]) -> list[Message]:
        """Gives the answer whole, since each trip to the loop costs. Only one of unknown length goes in parts."""
        unsent: list[Message] = []
        has_length = False

        def start(status: str, headers: list[tuple[str, str]], *_error: object) -> Any:
            nonlocal has_length
            encoded = [(name.lower().encode("latin1"), value.encode("latin1")) for name, value in headers]
            has_length = b"content-length" in dict(encoded)
            unsent.append({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})

        body = bytearray()
        chunks: Any = self._app(environ, start)
        with closing(chunks):
            for chunk in chunks:
                body += chunk
                if len(body) > _PART_BYTES and not has_length:
                    send_early([*unsent, {"type": "http.response.body", "body": bytes(body), "more_body": True}])
                    unsent.clear()
                    body.clear()
        return [*unsent, {"type": "http.response.body", "body": bytes(body)}]
