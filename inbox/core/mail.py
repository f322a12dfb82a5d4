import smtplib
import ssl
from collections import deque
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from flask import current_app

from inbox.core.settings import settings

TIMEOUT_SECONDS = 20


def shown_mail() -> deque[EmailMessage] | None:
    """The demo keeps its mail here to show it. None on a real install."""
    return current_app.extensions.get("shown_mail")


def can_send_mail() -> bool:
    return shown_mail() is not None or bool(settings().smtp_host)


def send_mail(to: str, subject: str, body: str) -> None:
    config = settings()
    message = EmailMessage()
    message["From"] = config.mail_from or "desk@example.com"
    message["To"] = to
    message["Subject"] = subject
    message["Date"] = formatdate()
    message["Message-ID"] = make_msgid(domain="regulars")
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(body)
    if (shown := shown_mail()) is not None:
        shown.appendleft(message)
        return
    context = ssl.create_default_context()
    server = (
        smtplib.SMTP_SSL(config.smtp_host, config.smtp_port, timeout=TIMEOUT_SECONDS, context=context)
        if config.smtp_security == "tls"
        else smtplib.SMTP(config.smtp_host, config.smtp_port, timeout=TIMEOUT_SECONDS)
    )
    with server:
        if config.smtp_security == "starttls":
            server.starttls(context=context)
        if config.smtp_user:
            server.login(config.smtp_user, config.smtp_password.get_secret_value())
        server.send_message(message, to_addrs=[to])
