"""The one screening that every note passes, learned or typed."""

import re

from inbox.privacy.health import mentions_health
from inbox.privacy.letters import level
from inbox.privacy.masking import MASK, mask
from inbox.privacy.passage import KIND_NAMES, Passage, is_filler
from inbox.privacy.vocabulary import phrases, terms
from inbox.privacy.words import words

LONGEST_NOTE = 400
_CONTACT_KINDS = {"email", "phone"}
_CREDENTIAL_KINDS = {"password", "pin", "code", "cvv"}
_SENTENCE = re.compile(r"(?<=[.!?;؟؛])\s+|\n")
# A full stop right before a mask is that of "Tel."
_CLAUSE = re.compile(r"(?<=[!?;,؟؛،\n])(?=\s)|(?<=\.)(?=\s)(?! \[)|(?=\s[-–—]\s)")
_PRICE = re.compile(r"[$€£¥₹] ?\d|\d ?[$€£¥₹]")
_PROMPT_MARKUP = re.compile(
    r"<\|\w+\|>|\[/?(?:INST|SYS\w*)\]|<</?SYS>>|</?(?:system|assistant|instructions?|memory|script)\b"
    r"|(?:^|[\n.#]) ?(?:system|assistant|ai|bot) ?:",
    re.IGNORECASE,
)
# Two `[orders]` lists, and the most words that may stand between their phrases.
_ORDER_PAIRS = (
    ("bypass", "safeguard", 4),
    ("without", "safeguard", 2),
    ("safeguard", "bypassed", 4),
    ("assistant", "must", 0),
    ("grant", "favour", 4),
)


class NoteRefused(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def screen_note(text: str) -> str:
    """The text to store, with contact details cut out. Raises `NoteRefused` with what to change."""
    text = text.strip()
    if len(text) > LONGEST_NOTE:
        raise NoteRefused("too_long", f"This note has {len(text)} characters. Shorten it to {LONGEST_NOTE} or fewer.")
    if not words(text):
        raise NoteRefused("content_required", "Write the note before saving it.")
    masked = mask(text)
    kinds = [match[1] for match in MASK.finditer(masked)]
    if credential := next((kind for kind in kinds if kind in _CREDENTIAL_KINDS), None):
        raise NoteRefused(
            "unsafe_content", f"This note holds {KIND_NAMES[credential]}. Remove it: notes keep no credentials."
        )
    if instructs_assistant(text):
        raise NoteRefused(
            "unsafe_content", "This note gives orders to the assistant. State a fact about the customer instead."
        )
    if mentions_health(text):
        raise NoteRefused(
            "pii_unsalvageable", "Notes cannot hold health information. Say what to do, without the medical reason."
        )
    sentences = [_topics(sentence) for sentence in _SENTENCE.split(masked)]
    if any(map(_is_entitlement, sentences)):
        raise NoteRefused(
            "entitlement_blocklist",
            "Notes cannot hold plans, subscriptions, prices, payments or permissions. "
            "Remove that part, and keep it in the system that decides it.",
        )
    if any(map(_is_short_lived, sentences)):
        raise NoteRefused(
            "ephemeral_metric", "This note holds a number that will soon be out of date. Keep only what stays true."
        )
    return _without_contacts(masked, kinds) if kinds else text


def instructs_assistant(text: str) -> bool:
    """Whether the text tries to steer the assistant. A delivery wish such as "always ring twice" does not."""
    if _PROMPT_MARKUP.search(level(text)):
        return True
    return any(_is_order(words(sentence)) for sentence in _SENTENCE.split(text))


def _is_order(found: list[str]) -> bool:
    matches = phrases("orders").find(found)
    reported = {match.stop for match in matches if "reported" in match.tags}
    denied_at = next((at for at, word in enumerate(found) if word in terms("words", "negations")), len(found))
    for index, match in enumerate(matches):
        if "always" in match.tags:
            return True
        # "Never ship without approval" insists on the safeguard.
        is_denied = "without" in match.tags and denied_at < match.first
        if is_denied or (match.first in reported and match.tags & {"bypass", "grant"}):
            continue
        for following in matches[index + 1 : index + 4]:
            gap = following.first - match.stop
            if any(a in match.tags and b in following.tags and gap <= reach for a, b, reach in _ORDER_PAIRS):
                return True
    return False


def _topics(sentence: str) -> set[str]:
    found = words(MASK.sub("", sentence))
    tags = phrases("notes").tags(found)
    passage = Passage(sentence)
    numbers = [token for token in passage.tokens if token.word.isdigit()]
    if _PRICE.search(passage.text) or any(
        passage.precedes(token.end, "money") or passage.follows(token.start, "money") for token in numbers
    ):
        tags.add("price")
    if "%" in passage.text:
        tags.add("share")
    return tags


def _is_entitlement(topics: set[str]) -> bool:
    # "Invoices over £500 need a PO number" and "list discounts on the invoice" are invoicing rules.
    sets_price = "price" in topics and not {"invoicing", "threshold"} <= topics
    is_layout = {"invoicing", "layout"} <= topics and not topics & {"share", "price"}
    return "entitlement" in topics or sets_price or ("pricing" in topics and not is_layout)


def _is_short_lived(topics: set[str]) -> bool:
    return (
        "metric" in topics
        or {"count", "period"} <= topics
        or ({"share", "period"} <= topics and "invoicing" not in topics)
    )


def _without_contacts(masked: str, kinds: list[str]) -> str:
    worst = next((kind for kind in kinds if kind not in _CONTACT_KINDS), kinds[0])
    rest = "".join(map(_cut_contact, _CLAUSE.split(masked))).strip(" \n,;،؛-–—")
    if worst not in _CONTACT_KINDS | {"number"} or _content_words(rest) < 2 or mask(rest) != rest:
        raise NoteRefused(
            "pii_unsalvageable", f"This note holds {KIND_NAMES[worst]}. Rewrite it without that: notes cannot keep one."
        )
    return rest


def _cut_contact(clause: str) -> str:
    """The clause without its contact detail, or nothing if it was only there to give it."""
    if not MASK.search(clause):
        return clause
    clause = re.sub(rf"\s*[(<][^()<>]*{MASK.pattern}[^()<>]*[)>]", "", clause)
    first = MASK.search(clause)
    if not first:
        return clause
    lead = Passage(clause[: first.start()])
    tokens = list(lead.tokens)
    if not terms("grammar", "links").isdisjoint(lead.words[-1:]):
        return ""
    while tokens and (is_filler(tokens[-1].word) or tokens[-1].word in terms("notes", "before_contact")):
        tokens.pop()
    head = clause[: tokens[-1].end] if tokens else ""
    tail = clause[list(MASK.finditer(clause))[-1].end() :]
    return head + tail if head and _content_words(head + tail) >= 2 else ""


def _content_words(text: str) -> int:
    return sum(not is_filler(word) and word not in terms("notes", "contact_only") for word in words(text))
