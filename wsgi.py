"""For a plain WSGI server. Pages then poll for changes, and `regulars worker` must run beside it."""

from inbox.app import create_app

app = create_app()
