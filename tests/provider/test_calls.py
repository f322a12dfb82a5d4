"""The call itself, through the real SDK."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from inbox.ai.provider import ProviderError, check_connection, failures, read
from tests.provider.chats import CHAT, SUMMARY, connection_to
from tests.support.provider_server import ProviderServer

KEY = "key-for-the-test"


@pytest.fixture
def server():
    with ProviderServer() as server:
        yield server


def failure(server, **options):
    with pytest.raises(ProviderError) as error:
        read(CHAT, connection_to(server, **options))
    return str(error.value)


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (400, "", "rejected the request"),
        (400, "exceeds the available context size", "too long"),
        (401, "", "API key"),
        (403, "", "API key"),
        (404, "", "does not know this model"),
        (429, "", "limiting calls"),
        (429, "insufficient_quota", "out of credit"),
        (500, "", "error of its own"),
        (503, "<html>", "error of its own"),
    ],
)
def test_an_http_error_names_its_cause_and_echoes_nothing(server, status, body, cause):
    server.fail(status, f"{body} {KEY} 14 Elm Road")

    message = failure(server, api_key=KEY)

    assert cause in message and str(status) in message
    assert KEY not in message and "Elm" not in message
    assert len(server.requests) == 1, "Retrying is the job queue's, where an admin can see it."


@pytest.mark.parametrize(
    ("body", "headers", "cause"),
    [
        ("<!doctype html><title>Sign in</title>", {"Content-Type": "text/html"}, failures.WEB_PAGE),
        ("OK", {}, failures.NO_COMPLETION),
        ('{"choices": []}', {}, failures.NO_COMPLETION),
        ('{"error": {"message": "overloaded"}}', {}, failures.NO_COMPLETION),
        ("[" * 100_000, {}, failures.NO_COMPLETION),
        ('{"choices": [', {"Content-Length": "500"}, failures.UNREACHABLE),
        ("x" * 600_000, {}, failures.TOO_LARGE),
        ("x", {"Content-Encoding": "gzip"}, failures.COMPRESSED),
    ],
    ids=["page", "text", "no-choice", "error", "nested", "hung-up", "oversize", "compressed"],
)
def test_a_200_that_is_no_completion_is_an_error(server, body, headers, cause):
    server.fail(200, body, headers)

    assert failure(server) == cause


def test_an_oversize_error_is_not_read_to_its_end(server):
    server.fail(500, "x" * 600_000)

    assert failure(server) == failures.TOO_LARGE


def test_the_deadline_ends_a_reply_that_never_stops(server):
    server.trickle()

    assert failure(server, deadline=0.3) == failures.too_slow(0.3)


def test_https_to_a_plain_server_points_at_the_scheme(server):
    assert failure(server, base_url=server.url.replace("http", "https")) == failures.BAD_TLS


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_not_followed(server, status):
    with ProviderServer() as elsewhere:
        server.fail(status, headers={"Location": f"{elsewhere.url}/chat/completions"})

        assert "Redirects are not followed" in failure(server, api_key=KEY)
    assert elsewhere.requests == []


@pytest.mark.parametrize(("key", "sent"), [(KEY, f"Bearer {KEY}"), ("", None)])
def test_the_sdks_environment_variables_are_ignored(server, monkeypatch, key, sent):
    with ProviderServer() as elsewhere:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "from-environment")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Extra: from-environment\nAuthorization: from-environment")
        monkeypatch.setenv("OPENAI_BASE_URL", elsewhere.url)
        server.answer(summary=SUMMARY)
        read(CHAT, connection_to(server, api_key=key))

    assert elsewhere.requests == []
    assert server.headers[0].get("authorization") == sent
    assert "from-environment" not in str(server.headers)


def test_a_model_on_this_machine_is_not_reached_through_a_proxy(server, monkeypatch):
    with ProviderServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        server.answer(summary=SUMMARY)
        read(CHAT, connection_to(server))

    assert len(server.requests) == 1


def test_debug_logs_hold_neither_the_chat_nor_the_key(server, caplog):
    # OPENAI_LOG=debug sets this level.
    caplog.set_level(logging.DEBUG, logger="openai")
    caplog.set_level(logging.DEBUG)
    server.answer(summary=SUMMARY)
    read(CHAT, connection_to(server, api_key=KEY))

    assert "Elm Road" not in caplog.text and KEY not in caplog.text


def test_a_rejected_option_is_left_out_and_stays_out(server):
    server.fail(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    server.fail(400, "'temperature' does not support 0 with this model.")
    server.answer(summary=SUMMARY)
    for _ in range(2):
        read(CHAT, connection_to(server, model="reasoner"))

    options = [request.keys() - {"model", "messages", "response_format"} for request in server.requests]
    assert options == [
        {"max_tokens", "temperature"},
        {"max_completion_tokens", "temperature"},
        {"max_completion_tokens"},
        {"max_completion_tokens"},
    ]


def test_a_server_that_takes_no_bounds_is_asked_without_a_schema(server):
    server.fail(400, "For 'array' type, property 'maxItems' is not supported")
    server.answer(summary=SUMMARY)
    read(CHAT, connection_to(server, model="unbounded"))

    assert ["response_format" in request for request in server.requests] == [True, False]


def test_a_server_that_rejects_every_option_is_given_up_on(server):
    server.fail(400, "max_tokens max_completion_tokens temperature response_format")

    assert "rejected the request" in failure(server)
    assert server.requests[-1].keys() == {"model", "messages"}


def test_bad_settings_are_named_before_any_call(server):
    assert failure(server, base_url="") == failures.BAD_URL
    assert failure(server, base_url=server.url.removeprefix("http://")) == failures.BAD_URL
    assert failure(server, base_url=server.url.replace("//", "//dana:secret@")) == failures.BAD_URL
    assert failure(server, model=" ") == failures.NO_MODEL
    assert failure(server, api_key="two\nlines") == failures.BAD_KEY
    assert server.requests == []


def test_pasted_settings_are_trimmed(server):
    server.answer(summary=SUMMARY)
    check_connection(connection_to(server, base_url=f" {server.url}/ ", model="test\n", api_key=f" {KEY}\n"))

    assert (server.requests[0]["model"], server.headers[0]["authorization"]) == ("test", f"Bearer {KEY}")


def test_the_connection_test_wants_a_usable_reading(server):
    server.say("Hello! How can I help?")

    with pytest.raises(ProviderError, match="format"):
        check_connection(connection_to(server))


def test_the_key_is_not_in_a_connections_repr(server):
    assert KEY not in repr(connection_to(server, api_key=KEY))


def test_a_call_works_from_inside_an_event_loop(server):
    async def reading():
        return read(CHAT, connection_to(server))

    server.answer(summary=SUMMARY)

    # In a thread of its own, since the browser tests keep a loop running in this one.
    assert ThreadPoolExecutor().submit(asyncio.run, reading()).result().summary.topic == "Shipping"
