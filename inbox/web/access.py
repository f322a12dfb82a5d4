"""Who may call a desk route. Each one says so with `requires` or `public`."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import request
from flask_login import LoginManager, current_user

from inbox.accounts.models import User
from inbox.accounts.passwords import user_by_session
from inbox.accounts.roles import Actor, Role
from inbox.accounts.workspaces import current_workspace
from inbox.core import scope
from inbox.core.errors import Forbidden, Unauthenticated

P = ParamSpec("P")
R = TypeVar("R")

NEEDS_TWO_FACTOR = "two_factor_required"

login_manager = LoginManager()
login_manager.session_protection = None
login_manager.user_loader(user_by_session)


def me() -> User:
    user: User = current_user._get_current_object()
    return user


def actor() -> Actor:
    return me().actor


def requires(role: Role) -> Callable[[Callable[P, R]], Callable[P, R]]:
    def guard(view: Callable[P, R]) -> Callable[P, R]:
        @wraps(view)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
            if not current_user.is_authenticated:
                raise Unauthenticated("You are signed out. Sign in again in another tab, then repeat this.")
            scope.enter(me().workspace_id)
            me().role.must_reach(role)
            if (
                not me().sealed_totp
                and request.blueprint != "desk.two_factor"
                and current_workspace().requires_two_factor
            ):
                raise Forbidden("This workspace requires two-factor sign-in. Set it up first.", code=NEEDS_TWO_FACTOR)
            return view(*args, **kwargs)

        vars(guarded)["required_role"] = role
        return guarded

    return guard


def public(view: Callable[P, R]) -> Callable[P, R]:
    vars(view)["required_role"] = None
    return view
