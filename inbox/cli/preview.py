import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from inbox.accounts.providers import install_connection
from inbox.ai import builtin
from inbox.ai.provider import ProviderError
from inbox.ai.reading import FactClaim, Reading, Transcript
from inbox.conversations.jsonl import read_conversations
from inbox.core.settings import load_settings
from inbox.memory.readers import read_with
from inbox.memory.rehearsal import rehearse


def print_preview(path: Path) -> None:
    read = _reader()
    for _, conversation in read_conversations(path):
        rehearsal = rehearse(conversation, read=read)
        checked = rehearsal.checked
        result = {
            "id": conversation.id,
            "facts": [_fact(fact) for fact in checked.facts if not fact.retires],
            "notes": [{"kind": note.kind, "text": note.text, "importance": note.importance} for note in checked.notes],
            "summary": asdict(checked.summary) if checked.summary else None,
            "masked": [turn.text for turn in rehearsal.turns],
        }
        # Bytes, so that the output is UTF-8 whatever the terminal's encoding.
        click.echo(json.dumps(result, ensure_ascii=False).encode())


def _reader() -> Callable[[Transcript], Reading]:
    connection = install_connection(load_settings())
    if connection is None:
        return builtin.read

    def read(transcript: Transcript) -> Reading:
        try:
            return read_with(connection, transcript)
        except ProviderError as error:
            click.echo(f"The built-in reader stood in for the provider. {error}", err=True)
            return builtin.read(transcript)

    return read


def _fact(fact: FactClaim) -> dict[str, Any]:
    shown = {"field": fact.field, "value": fact.value, "quote": " ".join(quote.text for quote in fact.quotes)}
    return shown | {"label": fact.label} if fact.label else shown
