"""What the AI agent knows when it answers, and what it decides to do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from inbox.core.phrases import phrase
from inbox.memory.models import Fact, Field
from inbox.memory.recall import Recall


@dataclass(frozen=True, slots=True)
class Situation:
    # Speaker and text, with nothing in them that a model may not see.
    turns: Sequence[tuple[str, str]]
    # What the customer wrote last, apart from bare answers to confirming questions.
    request: str
    language: str
    replies_so_far: int
    memory: Recall = field(default_factory=Recall)
    fields: Sequence[Field] = ()
    # The facts that the customer has said yes to in this conversation.
    released: Sequence[Fact] = ()
    # The fields that need no second question: they said yes or no, or were offered their language.
    asked: frozenset[str] = frozenset()
    # The fields that they have just said no to, without giving the new value.
    refused: Sequence[str] = ()
    # Their last message gave or confirmed a detail that the agent had asked for.
    has_answered: bool = False

    def may_ask(self, key: str) -> bool:
        return key not in self.asked and any(fact.field == key for fact in self.memory.facts)


@dataclass(frozen=True, slots=True)
class Move:
    text: str = ""
    # Keys of the fields to confirm. The product words that question, never a model.
    confirms: tuple[str, ...] = ()
    # Why a person takes over, for the team to read.
    hand_over: str = ""
    asks_for_value: bool = False
    used_memory: bool = False
    article_ids: tuple[int, ...] = ()

    def wording(self, language: str) -> str:
        return f"{self.text} {phrase(language, 'agent.handing_over')}".strip() if self.hand_over else self.text
