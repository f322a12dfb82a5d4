"""The text of a mail: out of HTML, and apart from what it quotes."""

import re
from html.parser import HTMLParser

import nh3

_BLOCKS = frozenset(
    {"p", "div", "br", "tr", "li", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "table", "blockquote", "pre"}
)
_QUOTE_INTRO = re.compile(
    r"(wrote|escribió|a écrit|ha scritto|escreveu) ?:$|\b(schrieb|schreef|كتب)\b.*:$", re.IGNORECASE
)
_HEADER = re.compile(r"\*?(from|von|de|من) ?:", re.IGNORECASE)
_NEXT_HEADER = re.compile(
    r"\*?(sent|date|to|gesendet|datum|an|enviado( el)?|fecha|para|envoyé|تم الإرسال|التاريخ|إلى) ?:", re.IGNORECASE
)
_DIVIDER = re.compile(r"--|_{8,}|-{2,} ?\w[\w ]{5,40} ?-{2,}|begin forwarded message:", re.IGNORECASE)
_SENT_FROM = re.compile(
    r"(sent from my|get outlook for|enviado desde mi|von meinem \w+ gesendet|أُرسلت من)\b.{0,40}", re.IGNORECASE
)
_SIGN_OFF = re.compile(
    r"((kind|best|warm) (regards|wishes)|regards|best|cheers|(yours )?sincerely|yours faithfully"
    r"|(un |cordiales )?saludos?( cordiales)?|atentamente"
    r"|(mit )?(freundliche|viele|beste|liebe)n? grü(ß|ss)en?|(مع )?(خالص |أطيب )?(التحية|التحيات|تحياتي))[,.!،]?",
    re.IGNORECASE,
)
_THANKS = re.compile(r"(many )?(thanks|thank you|gracias|danke|شكرا|شكراً)[,،]", re.IGNORECASE)
_SIGNATURE_LINES = 12


def safe_html(html: str) -> str:
    """No images, so that opening it tells the sender nothing."""
    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS - {"img", "area", "map"},
        clean_content_tags={"script", "style", "title"},
        url_schemes={"http", "https", "mailto"},
        url_relative="deny",
    )


def text_of_html(html: str) -> str:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return "\n".join(("> " if quoted else "") + " ".join(line.split()) for quoted, line in reader.lines if line.strip())


def split_reply(text: str) -> tuple[str, str]:
    """What they wrote now, and the rest: quotes, forwarded mail and the signature."""
    lines = text.replace("\r\n", "\n").strip().split("\n")
    bare = [line.strip()[:300] for line in lines]
    end = next((at for at in range(len(bare)) if _starts_the_rest(bare, at)), len(bare))
    own = [at for at in range(end) if not (bare[at].startswith(">") or _introduces_a_quote(bare, at))]
    for place, at in enumerate(own):
        is_sign_off = _SIGN_OFF.fullmatch(bare[at]) or _THANKS.fullmatch(bare[at])
        if (
            is_sign_off
            and len(own) - place <= _SIGNATURE_LINES
            and any(len(bare[before].split()) > 2 for before in own[:place])
        ):
            own = own[:place] + _postscript(bare, own[place:])
            break
    kept = set(own)
    return "\n".join(lines[at] for at in own).strip(), "\n".join(
        line for at, line in enumerate(lines) if at not in kept
    ).strip()


def _starts_the_rest(lines: list[str], at: int) -> bool:
    line, following = lines[at], lines[at + 1 : at + 4]
    if _DIVIDER.fullmatch(line) or _SENT_FROM.fullmatch(line):
        return True
    if _HEADER.match(line) and any(map(_NEXT_HEADER.match, following)):
        return True
    # With ">" marks, answers may stand between the quoted lines. Without them, all that follows is the quote.
    return _introduces_a_quote(lines, at) and not any(later.startswith(">") for later in following)


def _introduces_a_quote(lines: list[str], at: int) -> bool:
    """A line such as "On 3 May, Sam wrote:", which mail programs may wrap in two."""
    line, before, after = lines[at], lines[at - 1] if at else "", lines[at + 1] if at + 1 < len(lines) else ""
    has_year = re.compile(r"\d{4}|\d\d:\d\d").search
    is_first_half = (
        has_year(line) and _QUOTE_INTRO.search(after) and not has_year(after) and not line.endswith((".", "?", "!"))
    )
    return bool(is_first_half or (_QUOTE_INTRO.search(line) and (has_year(line) or has_year(before))))


def _postscript(lines: list[str], after_sign_off: list[int]) -> list[int]:
    start = next(
        (place for place, at in enumerate(after_sign_off) if re.match(r"p\.? ?[sd]\b", lines[at], re.IGNORECASE)), None
    )
    return [] if start is None else after_sign_off[start:]


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[bool, str]] = []
        self._parts: list[str] = []
        self._quotes = self._hidden = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._pass(tag, 1)
        if any(name in ("class", "id") and "signature" in (value or "").lower() for name, value in attrs):
            self._end_line()
            self.lines.append((False, "--"))

    def handle_endtag(self, tag: str) -> None:
        self._pass(tag, -1)

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self._parts.append(data)

    def close(self) -> None:
        super().close()
        self._end_line()

    def _pass(self, tag: str, step: int) -> None:
        if tag in _BLOCKS:
            self._end_line()
        self._parts.append(" " if tag == "td" else "")
        self._quotes = max(0, self._quotes + step * (tag == "blockquote"))
        self._hidden = max(0, self._hidden + step * (tag in ("style", "script", "title")))

    def _end_line(self) -> None:
        self.lines.append((self._quotes > 0, "".join(self._parts)))
        self._parts = []
