"""Who is writing in the widget."""

import hmac
from dataclasses import asdict, dataclass
from datetime import timedelta

import jwt
from itsdangerous import BadData
from pydantic import ValidationError

from inbox.accounts.models import Workspace
from inbox.accounts.workspaces import identity_secret
from inbox.conversations.exchange import Detail, Key, Shape
from inbox.core import clock, typed
from inbox.core.db import atomic
from inbox.core.errors import Conflict, Unauthenticated, explain
from inbox.core.secret import keyed_hash, signer
from inbox.customers.identities import find_identity, identify
from inbox.customers.models import Identity, Proof
from inbox.customers.profiles import describe
from inbox.events.notices import notify_staff

CHANNEL = "widget"
SESSION_LASTS = timedelta(hours=12)
_SHORTEST_BROWSER_SECRET = 32
_CLOCK_DRIFT_SECONDS = 30


class Claims(Shape):
    sub: Key | None = None
    name: Detail | None = None
    email: Detail | None = None
    phone: Detail | None = None
    company: Detail | None = None


@dataclass(frozen=True, slots=True)
class Visitor:
    """One page's session. Nothing is stored about a visitor until they do something."""

    proof: str
    key: str
    details: dict[str, str]
    since: float

    @property
    def identity(self) -> Identity | None:
        return find_identity(CHANNEL, self.proof, self.key)


def open_session(workspace: Workspace, browser_secret: str, token: str) -> str:
    """A signed identity never inherits the browser's chats, so whoever signs in next sees none of them."""
    claims = _verified(workspace, token) if token else Claims()
    if not claims.sub and len(browser_secret) < _SHORTEST_BROWSER_SECRET:
        raise Unauthenticated("The widget was opened without its script. Use the script tag from the settings.")
    proof, key, details = Proof.BROWSER, keyed_hash("browser", browser_secret), {}
    if claims.sub:
        proof, key, details = Proof.ACCOUNT, claims.sub, claims.model_dump(exclude={"sub"}, exclude_none=True)
    elif claims.company:
        proof, details = Proof.COMPANY, {"company": claims.company}
        key = keyed_hash("browser", f"{claims.company.casefold()}\0{browser_secret}")
    return signer(_purpose(workspace)).dumps(asdict(Visitor(proof, key, details, clock.now().timestamp())))


def visitor_of(workspace: Workspace, session_token: str) -> Visitor:
    try:
        return Visitor(**signer(_purpose(workspace)).loads(session_token, max_age=int(SESSION_LASTS.total_seconds())))
    except BadData:
        raise Unauthenticated("This chat session has expired. Reload the page.") from None


@atomic()
def arrive(visitor: Visitor) -> Identity:
    identity = identify(CHANNEL, visitor.proof, visitor.key)
    describe(identity.customer, **visitor.details)
    return identity


def may_introduce(visitor: Visitor, identity: Identity | None) -> bool:
    """Once the browser is linked to a known customer, what is typed in it changes nothing about them."""
    return visitor.proof == Proof.BROWSER and not (
        identity and (identity.customer.is_linked or identity.customer.email)
    )


@atomic()
def introduce(visitor: Visitor, *, name: str, email: str) -> None:
    name = typed.line(name, "The name", field="name", longest=80, required=not email.strip())
    email = email.strip() and typed.email(email)
    identity = arrive(visitor)
    if not may_introduce(visitor, identity):
        raise Conflict("We know who you are already.")
    identity.customer.name, identity.customer.typed_email = name, email
    notify_staff("inbox", f"customer:{identity.customer_id}")


def file_ticket(visitor: Visitor, attachment_id: int) -> str:
    """A picture's request cannot carry the session, so its address holds a ticket that ends with it."""
    claim = f"{attachment_id}.{int(visitor.since + SESSION_LASTS.total_seconds())}"
    return f"{claim}.{keyed_hash('file ticket', claim)}"


def file_of(ticket: str) -> int:
    claim, _, signature = ticket.rpartition(".")
    attachment_id, _, until = claim.partition(".")
    if (
        not hmac.compare_digest(signature.encode(), keyed_hash("file ticket", claim).encode())
        or int(until) < clock.now().timestamp()
    ):
        raise Unauthenticated("This link has expired. Open the chat again.")
    return int(attachment_id)


def identity_key(workspace: Workspace) -> jwt.Key:
    return jwt.Key.load(identity_secret(workspace), "HS256")


def _purpose(workspace: Workspace) -> str:
    # With the identity secret in it, so that replacing a leaked one ends the sessions that it opened.
    return f"visitor {workspace.id} {workspace.sealed_identity_secret}"


def _verified(workspace: Workspace, token: str) -> Claims:
    try:
        options: jwt.types.Options = {"require": ["exp"], "verify_sub": False, "verify_aud": False}
        payload = jwt.decode(token, identity_key(workspace), ["HS256"], options, leeway=_CLOCK_DRIFT_SECONDS)
        claims = Claims.model_validate(payload)
    except jwt.InvalidTokenError as error:
        raise Unauthenticated(f"The identity token was refused: {error}.", code="bad_identity") from None
    except ValidationError as error:
        raise Unauthenticated(f"The identity token was refused: {explain(error)}.", code="bad_identity") from None
    if not (claims.sub or claims.company):
        raise Unauthenticated("The identity token names neither “sub” nor “company”.", code="bad_identity")
    return claims
