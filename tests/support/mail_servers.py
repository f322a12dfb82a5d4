"""A real IMAP server (Dovecot) and a real SMTP server (aiosmtpd), both on loopback."""

import grp
import imaplib
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.commands import wait_until
from tests.support.postgres import free_port

PASSWORD = "mail-password"
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_failure_delay = 0
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
mail_location = maildir:{folder}/mail/%u
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
"""


class Dovecot:
    """Any user name has a mailbox."""

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="regulars-imap-")), free_port()
        user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
        shutil.chown(self.folder, **names)
        (self.folder / "conf").write_text(CONFIG.format(folder=self.folder, port=self.port, password=PASSWORD, **names))
        self.process = subprocess.Popen(
            [shutil.which("dovecot") or "/usr/sbin/dovecot", "-F", "-c", self.folder / "conf"]
        )
        wait_until(self._listens, 20)
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class PostOffice:
    """One support mailbox: what arrives in it, and what is sent from it."""

    def __init__(self, dovecot):
        self.imap_port, self.user, self.sent, self.replies = dovecot.port, f"help{os.urandom(4).hex()}", [], []

    def __enter__(self):
        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=given.password == PASSWORD.encode(), handled=False)

        self.smtp = Controller(self, "127.0.0.1", free_port(), authenticator=check, auth_require_tls=False)
        self.smtp.start()
        return self

    def __exit__(self, *exception):
        self.smtp.stop()

    async def handle_DATA(self, server, session, envelope):
        reply = self.replies.pop(0) if self.replies else "250 OK"
        if reply in ("250 OK", "hang up"):
            self.sent.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        if reply == "hang up":
            server.transport.abort()
        return reply

    @property
    def form(self):
        servers = {"imap": self.imap_port, "smtp": self.smtp.port}
        return {"address": "help@example.com", "sender_name": "Juniper", "user": self.user, "password": PASSWORD} | {
            f"{server}_{part}": value
            for server, port in servers.items()
            for part, value in (("host", "127.0.0.1"), ("port", port), ("security", "none"))
        }

    def arrives(self, mail, flags=None):
        with imaplib.IMAP4("127.0.0.1", self.imap_port) as imap:
            imap.login(self.user, PASSWORD)
            assert imap.append("INBOX", flags, None, bytes(mail))[0] == "OK"


def mail(body, subtype="plain", **headers):
    message = EmailMessage()
    for name, value in {
        "From": "Dana Reyes <dana@example.org>",
        "Subject": "My order",
        "Message_ID": make_msgid(domain="example.org"),
        **headers,
    }.items():
        message[name.replace("_", "-")] = value
    message.set_content(body, subtype=subtype)
    return message
