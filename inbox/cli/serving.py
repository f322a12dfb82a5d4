import signal
from threading import Event

import click

from inbox.app import create_app
from inbox.core.logs import log_to_stderr
from inbox.core.settings import load_settings
from inbox.server import address_of, listen, run
from inbox.web.desk.first_run import setup_path
from jobs.schedule import running_jobs


def serve_desk(host: str, port: int) -> None:
    log_to_stderr()
    config, socket = load_settings(), listen(host, port)
    config.own_address = address_of(socket)
    app = create_app(config)
    click.echo(f"Regulars is at {config.link('/')}", err=True)
    with app.app_context():
        if path := setup_path():
            click.echo(f"Create your workspace with this one-time link: {config.link(path)}", err=True)
    run(app, socket)


def work() -> None:
    log_to_stderr()
    stop = Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: stop.set())
    with running_jobs(create_app()):
        click.echo("Regulars is running background jobs.", err=True)
        stop.wait()
