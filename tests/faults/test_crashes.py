"""Kills the server at random while it sends, learns and deletes. CRASHES=100 runs the long form."""

import os
import random
import threading
from collections import Counter
from contextlib import suppress
from http.client import HTTPException
from itertools import count

from inbox.conversations.models import Message
from inbox.events.models import Job
from tests.support.commands import Install

CRASHES = int(os.environ.get("CRASHES", 3))
LINES = ("I live at 14 Elm Road.", "Where is my parcel?", "Thanks")


def test_nothing_acknowledged_is_lost_doubled_or_brought_back(desk, meta, tmp_path, database_url, later):
    meta.post(meta.message("Hello"))
    thread = desk.api("GET", "/conversations")["conversations"][0]["id"]
    install = Install(tmp_path, REGULARS_DATABASE_URL=database_url, REGULARS_WHATSAPP_URL=meta.url)
    install.token = desk.token
    chance, numbers, posted, replied, asked_to_delete, deleted = random.Random(1), count(), [], [], set(), set()

    def work(number):
        messages = [{"role": "customer", "text": line} for line in LINES]
        install.api(
            "/conversations", {"id": f"k{number}", "customer": {"identifier": f"c{number}"}, "messages": messages}
        )
        posted.append(number)
        install.api(f"/conversations/{thread}/messages", {"text": f"Reply {number}"})
        replied.append(f"Reply {number}")
        if (earlier := chance.choice(posted)) % 2 and install.api(f"/customers/c{earlier}/memory")["facts"]:
            asked_to_delete.add(earlier)
            install.api(f"/customers/c{earlier}/memory/facts/address", method="DELETE")
            deleted.add(earlier)

    for _ in range(CRASHES):
        with install.started() as server, suppress(OSError, HTTPException, ValueError):
            work(next(numbers))
            threading.Timer(chance.uniform(0.3, 1.2), server.kill).start()
            while True:
                work(next(numbers))
    later(minutes=1)
    desk.work()

    assert desk.rows(Job) == [] and len(posted) >= CRASHES
    for number in posted:
        memory = desk.memory(f"c{number}")
        assert len(memory["summaries"]) == 1
        assert len(desk.api("GET", f"/conversations/k{number}")["messages"]) == len(LINES)
        if number in deleted or number not in asked_to_delete:
            assert [fact["confirmations"] for fact in memory["facts"]] == ([] if number in deleted else [1])
    arrived = Counter(part["text"]["body"] for part in meta.sent)
    deliveries = {message.text: message.delivery for message in desk.rows(Message)}
    assert max(arrived.values()) == 1
    assert all(deliveries[text] == "unknown" or (deliveries[text], arrived[text]) == ("sent", 1) for text in replied)
