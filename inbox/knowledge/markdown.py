from collections.abc import Iterator
from textwrap import wrap

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

_PASSAGE = 700
# No images: a remote one would tell its host who reads the article.
_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")


def to_html(body: str) -> str:
    return nh3.clean(_markdown.render(body), url_schemes={"http", "https", "mailto", "tel"})


def passages(body: str) -> list[tuple[str, str]]:
    """Plain text in pieces, each with the heading above it."""
    found: list[tuple[str, str]] = []
    for heading, block in _blocks(body):
        for piece in wrap(block, _PASSAGE, replace_whitespace=False):
            if found and found[-1][0] == heading and len(found[-1][1]) + len(piece) < _PASSAGE:
                found[-1] = (heading, f"{found[-1][1]}\n{piece}")
            else:
                found.append((heading, piece))
    return found


def _blocks(body: str) -> Iterator[tuple[str, str]]:
    tokens, heading, cells = _markdown.parse(body), "", []
    for before, token in zip([None, *tokens], tokens, strict=False):
        opened = before.type if before else ""
        if opened == "heading_open":
            heading = _plain(token)
        elif opened in ("th_open", "td_open"):
            cells.append(_plain(token))
        elif token.type == "tr_close":
            yield heading, " | ".join(cells)
            cells = []
        elif token.content:
            # Only the paragraphs of a tight list are hidden.
            yield heading, f"• {_plain(token)}" if before and before.hidden else _plain(token)


def _plain(token: Token) -> str:
    parts: list[str] = []
    link = ""
    for child in token.children or [token]:
        link = str(child.attrs.get("href", link))
        is_named_link = child.type == "link_close" and parts[-1:] != [link]
        parts.append(f" ({link})" if is_named_link else " " if child.type.endswith("break") else child.content)
    return "".join(parts).strip()
