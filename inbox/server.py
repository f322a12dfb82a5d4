"""Runs the web server and the background jobs in one process."""

import gc
import signal
import socket
from threading import Event, Thread

import uvicorn
from flask import Flask

from inbox.core.db import db, is_sqlite
from inbox.core.errors import Refusal
from inbox.events.notices import relay_from_other_nodes
from inbox.web.live import LiveServer
from jobs.schedule import running_jobs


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

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.stopping.set()
        self.live.close_streams()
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
    # What start-up made stays for good, and the collector would otherwise walk it all again and again.
    gc.freeze()
    with running_jobs(app):
        WebServer(app).run([listening])
