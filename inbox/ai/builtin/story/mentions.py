"""The issues that a message names by its cues."""

from collections.abc import Iterator

from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.fields.address_words import STREETS


def issues_in(message: Message) -> dict[str, Clause]:
    """Each with the first clause that names it."""
    return dict(reversed(list(_named(message))))


def _named(message: Message) -> Iterator[tuple[str, Clause]]:
    """A phrase hides the issues named by its own words: "do you deliver" is no delivery."""
    covered = range(0)
    for cue in sorted((cue for cue in message.cues if cue.tag == "issue"), key=lambda cue: (cue.start, -cue.end)):
        if message.tagged(cue.end, *STREETS) and message.is_number(cue.start - 1):
            # It only names a street: "5 Exchange Quay".
            continue
        if cue.end > covered.stop or range(cue.start, cue.end) == covered:
            covered = range(cue.start, cue.end)
            clause = message.clause_at[cue.start]
            yield _in_context(cue.value, clause), clause


def _in_context(name: str, clause: Clause) -> str:
    """The same word is another matter in other company: a broken website is no damaged parcel."""
    if name == "site" and clause.sentence_has("trouble", "cannot"):
        return "site_fault"
    if name in ("damage", "missing_item", "device") and _mentions(clause, "site"):
        return "site_fault"
    if name in ("price", "wrong_charge") and _mentions(clause, "delivery") and not clause.has("hypothetical"):
        return "delivery_terms" if _mentions_own_order(clause.message) else name
    if name == "courier" and clause.message.has("happened", "past") and not _mentions(clause, "late"):
        return "upset"
    if name in ("damage", "delivery", "address") and _is_what_if(clause):
        return "product"
    return name


def _mentions(clause: Clause, issue: str) -> bool:
    return any(cue.value == issue for said in clause.sentence for cue in said.find("issue"))


def _mentions_own_order(message: Message) -> bool:
    return message.has("my", "past", "happened", "trouble")


def _is_what_if(clause: Clause) -> bool:
    return clause.sentence_has("hypothetical") and any(said.is_question for said in clause.sentence)
