"""A desk with a fixed cast, driven through real requests."""

import re
from collections import deque
from contextlib import contextmanager
from datetime import timedelta
from functools import cached_property
from itertools import count
from urllib.parse import urlencode

import jwt
from flask.testing import FlaskClient
from jinja2 import BytecodeCache
from sqlalchemy import select
from werkzeug.security import generate_password_hash

from inbox.accounts import tokens, users, workspaces
from inbox.accounts.roles import THE_DESK, Role
from inbox.app import create_app
from inbox.conversations.listing import conversation_by_key
from inbox.core import clock, scope
from inbox.core.db import db, session
from inbox.core.settings import Settings
from inbox.customers.identities import customer_by_identifier
from inbox.events.models import Job
from inbox.lifecycle.setup import create_workspace
from jobs.runner import Runner
from jobs.schedule import every_minute
from tests.support.commands import wait_until

PASSWORD = "correct horse"
# Cheap to check, since every test signs in.
PASSWORD_HASH = generate_password_hash(PASSWORD, method="pbkdf2:sha256:1")
SPEAKERS = {"C": "customer", "A": "agent", "B": "bot", "N": "note"}


class CompiledTemplates(BytecodeCache):
    """Every test makes a new app, which would compile them all again."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.checksum + bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.checksum + bucket.key] = bucket.code


COMPILED_TEMPLATES = CompiledTemplates()


class Browser(FlaskClient):
    """Sends what htmx would send, the CSRF token of the page it last loaded included."""

    token = ""

    def page(self, url, status=200):
        response = self.get(url, follow_redirects=True)
        assert response.status_code == status, response.text
        if found := re.search(r'name="csrf-token" content="([^"]+)"', response.text):
            self.token = found[1]
        return response.text

    def send(self, url, method="POST", /, **form):
        return self.open(url, method=method, data=form, headers={"X-CSRFToken": self.token, "HX-Request": "true"})

    def do(self, url, method="POST", /, **form):
        response = self.send(url, method, **form)
        assert response.status_code in (200, 204), response.text
        return response

    def refusal(self, url, method="POST", /, **form):
        response = self.send(url, method, **form)
        assert 400 <= response.status_code < 500, response.text
        return response.json["error"]

    def submit(self, url, **form):
        return self.post(url, data={"csrf_token": self.token, **form})


class Visitor:
    """The widget's frame."""

    def __init__(self, desk, browser="b" * 32, **claims):
        self.desk, self.base = desk, f"/widget/{desk.key}"
        self.client = desk.browser()
        identity = desk.identity_token(**claims) if claims else ""
        self.session = self.client.post(f"{self.base}/session", data={"browser": browser, "identity": identity}).json[
            "session"
        ]
        self.headers = {"Regulars-Visitor": self.session, "HX-Request": "true"}

    def post(self, path, **form):
        return self.client.post(f"{self.base}/{path}", data=form, headers=self.headers)

    def say(self, *texts, **form):
        for text in texts:
            response = self.post("messages", text=text, **form)
            assert response.status_code == 204, response.text
        return self

    def sees(self):
        return self.client.get(f"{self.base}/chat", headers=self.headers).text

    def portal(self):
        self.client.post(f"/portal/{self.desk.key}/from-widget", data={"session": self.session})
        self.client.page(f"/portal/{self.desk.key}")
        return self.client


def open_app(folder, **settings):
    app = create_app(Settings(data_dir=folder, **{"embedding_model": "off", **settings}))
    app.test_client_class = Browser
    app.jinja_env.bytecode_cache = COMPILED_TEMPLATES
    app.extensions["shown_mail"] = deque()
    return app


def close_app(app):
    with app.app_context():
        db.engine.dispose()


class Desk:
    def __init__(self, app, name="Juniper", domain="example.com"):
        self.app, self.domain, self._numbers = app, domain, count(1)
        with app.app_context():
            create_workspace(name, email=f"admin@{domain}", password_hash=PASSWORD_HASH)
            for role in (Role.MANAGER, Role.AGENT, Role.GUEST):
                users.add_user(email=f"{role.name}@{domain}", name=role.label, role=role, password_hash=PASSWORD_HASH)
            workspace = workspaces.current_workspace()
            self.workspace_id, self.key, self.secret = (
                workspace.id,
                workspace.key,
                workspaces.identity_secret(workspace),
            )
            self.token = tokens.issue_token(THE_DESK, "tests")

    admin = cached_property(lambda self: self.sign_in("admin"))
    manager = cached_property(lambda self: self.sign_in("manager"))
    agent = cached_property(lambda self: self.sign_in("agent"))
    guest = cached_property(lambda self: self.sign_in("guest"))

    @property
    def mail(self):
        """What was sent, the newest first."""
        self.work()
        return self.app.extensions["shown_mail"]

    @contextmanager
    def inside(self):
        with self.app.app_context():
            scope.enter(self.workspace_id)
            yield session

    def rows(self, model):
        with self.inside():
            return session.scalars(select(model).order_by(model.id)).all()

    def browser(self):
        return self.app.test_client()

    def sign_in(self, role):
        browser = self.browser()
        browser.page("/sign-in")
        assert browser.submit("/sign-in", email=f"{role}@{self.domain}", password=PASSWORD).status_code == 303
        browser.page("/profile")
        return browser

    def identity_token(self, **claims):
        return jwt.encode({"exp": clock.now() + timedelta(hours=1), **claims}, jwt.Key.load(self.secret, "HS256"))

    def visitor(self, *browser, **claims):
        return Visitor(self, *browser, **claims)

    def portal(self, customer="dana"):
        return self.visitor(sub=customer).portal()

    def call(self, method, path, body=None):
        return self.browser().open(
            f"/api/v1{path}", method=method, json=body, headers={"Authorization": f"Bearer {self.token}"}
        )

    def api(self, method, path, body=None):
        response = self.call(method, path, body)
        assert response.status_code < 300, response.text
        return response.json

    def chat(self, *lines, customer="dana", days_ago=None, key=None, work=True, details=None, **shape):
        """Posts a resolved chat. A line is the customer's unless it starts with "A: ", "B: " or "N: "."""
        at = None if days_ago is None else (clock.now() - timedelta(days=days_ago)).isoformat()
        spoken = [(line[0], line[3:]) if line[1:3] == ": " else ("C", line) for line in lines]
        messages = [{"role": SPEAKERS[speaker], "text": text, "at": at} for speaker, text in spoken]
        key = key or f"chat-{next(self._numbers)}"
        self.api(
            "POST",
            "/conversations",
            {"id": key, "customer": {"identifier": customer, **(details or {})}, "messages": messages, **shape},
        )
        if work:
            self.work()
        with self.inside():
            return conversation_by_key(key).id if self.call("GET", f"/conversations/{key}").status_code == 200 else None

    def work(self):
        """Does all that is due. If the app is being served, it also waits for what the server's own jobs took."""

        def is_done():
            Runner(self.app).drain_all()
            if not self.app.extensions.get("is_served"):
                return True
            return not any(job.running or (job.due_at and job.due_at <= clock.now()) for job in self.rows(Job))

        wait_until(is_done)

    def tick(self):
        every_minute(self.app)
        self.work()

    def stand_in(self):
        """The identifier of the first customer, whom the business never named."""
        return self.api("GET", "/customers")["customers"][-1]["identifier"]

    def customer_id(self, customer="dana"):
        with self.inside():
            return customer_by_identifier(customer).id

    def memory(self, customer="dana"):
        return self.api("GET", f"/customers/{customer}/memory")

    def facts(self, customer="dana"):
        """Values by field; an address that is not Home goes by its label."""
        found = self.memory(customer)["facts"]
        return {fact["field"] if fact["label"] in (None, "Home") else fact["label"]: fact["value"] for fact in found}

    def fact(self, field="address", customer="dana"):
        return next(fact for fact in self.memory(customer)["facts"] if fact["field"] == field)

    def notes(self, customer="dana"):
        """The lasting ones."""
        return [
            note["text"] for note in self.memory(customer)["notes"] if note["kind"] not in ("Open thread", "Resolution")
        ]

    def switch(self, name, on):
        self.admin.do("/ai/memory/switch", switch=name, on="on" if on else "")

    def use_provider(self, provider):
        self.admin.do("/ai/provider", base_url=provider.url, model="test-model", api_key="sk-test-key")

    def article(self, title, body, *, public=True):
        self.manager.do("/knowledge/new", title=title, body=body, audience="public" if public else "internal")

    def recall(self, query="", customer="dana"):
        return self.api("GET", f"/customers/{customer}/recall?{urlencode({'q': query})}")

    def snippets(self, query, customer="dana"):
        return [snippet["text"] for snippet in self.recall(query, customer)["snippets"]]
