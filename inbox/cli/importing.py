import sys
from collections import Counter
from pathlib import Path

import click

from inbox.cli.administering import THE_OPERATOR, opened
from inbox.core.errors import Conflict, Refusal
from inbox.lifecycle import customer_import, customer_sheet, history_import


def import_file(path: Path, learn: bool, workspace: str | None) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".tsv", ".jsonl", ".ndjson", ".json"):
        raise Refusal(f"{path}: name the file .csv for customers, or .jsonl for conversations.")
    with opened(workspace):
        click.echo(_customers(path) if suffix in (".csv", ".tsv") else _conversations(path, learn), err=True)


def _customers(path: Path) -> str:
    try:
        with path.open("rb") as file:
            rows = customer_sheet.read_sheet(file.read(customer_sheet.LARGEST_SHEET + 1))
        counts = Counter(customer_import.import_customers(THE_OPERATOR, rows))
    except Refusal as refusal:
        raise Refusal(
            f"{path}: {refusal.message}{'' if isinstance(refusal, Conflict) else ' Nothing was imported.'}"
        ) from None
    return f"Imported customers: {customer_import.in_words(counts)}."


def _conversations(path: Path, learn: bool) -> str:
    total = history_import.count_conversations(path)
    with click.progressbar(
        history_import.import_history(path, learn=learn), total, "Importing", file=sys.stderr
    ) as results:
        taken = sum(results)
    erased = f" {total - taken:,} were left out, because their customer was erased." if taken < total else ""
    learning = (
        " The running desk learns from the messages that were new, not from any imported before." if learn else ""
    )
    return f"Imported {taken:,} conversation{'' if taken == 1 else 's'}.{erased}{learning}"
