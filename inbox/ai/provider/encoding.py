"""How untrusted text goes to a model, and how the answer's shape is put to it."""

import json
import re
from collections.abc import Iterable
from typing import Any

# Local servers take "<|im_end|>" or "[INST]" for a change of speaker even inside a message. JSON leaves
# those alone, along with three line breaks and the halves of broken emoji, which UTF-8 cannot carry.
_UNSAFE = re.compile(r"[<\x85\u2028\u2029\ud800-\udfff]|\[(?=/?(?:INST|SYSTEM_PROMPT|TOOL_|AVAILABLE_TOOLS|THINK))")

# Ends a model's rambling. Memory keeps nothing this long, so text that the bound cut short is never stored.
TEXT = {"type": "string", "maxLength": 450}
FILLED_TEXT = {**TEXT, "minLength": 1}
INTEGER = {"type": "integer"}
BOOLEAN = {"type": "boolean"}


def as_data(value: object) -> str:
    """One line of JSON, which nothing in the value can break out of."""
    line = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def record(**properties: dict[str, Any]) -> dict[str, Any]:
    """OpenAI's strict mode wants every property required and no others allowed."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def list_of(items: dict[str, Any], *, most: int) -> dict[str, Any]:
    """Without a bound, a small model repeats items until the deadline."""
    return {"type": "array", "items": items, "maxItems": most}


def one_of(choices: Iterable[str]) -> dict[str, Any]:
    return {"type": "string", "enum": list(choices)}
