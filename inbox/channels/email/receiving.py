"""Takes new mail from the mailbox into conversations."""

import hashlib
import imaplib
import logging
import re
import time
from datetime import UTC, datetime
from email.parser import BytesHeaderParser
from email.utils import parseaddr

from sqlalchemy import select

from inbox.channels import accounts
from inbox.channels.carrier import NotSent
from inbox.channels.email.mailbox import Mailbox
from inbox.channels.email.parsing import Mail, parse
from inbox.conversations.attachments import File, attachment
from inbox.conversations.messages import append, receive, start
from inbox.conversations.models import Conversation, Message
from inbox.core import clock
from inbox.core.db import atomic, release, session
from inbox.customers.erasures import erased_at
from inbox.customers.identities import identify, owner_of_mailbox
from inbox.customers.models import Identity, Proof
from inbox.customers.profiles import describe

log = logging.getLogger(__name__)

LARGEST_MAIL = 35 * 1024 * 1024
_MOST_FILES = 50
_BATCH = 200


def fetch_mail() -> None:
    """At first it takes what is unread. From then on it takes all that arrives, even if someone read it elsewhere."""
    mailbox, account = Mailbox.stored(), accounts.account_of(Mailbox.channel)
    if mailbox is None or account is None:
        return
    progress, had_trouble = dict(account.progress), bool(account.last_trouble)
    release()
    try:
        with mailbox.opened() as imap:
            box = f"{mailbox.user}@{mailbox.imap_host} {imap.response('UIDVALIDITY')[1][0]!r}"
            if progress.get("box") != box:
                progress = {"box": box, "old_up_to": max(_search(imap, "ALL"), default=0), "last": 0}
                _save(progress)
            unread = (
                _search(imap, f"UID 1:{progress['old_up_to']} UNSEEN")
                if progress["last"] < progress["old_up_to"]
                else []
            )
            newer = [
                uid
                for uid in _search(imap, f"UID {max(progress['last'], progress['old_up_to']) + 1}:*")
                if uid > progress["old_up_to"]
            ]
            for uid in [uid for uid in (*unread, *newer) if uid > progress["last"]][:_BATCH]:
                mail, at = _download(imap, uid)
                with atomic():
                    if mail and mail.sender != mailbox.address.lower():
                        take(mail, at)
                    _save(progress | {"last": uid})
                imap.uid("STORE", str(uid), "+FLAGS", r"(\Seen)")
    except NotSent as trouble:
        accounts.note_trouble(Mailbox.channel, str(trouble))
    else:
        if had_trouble:
            accounts.note_trouble(Mailbox.channel, "")


@atomic()
def take(mail: Mail, at: datetime) -> None:
    erased = erased_at((Proof.EMAIL, mail.sender))
    if (erased and at < erased) or session.scalar(
        select(Message.id).where(Message.outside_id == mail.message_id).limit(1)
    ):
        return
    identity = _sender(mail)
    # Only their own conversations: knowing a Message-ID must not let a stranger into one.
    answered = select(Conversation).join(Message, Message.conversation_id == Conversation.id)
    answered = answered.where(Message.outside_id.in_(mail.follows), Conversation.identity_id == identity.id)
    thread = session.scalar(answered.order_by(Message.id.desc()).limit(1))
    message = Message(
        role="customer",
        text=mail.text or ("" if mail.files else mail.subject),
        sent_at=at,
        outside_id=mail.message_id,
        may_teach=not (mail.fails_dmarc or mail.is_automatic),
        details={"folded": mail.folded, "html": mail.html, "is_unverified": mail.fails_dmarc},
        attachments=[attachment(file) for file in mail.files[:_MOST_FILES]],
    )
    if thread and mail.is_automatic:
        # As a note, an out-of-office answer reopens nothing and is answered by nobody.
        message.role, message.author = "note", "Automatic reply"
        append(thread, [message])
        return
    conversation = thread or start(
        identity, subject=mail.subject, origin="automation" if mail.is_automatic else "customer"
    )
    conversation.is_with_person |= mail.is_automatic or mail.fails_dmarc
    receive(conversation, message)


def _sender(mail: Mail) -> Identity:
    # A From header proves little, so it joins only a customer who was imported and has no other channel.
    listed = owner_of_mailbox(mail.sender)
    identity = identify(
        Mailbox.channel, Proof.EMAIL, mail.sender, customer=listed if listed and not listed.identities else None
    )
    customer = identity.customer
    if listed and listed.opted_out_at and not customer.email:
        customer.opted_out_at = listed.opted_out_at
    if not customer.is_linked and not mail.fails_dmarc:
        describe(customer, name=customer.name or mail.sender_name)
    describe(customer, email=customer.email or mail.sender)
    return identity


def _search(imap: imaplib.IMAP4, criteria: str) -> list[int]:
    return sorted(map(int, (imap.uid("SEARCH", criteria)[1][0] or b"").split()))


def _download(imap: imaplib.IMAP4, uid: int) -> tuple[Mail | None, datetime]:
    facts = imap.uid("FETCH", str(uid), "(RFC822.SIZE INTERNALDATE)")[1][0] or b""
    if (size := re.search(rb"RFC822.SIZE (\d+)", facts)) is None:
        return None, clock.now()
    arrived = imaplib.Internaldate2tuple(facts)
    at = min(clock.now(), datetime.fromtimestamp(time.mktime(arrived), UTC)) if arrived else clock.now()
    is_huge = int(size[1]) > LARGEST_MAIL
    raw = imap.uid("FETCH", str(uid), "(BODY.PEEK[HEADER])" if is_huge else "(BODY.PEEK[])")[1][0][1]
    if is_huge:
        return _stand_in(raw, f"This mail is larger than {LARGEST_MAIL // 2**20} MB. Open it in the mailbox.", []), at
    try:
        return parse(raw), at
    except Exception:
        # One broken mail must neither be lost nor hold up the ones behind it.
        log.exception("Mail %s could not be parsed", uid)
        return _stand_in(raw, "This mail could not be read. It is attached as it came.", [File("mail.eml", raw)]), at


def _stand_in(raw: bytes, text: str, files: list[File]) -> Mail:
    headers = BytesHeaderParser().parsebytes(raw)
    sender = parseaddr(str(headers["From"]))[1].lower().encode("ascii", "ignore").decode().replace("\0", "")[:254]
    return Mail(
        hashlib.sha256(raw).hexdigest(),
        sender,
        "",
        "",
        f"({text})",
        "",
        "",
        files,
        [],
        is_automatic=True,
        fails_dmarc=False,
    )


@atomic()
def _save(progress: dict[str, object]) -> None:
    if account := accounts.account_of(Mailbox.channel):
        account.progress = progress
