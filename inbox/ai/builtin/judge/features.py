"""What the model sees of a value: the words and cues around it, but never the value itself."""

from collections.abc import Sequence
from functools import lru_cache

from inbox.ai.builtin.clauses import Clause
from inbox.ai.builtin.stance import LASTING, Mention

_REACH = 12
_GRAM = 4
_MOST_UNKNOWN = 3
_KINDS_OF_VALUE = ("person", "place", "title", "street", "item", "article", "order_detail", "also_a_document")


def features(field: str, mention: Mention, question: Sequence[Clause]) -> list[str]:
    """Each comes twice: once for all fields, which share the ways of telling a habit, and once for this one."""
    shared = sorted(_context(mention, question))
    return shared + [field + feature for feature in shared]


def _context(mention: Mention, question: Sequence[Clause]) -> set[str]:
    """Cues are the same in every language, so what one language's examples teach helps the others."""
    message, first, last = mention.message, mention.clause, mention.last_clause
    start, end = mention.start, mention.end
    sides = {
        "left": range(max(first.start, start - _REACH), start),
        "right": range(end, min(last.end, end + _REACH)),
        "earlier": range(max(first.sentence[0].start, first.start - _REACH), first.start),
        "later": range(last.end, min(len(message.words), last.end + _REACH)),
    }
    found = {"bias", *(f"value {kind}" for kind in _KINDS_OF_VALUE if mention.holds(kind))}
    found.update(f"asked {tag}" for clause in question for tag in clause.cues)
    for side, positions in sides.items():
        unknown = sum(message.is_content[at] and not message.tags_at[at] for at in positions)
        found.add(f"{side} {min(unknown, _MOST_UNKNOWN)} unknown" if positions else f"{side} empty")
        found.update([f"{side} {tag}" for at in positions for tag in message.tags_at[at]])
    for at in (*sides["left"], *sides["right"]):
        found.update(message.tags_at[at], _grams(message.words[at]))
    for side, at in (("before", start - 1), ("after", end)):
        if first.start <= at < last.end:
            found.update([f"{side} <{message.words[at]}>", *(f"{side} {tag}" for tag in message.tags_at[at])])
    lasts = any(clause.has(*LASTING, "usual_place", "my_pick", "how_often") for clause in (first, *first.later[:1]))
    found.add(f"own {first.has('own')}, lasting {lasts}")
    return found


@lru_cache(maxsize=5_000)
def _grams(word: str) -> tuple[str, ...]:
    edged = f"<{word[: _REACH * 2]}>"
    return (edged, *(f"~{edged[at : at + _GRAM]}" for at in range(len(edged) - _GRAM + 1)))
