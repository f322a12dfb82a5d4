"""Brings the database to the schema of this release."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy.exc import DBAPIError

from inbox.core.db import db, is_sqlite
from inbox.core.errors import Refusal
from inbox.core.paths import ASSETS
from inbox.core.settings import settings

# What SQLite held before each migration, in the data folder.
SNAPSHOTS = "before-upgrade-from-*.db"


def copy_sqlite(target: Path) -> None:
    """A consistent copy, also while the desk is running."""
    with closing(db.engine.raw_connection()) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def migrate(app: Flask) -> None:
    migrations = Migrate(app, db, directory=str(ASSETS / "migrations"))
    try:
        with db.engine.connect() as connection:
            current = MigrationContext.configure(connection).get_current_revision()
        scripts = ScriptDirectory.from_config(migrations.get_config())
        if current != scripts.get_current_head():
            if current and scripts.get_revision(current) and is_sqlite():
                copy_sqlite(settings().data_dir / SNAPSHOTS.replace("*", current))
            command.upgrade(migrations.get_config(), "head")
    except CommandError:
        raise Refusal("A newer release of Regulars has used this database. Install that release again.") from None
    except DBAPIError as error:
        raise Refusal(f"The database could not be opened or migrated: {error.orig}") from None


def is_declared(name: str | None, _kind: str, _parents: object) -> bool:
    """False for the indexes that a migration makes by hand, which Alembic would otherwise propose to drop."""
    return not (name or "").startswith(("message_words", "customer_names"))
