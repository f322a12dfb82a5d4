"""Emailed links that sign a customer in to the portal."""

from datetime import timedelta

from itsdangerous import BadData
from sqlalchemy import delete, select

from inbox.accounts.workspaces import current_workspace
from inbox.core import clock, typed
from inbox.core.db import atomic, release, session
from inbox.core.errors import NotFound, Refusal
from inbox.core.mail import can_send_mail, send_mail
from inbox.core.phrases import phrase
from inbox.core.secret import signer
from inbox.core.settings import settings
from inbox.customers.identities import owner_of_mailbox
from inbox.customers.models import Customer, EmailClaim, PortalLink
from inbox.events.work import Work, enqueue

LINK_LASTS = timedelta(minutes=15)


@atomic()
def request_link(email: str, language: str) -> bool:
    """Whether a link is on its way. The person who asked must not be told."""
    if not can_send_mail():
        raise Refusal("This desk cannot send mail. Its operator must set REGULARS_SMTP_HOST.")
    email = typed.email(email)
    if customer := owner_of_mailbox(email):
        enqueue(Work.MAIL_PORTAL_LINK, make_link(customer, email, language).id)
    return customer is not None


@atomic()
def make_link(customer: Customer, email: str, language: str) -> PortalLink:
    link = PortalLink(customer_id=customer.id, email=email, language=language)
    session.add(link)
    session.flush()
    return link


def address_of(link: PortalLink) -> str:
    token = signer("portal link").dumps(link.id)
    return settings().link(f"/portal/{current_workspace().key}/link/{token}?lang={link.language}")


def send_link(link_id: int) -> None:
    if link := session.scalar(select(PortalLink).where(PortalLink.id == link_id)):
        workspace = current_workspace()
        subject = phrase(link.language, "mails.portal_subject", workspace=workspace.name)
        body = phrase(link.language, "mails.portal_body", workspace=workspace.name, link=address_of(link))
        release()
        send_mail(link.email, subject, body)


@atomic()
def use_link(token: str) -> tuple[Customer, str]:
    """The customer, and the mailbox that this proves, if any."""
    try:
        link_id = signer("portal link").loads(token)
    except BadData:
        link_id = 0
    fresh = select(PortalLink).where(PortalLink.id == link_id, PortalLink.created_at > clock.now() - LINK_LASTS)
    link = session.scalar(fresh)
    customer = session.get(Customer, link.customer_id) if link else None
    if link is None or customer is None or (link.email and owner_of_mailbox(link.email) is not customer):
        raise NotFound("This link has expired or was used already.", code="link_expired")
    session.delete(link)
    return customer, link.email


@atomic()
def drop_stale_proofs() -> None:
    for kind in (PortalLink, EmailClaim):
        session.execute(delete(kind).where(kind.created_at < clock.now() - LINK_LASTS))
