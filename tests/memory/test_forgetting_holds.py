"""Whatever happens in whatever order, memory shows only what it was allowed to learn and was not told to drop."""

import re
import tempfile
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

import time_machine
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from inbox.core import clock
from inbox.events.work import Lane
from jobs.runner import Runner
from tests.support.desk import Desk, close_app, open_app

NAMES = ["ann", "bob", "cem"]
STREETS = {"Alder": 11, "Birch": 22, "Cedar": 33, "Damson": 44}
SPOTS = {"porch": "Please always leave parcels in the porch.", "evening": "I prefer phone calls in the evening."}
VALUES = re.compile("|".join([*STREETS, *SPOTS]))
people, values = st.sampled_from(NAMES), st.sampled_from([*STREETS, *SPOTS])


@dataclass
class Saying:
    """A time when a value was said or typed, and may still be held."""

    who: str
    value: str
    at: datetime


class Desks(RuleBasedStateMachine):
    def __init__(self, database_url):
        super().__init__()
        self.folder, self.travel = tempfile.TemporaryDirectory(), time_machine.travel(clock.now())
        self.clock = self.travel.start()
        self.desk = Desk(open_app(Path(self.folder.name), database_url=database_url))
        self.owner = {name: name for name in NAMES}
        self.sayings, self.forgotten, self.opted_out, self.off = [], set(), set(), set()
        self.chats, self.keys = {name: [] for name in NAMES}, {}
        self.numbers = count()
        for name in NAMES:
            self.desk.api("POST", "/customers", {"identifier": name})

    def teardown(self):
        close_app(self.desk.app)
        self.travel.stop()
        self.folder.cleanup()

    def post(self, name, status):
        key = self.keys.setdefault(name, f"chat-{next(self.numbers)}")
        self.desk.chat(*self.chats[name], customer=name, key=key, status=status, work=False)

    def drop(self, who, dropped):
        self.sayings = [said for said in self.sayings if not (said.who == who and said.value in dropped)]

    def is_allowed(self, who, value):
        switches = {"memory", "field:address" if value in STREETS else "notes"}
        return not (switches & self.off or who in self.opted_out or (who, value) in self.forgotten)

    @rule(
        name=people,
        value=values,
        anew=st.booleans(),
        status=st.sampled_from(["resolved", "resolved", "open"]),
        at_once=st.booleans(),
    )
    def say(self, name, value, anew, status, at_once):
        if anew:
            self.chats[name] = []
            self.keys.pop(name, None)
        self.chats[name] += [
            SPOTS.get(value) or f"I live at {STREETS[value]} {value} Road.",
            "A: Noted.",
            "Thanks",
            "Bye",
        ]
        self.post(name, status)
        if self.is_allowed(self.owner[name], value):
            self.sayings.append(Saying(self.owner[name], value, clock.now()))
            if at_once and status == "resolved":
                self.desk.work()
                # Forgetting everything would pass the invariant too.
                assert value in str(self.desk.memory(name))

    @rule(name=people)
    def resolve(self, name):
        self.post(name, "resolved")

    @rule()
    def run_one_job(self):
        Runner(self.desk.app).run_next(Lane.LEARN)

    @rule()
    def index(self):
        Runner(self.desk.app).drain(Lane.INDEX)

    @rule(name=people, value=st.sampled_from(list(STREETS)))
    def correct(self, name, value):
        response = self.desk.call(
            "PUT", f"/customers/{name}/memory/facts/address", {"value": f"{STREETS[value]} {value} Road"}
        )
        assert (response.status_code == 200) == self.is_allowed(self.owner[name], value)
        if response.status_code == 200:
            self.sayings.append(Saying(self.owner[name], value, clock.now()))

    @precondition(lambda self: self.sayings)
    @rule(pick=st.integers(0, 20), by_customer=st.booleans())
    def delete(self, pick, by_customer):
        said = self.sayings[pick % len(self.sayings)]
        kind = "facts" if said.value in STREETS else "notes"
        for memory in [held for held in self.desk.memory(said.who)[kind] if said.value in str(held)]:
            dropped = set(VALUES.findall(str(memory)))
            if by_customer:
                self.desk.portal(said.who).do(f"/portal/{self.desk.key}/{kind}/{memory['id']}", "DELETE")
                self.forgotten |= {(said.who, value) for value in dropped}
            else:
                self.desk.api("DELETE", f"/customers/{said.who}/memory/{kind}/{memory.get('field', memory['id'])}")
            self.drop(said.who, dropped)

    @rule()
    def delete_all(self):
        self.desk.api("DELETE", "/memory")
        self.sayings = []

    @rule(name=people, on=st.booleans())
    def consent(self, name, on):
        self.desk.portal(name).do(f"/portal/{self.desk.key}/consent", on="on" if on else "")
        (self.opted_out.discard if on else self.opted_out.add)(self.owner[name])

    @rule(switch=st.sampled_from(["memory", "field:address", "notes"]))
    def flip(self, switch):
        self.desk.sign_in("admin").do("/ai/memory/switch", switch=switch, on="on" if switch in self.off else "")
        self.off ^= {switch}

    @rule(kept=people, other=people)
    def merge(self, kept, other):
        kept, other = self.owner[kept], self.owner[other]
        if kept != other:
            self.desk.api("POST", f"/customers/{kept}/merge", {"other": other})
            self.owner = {name: kept if owner == other else owner for name, owner in self.owner.items()}
            self.forgotten = {(self.owner[who], value) for who, value in self.forgotten}
            self.opted_out = {self.owner[who] for who in self.opted_out}
            moved = [Saying(self.owner[said.who], said.value, said.at) for said in self.sayings]
            self.sayings = [said for said in moved if (said.who, said.value) not in self.forgotten]

    @rule(days=st.sampled_from([3, 100, 181]), cleans=st.booleans())
    def jump(self, days, cleans):
        self.clock.shift(timedelta(days=days))
        if cleans:
            self.desk.tick()

    @invariant()
    def nothing_is_held_that_should_not_be(self):
        for who in set(self.owner.values()):
            allowed = {
                said.value for said in self.sayings if said.who == who and said.at + timedelta(days=180) > clock.now()
            }
            assert set(VALUES.findall(str(self.desk.memory(who)))) <= allowed
            recalled = self.desk.recall(" ".join([*STREETS, *SPOTS, "noted"]), who)
            in_use = set() if who in self.opted_out or "memory" in self.off else allowed
            assert set(VALUES.findall(str(recalled))) <= in_use
            assert not set(VALUES.findall(str(recalled["snippets"]))) & set(STREETS)
            assert self.desk.api("GET", f"/customers/{who}")["opted_out"] == (who in self.opted_out)


def test_forgetting_holds(request, database_url):
    def new_machine():
        return Desks(database_url and request.getfixturevalue("postgres").new_database())

    quick = {"max_examples": 15, "stateful_step_count": 30, "phases": [Phase.generate], "derandomize": True}
    run_state_machine_as_test(
        new_machine, settings=settings(**quick, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    )
