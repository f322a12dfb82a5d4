"""A portal link by WhatsApp. It is not put in the conversation, where staff could use it."""

from inbox.accounts.workspaces import current_workspace
from inbox.channels.carrier import MaybeSent, NotSent, Outgoing
from inbox.channels.whatsapp.cloud import WhatsApp
from inbox.core.db import release
from inbox.core.errors import Refusal
from inbox.core.phrases import phrase
from inbox.customers.models import Customer, Identity
from inbox.customers.portal_links import address_of, make_link


def own_number(customer: Customer) -> Identity | None:
    usable = (identity for identity in customer.identities if identity.is_reachable and not identity.is_shared)
    return next((identity for identity in usable if identity.channel == WhatsApp.channel), None)


def send_link(customer: Customer, language: str) -> None:
    identity, whatsapp = own_number(customer), WhatsApp.stored()
    if identity is None or whatsapp is None:
        raise Refusal("The link needs a WhatsApp number that this customer alone uses.")
    link = address_of(make_link(customer, "", language))
    text = phrase(language, "mails.portal_body", workspace=current_workspace().name, link=link)
    release()
    try:
        whatsapp.send(Outgoing(identity.key, text))
    except (NotSent, MaybeSent) as failure:
        raise Refusal(str(failure)) from None
