"""What the desk needs to know of a received mail."""

import hashlib
import re
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from email.utils import parseaddr

import webencodings

from inbox.channels.email.bodies import safe_html, split_reply, text_of_html
from inbox.conversations.attachments import File
from inbox.conversations.exchange import LONGEST_MESSAGE

_LONGEST_BODY = 500_000
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,300}>")
_ROBOTS = ("mailer-daemon", "postmaster", "no-reply", "noreply", "do-not-reply", "donotreply")


@dataclass(frozen=True, slots=True)
class Mail:
    message_id: str
    sender: str
    sender_name: str
    subject: str
    text: str
    # Quoted text and the signature: shown on request, and never learned from.
    folded: str
    html: str
    files: list[File]
    follows: list[str]
    is_automatic: bool
    fails_dmarc: bool


def parse(raw: bytes) -> Mail:
    mail = message_from_bytes(raw, policy=policy.default)
    name, address = parseaddr(_header(mail, "From"))
    plain, rich = mail.get_body(("plain",)), mail.get_body(("html",))
    html = _content(rich)
    text, folded = split_reply(_content(plain).strip() or text_of_html(html))
    return Mail(
        next(iter(_MESSAGE_ID.findall(_header(mail, "Message-ID"))), hashlib.sha256(raw).hexdigest()),
        address.lower()[:254],
        name[:200],
        _header(mail, "Subject")[:300],
        text[:LONGEST_MESSAGE],
        f"{text[LONGEST_MESSAGE:]}\n{folded}".strip(),
        safe_html(html),
        [_file(part) for part in _leaves(mail) if part is not plain and part is not rich],
        _MESSAGE_ID.findall(f"{_header(mail, 'References')} {_header(mail, 'In-Reply-To')}")[-100:],
        _is_automatic(mail, address.lower()),
        # Any such header counts: a sender can add one that passes, but cannot remove our server's.
        bool(re.search(r"\bdmarc\s*=\s*fail", _header(mail, "Authentication-Results"), re.IGNORECASE)),
    )


def _is_automatic(mail: EmailMessage, sender: str) -> bool:
    return (
        _header(mail, "Auto-Submitted").lower() not in ("", "no")
        or _header(mail, "Precedence").lower() in ("bulk", "junk", "auto_reply")
        or _header(mail, "Return-Path") == "<>"
        or any(name in mail for name in ("X-Autoreply", "X-Autorespond"))
        or sender.startswith(_ROBOTS)
        or mail.get_content_type() == "multipart/report"
    )


def _header(mail: EmailMessage, name: str) -> str:
    return " ".join(_storable(" ".join(map(str, mail.get_all(name, ())))).split())


def _content(part: MIMEPart | None) -> str:
    """Charsets go by the names that browsers know, which cover what mail programs really write."""
    if part is None:
        return ""
    charset = webencodings.lookup(part.get_content_charset("utf-8")) or "utf-8"
    return _storable(webencodings.decode(_bytes_of(part), charset)[0][:_LONGEST_BODY])


def _storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()


def _leaves(part: MIMEPart) -> list[MIMEPart]:
    """An attached mail is one file, and is not taken apart."""
    return (
        [leaf for child in part.iter_parts() for leaf in _leaves(child)]
        if part.get_content_maintype() == "multipart"
        else [part]
    )


def _file(part: MIMEPart) -> File:
    name = _storable(part.get_filename() or f"attachment.{part.get_content_subtype()}")
    return File(name, _bytes_of(part))


def _bytes_of(part: MIMEPart) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else part.as_bytes()
