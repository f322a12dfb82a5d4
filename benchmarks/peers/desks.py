"""List, open, reply and search against django-helpdesk, on the same 20,000 conversations."""

import json
import os
import socket
import subprocess
from base64 import b64encode
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx2
from sqlalchemy import select

from benchmarks.filling import GOODS, any_chat, open_chat
from benchmarks.peers.environments import python_with
from benchmarks.scale import daily_work
from benchmarks.timing import POSTGRES_OPTIONS, print_against, running_desk, signed_in
from inbox.conversations.models import Conversation, Message
from inbox.customers.models import Customer
from tests.support.desk import PASSWORD
from tests.support.postgres import Postgres

SIZE, TRIES = 20_000, 60
HERE = Path(__file__).parent


def chats_of(desk):
    with desk.inside() as session:
        messages = defaultdict(list)
        for row in session.execute(select(Message.conversation_id, Message.role, Message.text).order_by(Message.id)):
            messages[row.conversation_id].append((row.role, row.text))
        found = select(Conversation.id, Conversation.status, Customer.email).join(Customer).order_by(Conversation.id)
        return [
            {"status": row.status, "email": row.email, "messages": messages[row.id]} for row in session.execute(found)
        ]


@contextmanager
def running_helpdesk(chats):
    """On PostgreSQL and gunicorn with debugging off, as its docs advise."""
    python = python_with("django-helpdesk==2.6.1", "gunicorn", "psycopg[binary]")
    with Postgres(POSTGRES_OPTIONS) as postgres, socket.create_server(("127.0.0.1", 0)) as listening:
        database = postgres.new_database().rpartition("/")[2]
        place = {"env": os.environ | {"PGPORT": str(postgres.port), "PGDATABASE": database, "PASSWORD": PASSWORD}}
        subprocess.run([python, HERE / "helpdesk_site.py"], input=json.dumps(chats).encode(), check=True, **place)
        serve = [python, "-m", "gunicorn", "--workers=2", "--log-level=error", "--no-control-socket"]
        serve += [f"--bind=fd://{listening.fileno()}", "benchmarks.peers.helpdesk_site"]
        with subprocess.Popen(serve, pass_fds=[listening.fileno()], cwd=HERE.parent.parent, **place) as server:
            try:
                client = httpx2.Client(
                    base_url=f"http://127.0.0.1:{listening.getsockname()[1]}", timeout=120, trust_env=False
                )
                token = client.get("/login/").cookies["csrftoken"]
                client.post("/login/", data={"csrfmiddlewaretoken": token, "username": "admin", "password": PASSWORD})
                client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
                yield client
            finally:
                server.terminate()


def their_work(client):
    def rows(length, **query):
        """The request that fills its table. The page around the table is not counted."""
        encoded = b64encode(json.dumps({"sorting": "created", "sortreverse": True, **query}).encode()).decode()
        assert len(client.get(f"/datatables_ticket_list/{encoded}?length={length}").json()["data"]) == length

    def show(n):
        assert "can you help?" in client.get(f"/tickets/{any_chat(n, SIZE)}/").text

    def reply(n):
        form = {"comment": "On its way.", "public": "1", "new_status": 1, "queue": 1, "priority": 3, "title": "Order"}
        assert client.post(f"/tickets/{open_chat(n, SIZE)}/update/", data=form).headers["Location"][:9] == "/tickets/"

    return {
        "List": lambda n: rows(50, filtering={"status__in": [1, 2]}),
        "Open": show,
        "Reply": reply,
        "Search, common word": lambda n: rows(25, search_string=GOODS[n % len(GOODS)]),
    }


def main():
    with ExitStack() as stack:
        desks = [stack.enter_context(running_desk(SIZE, postgres=postgres)) for postgres in (False, True)]
        theirs = their_work(stack.enter_context(running_helpdesk(chats_of(desks[0].desk))))
        print_against("django-helpdesk", theirs, [daily_work(signed_in(desk), SIZE) for desk in desks], TRIES)
