import socket
from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from flask import Flask

from inbox.app import create_app
from inbox.core.errors import Refusal
from inbox.core.logs import log_to_stderr
from inbox.core.settings import Settings
from inbox.demo import shop
from inbox.demo.seed import PASSWORD, TEAM, seed
from inbox.server import address_of, listen, run

_LOOPBACK = "127.0.0.1"


def demo_app(data_dir: Path, address: str) -> Flask:
    # Built without the environment, so that a real install's database, provider and mail stay out of it.
    app = create_app(Settings.model_construct(data_dir=data_dir, own_address=address))
    app.extensions["shown_mail"] = deque(maxlen=50)
    app.extensions["demo"] = {"team": TEAM, "password": PASSWORD}
    app.register_blueprint(shop.routes)
    seed(app)
    return app


def run_demo(port: int | None) -> None:
    log_to_stderr()
    listening = _usual_or_free_port() if port is None else listen(_LOOPBACK, port)
    address = address_of(listening)
    with TemporaryDirectory(prefix="regulars-demo-") as folder:
        app = demo_app(Path(folder), address)
        click.echo(f"The desk:  {address}/\nThe shop:  {address}/demo/shop\nSent mail: {address}/demo/mail")
        click.echo(f"Sign in as {', '.join(email for email, _, _ in TEAM)}, with the password {PASSWORD}")
        click.echo("Stop it with Ctrl+C. Its data is then thrown away.")
        run(app, listening)


def _usual_or_free_port() -> socket.socket:
    try:
        return listen(_LOOPBACK, 8000)
    except Refusal:
        return listen(_LOOPBACK, 0)
