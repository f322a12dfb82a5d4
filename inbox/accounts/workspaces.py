import re
import secrets
from collections.abc import Sequence
from urllib.parse import urlsplit

from sqlalchemy import bindparam, func, select

from inbox.accounts import audit
from inbox.accounts.models import ProviderAccount, Workspace
from inbox.accounts.roles import Actor
from inbox.core import scope, typed
from inbox.core.db import atomic, session
from inbox.core.errors import Conflict, NotFound, Refusal
from inbox.core.secret import decrypt, encrypt

MOST_ORIGINS = 50
_ORIGIN = re.compile(r"https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,5})?")
_BY_KEY = select(Workspace).where(Workspace.key == bindparam("key"))


def current_workspace() -> Workspace:
    # The session holds rows weakly, and would load it again at each call.
    workspace = session.info["workspace"] = session.get_one(Workspace, scope.workspace_id())
    return workspace


def all_workspaces() -> Sequence[Workspace]:
    return session.scalars(select(Workspace).order_by(Workspace.id)).all()


def enter_by_key(key: str) -> Workspace:
    workspace = session.scalar(_BY_KEY, {"key": key}) if key.isalnum() else None
    if workspace is None:
        raise NotFound("No workspace has this key. Copy the script tag again from the widget settings.")
    scope.enter(workspace.id)
    return workspace


@atomic()
def add_workspace(name: str) -> Workspace:
    """Creates it and enters it."""
    workspace = Workspace(name=_free_name(name), sealed_identity_secret=_new_secret())
    session.add(workspace)
    session.flush()
    scope.enter(workspace.id)
    session.add(ProviderAccount())
    return workspace


@atomic()
def change_workspace(by: Actor, *, name: str, inactivity_minutes: int, keep_resolved_days: int) -> None:
    workspace = current_workspace()
    workspace.name = _free_name(name, workspace)
    workspace.inactivity_minutes, workspace.keep_resolved_days = inactivity_minutes, keep_resolved_days
    audit.record(by, "Changed the workspace settings")


@atomic()
def assign_in_turn(by: Actor, on: bool) -> None:
    current_workspace().assigns_in_turn = on
    audit.record(by, f"Switched round-robin assignment {'on' if on else 'off'}")


@atomic()
def allow_origins(by: Actor, listed: str) -> None:
    origins = list(dict.fromkeys(_origin(entry) for entry in listed.replace(",", " ").split()))
    if len(origins) > MOST_ORIGINS:
        raise Refusal(f"List {MOST_ORIGINS} sites at most. https://*.example.com covers many.", field="origins")
    current_workspace().allowed_origins = origins
    audit.record(by, "Changed the widget's allowed sites")


def identity_secret(workspace: Workspace) -> str:
    return decrypt(workspace.sealed_identity_secret)


@atomic()
def replace_identity_secret(by: Actor) -> None:
    current_workspace().sealed_identity_secret = _new_secret()
    audit.record(by, "Replaced the widget's identity secret")


def _new_secret() -> str:
    return encrypt(secrets.token_urlsafe(36))


def _free_name(name: str, own: Workspace | None = None) -> str:
    name = typed.line(name, "The workspace name", field="workspace", longest=80)
    holder = session.scalar(select(Workspace).where(func.lower(Workspace.name) == func.lower(name)))
    if holder not in (None, own):
        raise Conflict(f"There is a workspace named “{name}” already.", field="workspace")
    return name


def _origin(entry: str) -> str:
    try:
        parts = urlsplit(entry if "://" in entry else f"https://{entry}")
        origin = f"{parts.scheme}://{parts.netloc.encode('idna').decode()}".lower()
    except ValueError:
        origin = ""
    if not _ORIGIN.fullmatch(origin):
        raise Refusal(f"“{entry[:80]}” is not a site. Write it like https://shop.example.com.", field="origins")
    return origin
