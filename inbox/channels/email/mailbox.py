"""The support mailbox: reading it by IMAP, and answering by SMTP."""

import imaplib
import mimetypes
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.message import EmailMessage
from email.utils import formataddr, formatdate
from typing import Annotated, ClassVar

from pydantic import Field

from inbox.channels.carrier import Carrier, MaybeSent, NotSent, Outgoing
from inbox.core.mail import TIMEOUT_SECONDS, open_smtp
from inbox.core.settings import Security

Port = Annotated[int, Field(ge=1, le=65535)]
Host = Annotated[str, Field(pattern=r"^[\w.:-]+$")]
Plain = Annotated[str, Field(pattern=r"^[ -~]+$")]
_FAULTS = (OSError, imaplib.IMAP4.error, UnicodeError)


class Mailbox(Carrier):
    channel: ClassVar = "email"
    secrets: ClassVar = ("password",)
    destinations: ClassVar = ("imap_host", "smtp_host")

    address: str = Field(pattern=r"^[^\s@<>,]+@[^\s@<>,]+$")
    sender_name: str = Field(pattern=r"^[^\r\n]+$")
    user: Plain
    password: Plain
    imap_host: Host
    imap_port: Port = 993
    imap_security: Security = "tls"
    smtp_host: Host
    smtp_port: Port = 587
    smtp_security: Security = "starttls"

    @contextmanager
    def opened(self) -> Iterator[imaplib.IMAP4]:
        context = ssl.create_default_context()
        try:
            imap = (
                imaplib.IMAP4_SSL(self.imap_host, self.imap_port, ssl_context=context, timeout=TIMEOUT_SECONDS)
                if self.imap_security == "tls"
                else imaplib.IMAP4(self.imap_host, self.imap_port, timeout=TIMEOUT_SECONDS)
            )
            with imap:
                if self.imap_security == "starttls":
                    imap.starttls(context)
                imap.login(self.user, self.password)
                imap.select("INBOX")
                yield imap
        except _FAULTS as error:
            raise NotSent(f"IMAP: {_cause(error)}") from None

    def check(self) -> str:
        with self.opened(), closing(self._smtp()):
            return "It works: both servers accept the sign-in."

    def send(self, outgoing: Outgoing) -> str:
        mail = self._compose(outgoing)
        with closing(self._smtp()) as smtp:
            try:
                smtp.send_message(mail, self.address, [outgoing.to])
            except smtplib.SMTPRecipientsRefused as error:
                code = next(iter(error.recipients.values()))[0]
                raise NotSent(f"The mail server refused the recipient ({code}).", is_final=code >= 500) from None
            except smtplib.SMTPResponseException as error:
                raise NotSent(
                    f"The mail server refused it ({error.smtp_code}).", is_final=error.smtp_code >= 500
                ) from None
            except smtplib.SMTPNotSupportedError:
                raise NotSent("The mail server cannot send to an address that is not ASCII.", is_final=True) from None
            except OSError:
                raise MaybeSent("The mail server stopped answering while it was being sent.") from None
            with suppress(OSError):
                smtp.quit()
        return str(mail["Message-ID"])

    def _smtp(self) -> smtplib.SMTP:
        try:
            return open_smtp(self.smtp_host, self.smtp_port, self.smtp_security, self.user, self.password)
        except _FAULTS as error:
            raise NotSent(f"SMTP: {_cause(error)}") from None

    def _compose(self, outgoing: Outgoing) -> EmailMessage:
        mail, subject = EmailMessage(), outgoing.subject or self.sender_name
        mail["From"], mail["To"] = formataddr((self.sender_name, self.address)), outgoing.to
        mail["Subject"] = subject if subject.lower().startswith("re:") else f"Re: {subject}"
        mail["Date"], mail["Message-ID"] = formatdate(), f"<{outgoing.reference}@{self.address.partition('@')[2]}>"
        if follows := [known for known in outgoing.follows if known.startswith("<")]:
            mail["In-Reply-To"], mail["References"] = follows[-1], " ".join(follows)
        if outgoing.is_automatic:
            mail["Auto-Submitted"], mail["X-Auto-Response-Suppress"] = "auto-replied", "All"
        mail.set_content(outgoing.text)
        for file in outgoing.files:
            main, _, sub = (mimetypes.guess_type(file.name)[0] or "").partition("/")
            main, sub = (main, sub) if main not in ("", "message", "multipart") else ("application", "octet-stream")
            mail.add_attachment(file.content, maintype=main, subtype=sub, filename=file.name)
        return mail


def _cause(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError) or type(error) is imaplib.IMAP4.error:
        return "the server refused the user name or password, or the command."
    if isinstance(error, ssl.SSLError):
        return "the secure connection failed. Check the port, the security and the server's certificate."
    return f"the server could not be reached ({type(error).__name__}). Check the host, port and security."
