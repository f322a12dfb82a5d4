"""Reads a chat part by part, and joins what the parts gave."""

from datetime import UTC, datetime

from inbox.ai.provider.claims import Claims, claims_in
from inbox.ai.provider.completion import ask
from inbox.ai.provider.connection import Connection
from inbox.ai.provider.parts import split
from inbox.ai.provider.prompt import question_for, wants_summary
from inbox.ai.reading import FactClaim, FieldSpec, NoteClaim, Reading, SummaryDraft, Transcript, Turn
from inbox.privacy.words import fold


def calls_needed(transcript: Transcript) -> int:
    """One for an ordinary chat, more for a long one, none when there is nothing to read."""
    return len(split(transcript))


def read(transcript: Transcript, connection: Connection) -> Reading:
    """Raises ProviderError if any part fails: the part that is missing may correct the ones that were read."""
    results: list[Claims] = []
    summary: SummaryDraft | None = None
    summary_so_far: SummaryDraft | None = None
    for part in split(transcript):
        claims = claims_in(ask(question_for(transcript, part, summary_so_far), connection), transcript, part)
        results.append(claims)
        # Only the last part knows how the chat ended, so an earlier summary never stands in for it.
        summary = claims.summary if wants_summary(transcript, part) else None
        summary_so_far = summary or summary_so_far
    notes = _joined_notes(results, summary) if transcript.wants_notes else ()
    return Reading(_joined_facts(results), notes, summary)


def check_connection(connection: Connection) -> None:
    """Raises ProviderError unless the provider gives a usable reading of a made-up chat."""
    now = datetime.now(UTC)
    turns = (
        Turn("customer", "Please send my orders to 12 Orchard Lane from now on.", now),
        Turn("agent", "Done, the new address is saved.", now),
    )
    address = FieldSpec("address", "Address", "Their own delivery address")
    read(Transcript(turns, (address,), summary_from=0), connection)


def _joined_facts(results: list[Claims]) -> tuple[FactClaim, ...]:
    facts = [fact for claims in results for fact in claims.facts]
    # Where one quote gives both ("not cash any more, card"), the old value goes before the new one comes.
    facts.sort(key=lambda fact: (fact.position, not fact.claim.retires))
    return tuple(fact.claim for fact in dict.fromkeys(facts))


def _joined_notes(results: list[Claims], summary: SummaryDraft | None) -> tuple[NoteClaim, ...]:
    ended_resolved = summary is not None and summary.outcome == "Resolved"
    notes: dict[str, NoteClaim] = {}
    for claims in results:
        # Parts overlap, so two of them may word the same note differently.
        already_noted = {(note.kind, note.quote) for note in notes.values()}
        for note in claims.notes:
            settled_later = note.kind == "Open thread" and ended_resolved and claims is not results[-1]
            if not settled_later and (note.kind, note.quote) not in already_noted:
                notes.setdefault(fold(note.text), note)
    return tuple(notes.values())
