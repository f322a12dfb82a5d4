"""The `regulars` command. Each command imports what it needs when it runs, so that none waits for the others."""

import os
from pathlib import Path
from typing import Any

import click

from inbox.core.errors import Refusal

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
PORT = click.IntRange(0, 65535)
in_workspace = click.option("--workspace", help="The workspace's name. Needed when there are several.")


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(refusal.message) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}") from None


@click.group(cls=Commands)
@click.version_option(package_name="regulars")
def main() -> None:
    """Regulars: a support inbox that remembers customers."""


@main.command()
@click.option("--port", type=PORT, help="By default 8000, or a free one if that is taken.")
def demo(port: int | None) -> None:
    """Start a seeded demo on loopback. Its data is thrown away when it stops."""
    from inbox.demo.run import run_demo

    run_demo(port)


@main.command()
@click.option("--workspace", required=True, help="The business or brand.")
@click.option("--admin", required=True, help="The first admin's email.")
def init(workspace: str, admin: str) -> None:
    """Create the database, a workspace and its admin. Run it again for another workspace."""
    from inbox.cli.administering import create

    password = os.environ.get("REGULARS_ADMIN_PASSWORD") or click.prompt(
        "The admin's password", hide_input=True, confirmation_prompt=True, err=True
    )
    create(workspace, admin, password)


@main.command()
@click.argument("name")
@click.option("--read-only", is_flag=True, help="Limit it to reading memory.")
@in_workspace
def token(name: str, read_only: bool, workspace: str | None) -> None:
    """Print a new API token."""
    from inbox.cli.administering import print_token

    print_token(name, read_only, workspace)


@main.command("reset-password")
@click.argument("email")
@click.option("--two-factor", is_flag=True, help="Switch their two-factor sign-in off too.")
@in_workspace
def reset_password(email: str, two_factor: bool, workspace: str | None) -> None:
    """Print a link with which a teammate chooses a new password."""
    from inbox.cli.administering import print_password_link

    print_password_link(email, two_factor, workspace)


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=PORT, default=8000, show_default=True)
def serve(host: str, port: int) -> None:
    """Migrate, then run the web server and the background jobs."""
    from inbox.cli.serving import serve_desk

    serve_desk(host, port)


@main.command()
def worker() -> None:
    """Run the background jobs alone."""
    from inbox.cli.serving import work

    work()


@main.command()
@click.argument("file", type=FILE)
def preview(file: Path) -> None:
    """Print what would be remembered from the conversations in a JSON Lines FILE."""
    from inbox.cli.preview import print_preview

    print_preview(file)


@main.command("import")
@click.argument("file", type=FILE)
@click.option("--learn", is_flag=True, help="Let memory learn from the conversations.")
@in_workspace
def import_(file: Path, learn: bool, workspace: str | None) -> None:
    """Import customers from a CSV FILE, or conversations from a JSON Lines FILE."""
    from inbox.cli.importing import import_file

    import_file(file, learn, workspace)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write all data and the secret key to a new FILE. The desk may keep running."""
    from inbox.cli.backups import back_up

    back_up(file)


@main.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Fill an empty install, on SQLite or PostgreSQL, from a backup FILE."""
    from inbox.cli.backups import restore_from

    restore_from(file)
