"""Takes out of a text what a model must not learn from it: deleted values, and facts not yet confirmed."""

from collections.abc import Collection, Sequence

from inbox.ai import builtin
from inbox.ai.reading import Transcript, Turn
from inbox.conversations.models import Message
from inbox.memory.fields import ADDRESS, spoken_names
from inbox.memory.gist import REMOVED, Gist, blank_out
from inbox.memory.holdings import Holdings
from inbox.memory.marks import Marks
from inbox.memory.rehearsal import masked
from inbox.privacy.health import mentions_health, without_health
from inbox.privacy.masking import MASK

_READ_OF_A_MESSAGE = 2000


class Discretion:
    def __init__(self, customer_id: int, held: Holdings, released: Collection[int] = ()) -> None:
        """`held` is everything, also what is switched off. `released` are the facts confirmed in this chat."""
        self.policy, self.marks = held.policy, Marks(customer_id)
        values = [fact for slot in held.slots for fact in (slot.current, slot.replaced) if fact]
        self._addresses = [fact.value for fact in values if fact.field == ADDRESS and fact.id not in released]
        self._released = [Gist.of(fact.value) for fact in values if fact.id in released]
        self._secret = [
            gist for fact in values if fact.id not in released for gist in self._gists(fact.field, fact.value)
        ]

    def without_facts(self, text: str) -> str:
        return blank_out(text, self._secret)

    def turn(self, message: Message) -> str:
        """A message of the chat at hand. What the customer typed in it stays, unless it was deleted since."""
        if message.is_withheld or message.is_redacted or message.sent_at <= self.policy.settings.wiped_at:
            return REMOVED
        if message.role == "customer":
            return self.marks.clean_past(message.text, message.sent_at)
        return self.without_facts(self.marks.clean_past(message.text, message.sent_at))

    def hints(self, said: Sequence[Message]) -> list[str]:
        """Messages of another chat. One that touches something deleted comes back empty.

        They are read once more, for details that never became a fact: an old address, or a field that is off.
        """
        turns = masked([Turn(m.role, m.text[:_READ_OF_A_MESSAGE], m.sent_at) for m in said])  # type: ignore[arg-type]
        fields = tuple(field.spec for field in self.policy.fields)
        is_plain = all(message.is_plain for message in said if message.role == "customer")
        claims = () if is_plain else builtin.read(Transcript(turns, fields, wants_notes=False)).facts
        secret = [*self._secret, *(gist for claim in claims for gist in self._gists(claim.field, claim.value))]
        addresses = [*self._addresses, *(claim.value for claim in claims if claim.field == ADDRESS)]
        secret += [Gist(frozenset({word}), frozenset()) for address in addresses for word in Gist.of(address).words]
        hints = []
        for turn in turns:
            text = without_health(turn.text) if mentions_health(turn.text) else turn.text
            is_clear = not self.marks.touches(text, turn.at)
            hints.append(blank_out(MASK.sub(REMOVED, text), secret) if is_clear else "")
        return hints

    def _gists(self, field: str, value: str) -> list[Gist]:
        gists = map(Gist.of, spoken_names(field, value)) if value else ()
        return [gist for gist in gists if gist not in self._released]
