"""A message as clauses, each with its cues."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

from inbox.ai.builtin.cues import Cue, find_cues, unprefixed
from inbox.ai.builtin.guessing import language_of
from inbox.ai.builtin.tokens import LINE, MASKED, tokenise
from inbox.ai.builtin.vocabulary import FOREIGN, Language, languages, spelled_with_digits
from inbox.ai.reading import Quote

# Work on one clause or sentence may be quadratic, so their sizes are capped.
_MOST_WORDS_IN_CLAUSE = 60
_MOST_CLAUSES_IN_SENTENCE = 16
_MOST_QUOTATIONS = 16
# Grammar cues whose words also turn up in names: "Business Centre", "Barrio Norte".
_NOUN_CUES = frozenset({"address_part", "branch_word", "follows_name", "staff_word", "field_padding", "instruction"})
_QUOTATION = re.compile(r'["“„«][^"“”„«»]{1,300}["”“»]')


@dataclass(eq=False, slots=True)
class Clause:
    message: "Message"
    start: int
    end: int
    # The first word after any "hi", "ok" or "and".
    head: int
    index: int
    sentence: list["Clause"]
    cues: dict[str, list[Cue]] = field(default_factory=dict)
    is_question: bool = False

    def has(self, *tags: str) -> bool:
        return not self.cues.keys().isdisjoint(tags)

    def find(self, *tags: str) -> list[Cue]:
        return sorted((cue for tag in tags for cue in self.cues.get(tag, ())), key=lambda cue: (cue.start, -cue.end))

    def opens_with(self, *tags: str) -> bool:
        return any(cue.start <= self.head < cue.end for cue in self.find(*tags))

    def sentence_has(self, *tags: str) -> bool:
        return any(clause.has(*tags) for clause in self.sentence)

    def content(self) -> list[int]:
        """The positions of its names, nouns and other words that are not grammar."""
        return [at for at in range(self.start, self.end) if self.message.is_content[at]]

    @property
    def earlier(self) -> list["Clause"]:
        return self.sentence[: self.index - self.sentence[0].index]

    @property
    def later(self) -> list["Clause"]:
        return self.sentence[self.index - self.sentence[0].index + 1 :]

    @property
    def text(self) -> str:
        return self.message.slice(self.start, self.end)


class Message:
    """Positions count words, and ranges leave out their end."""

    def __init__(self, text: str, turn: int = 0, expected: Language | None = None) -> None:
        self.text = text
        self.turn = turn
        tokens = tokenise(text)
        self.words, self.spans, self.breaks = tokens.words, tokens.spans, tokens.breaks
        self.language = language_of(self.words, expected)
        self.cues = find_cues(self.words, self.breaks, self.language)
        self._is_number = [not word.isalpha() and _is_numeric(word) for word in self.words]
        self.tags = {cue.tag for cue in self.cues}
        self.tags_at: list[set[str]] = [set() for _ in self.words]
        common = self.language.common if self.language else _all_common_words()
        self.is_common = [_is_among(word, common) for word in self.words]
        self.is_content = [not self.is_common[at] and word != MASKED for at, word in enumerate(self.words)]
        self.may_be_name = self.is_content.copy()
        for cue in self.cues:
            for at in range(cue.start, cue.end):
                self.tags_at[at].add(cue.tag)
                if cue.grammar:
                    self.is_content[at] = False
                    self.may_be_name[at] &= cue.tag in _NOUN_CUES
        self.quotations = [
            self.words_within(*match.span()) for match in islice(_QUOTATION.finditer(text), _MOST_QUOTATIONS)
        ]
        self.clauses: list[Clause] = []
        self.clause_at: list[Clause] = []
        self._split()
        for sentence in self.sentences():
            _mark_questions(sentence, sentence[-1].end - 1 in tokens.questioned)

    @property
    def is_foreign(self) -> bool:
        return self.language is not None and self.language.code == FOREIGN

    @property
    def capitalises_nouns(self) -> bool:
        return self.language is not None and self.language.capitalises_nouns

    @property
    def comma(self) -> str:
        return ", " if self.language is None else self.language.comma

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def tagged(self, at: int, *tags: str) -> bool:
        return 0 <= at < len(self.words) and not self.tags_at[at].isdisjoint(tags)

    def sentences(self) -> Iterator[list[Clause]]:
        return (clause.sentence for clause in self.clauses if clause is clause.sentence[0])

    def slice(self, start: int, end: int) -> str:
        """The words as written, with a bracket that they opened closed."""
        if start >= end:
            return ""
        first, last = self.spans[start][0], self.spans[end - 1][1]
        if self.text[last : last + 1] == ")" and "(" in self.text[first:last]:
            last += 1
        return self.text[first:last]

    def quote(self, start: int, end: int) -> Quote:
        return Quote(self.turn, self.slice(start, end))

    def words_within(self, first_character: int, last_character: int) -> range:
        return range(bisect_left(self.spans, (first_character, 0)), bisect_left(self.spans, (last_character, 0)))

    def is_number(self, at: int) -> bool:
        return 0 <= at < len(self.words) and self._is_number[at]

    def is_capitalised(self, at: int) -> bool:
        return self.text[self.spans[at][0]].isupper()

    def is_lower_case(self, at: int) -> bool:
        """Not the opposite of `is_capitalised`: in a script without capitals a word is neither."""
        return self.text[self.spans[at][0]].islower()

    def _split(self) -> None:
        starts = self._clause_starts()
        sentence: list[Clause] = []
        for start, end in zip(starts, [*starts[1:], len(self.words)], strict=False):
            if self.breaks[start] >= LINE or len(sentence) == _MOST_CLAUSES_IN_SENTENCE:
                sentence = []
            head = next((at for at in range(start, end) if not self.tagged(at, "filler", "contrast")), start)
            clause = Clause(self, start, end, head, len(self.clauses), sentence)
            sentence.append(clause)
            self.clauses.append(clause)
            self.clause_at += [clause] * (end - start)
        for cue in self.cues:
            self.clause_at[cue.end - 1].cues.setdefault(cue.tag, []).append(cue)

    def _clause_starts(self) -> list[int]:
        """At punctuation, at "but" or "because", and where a new subject follows on with neither."""
        opened = {
            cue.start
            for cue in self.cues
            if cue.tag in ("contrast", "reason", "new_clause")
            or (cue.tag == "subject" and self.is_content[cue.start - 1])
        }
        opened = {at for at in opened if not (self.tagged(at, "if_you_can") and self.tagged(at - 1, "if_you_can"))}
        starts: list[int] = []
        for at, strength in enumerate(self.breaks):
            if strength or at in opened or at - starts[-1] >= _MOST_WORDS_IN_CLAUSE:
                starts.append(at)
        return starts


def _mark_questions(sentence: list[Clause], has_question_mark: bool) -> None:
    """In "I live at 14 Elm Road, do you come here?" only the second clause asks."""
    openers = [
        (clause.opens_with("question", "request") and not (place and clause.opens_with("relative")))
        or clause.has("inquiry")
        for place, clause in enumerate(sentence)
    ]
    asking = False
    for place, clause in enumerate(sentence):
        # A closing "ok?" asks for agreement, and leaves the statement standing.
        is_asked = has_question_mark and clause is sentence[-1] and not clause.message.tagged(clause.end - 1, "yes")
        states = clause.has("own", "resides") and not is_asked
        if openers[place]:
            asking = True
        elif states:
            asking = False
        clause.is_question = asking or (has_question_mark and not states and not any(openers[place:]))


def _is_numeric(word: str) -> bool:
    return any(map(str.isdigit, word)) and word not in spelled_with_digits()


def _is_among(word: str, common: frozenset[str]) -> bool:
    return word in common or (not word.isascii() and any(stem in common for stem in unprefixed(word)))


@cache
def _all_common_words() -> frozenset[str]:
    return frozenset(word for language in languages().values() if language.code != FOREIGN for word in language.common)
