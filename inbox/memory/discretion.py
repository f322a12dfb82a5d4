"""Takes out of a text what a model must not learn from it: deleted values, and facts not yet confirmed."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from inbox.ai import builtin
from inbox.ai.reading import Reading, Transcript, Turn
from inbox.conversations.models import Message
from inbox.memory.fields import ADDRESS, can_name, spoken_names
from inbox.memory.gist import REMOVED, Gist, blank_out
from inbox.memory.marks import Marks
from inbox.memory.models import ABOUT_A_CHAT, Fact
from inbox.memory.policy import NOTES, Policy
from inbox.memory.rehearsal import masked
from inbox.privacy.health import mentions_health, without_health
from inbox.privacy.masking import MASK

_READ_OF_A_MESSAGE = 2000


class Discretion:
    def __init__(self, customer_id: int, policy: Policy, facts: Sequence[Fact], released: Collection[int] = ()) -> None:
        """`facts` are all that are stored, also replaced or switched off. `released` were confirmed in this chat."""
        self.policy, self.marks = policy, Marks(customer_id)
        self._released = [Gist.of(fact.value) for fact in facts if fact.id in released]
        self._secret = [(fact.field, fact.value) for fact in facts if fact.id not in released]

    def without_facts(self, text: str, *, strictly: bool = False, more: Sequence[tuple[str, str]] = ()) -> str:
        """Strictly, a street or a town goes even without its number."""
        gists: list[Gist] = []
        for field, value in (*self._secret, *more):
            if value and can_name(text, field):
                gists += map(Gist.of, spoken_names(field, value))
                gists += Gist.of(value).each_word() if strictly and field == ADDRESS else []
        return blank_out(text, (gist for gist in gists if not any(not gist - known for known in self._released)))

    def turn(self, message: Message) -> str:
        """A message of the chat at hand. What the customer typed in it stays, unless it was deleted since."""
        if message.is_withheld or message.is_redacted or message.sent_at <= self.policy.settings.wiped_at:
            return REMOVED
        if message.role == "customer":
            return self.marks.clean_past(message.text, message.sent_at)
        return self.without_facts(self.marks.clean_echoes(message.text, message.sent_at), strictly=True)

    def for_a_reader(self, transcript: Transcript) -> Transcript:
        """A provider learns from what the customer said, and needs none of the values that we said."""
        turns = (
            turn
            if turn.speaker == "customer"
            else replace(turn, text=self.without_facts(self.marks.clean_echoes(turn.text, turn.at), strictly=True))
            for turn in transcript.turns
        )
        return replace(transcript, turns=tuple(turns))

    def hints(self, said: Sequence[Message]) -> list[str]:
        """Messages of another chat. One that would be a deleted note, or a note while notes are off, comes back empty.

        They are read once more, for details that never became a fact: an old address, or a field that is off.
        """
        turns = masked([Turn(m.role, m.text[:_READ_OF_A_MESSAGE], m.sent_at) for m in said])  # type: ignore[arg-type]
        fields = tuple(field.spec for field in self.policy.fields)
        is_plain = all(message.is_plain for message in said if message.role == "customer")
        no_notes = not (self.policy.is_on(NOTES) and all(self.policy.was_on(NOTES, message) for message in said))
        reading = (
            builtin.read(Transcript(turns, fields, wants_notes=no_notes)) if no_notes or not is_plain else Reading()
        )
        claimed = [(claim.field, claim.value) for claim in reading.facts]
        noted = {note.quote.turn for note in reading.notes if note.kind not in ABOUT_A_CHAT}
        hints = []
        for at, turn in enumerate(turns):
            text = MASK.sub(REMOVED, without_health(turn.text) if mentions_health(turn.text) else turn.text)
            is_barred = at in noted or (bool(self.marks.rows) and self.marks.blocks_note("Fact", text, text, turn.at))
            hints.append(
                ""
                if is_barred
                else self.without_facts(self.marks.clean_echoes(text, turn.at), strictly=True, more=claimed)
            )
        return hints
