"""Replaces secrets with numbered masks, and puts them back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from inbox.privacy.figures import Figure, is_in_address, is_quantity, without_ordinary_numbers
from inbox.privacy.letters import level
from inbox.privacy.numbers import secret_numbers
from inbox.privacy.passage import KIND_NAMES, MASK, Passage, Secret, blank
from inbox.privacy.passwords import REQUESTED, passwords
from inbox.privacy.questions import asked_for, pending_questions
from inbox.privacy.shapes import shaped_secrets
from inbox.privacy.words import words

__all__ = ["MASK", "Masker", "holds_secret", "kinds_in", "mask", "mask_chat"]

# A mask changes what its neighbours look like, so masking repeats until nothing changes. Two passes are usual.
_MOST_PASSES = 5
_LONGEST_REMEMBERED = 64
_TURNS_FOR_A_CARD = 2


class Masker:
    """Masks the texts of one conversation or prompt. The same value gets the same mask throughout."""

    def __init__(self) -> None:
        self.found: dict[str, str] = {}
        self._masks: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        self._reserved: set[str] = set()
        self._known_kinds: dict[str, str] = {}
        self._known_starts: set[str] = set()

    def mask(self, text: str, question: str = "") -> str:
        """`question` is what the other side wrote just before; it tells what a bare answer is."""
        return self._mask(text, Passage(text), asked_for(Passage(question)) if question else frozenset())

    def restore(self, text: str) -> str:
        return MASK.sub(lambda match: self.found.get(match[0], match[0]), text)

    def _mask(self, text: str, passage: Passage, asked: frozenset[str]) -> str:
        # A mask that the text came with must not be given to a new value.
        self._reserved.update(match[0] for match in MASK.finditer(text))
        for _ in range(_MOST_PASSES):
            secrets = _merged(self._secrets(passage, asked))
            if not secrets:
                break
            text = self._replace(text, secrets)
            passage = Passage(text)
        return text

    def _secrets(self, passage: Passage, asked: frozenset[str]) -> list[Secret]:
        secrets = list(shaped_secrets(passage.text))
        secrets += passwords(passage, blank(passage.text, (secret[:2] for secret in secrets)), asked)
        rest = without_ordinary_numbers(passage, blank(passage.text, (secret[:2] for secret in secrets)))
        return [*secrets, *secret_numbers(passage, rest, asked), *self._repeats(passage, rest)]

    def _repeats(self, passage: Passage, rest: str) -> Iterator[Secret]:
        """Values masked before, however they are spaced now."""
        tokens = passage.tokens
        for first, token in enumerate(tokens):
            value, last = token.word, first
            while value in self._known_starts:
                start, end = token.start, tokens[last].end
                if value in self._known_kinds and not _is_coincidence(passage, rest, start, end):
                    yield Secret(start, end, self._known_kinds[value])
                last += 1
                if last == len(tokens) or "\0" in passage.text[end : tokens[last].start]:
                    break
                value += tokens[last].word

    def _replace(self, text: str, secrets: list[Secret]) -> str:
        parts, at = [], 0
        for start, end, kind in secrets:
            parts += [text[at:start], self._mask_for(self.restore(text[start:end]), kind)]
            at = end
        return "".join(parts) + text[at:]

    def _mask_for(self, value: str, kind: str) -> str:
        letters = "".join(words(value))
        # Punctuation matters in an email address, and case too in a password.
        identity = {"password": value, "email": level(value).lower()}.get(kind, letters)
        if identity not in self._masks:
            self._masks[identity] = self._next_mask(kind)
            self.found[self._masks[identity]] = value
            if kind != "expiry" and 3 <= len(letters) <= _LONGEST_REMEMBERED:
                self._known_kinds.setdefault(letters, kind)
                self._known_starts.update(letters[:size] for size in range(1, len(letters) + 1))
        return self._masks[identity]

    def _next_mask(self, kind: str) -> str:
        while True:
            self._counts[kind] += 1
            if (name := f"[{kind} {self._counts[kind]}]") not in self._reserved:
                return name


def _is_coincidence(passage: Passage, rest: str, start: int, end: int) -> bool:
    """The CVV was 120, and so is a price, part of a date or a house number."""
    figure = Figure(start, end, passage.text[start:end])
    if figure.has_letters or len(figure.digits) > 6:
        return False
    is_postcode = len(figure.digits) >= 5 and any("street" in label.tags for label in passage.labels_before(start, 5))
    return "~" in rest[start:end] or is_postcode or is_quantity(passage, figure) or is_in_address(passage, figure)


def _merged(secrets: Iterable[Secret]) -> list[Secret]:
    merged: list[Secret] = []
    for secret in sorted(secrets, key=lambda secret: (secret.start, -secret.end)):
        if merged and secret.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(secret.end, merged[-1].end))
        else:
            merged.append(secret)
    return merged


def mask_chat(turns: Sequence[tuple[str, str]], masker: Masker | None = None) -> list[str]:
    """Masks (speaker, text) pairs, reading each as a possible answer to the questions before it."""
    masker = masker or Masker()
    passages = [Passage(text) for _, text in turns]
    masker._reserved.update(match[0] for _, text in turns for match in MASK.finditer(text))
    masked: list[str] = []
    known_after = []
    has_password = False
    for (_, text), passage, asked in zip(
        turns, passages, pending_questions([t[0] for t in turns], passages), strict=True
    ):
        # Once the password is given, the next plain word is no longer it.
        has_password &= REQUESTED in asked
        # Figures sent on their own after a card number are the rest of the card.
        recent = "".join(masked[-_TURNS_FOR_A_CARD:])
        if "[card " in recent and "?" not in masked[-1] and not any(map(str.isalpha, text)):
            asked |= {"cvv"}
        masked.append(masker._mask(text, passage, asked - {REQUESTED} if has_password else asked))
        has_password |= "[password " in masked[-1]
        known_after.append(len(masker.found))
    # A value may have been typed before anything showed that it is a secret.
    return [
        text if known == len(masker.found) else masker.mask(text)
        for text, known in zip(masked, known_after, strict=True)
    ]


def mask(text: str) -> str:
    return Masker().mask(text)


def holds_secret(text: str) -> bool:
    """Whether masking would change the text. A mask is no secret: look for one with `MASK`."""
    return mask(text) != text


def kinds_in(text: str) -> list[str]:
    """What would be masked, in plain English and in order: ["a card number", "an email address"]."""
    masker = Masker()
    masker.mask(text)
    return list(dict.fromkeys(KIND_NAMES[match[1]] for match in MASK.finditer("".join(masker.found))))
