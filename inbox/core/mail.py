import smtplib
import ssl
from collections import deque
from contextlib import ExitStack
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from flask import current_app

from inbox.core.settings import Security, settings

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
    password = config.smtp_password.get_secret_value()
    with open_smtp(config.smtp_host, config.smtp_port, config.smtp_security, config.smtp_user, password) as server:
        server.send_message(message, to_addrs=[to])


def open_smtp(host: str, port: int, security: Security, user: str, password: str) -> smtplib.SMTP:
    context = ssl.create_default_context()
    server = (
        smtplib.SMTP_SSL(host, port, timeout=TIMEOUT_SECONDS, context=context)
        if security == "tls"
        else smtplib.SMTP(host, port, timeout=TIMEOUT_SECONDS)
    )
    with ExitStack() as on_failure:
        on_failure.callback(server.close)
        if security == "starttls":
            server.starttls(context=context)
        if user:
            server.login(user, password)
        on_failure.pop_all()
    return server
