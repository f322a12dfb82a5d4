"""Words as they are compared: what stays the same when a value is reworded, reordered or respelled."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from inbox.privacy.letters import fold, level, tokens
from inbox.privacy.vocabulary import SHORTEST_STEM, replacements, terms, without_prefix

__all__ = ["fold", "key_words", "same_value", "words"]

NEGATION = "no"
_CLAUSE_BREAK = re.compile(r"[,;\n+&()]")
_ORDINAL_SIGN = re.compile(r"\.?[ºª°]")
_DIGITS_OR_LETTERS = re.compile(r"\d+|\D+")
_DOUBLED = re.compile(r"(\D)\1+")
_DOOR_LETTERS = frozenset("abcdef")
# Past this many numbers a value is no address or order, and comparing them pairwise would be slow.
_MOST_NUMBERS = 20


def words(text: str) -> list[str]:
    """Folded words in any script. "Don't" gives "dont"."""
    return [token.word for token in tokens(text)]


def key_words(text: str) -> frozenset[str]:
    """The normalised content words. Every negation ("without", "sin", "ohne") is the word "no"."""
    return frozenset(key for clause in _clauses(text) for key in clause)


def same_value(a: str, b: str) -> bool:
    """Whether two texts give the same address or order. In doubt they differ, so that a correction is never lost."""
    if _run_together(a) == _run_together(b):
        return True
    first, second = _clauses(a), _clauses(b)
    first_keys, second_keys = ({key for clause in clauses for key in clause} for clauses in (first, second))
    # "A latte" is "one latte", but "1 Elm Road" is not "Elm Road".
    optional = set() if first_keys & (terms("words", "streets") | terms("words", "units")) else {"1"}
    if not (first_keys and second_keys) or first_keys - optional != second_keys - optional:
        return False
    if _numbers(first, optional) != _numbers(second, optional):
        return False
    return _negates_alike(first, second) and _negates_alike(second, first) and not _swaps_numbers(first, second)


def _run_together(text: str) -> str:
    """Spacing between letters is noise ("Elmwood", "Elm Wood"); between digits it is not ("1/14", "114")."""
    found = words(text)
    joined = "".join(
        f" {word}" if before.isdigit() and word.isdigit() else word
        for before, word in zip(["", *found], found, strict=False)
    )
    return joined or text.strip()


def _clauses(text: str) -> list[list[str]]:
    text = _ORDINAL_SIGN.sub(" ", level(text))
    return [_keys(clause) for clause in _CLAUSE_BREAK.split(text) if clause]


def _keys(clause: str) -> list[str]:
    pieces = list(_pieces(clause))
    keys: list[str] = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if before.isdigit() and keys and piece in _DOOR_LETTERS:
            keys[-1] += piece
        elif piece in terms("words", "number_signs") and after.isdigit():
            continue
        else:
            keys += _normalised(piece)
    return keys


def _pieces(clause: str) -> Iterator[str]:
    """Words with abbreviations spelled out, numbers as digits, and digits apart from letters."""
    clause = fold(clause)
    for mark, word in replacements("marked").items():
        clause = re.sub(rf"(?<!\w){re.escape(mark)}", f"{word} ", clause) if mark in clause else clause
    tens = ""
    for word in words(clause):
        parts = _DIGITS_OR_LETTERS.findall(word)
        if len(parts) == 2 and parts[1] in terms("words", "ordinal_endings"):
            parts.pop()
        for part in parts:
            number = _look_up(part, replacements("numbers"))
            if tens and len(number) == 1:
                yield tens[0] + number
                tens = ""
                continue
            if tens:
                yield tens
            tens = number if len(number) == 2 and number.endswith("0") and number != "10" else ""
            if not tens:
                yield number or part
    if tens:
        yield tens


def _look_up(word: str, table: dict[str, str]) -> str:
    return next((table[form] for form in (word, *without_prefix(word)) if form in table), "")


def _normalised(word: str) -> list[str]:
    if word.isdigit():
        return [word]
    if word in terms("words", "negations"):
        return [NEGATION]
    if usual := _look_up(word, replacements("synonyms")):
        return [part if _is_place(part) else _stem(part) for part in usual.split()]
    if word in terms("words", "stop"):
        return []
    if _is_place(word):
        return [word]
    for ending, street in replacements("street_endings").items():
        if word.endswith(ending) and len(word) - len(ending) >= SHORTEST_STEM:
            return [_stem(word.removesuffix(ending)), street]
    return [_stem(word)]


def _is_place(word: str) -> bool:
    return word in terms("words", "streets") or word in terms("words", "units")


def _stem(word: str) -> str:
    for article in replacements("articles"):
        if word.startswith(article) and len(word) - len(article) >= 2:
            word = word.removeprefix(article)
            break
    # A leading "and" cannot be told from a first letter, so it goes from every word alike.
    for conjunction in terms("words", "attached_and"):
        if word.startswith(conjunction) and len(word) > SHORTEST_STEM:
            word = word.removeprefix(conjunction)
    if len(word) <= SHORTEST_STEM:
        return word
    for spelling, usual in replacements("spellings").items():
        word = word.replace(spelling, usual)
    for _ in range(2):
        for ending, rest in replacements("endings").items():
            if word.endswith(ending) and len(word) - len(ending) >= SHORTEST_STEM:
                word = word.removesuffix(ending) + rest
                break
    return _DOUBLED.sub(r"\1", word) if len(word) > SHORTEST_STEM + 1 else word


def _numbers(clauses: list[list[str]], optional: set[str]) -> Counter[str]:
    return Counter(key for clause in clauses for key in clause if key[0].isdigit() and key not in optional)


def _negates_alike(first: list[list[str]], second: list[list[str]]) -> bool:
    """Whatever directly follows a "no" in the first comes after one in the second too."""
    refused = {key for clause in first for before, key in pairwise(clause) if before == NEGATION}
    return refused <= {key for clause in second if NEGATION in clause for key in clause[clause.index(NEGATION) :]}


def _swaps_numbers(first: list[list[str]], second: list[list[str]]) -> bool:
    """Tells "Flat 2, 14 Elm Road" from "Flat 14, 2 Elm Road"."""
    ours, theirs = _counted(first), _counted(second)
    shared = [number for number in ours if number in theirs][:_MOST_NUMBERS]
    moved = [number for number in shared if not ours[number] & theirs[number]]
    if any(ours[number] & theirs[other] for number in moved for other in moved):
        return True
    return any(pair[::-1] in _number_pairs(second) for pair in list(_number_pairs(first))[:_MOST_NUMBERS])


def _number_pairs(clauses: list[list[str]]) -> set[tuple[str, str]]:
    pairs = (pair for clause in clauses for pair in pairwise(clause))
    return {(one, other) for one, other in pairs if one != other and one.isdigit() and other.isdigit()}


def _counted(clauses: list[list[str]]) -> dict[str, set[str]]:
    """What each number belongs to: the unit before it, else the word after it, else the word before it."""
    owners: dict[str, set[str]] = {}
    for clause in clauses:
        for before, key, after in zip(["", *clause], clause, [*clause[1:], ""], strict=False):
            if key[0].isdigit():
                looks_back = before in terms("words", "units") or not after.isalpha()
                owners.setdefault(key, set()).add(before if looks_back else after)
    return owners
