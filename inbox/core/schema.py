"""Brings the database to the schema of this release."""

from alembic import command
from alembic.util import CommandError
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy.exc import DBAPIError

from inbox.core.db import db
from inbox.core.errors import Refusal
from inbox.core.paths import ASSETS


def migrate(app: Flask) -> None:
    migrations = Migrate(app, db, directory=str(ASSETS / "migrations"))
    try:
        command.upgrade(migrations.get_config(), "head")
    except CommandError:
        raise Refusal("A newer release of Regulars has used this database. Install that release again.") from None
    except DBAPIError as error:
        raise Refusal(f"The database could not be opened or migrated: {error.orig}") from None


def is_declared(name: str | None, _kind: str, _parents: object) -> bool:
    """False for the indexes that a migration makes by hand, which Alembic would otherwise propose to drop."""
    return not (name or "").startswith(("message_words", "customer_names"))
