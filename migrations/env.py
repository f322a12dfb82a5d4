"""Runs migrations in one transaction that only one process at a time can hold."""

from alembic import context

from inbox.core.db import UtcDateTime, db, is_sqlite
from inbox.core.schema import is_declared


def render_item(kind, item, _context):
    return "sa.DateTime()" if kind == "type" and isinstance(item, UtcDateTime) else False


with db.engine.connect() as connection:
    if is_sqlite():
        # SQLite alters a table by copying it and dropping the old one, which must not cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(7341, 0)")
    context.configure(
        connection=connection,
        target_metadata=db.metadata,
        render_as_batch=True,
        include_name=is_declared,
        render_item=render_item,
    )
    context.run_migrations()
    connection.commit()
    # Not back into the pool, with its foreign keys off.
    connection.invalidate()
