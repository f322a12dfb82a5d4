"""Walks every route for each role, for nobody, and for another workspace."""

import re

import pytest

from inbox.accounts.roles import Role
from inbox.core.db import Base
from tests.support.desk import Desk
from tests.support.furnishing import SECRETS, furnish, routes

G, A, M, X = Role.GUEST, Role.AGENT, Role.MANAGER, Role.ADMIN
# The least role for each route, written from the product's rules. A route that is missing here fails the walk.
NEEDS = {
    None: "sign_in.* first_run.*",
    G: """profile.show profile.rename profile.change_password
        conversations.inbox conversations.rows conversations.live conversations.show conversations.header
        conversations.thread conversations.details memory.history customers.index customers.show companies.index
        companies.show agent.sources knowledge.index knowledge.show search.results two_factor.*
        channels.file channels.original triage.mark_read triage.show_presence""",
    A: """conversations.reply conversations.assign conversations.set_status conversations.redact_message memory.enter
        memory.confirm memory.restore memory.delete_fact customers.edit customers.mark_shared customers.opt_out
        customers.send_portal_link companies.add agent.assist_reply assistant.index assistant.start assistant.chat
        assistant.say assistant.set_incognito assistant.delete_chat assistant.memories assistant.add_memory
        assistant.edit_memory assistant.delete_memory profile.set_available channels.send_again
        channels.choose_template channels.send_template triage.choose_labels triage.set_labels triage.snooze triage.bulk
        shared_tools.show shared_tools.save_reply shared_tools.delete_reply""",
    M: """memory.delete customer_data.* memory_settings.show memory_settings.deletion memory_settings.delete_all
        memory_settings.show_overview operations.audit_log assistant.clear_memory knowledge.new knowledge.create
        knowledge.edit knowledge.save knowledge.delete shared_tools.delete_label""",
    X: """companies.add_note companies.delete_note memory_settings.switch memory_settings.set_retention
        memory_settings.set_idle memory_settings.add_field memory_settings.delete_field memory_settings.try_form
        memory_settings.try_it provider.* team.* workspace.* operations.list_tokens operations.issue_token
        operations.revoke_token operations.list_work operations.retry agent.show agent.switch agent.instruct
        agent.test_chat assistant.switch assistant.set_cap channels.email channels.whatsapp channels.connect
        channels.test channels.disconnect operations.add_webhook operations.delete_webhook""",
}


def least_role(endpoint):
    name = endpoint.removeprefix("desk.")
    (role,) = [role for role, names in NEEDS.items() if {name, f"{name.split('.')[0]}.*"} & set(names.split())]
    return role


def snapshot(desk):
    with desk.inside() as session:
        tables = [table for table in Base.metadata.sorted_tables if "workspace_id" in table.c]
        return [
            session.execute(table.select().where(table.c.workspace_id == desk.workspace_id)).all() for table in tables
        ]


@pytest.fixture
def values(desk):
    return furnish(desk)


@pytest.mark.parametrize("role", Role)
def test_each_role_gets_in_exactly_where_it_may(desk, values, role):
    browser = desk.sign_in(role.name.lower())
    if role >= A:
        values["chat_id"] = int(browser.do("/assistant/chats").headers["HX-Redirect"].rpartition("/")[2])
    for method, url, rule in routes(desk.app, "desk.", values):
        if (needed := least_role(rule.endpoint)) is None:
            continue
        response = browser.send(url, method)
        if role < needed:
            assert response.status_code == 403, url
            assert response.json["error"]["message"] == f"This action requires the {needed.label} role."
        else:
            assert response.status_code in (
                (200, 204) if method == "GET" and "template" not in url else (200, 204, 404, 409, 422)
            ), (
                url,
                response.text,
            )


def test_nobody_gets_in_without_signing_in(desk, values):
    browser, before = desk.browser(), snapshot(desk)
    browser.page("/sign-in")
    for method, url, rule in routes(desk.app, "desk.", values):
        if least_role(rule.endpoint) is not None:
            assert browser.send(url, method).status_code == 401, url
    for method, url, _ in routes(desk.app, "api.", values):
        assert browser.send(url, method).status_code == 401, url
    assert snapshot(desk) == before


def test_no_change_is_made_without_the_csrf_token(desk, values):
    for method, url, _ in routes(desk.app, "desk.", values):
        if method != "GET":
            assert desk.admin.open(url, method=method).status_code == 400, url


def test_another_workspace_sees_and_changes_nothing(desk, values):
    other, before = Desk(desk.app, "Other", "other.example"), snapshot(desk)
    for method, url, rule in routes(desk.app, "desk.", values):
        if least_role(rule.endpoint) is not None:
            response = other.admin.send(url, method, confirmation="DELETE", q="a")
            assert not re.search(SECRETS, response.text), url
            assert response.status_code == 404 or not any(name.endswith("_id") for name in rule.arguments), url
    body = {"text": "Hi", "value": "x", "other": "omar", "conversation": "first", "is_shared": True}
    for method, url, rule in routes(desk.app, "api.", values):
        response = other.call(method, url.removeprefix("/api/v1"), body)
        assert not re.search(SECRETS, response.text), url
        assert response.status_code == 404 or not rule.arguments, url
    assert snapshot(desk) == before


def test_a_token_for_reading_memory_can_do_nothing_else(desk, values):
    dialog = desk.admin.do("/settings/tokens", name="bot", reads_memory_only="on")
    desk.token = re.search(r"rg_[\w-]+", dialog.text)[0]
    allowed = {
        rule.endpoint
        for method, url, rule in routes(desk.app, "api.", values)
        if desk.call(method, url.removeprefix("/api/v1")).status_code != 403
    }
    assert allowed == {"api.get_memory", "api.recall_memory", "api.list_company_notes", "api.get_status"}


def test_the_widget_and_the_portal_need_their_own_sign_in(desk, values):
    open_to_all = {
        "widget.frame",
        "portal.memory",
        "portal.link",
        "portal.request_link",
        "portal.use_link",
        "portal.sign_out",
    }
    other = Desk(desk.app, "Other", "other.example")
    stranger = other.visitor(sub="dana")
    browser = stranger.portal()
    for method, url, rule in [*routes(desk.app, "widget.", values), *routes(desk.app, "portal.", values)]:
        if rule.endpoint not in open_to_all:
            response = browser.open(url, method=method, headers={**stranger.headers, "X-CSRFToken": browser.token})
            assert response.status_code == 401, url


def test_every_route_is_in_one_of_the_walks(desk):
    walked = ("desk.", "api.", "widget.", "portal.")
    rest = {rule.rule for rule in desk.app.url_map.iter_rules() if not rule.endpoint.startswith((*walked, "static"))}
    assert rest == {
        "/healthz",
        "/widget.js",
        "/api/v1/openapi.json",
        "/api/v1/docs",
        "/metrics",
        "/hooks/whatsapp/<workspace_key>",
        "/help/<workspace_key>/<int:article_id>",
    }
