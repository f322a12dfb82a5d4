"""Who is on the team, and in which role."""

from collections.abc import Sequence

from sqlalchemy import select

from inbox.accounts import audit
from inbox.accounts.models import User, new_nonce
from inbox.accounts.passwords import mail_link
from inbox.accounts.roles import Actor, Role
from inbox.core import typed
from inbox.core.db import atomic, session
from inbox.core.errors import Conflict, NotFound

_TEAM = select(User).order_by(User.is_active.desc(), User.name)


def team() -> Sequence[User]:
    return session.scalars(_TEAM).all()


def user_by_email(email: str) -> User:
    if user := session.scalar(select(User).where(User.email == email.lower())):
        return user
    raise NotFound("Nobody on the team has this email.")


def assignable() -> list[User]:
    return [user for user in team() if can_take_chats(user)]


def can_take_chats(user: User) -> bool:
    return user.is_active and user.password_hash is not None and user.role >= Role.AGENT


@atomic()
def add_user(*, email: str, name: str, role: Role, password_hash: str | None = None) -> User:
    email = typed.email(email)
    if session.scalar(select(User).where(User.email == email)):
        raise Conflict(f"{email} is on the team already.", field="email")
    name = typed.line(name, "The name", field="name", longest=80, required=False) or email.split("@")[0].title()
    user = User(email=email, name=name, rank=role, password_hash=password_hash)
    session.add(user)
    session.flush()
    return user


@atomic()
def invite(by: Actor, *, email: str, name: str, role: Role) -> User:
    user = add_user(email=email, name=name, role=role)
    mail_link(user)
    audit.record(by, f"Invited {user.name} as {role.label}")
    return user


@atomic()
def rename(user: User, name: str) -> None:
    user.name = typed.line(name, "The name", field="name", longest=80)


@atomic()
def change_role(by: Actor, user: User, role: Role) -> None:
    user.rank = role
    _keep_an_admin()
    audit.record(by, f"Made {user.name} {role.label}")


@atomic()
def set_active(by: Actor, user: User, active: bool) -> None:
    user.is_active, user.nonce = active, new_nonce()
    _keep_an_admin()
    audit.record(by, f"{'Reactivated' if active else 'Deactivated'} {user.name}")


@atomic()
def set_available(user: User, available: bool) -> None:
    user.is_available = available


def _keep_an_admin() -> None:
    if not any(user.role is Role.ADMIN for user in assignable()):
        raise Conflict("A workspace needs an admin. Make someone else an admin first.")
