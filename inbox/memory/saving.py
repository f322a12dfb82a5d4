"""The second half of the check: stores claims if switches, retention and marks allow it at this moment."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from inbox.ai.reading import FactClaim, NoteClaim, Quote, SummaryDraft
from inbox.conversations.models import Conversation, Message
from inbox.core import clock
from inbox.core.db import session
from inbox.memory import facts, notes
from inbox.memory.check import Checked, discreet, plain_sentence
from inbox.memory.fields import allowed_values
from inbox.memory.forgetting import stored
from inbox.memory.gist import Gist
from inbox.memory.models import Fact, Note, Summary
from inbox.memory.policy import NOTES
from inbox.memory.questions import confirmed_in
from inbox.memory.source import Source

MOST_SUMMARIES = 5


class Saving:
    def __init__(self, conversation: Conversation, source: Source, reader: str) -> None:
        self.conversation, self.source, self.reader = conversation, source, reader
        self.policy, self.marks = source.policy, source.marks

    def save(self, checked: Checked) -> None:
        if not self.source.is_spam:
            self._count_yeses()
        # Taking back comes last, since its mark would hold against a new value from the same message.
        for claim in sorted(checked.facts, key=lambda claim: claim.retires):
            self._save_fact(claim)
        self._settle_threads(checked)
        for note in checked.notes:
            self._save_note(note)
        if checked.summary:
            self._save_summary(checked.summary)

    def _count_yeses(self) -> None:
        current = [fact for fact in stored(Fact, self.source.customer_id) if fact.is_current]
        for fact, turn in confirmed_in(self.source.transcript, self.policy.fields_on, current) if current else ():
            said, field = self.source.messages[turn - 1 : turn + 1], self.policy.field(fact.field)
            if self._allows(field.switch, said, self.policy.retention(field)):
                facts.renew(fact, said[-1].sent_at, self.conversation.id, [message.id for message in said])

    def _save_fact(self, claim: FactClaim) -> None:
        field, said = self.policy.field(claim.field), self._quoted(claim.quotes)
        at = max(message.sent_at for message in said)
        if not self._allows(field.switch, said, self.policy.retention(field)):
            return
        if claim.retires:
            facts.retire(self.marks, claim.field, claim.label, claim.value, at)
        elif not self.marks.blocks_fact(claim.field, claim.label, claim.value, at):
            quote = self.marks.clean_quote(" ".join(quote.text for quote in claim.quotes), at, of=claim.value)
            details = {"field": claim.field, "label": claim.label, "value": claim.value}
            facts.state(Fact(**details, quote=quote, stated_at=at, **self._origin(said)))

    def _save_note(self, claim: NoteClaim) -> None:
        said = self._quoted([claim.quote])
        at, gist = said[0].sent_at, Gist.of(claim.text)
        if (
            self._allows(NOTES, said, self.policy.note_life(claim.kind))
            and not self.marks.blocks_note(claim.kind, claim.text, claim.quote.text, at)
            and not any(value.is_in(gist) for value in self._known_values())
        ):
            quote = self.marks.clean_quote(claim.quote.text, at, of=claim.text)
            details = {"kind": claim.kind, "text": claim.text, "importance": claim.importance}
            notes.add_note(Note(**details, quote=quote, **self._origin(said)))

    def _settle_threads(self, checked: Checked) -> None:
        new_from = self.source.transcript.new_from
        ended_well = checked.summary.outcome == "Resolved" if checked.summary else False
        settles = ended_well or any(note.kind == "Resolution" for note in checked.notes)
        if settles and not self.source.is_spam and (turns := self.source.transcript.turns[new_from:]):
            said = "\n".join(turn.text for turn in turns)
            notes.settle_threads(self.source.customer_id, self.conversation.id, said, turns[0].at)

    def _save_summary(self, draft: SummaryDraft) -> None:
        covered = self.source.messages[self.source.transcript.summary_from :]
        note = discreet(draft, self._known_values()).note
        if self.marks.blocks_summary(note, covered[0].sent_at):
            note = plain_sentence(draft.topic, draft.outcome)
        details = {"channel": self.conversation.channel, "topic": draft.topic, "outcome": draft.outcome}
        session.add(Summary(**details, note=note, is_spam=self.source.is_spam, **self._origin(covered)))
        self.conversation.summarised_up_to = covered[-1].id
        keep_few_summaries(self.source.customer_id)

    def _known_values(self) -> list[Gist]:
        """Notes and summaries reach a model without a confirmation, so they must not carry a fact's value."""
        known = stored(Fact, self.source.customer_id)
        return [Gist.of(fact.value) for fact in known if not allowed_values(self.policy.field(fact.field).spec)]

    def _allows(self, switch: str, said: Sequence[Message], life: timedelta) -> bool:
        return all(self.policy.was_on(switch, message) and message.sent_at + life > clock.now() for message in said)

    def _quoted(self, quotes: Sequence[Quote]) -> list[Message]:
        return [self.source.messages[quote.turn] for quote in quotes]

    def _origin(self, said: Sequence[Message]) -> dict[str, Any]:
        return {
            "customer_id": self.source.customer_id,
            "conversation_id": self.conversation.id,
            "message_ids": list(dict.fromkeys(message.id for message in said)),
            "reader": self.reader,
            "last_seen_at": max(message.sent_at for message in said),
        }


def keep_few_summaries(customer_id: int) -> None:
    for summary in stored(Summary, customer_id)[MOST_SUMMARIES:]:
        session.delete(summary)
