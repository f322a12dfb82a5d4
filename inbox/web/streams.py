"""Open streams of notices. They live on the event loop, and hold no thread."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product

from prometheus_client import Gauge

from inbox.core import foreground
from inbox.web.threads import Message, Send

_PING_SECONDS = 20
# Then the browser connects again, which checks again who is listening.
_LONGEST_SECONDS = 600
_LIST, _LIST_GAP_SECONDS, _MOST_GAPS = "inbox", 0.03, 4
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]
_OPEN = Gauge("regulars_streams", "Open streams of live notices")


@dataclass(eq=False, slots=True)
class _Stream:
    ends_at: float
    unsent: set[str] = field(default_factory=set)
    waker: asyncio.Event = field(default_factory=asyncio.Event)
    list_notice: asyncio.Task[None] | None = None

    def send_soon(self, subject: str) -> None:
        self.unsent.add(subject)
        self.waker.set()


@dataclass(slots=True)
class _Audience:
    streams: set[_Stream] = field(default_factory=set)
    list_turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Streams:
    def __init__(self) -> None:
        self._audiences: defaultdict[str, _Audience] = defaultdict(_Audience)
        self._closing = False

    def tell(self, name: str, subjects: Sequence[str]) -> None:
        if not (audience := self._audiences.get(name)):
            return
        for stream, subject in product(audience.streams, subjects):
            if subject != _LIST:
                stream.send_soon(subject)
            elif not stream.list_notice:
                stream.list_notice = asyncio.create_task(_tell_of_list(audience, stream))

    def end_all(self, *, for_good: bool = False) -> None:
        """The browsers connect again, and fetch all that they show."""
        self._closing |= for_good
        for audience in self._audiences.values():
            for stream in audience.streams:
                stream.ends_at = 0
                stream.waker.set()

    async def hold(self, name: str, hang_up: Awaitable[Message], send: Send) -> None:
        loop, gone = asyncio.get_running_loop(), asyncio.ensure_future(hang_up)
        # At random, or all who connected after a restart would come back together.
        stream, audience = _Stream(loop.time() + _LONGEST_SECONDS * random.uniform(0.5, 1)), self._audiences[name]
        gone.add_done_callback(lambda _: stream.waker.set())
        audience.streams.add(stream)
        _OPEN.inc()
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            while not (gone.done() or self._closing or loop.time() > stream.ends_at):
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
            audience.streams.discard(stream)
            if not audience.streams:
                del self._audiences[name]


async def _tell_of_list(audience: _Audience, stream: _Stream) -> None:
    """Every message makes every agent fetch the list. They take turns, in the time that messages leave."""
    async with audience.list_turn:
        stream.list_notice = None
        stream.send_soon(_LIST)
        for _ in range(_MOST_GAPS):
            await asyncio.sleep(_LIST_GAP_SECONDS)
            if foreground.is_free():
                break
