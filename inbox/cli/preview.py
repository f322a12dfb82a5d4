import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from inbox.ai.reading import FactClaim
from inbox.conversations.jsonl import read_conversations
from inbox.memory.rehearsal import rehearse


def print_preview(path: Path) -> None:
    for _, conversation in read_conversations(path):
        rehearsal = rehearse(conversation)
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


def _fact(fact: FactClaim) -> dict[str, Any]:
    shown = {"field": fact.field, "value": fact.value, "quote": " ".join(quote.text for quote in fact.quotes)}
    return shown | {"label": fact.label} if fact.label else shown
