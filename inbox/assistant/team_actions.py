"""Remember, update and forget, as a teammate says them in chat. Code does it, with a provider or without."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from inbox.accounts.roles import Actor
from inbox.assistant import cues, team_memory
from inbox.assistant.models import TeamMemory
from inbox.core.errors import Refusal
from inbox.knowledge.articles import search_articles
from inbox.privacy.words import words
from inbox.search.ranking import best
from inbox.search.terms import terms

_SENTENCES = re.compile(r"(?<=[.!?؟])(?<![A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)\s+(?=[^a-z\d])|(?<=[!?؟])\s+|\n+")
_FIGURE = re.compile(r"\S*\d[^\s,]*?(?=[.,]?(?:\s|$))")
_PASTED = re.compile(r"""(?m)^\s*>|["“«„].{20,}["”»“]|:\s*\n""")
_LONGEST_REMARK = 600
_MOST_SENTENCES = 20


@dataclass(slots=True)
class Outcome:
    # Pairs of a verb and the memory.
    changes: list[tuple[str, TeamMemory]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # What was no memory action, and so needs an answer.
    rest: list[str] = field(default_factory=list)


class Actions:
    def __init__(self, by: Actor, *, last: TeamMemory | None, why_not: str) -> None:
        """`last` is the memory that this chat touched last. With `why_not`, nothing may be read or saved."""
        self.by, self.last, self.why_not, self.outcome = by, last, why_not, Outcome()

    def take(self, said: str) -> Outcome:
        sentences = [sentence.strip() for sentence in _SENTENCES.split(said) if words(sentence)]
        for sentence in sentences[:_MOST_SENTENCES]:
            try:
                if not self._obey(sentence) and not (
                    is_their_own(said) and is_lasting(sentence) and self.keep(sentence)
                ):
                    self.outcome.rest.append(sentence)
            except Refusal as refusal:
                self.outcome.remarks.append(f"I did not save that. {refusal.message}")
        self.outcome.rest += sentences[_MOST_SENTENCES:]
        return self.outcome

    def keep(self, sentence: str) -> bool:
        """Saves a statement unasked, unless an article says the same."""
        found = search_articles(sentence, internal_too=True, limit=3)
        if self.why_not or any(" ".join(words(sentence)) in " ".join(words(passage.text)) for passage in found):
            return False
        self._save(sentence, _same_matter(sentence, team_memory.all_memories()))
        return True

    def _obey(self, sentence: str) -> bool:
        bare = sentence
        while shorter := cues.opening("courtesy", bare):
            bare = shorter
        for cue, act in (("remember", self._remember), ("forget", self._forget), ("update", self._update)):
            rest = cues.opening(cue, bare)
            is_question = sentence.endswith(("?", "؟")) and (bare == sentence or cue == "update")
            is_no_statement = not rest or any(cues.opening(other, rest) is not None for other in ("asking", "oneself"))
            if rest is None or is_question or (cue == "update" and is_no_statement) or (cue == "remember" and not rest):
                continue
            if cue == "update" and self._obey(rest):
                return True
            if self.why_not:
                self.outcome.remarks.append(self.why_not)
            else:
                act(rest.rstrip("?؟"))
            return True
        return False

    def _remember(self, text: str) -> None:
        self._save(text, _same_matter(text, team_memory.all_memories()))

    def _update(self, text: str) -> None:
        memories = team_memory.all_memories()
        subject, figures = _parts(text)
        if not subject and self.last and len(figures) == 1 and len(_FIGURE.findall(self.last.text)) == 1:
            # "Actually it's 6pm" changes the one figure in what was just said.
            self._save(_FIGURE.sub(lambda _: _FIGURE.findall(text)[0], self.last.text), self.last)
            return
        fitting = [memory for memory in best(text, memories, limit=5) if _is_corrected_by(memory, subject, figures)]
        if fitting or len(words(text)) >= 4:
            self._save(text, max(fitting, key=lambda memory: len(_parts(memory.text)[0] & subject), default=None))
        else:
            self.outcome.remarks.append(
                "I am not sure which memory that corrects. Say the whole sentence as it should be."
            )

    def _forget(self, text: str) -> None:
        wanted = set(terms(text))
        found = (
            best(text, team_memory.all_memories(), limit=5, sure=True) if wanted else [self.last] if self.last else []
        )
        shares = [len(wanted.intersection(memory.words.split())) / max(len(wanted), 1) for memory in found]
        closest = [memory for memory, share in zip(found, shares, strict=True) if share == max(shares)]
        # "Forget the Leeds shop" must not take the York shop's memory for want of a better one.
        named = _names(f"- {text}") | set(terms(" ".join(_FIGURE.findall(text))))
        if len(closest) == 1 and (not wanted or (max(shares) > 0.5 and named <= set(closest[0].words.split()))):
            team_memory.forget(self.by, closest[0])
            self.outcome.changes.append(("Forgot", closest[0]))
            self.last = None
        else:
            several = "I am not sure which memory you mean. Say more of it, or delete it on the Team memory page."
            self.outcome.remarks.append(several if found else "I have no memory of that, so nothing was deleted.")

    def _save(self, text: str, memory: TeamMemory | None) -> None:
        self.last = team_memory.state(
            self.by, text[0].upper() + text[1:] if text.split()[0].islower() else text, memory
        )
        self.outcome.changes.append(("Updated" if memory else "Saved", self.last))


def is_their_own(said: str) -> bool:
    """Not a customer's message or an article that they pasted to ask about."""
    return (
        len(said) <= _LONGEST_REMARK and not _PASTED.search(said) and not (cues.has("customer", said) and ":" in said)
    )


def is_lasting(sentence: str) -> bool:
    is_asked = sentence.endswith(("?", "؟")) or any(
        cues.opening(cue, sentence) is not None for cue in ("asking", "courtesy")
    )
    return (
        not is_asked
        and len(terms(sentence)) >= 2
        and cues.has("stating", sentence)
        and not cues.has("passing", sentence)
    )


def _parts(text: str) -> tuple[set[str], set[str]]:
    """What a sentence is about, and its figures."""
    return set(terms(_FIGURE.sub(" ", text))), {figure.lower() for figure in _FIGURE.findall(text)}


def _same_matter(text: str, memories: Sequence[TeamMemory]) -> TeamMemory | None:
    """The memory that says this already, perhaps with another figure for a time or an amount."""
    subject, figures = _parts(text)
    for memory in best(text, memories, limit=5):
        known, known_figures = _parts(memory.text)
        # "Room 1 seats 8" and "Room 2 seats 10" are two matters: only the last figure may differ.
        if (
            known == subject
            and _FIGURE.findall(memory.text)[:-1] == _FIGURE.findall(text)[:-1]
            and (figures == known_figures or _ends_in_figure(text))
        ):
            return memory
    return None


def _ends_in_figure(text: str) -> bool:
    """Its figure is what is said, and not what it is said of, as in "Van 2 needs diesel"."""
    return not any(map(str.isdigit, " ".join(text.split()[:2])))


def _is_corrected_by(memory: TeamMemory, subject: set[str], figures: set[str]) -> bool:
    known, known_figures = _parts(memory.text)
    shared = len(known & subject)
    # Another name and another figure make another matter: the York shop's hours are not the Leeds shop's.
    differs_twice = bool(known - subject) and bool(subject - known) and bool(figures) and figures != known_figures
    return (
        shared > 0
        and shared * 2 >= min(len(known), len(subject))
        and not (differs_twice and _names(memory.text) - subject and shared < len(subject))
    )


def _names(text: str) -> set[str]:
    return set(terms(" ".join(word for word in text.split()[1:] if word[0].isupper())))
