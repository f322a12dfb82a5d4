from collections.abc import Iterator
from contextlib import contextmanager

import click

from inbox.accounts import audit, passwords, tokens, two_factor, users
from inbox.accounts.roles import Actor
from inbox.accounts.workspaces import all_workspaces
from inbox.app import create_app
from inbox.core import scope
from inbox.core.db import atomic
from inbox.core.errors import Refusal
from inbox.core.settings import settings
from inbox.lifecycle.setup import create_workspace

THE_OPERATOR = Actor("The command line")


@contextmanager
def opened(name: str | None) -> Iterator[None]:
    with create_app().app_context():
        workspaces = all_workspaces()
        if not workspaces:
            raise Refusal("There is no workspace yet. Run `regulars init` first.")
        meant = [workspace for workspace in workspaces if name is None or workspace.name.casefold() == name.casefold()]
        if len(meant) != 1:
            raise Refusal(f"Name one with --workspace: {', '.join(workspace.name for workspace in workspaces)}.")
        scope.enter(meant[0].id)
        yield


def create(workspace: str, email: str, password: str) -> None:
    password_hash = passwords.hash_password(password)
    with create_app().app_context():
        create_workspace(workspace, email=email, password_hash=password_hash)
        click.echo(f"Created “{workspace}”, with customer memory on. Its data is in {settings().data_dir}.", err=True)
    click.echo("Start the desk with `regulars serve`.", err=True)


def print_token(name: str, read_only: bool, workspace: str | None) -> None:
    with opened(workspace):
        click.echo(tokens.issue_token(THE_OPERATOR, name, reads_memory_only=read_only))


def print_password_link(email: str, two_factor_too: bool, workspace: str | None) -> None:
    with opened(workspace), atomic():
        user = users.user_by_email(email)
        audit.record(THE_OPERATOR, f"Made a password link for {user.name}")
        if two_factor_too:
            two_factor.disable(THE_OPERATOR, user)
        click.echo(settings().link(passwords.link_path(user)))
