"""Proving a typed email with a one-time code, which links the browser to the mailbox's customer."""

import hmac
import unicodedata

from sqlalchemy import delete, select

from inbox.accounts.models import new_nonce
from inbox.accounts.roles import THE_CUSTOMER
from inbox.accounts.workspaces import current_workspace
from inbox.core import clock
from inbox.core.db import atomic, release, session
from inbox.core.errors import Refusal
from inbox.core.mail import can_send_mail, send_mail
from inbox.core.phrases import phrase
from inbox.core.secret import keyed_hash
from inbox.customers.identities import holder_of, identify, owner_of_mailbox
from inbox.customers.models import Customer, EmailClaim, Identity, Proof
from inbox.customers.portal_links import LINK_LASTS, use_link
from inbox.customers.profiles import describe
from inbox.events.work import Work, enqueue
from inbox.lifecycle.merging import merge

MOST_TRIES = 5


def may_prove(identity: Identity) -> bool:
    return can_send_mail() and bool(identity.customer.typed_email) and not identity.is_shared


def pending_claim(identity: Identity) -> EmailClaim | None:
    return session.scalar(
        select(EmailClaim).where(
            EmailClaim.identity_id == identity.id,
            EmailClaim.email == identity.customer.typed_email,
            EmailClaim.created_at > clock.now() - LINK_LASTS,
            EmailClaim.tries < MOST_TRIES,
        )
    )


@atomic()
def request_code(identity: Identity, language: str) -> None:
    if not may_prove(identity):
        raise Refusal("There is no email to confirm.")
    session.execute(delete(EmailClaim).where(EmailClaim.identity_id == identity.id))
    claim = EmailClaim(
        identity_id=identity.id, email=identity.customer.typed_email, language=language, nonce=new_nonce()
    )
    session.add(claim)
    session.flush()
    enqueue(Work.MAIL_EMAIL_CODE, claim.id)


def send_code(claim_id: int) -> None:
    if claim := session.scalar(select(EmailClaim).where(EmailClaim.id == claim_id)):
        subject = phrase(claim.language, "mails.code_subject", workspace=current_workspace().name)
        release()
        send_mail(claim.email, subject, phrase(claim.language, "mails.code_body", code=_code(claim)))


def prove(identity: Identity, typed: str) -> None:
    digits = "".join(str(unicodedata.digit(character)) for character in typed if character.isdecimal())
    with atomic():
        if claim := pending_claim(identity):
            claim.tries += 1
            if hmac.compare_digest(_code(claim), digits):
                session.delete(claim)
                _link(identity, claim.email)
                return
    # Outside the transaction, so that the wrong try stays counted.
    raise Refusal("That code is wrong or has expired.", field="code", code="wrong_code")


@atomic()
def enter_by_link(token: str) -> Customer:
    customer, email = use_link(token)
    _join_writer(customer, email)
    return customer


def _link(identity: Identity, email: str) -> None:
    visitor, owner = identity.customer, owner_of_mailbox(email)
    visitor.typed_email = ""
    if owner is None:
        # A mailbox that several people share tells none of them apart, so it links to nobody.
        if holder_of(Proof.EMAIL, email) or session.scalar(select(Customer.id).where(Customer.email == email).limit(1)):
            return
        describe(owner := visitor, email=email)
    elif owner is not visitor:
        merge(THE_CUSTOMER, owner, visitor)
    _join_writer(owner, email)
    identify("", Proof.EMAIL, email, customer=owner)


def _join_writer(owner: Customer, email: str) -> None:
    """Whoever proves a mailbox also wrote the mail that came from it."""
    if (writer := holder_of(Proof.EMAIL, email)) and writer is not owner:
        merge(THE_CUSTOMER, owner, writer)


def _code(claim: EmailClaim) -> str:
    return f"{int(keyed_hash('email code', claim.nonce), 16) % 10**6:06}"
