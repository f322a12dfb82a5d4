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
    is_about_site = any(cue.value == "site" for said in clause.sentence for cue in said.find("issue"))
    return "site_fault" if is_about_site and name in ("damage", "missing_item", "device") else name
