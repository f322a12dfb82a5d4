"""The `regulars` command. Each command imports what it needs when it runs, so that none waits for the others."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from inbox.core.errors import Refusal

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(refusal.message) from None


@click.group(cls=Commands)
@click.version_option(package_name="regulars")
def main() -> None:
    """Regulars: a support inbox that remembers customers."""


@main.command()
@click.argument("file", type=FILE)
def preview(file: Path) -> None:
    """Print what would be remembered from the conversations in a JSON Lines FILE."""
    from inbox.cli.preview import print_preview

    print_preview(file)
