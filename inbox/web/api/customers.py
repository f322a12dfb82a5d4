from pydantic import BaseModel

from inbox.conversations.exchange import CustomerShape, Detail, Key, Shape
from inbox.conversations.posting import customer_shape
from inbox.core.db import atomic
from inbox.core.errors import NotFound
from inbox.customers import identities, profiles
from inbox.customers.identities import customer_by_identifier
from inbox.customers.models import Customer, Proof
from inbox.lifecycle import erasing, exporting, merging
from inbox.lifecycle.exporting import Export, IdentityShape
from inbox.memory import consent
from inbox.memory.shapes import MemoryShape
from inbox.web.api.endpoint import Paging, caller, endpoint


class Profile(CustomerShape):
    opted_out: bool
    identities: list[IdentityShape]


class CustomerQuery(Paging):
    q: Detail = ""


class CustomerPage(BaseModel):
    customers: list[CustomerShape]
    next: int | None


class Merge(Shape):
    other: Key
    preview: bool = False


class Merged(BaseModel):
    conversations: int
    opted_out: bool
    memory: MemoryShape


class Sharing(BaseModel):
    is_shared: bool


@endpoint("GET", "/customers")
def list_customers(query: CustomerQuery) -> CustomerPage:
    """List or search customers, the newest first."""
    found = profiles.list_customers(query.q, before=query.before, limit=query.limit)
    return CustomerPage(
        customers=list(map(customer_shape, found)), next=found[-1].id if len(found) == query.limit else None
    )


@endpoint("POST", "/customers")
def put_customer(body: CustomerShape) -> Profile:
    """Create a customer, or update the details that are given."""
    with atomic():
        customer = (
            identities.find_customer(body.identifier)
            or identities.identify("", Proof.ACCOUNT, body.identifier).customer
        )
        profiles.describe(customer, **body.model_dump(exclude={"identifier"}))
    return _profile(customer)


@endpoint("GET", "/customers/<path:c>")
def get_customer(c: str) -> Profile:
    """Read a customer."""
    return _profile(customer_by_identifier(c))


@endpoint("DELETE", "/customers/<path:c>")
def erase_customer(c: str) -> None:
    """Erase a customer, with their memory, identities and conversations."""
    erasing.erase(caller(), customer_by_identifier(c))


@endpoint("GET", "/customers/<path:c>/export")
def export_customer(c: str) -> Export:
    """Export everything held about a customer."""
    return exporting.export(caller(), customer_by_identifier(c))


@endpoint("POST", "/customers/<path:c>/merge")
def merge_customer(c: str, body: Merge) -> Merged:
    """Merge the other customer into this one.

    With `preview`, it gives the result and changes nothing.
    """
    kept, other = customer_by_identifier(c), customer_by_identifier(body.other)
    result = merging.preview_merge(caller(), kept, other)
    if not body.preview:
        merging.merge(caller(), kept, other)
    return Merged(conversations=result.conversations, opted_out=result.is_opted_out, memory=result.memory)


@endpoint("POST", "/customers/<path:c>/opt-out")
def record_opt_out(c: str) -> None:
    """Record an opt-out.

    Only the customer can lift it, in the portal.
    """
    consent.opt_out(caller(), customer_by_identifier(c))


@endpoint("PUT", "/customers/<path:c>/identities/<int:identity_id>")
def mark_identity(c: str, identity_id: int, body: Sharing) -> Profile:
    """Say whether several people share an identity."""
    customer = customer_by_identifier(c)
    if (identity := next((own for own in customer.identities if own.id == identity_id), None)) is None:
        raise NotFound("This customer has no such identity.")
    identities.mark_shared(caller(), identity, body.is_shared)
    return _profile(customer)


def _profile(customer: Customer) -> Profile:
    return Profile.model_construct(
        **dict(customer_shape(customer)),
        opted_out=customer.opted_out_at is not None,
        identities=list(exporting.identity_shapes(customer)),
    )
