"""Open streams of notices. They live on the event loop, and hold no thread."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from prometheus_client import Gauge

from inbox.core import foreground
from inbox.web.threads import Message, Send

_PING_SECONDS = 20
# Then the browser connects again, which checks again who is listening.
_LONGEST_SECONDS = 600
_LIST, _LIST_GAP_SECONDS, _MOST_GAPS = "inbox", 0.03, 8
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]
_OPEN = Gauge("regulars_streams", "Open streams of live notices")


@dataclass(eq=False, slots=True)
class _Stream:
    unsent: set[str] = field(default_factory=set)
    waker: asyncio.Event = field(default_factory=asyncio.Event)
    list_notice: asyncio.Task[None] | None = None

    def send_soon(self, subject: str) -> None:
        self.unsent.add(subject)
        self.waker.set()


class Streams:
    def __init__(self) -> None:
        self._by_audience: defaultdict[str, set[_Stream]] = defaultdict(set)
        self._closing, self._list_turn = False, asyncio.Lock()

    def tell(self, audience: str, subjects: Sequence[str]) -> None:
        for stream in self._by_audience.get(audience, ()):
            for subject in subjects:
                if subject != _LIST:
                    stream.send_soon(subject)
                elif not stream.list_notice:
                    stream.list_notice = asyncio.create_task(self._tell_of_list(stream))

    async def _tell_of_list(self, stream: _Stream) -> None:
        """Every message makes every agent fetch the list. They take turns, in the time that messages leave."""
        async with self._list_turn:
            stream.list_notice = None
            stream.send_soon(_LIST)
            for _ in range(_MOST_GAPS):
                await asyncio.sleep(_LIST_GAP_SECONDS)
                if foreground.is_free():
                    break

    def close(self) -> None:
        self._closing = True
        for stream in set().union(*self._by_audience.values()):
            stream.waker.set()

    async def hold(self, audience: str, hang_up: Awaitable[Message], send: Send) -> None:
        loop, stream, gone = asyncio.get_running_loop(), _Stream(), asyncio.ensure_future(hang_up)
        gone.add_done_callback(lambda _: stream.waker.set())
        # At random, or all who connected after a restart would come back together.
        ends_at = loop.time() + _LONGEST_SECONDS * random.uniform(0.5, 1)
        self._by_audience[audience].add(stream)
        _OPEN.inc()
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            while not (gone.done() or self._closing or loop.time() > ends_at):
                event = f"event: notice\ndata: {' '.join(stream.unsent)}\n\n" if stream.unsent else ": ping\n\n"
                stream.unsent.clear()
                stream.waker.clear()
                await send({"type": "http.response.body", "body": event.encode(), "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PING_SECONDS):
                        await stream.waker.wait()
            await send({"type": "http.response.body", "body": b""})
        finally:
            _OPEN.dec()
            gone.cancel()
            self._by_audience[audience].discard(stream)
            if not self._by_audience[audience]:
                del self._by_audience[audience]
