"""Loopback stand-ins: for a business's webhook receiver, and for Meta's Graph API."""

import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from inbox.core import clock


class Receiver:
    def __init__(self):
        self.requests, self.failures = [], []

    def __enter__(self):
        owner = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                owner.requests.append((self.path, self.headers, body))
                status, answer = owner.failures.pop(0) if owner.failures else owner.answer(self.path, self.headers)
                if status:
                    self.send_response(status)
                    self.end_headers()
                    self.wfile.write(answer if isinstance(answer, bytes) else json.dumps(answer).encode())

            do_GET = do_POST

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, headers):
        return 200, {}


PNG = b"\x89PNG\r\n\x1a\n" + b"\0" * 20
FORM = {
    "phone_number_id": "111",
    "business_account_id": "222",
    "access_token": "meta-token",
    "app_secret": "meta-secret",
}
TEMPLATES = [
    {
        "name": "ready",
        "language": "en",
        "status": "APPROVED",
        "components": [{"type": "BODY", "text": "Order {{1}} is ready."}],
    },
    {"name": "draft", "language": "en", "status": "PENDING", "components": [{"type": "BODY", "text": "Not yet."}]},
]


class Meta(Receiver):
    def __init__(self, desk):
        super().__init__()
        self.desk, self._ids = desk, count(1)

    def connect(self):
        self.desk.app.config["SETTINGS"].whatsapp_url = self.url
        self.desk.admin.do("/settings/whatsapp", **FORM)
        return self

    def answer(self, path, headers):
        if headers["Authorization"] != "Bearer meta-token":
            return 401, {"error": {"code": 190}}
        return 200, {
            "/111": {"verified_name": "Juniper", "display_phone_number": "+1 555 0100"},
            "/111/messages": {"messages": [{"id": f"wamid.out{len(self.sent)}"}]},
            "/111/media": {"id": "888"},
            "/222/message_templates": {"data": TEMPLATES},
            "/777": {"url": f"{self.url}/file", "file_size": len(PNG)},
            "/file": PNG,
        }[path.partition("?")[0]]

    @property
    def sent(self):
        return [json.loads(body) for path, _, body in self.requests if path == "/111/messages"]

    def message(self, text="", *, age=0, **fields):
        at = str(int(clock.now().timestamp()) - age)
        message = {
            "id": f"wamid.in{next(self._ids)}",
            "from": "447700900123",
            "timestamp": at,
            "type": "text",
            "text": {"body": text},
        }
        return {name: value for name, value in (message | fields).items() if value is not None}

    def post(self, *messages, statuses=(), secret="meta-secret", number="111"):
        contacts = [{"wa_id": "447700900123", "profile": {"name": "Dana"}}]
        value = {
            "metadata": {"phone_number_id": number},
            "contacts": contacts,
            "messages": messages,
            "statuses": statuses,
        }
        body = json.dumps({"entry": [{"changes": [{"field": "messages", "value": value}]}]}).encode()
        signature = "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest()
        response = self.desk.browser().post(
            f"/hooks/whatsapp/{self.desk.key}", data=body, headers={"X-Hub-Signature-256": signature}
        )
        self.desk.work()
        return response.status_code
