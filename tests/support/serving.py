import threading
from contextlib import contextmanager

from inbox.server import WebServer, address_of, listen
from jobs.schedule import running_jobs


@contextmanager
def served(app):
    """The real server and scheduler on a free loopback port."""
    listening, server = listen("127.0.0.1", 0), WebServer(app)
    app.config["SETTINGS"].own_address = address = address_of(listening)
    thread = threading.Thread(target=server.run, args=([listening],))
    with running_jobs(app):
        app.extensions["is_served"] = True
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
    app.extensions["is_served"] = False
