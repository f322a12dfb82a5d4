"""A customer's memory, and recall with a query, against mem0, among the same 10,000 memories."""

import json
import os
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import select, update

from benchmarks.filling import CHATS_EACH, GOODS
from benchmarks.peers.environments import python_with
from benchmarks.timing import MODEL, print_against, running_desk, signed_in
from inbox.conversations.index import MessageEntry
from inbox.conversations.models import Conversation, Message
from inbox.core.db import atomic
from inbox.events.work import Work, enqueue
from inbox.memory.models import Fact, Summary

# Each conversation leaves a fact and a summary.
SIZE, TRIES = 5000, 60
CUSTOMERS = [n * 331 % (SIZE // CHATS_EACH) + 1 for n in range(TRIES)]


def memories_of(desk):
    with desk.inside() as session:
        texts = select(Fact.customer_id, Fact.field + ": " + Fact.value), select(Summary.customer_id, Summary.note)
        return [(f"c{customer}", text) for found in texts for customer, text in session.execute(found)]


def embed_their_messages(install):
    """Recall also searches what the customer wrote, which mem0 does not."""
    with install.desk.inside() as session, atomic():
        theirs = select(Message.id).join(Conversation).where(Conversation.customer_id.in_(CUSTOMERS))
        entries = update(MessageEntry).where(MessageEntry.id.in_(theirs.where(Message.role == "customer")))
        session.execute(entries.values(seen_by=""))
        enqueue(Work.EMBED)
    install.settle()


@contextmanager
def running_mem0(memories):
    """Gives a function that makes one call inside its process, and says how long that took."""
    python = python_with("mem0ai==2.2.1", "fastembed")
    with tempfile.TemporaryDirectory() as folder:
        # It wants a key in order to start, though storing without inference and searching call no model.
        quiet = {"MEM0_TELEMETRY": "False", "HF_HUB_DISABLE_TELEMETRY": "1", "OPENAI_API_KEY": "unused"}
        command = [python, Path(__file__).with_name("mem0_store.py"), folder, MODEL]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=os.environ | quiet | {"MEM0_DIR": folder}, **pipes) as peer:
            print(json.dumps(memories), file=peer.stdin)

            def call(customer, query):
                print(json.dumps([f"c{customer}", query]), file=peer.stdin, flush=True)
                return float(peer.stdout.readline())

            yield call


def question(n):
    return f"Where did you send the {GOODS[n % len(GOODS)]} last time?"


def our_work(client):
    def recall(n):
        found = client.get(f"/api/v1/customers/c{CUSTOMERS[n % TRIES]}/recall", params={"q": question(n)})
        assert found.json()["facts"]

    return {
        "A customer's memory": lambda n: client.get(f"/api/v1/customers/c{CUSTOMERS[n % TRIES]}/memory"),
        "Recall with a query": recall,
    }


def main():
    with ExitStack() as stack:
        desks = [stack.enter_context(running_desk(SIZE, postgres=postgres, model=MODEL)) for postgres in (False, True)]
        for desk in desks:
            embed_their_messages(desk)
        call = stack.enter_context(running_mem0(memories_of(desks[0].desk)))
        theirs = {
            "A customer's memory": lambda n: call(CUSTOMERS[n % TRIES], ""),
            "Recall with a query": lambda n: call(CUSTOMERS[n % TRIES], question(n)),
        }
        print_against("mem0", theirs, [our_work(signed_in(desk)) for desk in desks], TRIES)
