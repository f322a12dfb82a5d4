"""Runs the web server and the background jobs in one process."""

import asyncio
import gc
import signal
import socket
from collections.abc import Sequence
from contextlib import suppress
from threading import Event, Thread

import uvicorn
from flask import Flask

from inbox.conversations.exchange import ConversationShape
from inbox.core.db import db, is_sqlite
from inbox.core.errors import Refusal
from inbox.events.notices import missed, noticed, relay_from_other_nodes
from inbox.memory.rehearsal import rehearse
from inbox.web.live import LiveServer
from jobs.schedule import running_jobs

_DAILY_TEMPLATES = ("inbox/", "memory/", "parts/", "widget/")
_SAMPLE = {
    "id": "sample",
    "customer": {"identifier": "sample"},
    "messages": [{"role": "customer", "text": "My parcel is late. I live at 14 Elm Road."}] * 3,
}


class WebServer(uvicorn.Server):
    def __init__(self, app: Flask) -> None:
        self.live, self.stopping = LiveServer(app), Event()
        with app.app_context():
            if not is_sqlite():
                Thread(target=relay_from_other_nodes, args=(db.engine.url, self.stopping), daemon=True).start()
        # No access log: an address can hold a customer's identifier or a sign-in link.
        config = uvicorn.Config(
            self.live,
            interface="asgi3",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        loop = asyncio.get_running_loop()

        def pass_on(audience: str, subjects: Sequence[str]) -> None:
            loop.call_soon_threadsafe(self.live.streams.tell, audience, subjects)

        def start_over(_sender: None) -> None:
            loop.call_soon_threadsafe(self.live.streams.end_all)

        with noticed.connected_to(pass_on), missed.connected_to(start_over):
            await super().serve(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.stopping.set()
        self.live.streams.end_all(for_good=True)
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise Refusal(f"Cannot listen on {host}:{port}: {error.strerror}. Choose another with --port.") from None
    # Connections inherit it. Without it, each answer's body waits 40 ms behind its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def address_of(listening: socket.socket) -> str:
    host, port = listening.getsockname()[:2]
    host = "127.0.0.1" if host in ("0.0.0.0", "::") else host
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def run(app: Flask, listening: socket.socket) -> None:
    # uvicorn raises the signal again when it is done, which would end the process before its jobs have stopped.
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: None)
    _allow_many_connections()
    _warm_up(app)
    with running_jobs(app):
        WebServer(app).run([listening])


def _allow_many_connections() -> None:
    """Each open chat holds one, and the usual limit is 1,024 open files."""
    with suppress(ImportError, ValueError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _warm_up(app: Flask) -> None:
    """Does now what would otherwise hold up everybody's requests later."""
    rehearse(ConversationShape.model_validate(_SAMPLE))
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith(_DAILY_TEMPLATES)):
        app.jinja_env.get_template(name)
    # A full collection stops every thread. It need not walk what start-up made, nor come round so often.
    gc.freeze()
    gc.set_threshold(20_000, 10, 50)
