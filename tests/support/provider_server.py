"""An OpenAI-compatible server on loopback that plays the replies queued on it. The last one repeats."""

import json
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

Json = dict[str, Any]


@dataclass(frozen=True)
class _Reply:
    status: int
    body: bytes
    headers: Mapping[str, str] = field(default_factory=dict)
    trickles: bool = False


class ProviderServer:
    def __init__(self) -> None:
        self.requests: list[Json] = []
        # The headers of each request, with names in lower case.
        self.headers: list[dict[str, str]] = []
        # Called with no arguments, on the server's thread, while the client waits for its reply.
        self.on_request: Callable[[], object] | None = None
        self._queue: list[_Reply] = []
        self._playing = _Reply(500, b"No reply was queued.")
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._callback_errors: list[Exception] = []

    def __enter__(self) -> Self:
        serve = self._serve

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                with suppress(ConnectionError):
                    serve(self)

            def log_message(self, format: str, *args: object) -> None:
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()
        if self._callback_errors:
            raise self._callback_errors[0]

    def answer(self, facts: Iterable[Json] = (), notes: Iterable[Json] = (), summary: Json | None = None) -> None:
        """Queues a well-formed reading.

        A fact has field, value and quote (or a list of them), and may have label, retires and turn. A note has
        kind, text, importance and quote, and may have turn. A summary has topic, outcome and note.
        """
        reading = {"facts": [_fact(**fact) for fact in facts], "notes": list(notes), "summary": summary}
        self.say(json.dumps(reading, ensure_ascii=False))

    def reply(self, **record: object) -> None:
        self.say(json.dumps(record, ensure_ascii=False))

    @property
    def prompts(self) -> str:
        """All that it has been sent."""
        return "\n".join(message["content"] for request in self.requests for message in request["messages"])

    def review(self, code: str | None) -> None:
        self.say(json.dumps({"verdict": code or "accept"}))

    def say(self, text: object, *, finish_reason: str = "stop", refusal: str | None = None) -> None:
        message = {"role": "assistant", "content": text, "refusal": refusal}
        choice = {"index": 0, "message": message, "finish_reason": finish_reason}
        completion = {"id": "chat-1", "object": "chat.completion", "created": 0, "model": "test", "choices": [choice]}
        self._add(_Reply(200, json.dumps(completion).encode()))

    def fail(self, status: int, body: str = "", headers: Mapping[str, str] | None = None) -> None:
        """Queues a raw HTTP reply, which may also be a 200 that is no chat completion."""
        self._add(_Reply(status, body.encode(), headers or {}))

    def trickle(self) -> None:
        """Queues a reply that keeps coming, a byte at a time, until the client gives up."""
        self._add(_Reply(200, b"", trickles=True))

    def _add(self, reply: _Reply) -> None:
        with self._lock:
            self._queue.append(reply)

    def _serve(self, handler: BaseHTTPRequestHandler) -> None:
        request = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        if handler.path != "/v1/chat/completions":
            handler.send_error(404)
            return
        with self._lock:
            self.requests.append(request)
            self.headers.append({name.lower(): value for name, value in handler.headers.items()})
            reply = self._playing = self._queue.pop(0) if self._queue else self._playing
        try:
            if self.on_request:
                self.on_request()
        except Exception as error:
            # Raised on exit, or the test would take it for a provider that hung up.
            self._callback_errors.append(error)
        handler.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", **reply.headers}.items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(reply.body)
        while reply.trickles and not self._closing.wait(0.02):
            handler.wfile.write(b" ")


def _fact(quote: str | list[str], label: str = "", retires: bool = False, **rest: object) -> Json:
    return {"quotes": [quote] if isinstance(quote, str) else quote, **rest, "label": label, "retires": retires}
