"""Files in messages. They live in the database, so that every node has them and erasing reaches them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from inbox.conversations.models import Attachment
from inbox.core.errors import Refusal

MOST_FILES = 10
LARGEST_FILES = 20 * 1024 * 1024
# Only these are ever shown in a page, and only if the bytes agree. SVG is left out: it can hold scripts.
_PICTURES = {
    "image/png": rb"\x89PNG\r\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
}


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes


def attached(files: Sequence[File]) -> list[Attachment]:
    if len(files) > MOST_FILES or sum(len(file.content) for file in files) > LARGEST_FILES:
        raise Refusal(f"A message takes {MOST_FILES} files and {LARGEST_FILES // 2**20} MB at most.", code="too_large")
    return list(map(attachment, files))


def attachment(file: File) -> Attachment:
    name = "".join(filter(str.isprintable, re.split(r"[/\\]", file.name)[-1])).strip()[-120:] or "file"
    picture = next((kind for kind, start in _PICTURES.items() if re.match(start, file.content, re.DOTALL)), None)
    return Attachment(name=name, picture_type=picture, size=len(file.content), content=file.content)
