"""What templates may call."""

import hashlib
import re
from calendar import month_abbr
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

import nh3
from bleach.linkifier import Linker, build_url_re
from flask import Flask, g
from markupsafe import Markup, escape

from inbox.accounts.roles import Role
from inbox.accounts.users import can_take_chats
from inbox.accounts.workspaces import current_workspace
from inbox.conversations.attachments import LARGEST_FILES
from inbox.conversations.exchange import LONGEST_MESSAGE
from inbox.core import clock
from inbox.core.paths import ASSETS
from inbox.core.phrases import direction, phrase, phrasebook
from inbox.knowledge.markdown import to_html
from inbox.memory.fields import LANGUAGE, allowed_values, language_names, shown_value
from inbox.memory.questions import shown_label
from inbox.privacy.masking import MASK
from inbox.search.terms import matches, terms
from inbox.web.access import me

_CHANNEL_NAMES = {"api": "API", "whatsapp": "WhatsApp", "sms": "SMS"}
_URL = build_url_re(tlds=[r"[a-z0-9][a-z0-9-]*"], protocols=["http", "https"])
_MONTHS = tuple(month_abbr)
_EXCERPT = 240
_LONGEST_URL = 2000


def teach_templates(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(linked=linked, initials=initials, channel=channel_name, counted=counted)
    app.jinja_env.filters.update(
        masks_marked=masks_marked,
        highlighted=highlighted,
        markdown=lambda body: Markup(to_html(body)),
    )
    app.jinja_env.globals.update(
        {helper.__name__: helper for helper in (asset, icon, moment, say, term, me, may, current_workspace, direction)},
        shown_value=shown_value,
        value_options=value_options,
        shown_label=shown_label,
        allowed_values=allowed_values,
        language_names=language_names,
        now=clock.now,
        Role=Role,
        can_take_chats=can_take_chats,
        LARGEST_FILES=LARGEST_FILES,
        LONGEST_MESSAGE=LONGEST_MESSAGE,
    )


def linked(text: str) -> Markup:
    """The text as typed, with web addresses as links. Only whole addresses count: `setup.py` is none."""
    if "://" not in text:
        return escape(text)
    return Markup(
        "".join(
            _link(word) if "://" in word and len(word) < _LONGEST_URL else escape(word)
            for word in re.split(r"(\s+)", text)
        )
    )


def asset(path: str) -> str:
    """The version is in the path, so that scripts which import each other get it too."""
    return f"{assets_path()}/{path}"


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        asset("vendor/lucide/icons.svg"), name
    )


def moment(at: datetime, style: str = "datetime") -> Markup:
    """The browser rewrites it in the viewer's zone."""
    exact, day = at.isoformat(timespec="seconds"), f"{at.day:02} {_MONTHS[at.month]}"
    plain = f"{day} {at.year}" if style == "date" else f"{day} {exact[11:16]} UTC"
    return Markup(f'<time datetime="{exact}" data-style="{style}">{plain}</time>')


def say(key: str, **values: object) -> str:
    return phrase(g.language, key, **values)


def term(section: str, key: str, default: str = "") -> str:
    return phrasebook(g.language)[section].get(key, default or key)


def may(role: str) -> bool:
    return me().role >= Role[role.upper()]


def initials(name: str) -> str:
    return "".join(word[0] for word in name.split()[:2] if word[0].isalpha()).upper() or "#"


def channel_name(channel: str) -> str:
    return _CHANNEL_NAMES.get(channel, channel.capitalize())


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


@lru_cache(maxsize=256)
def value_options(field: str, values: tuple[str, ...], language: str, chosen: str) -> Markup:
    """Kept, since the list of languages is long and stands in every card."""
    options = [(shown_value(field, value, language), value) for value in values]
    return Markup().join(
        Markup('<option value="{}"{}>{}</option>').format(value, " selected" * (value == chosen), label)
        for label, value in (sorted(options, key=lambda option: option[0].lower()) if field == LANGUAGE else options)
    )


def highlighted(text: str, query: str) -> Markup:
    """The part around the first match, with the matches marked."""
    found = list(matches(text, set(terms(query))))
    at = start = max(0, found[0][0] - 60) if found else 0
    stop, parts = start + _EXCERPT, [Markup("…" if start else "")]
    for begin, end in found:
        if at <= begin and end <= stop:
            parts.append(Markup("{}<mark>{}</mark>").format(text[at:begin], text[begin:end]))
            at = end
    return Markup().join([*parts, text[at:stop], "…" if stop < len(text) else ""])


def masks_marked(text: str) -> Markup:
    return Markup(MASK.sub(r"<mark>\g<0></mark>", str(escape(text))))


def _link(word: str) -> str:
    # Angle brackets and quotes end an address; escaped first, they would be taken into it.
    linker = Linker(callbacks=[_only_with_scheme], url_re=_URL)
    html = "".join(linker.linkify(str(escape(part))) for part in re.split(r"""([<>"'])""", word))
    return nh3.clean(html, tags={"a"}, attributes={"a": {"href", "target"}}, url_schemes={"http", "https"})


def _only_with_scheme(attributes: Any, is_new: bool = True) -> Any:
    is_whole = attributes["_text"].lower().startswith(("http://", "https://"))
    return {**attributes, (None, "target"): "_blank"} if is_whole else None


@cache
def assets_path() -> str:
    files = sorted(path for path in (ASSETS / "static").rglob("*") if path.is_file())
    return "/static/" + hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]
