"""Calls to Meta's Graph API."""

import mimetypes
import re
from collections.abc import Iterator
from typing import Any, ClassVar

from pydantic import Field

from inbox.channels.carrier import Carrier, MaybeSent, NotSent, Outgoing
from inbox.conversations.attachments import LARGEST_FILES, File
from inbox.core.settings import settings

LONGEST_TEXT = 4096
_LONGEST_WITH_BUTTONS, _LONGEST_TITLE, _MOST_BUTTONS = 1024, 20, 3
_TIMEOUT_SECONDS = 20
_LARGEST_IMAGE = 5 * 1024 * 1024
# Rate limits and passing faults on Meta's side, which come with status 400 too.
_WORTH_A_RETRY = {4, 80007, 130429, 131016, 131056, 133004}


class WhatsApp(Carrier):
    channel: ClassVar = "whatsapp"
    secrets: ClassVar = ("access_token", "app_secret")

    phone_number_id: str = Field(pattern=r"^[0-9]+$")
    business_account_id: str = Field(pattern=r"^[0-9]+$")
    access_token: str = Field(pattern=r"^[!-~]+$")
    app_secret: str

    def check(self) -> str:
        number = self._call("GET", self.phone_number_id, params={"fields": "display_phone_number,verified_name"})
        return f"It works: this is {number.get('verified_name', '')} {number.get('display_phone_number', '')}."

    def templates(self) -> list[dict[str, Any]]:
        """The approved ones that need nothing but text for their body."""
        listed = self._call("GET", f"{self.business_account_id}/message_templates", params={"limit": 250}).get(
            "data", []
        )
        return [usable for template in listed if template.get("status") == "APPROVED" and (usable := _usable(template))]

    def send(self, outgoing: Outgoing) -> str:
        # A user id, such as US.123, goes in another field than a phone number.
        address = {"to" if outgoing.to.startswith("+") else "recipient": outgoing.to}
        envelope = {"messaging_product": "whatsapp", "recipient_type": "individual", **address}
        sent: list[str] = []
        # Files are uploaded before anything is sent, so that a failed upload can be tried again.
        for part in [*map(self._upload, outgoing.files), *_text_parts(outgoing)]:
            body = {**envelope, **part, "biz_opaque_callback_data": outgoing.reference}
            try:
                answer = self._call("POST", f"{self.phone_number_id}/messages", sends=True, json=body)
            except NotSent as failure:
                raise (MaybeSent(f"Only a part went out. {failure}") if sent else failure) from None
            sent.append(str((answer.get("messages") or [{}])[0].get("id", "")))
        return sent[-1]

    def download(self, media_id: str) -> bytes:
        import httpx2

        found = self._call("GET", media_id)
        if int(found.get("file_size", 0)) > LARGEST_FILES:
            raise NotSent(f"The file is larger than {LARGEST_FILES // 2**20} MB.", is_final=True)
        try:
            return httpx2.get(found["url"], headers=self._headers, timeout=_TIMEOUT_SECONDS).raise_for_status().content
        except httpx2.HTTPError as error:
            raise NotSent(f"The file could not be fetched from WhatsApp ({type(error).__name__}).") from None

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.access_token}"}

    def _upload(self, file: File) -> dict[str, Any]:
        kind = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
        form = {"messaging_product": "whatsapp", "type": kind}
        media = {
            "id": self._call(
                "POST", f"{self.phone_number_id}/media", data=form, files={"file": (file.name, file.content, kind)}
            ).get("id")
        }
        if kind in ("image/jpeg", "image/png") and len(file.content) <= _LARGEST_IMAGE:
            return {"type": "image", "image": media}
        return {"type": "document", "document": {**media, "filename": file.name}}

    def _call(self, method: str, path: str, *, sends: bool = False, **content: Any) -> dict[str, Any]:
        import httpx2

        url = f"{settings().whatsapp_url.rstrip('/')}/{path}"
        try:
            response = httpx2.request(method, url, headers=self._headers, timeout=_TIMEOUT_SECONDS, **content)
            answer: dict[str, Any] = dict(response.json())
        except (httpx2.ConnectError, httpx2.ConnectTimeout):
            raise NotSent("WhatsApp could not be reached.") from None
        except (httpx2.HTTPError, ValueError, TypeError):
            raise (MaybeSent if sends else NotSent)("WhatsApp gave no clear answer.") from None
        if response.is_success:
            return answer
        error = answer.get("error") or {}
        is_passing = error.get("code") in _WORTH_A_RETRY or response.status_code == 429 or response.is_server_error
        raise NotSent(explain_error(error), is_final=not is_passing)


def explain_error(error: dict[str, Any]) -> str:
    """Meta's own wording can quote a phone number, so only its code is kept."""
    known = {
        190: "The access token is wrong or has expired.",
        100: "WhatsApp refused an id or a parameter.",
        131026: "This number cannot receive the message.",
        131047: "More than 24 hours have passed since they wrote. Send a template.",
        131053: "WhatsApp does not take this kind of file.",
    }
    return f"{known.get(error.get('code', 0), 'WhatsApp refused it.')} (Code {error.get('code', 'unknown')}.)"


def _text_parts(outgoing: Outgoing) -> Iterator[dict[str, Any]]:
    text, options = (
        outgoing.text,
        [{"id": str(at), "title": title[:_LONGEST_TITLE]} for at, title in enumerate(outgoing.buttons)],
    )
    if outgoing.template:
        yield {"type": "template", "template": outgoing.template}
    elif options and len(text) <= _LONGEST_WITH_BUTTONS:
        as_buttons = {
            "type": "button",
            "action": {"buttons": [{"type": "reply", "reply": option} for option in options]},
        }
        as_list = {"type": "list", "action": {"button": "☰", "sections": [{"rows": options}]}}
        yield {
            "type": "interactive",
            "interactive": {**(as_buttons if len(options) <= _MOST_BUTTONS else as_list), "body": {"text": text}},
        }
    else:
        yield from (
            {"type": "text", "text": {"body": text[at : at + LONGEST_TEXT]}} for at in range(0, len(text), LONGEST_TEXT)
        )


def _usable(template: dict[str, Any]) -> dict[str, Any] | None:
    parts = template.get("components", [])
    body = next((part.get("text", "") for part in parts if part.get("type") == "BODY"), "")
    others = [part for part in parts if part.get("type") != "BODY"]
    if not body or any("{{" in repr(part) or part.get("format", "TEXT") != "TEXT" for part in others):
        return None
    blanks = sorted(set(re.findall(r"\{\{(\w+)\}\}", body)), key=lambda blank: blank.zfill(3))
    return {"name": template["name"], "language": template["language"], "body": body, "blanks": blanks}
