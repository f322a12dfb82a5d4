"""A transcript whose messages are parsed when first needed, with what the agent had asked before each."""

from collections.abc import Iterator

from inbox.ai.builtin.clauses import Clause, Message
from inbox.ai.builtin.guessing import language_of_chat
from inbox.ai.builtin.vocabulary import FOREIGN
from inbox.ai.reading import Transcript

# A question stays open while the customer sends this many messages.
_ANSWER_TURNS = 4
_QUESTION_TURNS = 2
_TURNS_TO_TELL_LANGUAGE = 12
_MOST_QUESTION_CLAUSES = 12
_MOST_WORDS_IN_PROMPT = 6


class Chat:
    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self._messages: dict[int, Message] = {}
        said = [turn.text for turn in transcript.turns if turn.speaker == "customer"]
        replies = [turn.text for turn in transcript.turns if turn.speaker != "customer"]
        self.language = language_of_chat(said[-_TURNS_TO_TELL_LANGUAGE:], replies[-_TURNS_TO_TELL_LANGUAGE:])

    def __len__(self) -> int:
        return len(self.transcript.turns)

    @property
    def is_foreign(self) -> bool:
        return self.language is not None and self.language.code == FOREIGN

    def message(self, turn: int) -> Message:
        if turn not in self._messages:
            self._messages[turn] = Message(self.transcript.turns[turn].text, turn, self.language)
        return self._messages[turn]

    def is_customer(self, turn: int) -> bool:
        return 0 <= turn < len(self) and self.transcript.turns[turn].speaker == "customer"

    def from_customer(self, start: int, end: int | None = None) -> Iterator[Message]:
        return (self.message(turn) for turn in self._turns(start, end) if self.is_customer(turn))

    def from_business(self, start: int, end: int | None = None) -> Iterator[Message]:
        return (self.message(turn) for turn in self._turns(start, end) if not self.is_customer(turn))

    def unread(self) -> Iterator[Message]:
        """What memory may rest on: the customer's new messages, in languages that we can read."""
        return (message for message in self.from_customer(self.transcript.new_from) if not message.is_foreign)

    def question_before(self, turn: int) -> list[Clause]:
        """The clauses of the business's latest question or request, which this turn may be answering."""
        last = next((at for at in range(turn - 1, turn - _ANSWER_TURNS - 1, -1) if not self.is_customer(at)), -1)
        for at in range(last, max(last - _QUESTION_TURNS, -1), -1):
            if self.is_customer(at):
                break
            closing = self.message(at).clauses[-_MOST_QUESTION_CLAUSES:]
            if asking := [clause for clause in closing if any(map(_asks, clause.sentence))]:
                return asking
        return []

    def was_asked(self, turn: int, *tags: str) -> bool:
        return any(clause.has(*tags) for clause in self.question_before(turn))

    def asked_about_a_habit(self, turn: int) -> bool:
        """An open question with "usually" in it, whatever its verb."""
        return any(
            clause.has("habit", "usual")
            and clause.opens_with("how", "question")
            and not clause.has("trouble", "when", "other", "that_person")
            for clause in self.question_before(turn)
        )

    def _turns(self, start: int, end: int | None) -> range:
        return range(max(start, 0), len(self) if end is None else min(end, len(self)))


def _asks(clause: Clause) -> bool:
    """A brief "address please" asks too."""
    is_brief = len(clause.message.words) <= _MOST_WORDS_IN_PROMPT
    return clause.is_question or clause.has("asks") or (is_brief and clause.has("please") and not clause.has("settled"))
