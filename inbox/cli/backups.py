"""A backup is a ZIP file with the secret key and an SQLite database, whichever database it was made from."""

import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from sqlalchemy import Connection, Engine, text

from inbox.accounts.workspaces import all_workspaces
from inbox.app import create_app
from inbox.core.db import db, is_sqlite
from inbox.core.errors import Refusal
from inbox.core.rates import RateCount
from inbox.core.schema import copy_sqlite
from inbox.core.settings import Settings, load_settings

_DATABASE, _KEY = "regulars.db", "secret.key"
_ROWS_AT_ONCE = {"attachments": 5}


def back_up(file: Path) -> None:
    if file.exists():
        raise Refusal(f"{file} exists. Choose a new name, so that no backup is overwritten.")
    if not file.parent.is_dir():
        raise Refusal(f"There is no folder {file.parent}.")
    app = create_app()
    with TemporaryDirectory(dir=file.parent) as scratch, app.app_context():
        folder = Path(scratch)
        (folder / _KEY).write_text(app.config["SECRET_KEY"])
        if is_sqlite():
            copy_sqlite(folder / _DATABASE)
        else:
            with _opened(folder) as copy:
                _copy_rows(db.engine.execution_options(isolation_level="REPEATABLE READ"), copy)
        with zipfile.ZipFile(folder / "backup.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name in (_KEY, _DATABASE):
                archive.write(folder / name, name)
        (folder / "backup.zip").chmod(0o600)
        (folder / "backup.zip").rename(file)
    click.echo(f"Wrote {file}. It holds the secret key and all customer data, so keep it safe.", err=True)


def restore_from(file: Path) -> None:
    config = load_settings()
    config.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=config.data_dir) as scratch:
        folder = Path(scratch)
        try:
            with zipfile.ZipFile(file) as archive:
                archive.extractall(folder, (_KEY, _DATABASE))
        except (zipfile.BadZipFile, KeyError):
            raise Refusal(f"{file} is not a whole backup of Regulars.") from None
        if config.secret_key.get_secret_value() not in ("", (folder / _KEY).read_text()):
            raise Refusal("REGULARS_SECRET_KEY is not the key in this backup. Unset it, or set it to that key.")
        # Opening it brings the backup of an earlier release up to date.
        with _opened(folder) as source, create_app(config).app_context():
            if all_workspaces():
                raise Refusal("This install has a workspace already. Restore into an empty data folder or database.")
            _copy_rows(source, db.engine)
        (folder / _KEY).chmod(0o600)
        shutil.move(folder / _KEY, config.data_dir / _KEY)
    click.echo("Restored. Anything deleted since the backup was made is back, so delete it again.", err=True)


@contextmanager
def _opened(folder: Path) -> Iterator[Engine]:
    with create_app(Settings.model_construct(data_dir=folder)).app_context():
        engine = db.engine
    try:
        yield engine
    finally:
        engine.dispose()


def _copy_rows(source: Engine, target: Engine) -> None:
    """In one transaction on each side."""
    with source.connect() as reading, target.begin() as writing:
        for table in db.metadata.sorted_tables:
            if table is RateCount.__table__:
                continue
            writing.execute(table.delete())
            rows = reading.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE.get(table.name, 2000)))
            for batch in rows.mappings().partitions():
                writing.execute(table.insert(), list(map(dict, batch)))
            if not table.c.id.foreign_keys and (last := _last_id(reading, table.name)):
                _set_last_id(writing, table.name, last)


def _last_id(connection: Connection, table: str) -> int | None:
    """It can be above every row's id, and an id that was used must not be given out again."""
    query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, 'id'))"
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    last: int | None = connection.scalar(text(query), {"table": table})
    return last


def _set_last_id(connection: Connection, table: str, last: int) -> None:
    statements = ["SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"]
    if connection.dialect.name == "sqlite":
        statements = [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence VALUES (:table, :last)",
        ]
    for statement in statements:
        connection.execute(text(statement), {"table": table, "last": last})
