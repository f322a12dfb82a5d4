"""Recognises talk of health, and cuts it out of a text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from inbox.privacy.letters import Token, level, tokens
from inbox.privacy.passage import MASK, is_filler
from inbox.privacy.vocabulary import Match, phrases, terms
from inbox.privacy.words import words

_BREAK = re.compile(r"[,;:!?.]+(?=\s|$)|[,;](?!\d)|[()\n]|\s-+\s|[—–]")
_LOOSE_ENDS = " \t\n,;:،؛-–—("
# "Parkinson Road" and "opposite the cancer centre" are places.
_PLACE_REACH = 2
_LANDMARK_REACH = 4
_LONGEST_LIST_ITEM = 3


def mentions_health(text: str) -> bool:
    """Whether the text tells of a condition, an allergy, a medicine, a pregnancy, a disability or a treatment."""
    return any(_mentions(clause) for _, _, clause in _clauses(text))


def without_health(text: str) -> str:
    """The text less its medical clauses, otherwise as written. Empty when nothing useful remains."""
    if not mentions_health(text):
        return text
    kept: list[str] = []
    done = 0
    earlier: list[Token] = []
    in_list = False
    for start, end, clause in _clauses(text):
        separator, done = text[done:start], end
        in_list = _is_list_item(clause, separator) and (in_list or _opens_list(earlier, separator))
        pieces = [] if in_list else _harmless_pieces(clause, start, end, after_cut=bool(_mentions(earlier)))
        earlier = clause
        if not pieces and kept and any(mark in separator for mark in ".!?؟"):
            kept.append(separator.strip())
        if rest := " ".join(text[first:last].strip() for first, last in pieces):
            kept += [separator + " " * text[start].isspace() if kept else "", rest]
    result = _tidied("".join(kept) + text[done:] * bool(kept))
    is_useful = any(
        not is_filler(word) and word not in terms("words", "negations") for word in words(MASK.sub("", result))
    )
    return result if is_useful and not mentions_health(result) else ""


def _clauses(text: str) -> Iterator[tuple[int, int, list[Token]]]:
    """Each stretch between punctuation marks, with its words."""
    levelled = level(re.sub("[—–]", ";", text))
    start = 0
    for end, following in [*(match.span() for match in _BREAK.finditer(levelled)), (len(text), len(text))]:
        if start < end:
            yield start, end, [Token(start + a, start + b, word) for a, b, word in tokens(text[start:end])]
        start = following


def _mentions(clause: list[Token]) -> list[Match]:
    found = [token.word for token in clause]
    matches = phrases("health").find(found)
    medical = [match for match in matches if "medical" in match.tags and "harmless" not in match.tags]
    if not medical:
        return []
    places = {match.first for match in matches if "place" in match.tags}
    places |= {at for at, word in enumerate(found) if word in terms("health", "street")}
    landmarks = {match.stop for match in matches if "landmark" in match.tags}
    return [match for match in medical if not _names_a_place(found, match, places, landmarks)]


def _names_a_place(found: list[str], match: Match, places: set[int], landmarks: set[int]) -> bool:
    if match.stop < len(found) and found[match.stop] in terms("health", "street"):
        return True
    if match.first and found[match.first - 1] in terms("health", "street_before"):
        return True
    is_at_place = any(at in places for at in range(match.first - _PLACE_REACH, match.stop + _PLACE_REACH))
    return is_at_place and any(at in landmarks for at in range(match.first - _LANDMARK_REACH, match.first + 1))


def _opens_list(clause: list[Token], separator: str) -> bool:
    """After "allergic to nuts," or "allergies:", a food that was left alone would read as an order for it."""
    mentions = _mentions(clause)
    if not mentions or any("result" in joint.tags for joint in _joints(clause, mentions)):
        return False
    return ":" in separator or any(token.word in terms("health", "objects") for token in clause[mentions[-1].stop :])


def _is_list_item(clause: list[Token], separator: str) -> bool:
    found = [token.word for token in clause]
    is_short = sum(not is_filler(word) for word in found) <= _LONGEST_LIST_ITEM
    if separator not in (",", "،", ":") or not is_short or not terms("grammar", "links").isdisjoint(found):
        return False
    turns = any(joint.first == 0 and joint.tags & {"result", "contrast"} for joint in _joints(clause, []))
    return not turns and not _stands_alone(clause, range(len(clause)))


def _joints(clause: list[Token], mentions: list[Match]) -> list[Match]:
    inside = {at for match in mentions for at in range(match.first + 1, match.stop)}
    found = phrases("joints").find([token.word for token in clause])
    return [match for match in found if match.first not in inside and "other" not in match.tags]


def _harmless_pieces(clause: list[Token], start: int, end: int, *, after_cut: bool) -> list[tuple[int, int]]:
    """Splits a clause at words like "because" and "so", and keeps the parts that are not medical."""
    mentions = _mentions(clause)
    medical = {at for match in mentions for at in range(match.first, match.stop)}
    joints = _joints(clause, mentions)
    if not medical:
        is_result = after_cut and joints and joints[0].first == 0 and "result" in joints[0].tags
        return [(_end_of(clause, joints[0].stop, end) if is_result else start, end)]
    edges = [Match(0, 0, frozenset()), *joints, Match(len(clause), len(clause), frozenset())]
    pieces: list[tuple[int, int]] = []
    follows_cut = False
    for joint, following in pairwise(edges):
        part = range(joint.stop, following.first)
        # "Allergic to nuts and sesame": what is merely added to a medical part belongs to it.
        goes_on = follows_cut and not joint.tags & {"result", "contrast", "habit"} and not _stands_alone(clause, part)
        if not medical.isdisjoint(range(joint.first, part.stop)) or goes_on:
            follows_cut = True
        elif part:
            first = joint.first if pieces or "habit" in joint.tags else joint.stop
            if _says_something(clause, part):
                pieces.append((clause[first].start if first else start, _end_of(clause, following.first, end)))
            follows_cut = False
    return pieces


def _end_of(clause: list[Token], stop: int, end: int) -> int:
    return clause[stop].start if stop < len(clause) else end


def _says_something(clause: list[Token], part: range) -> bool:
    return any(not is_filler(clause[at].word) and clause[at].word not in terms("health", "lead_in") for at in part)


def _stands_alone(clause: list[Token], part: range) -> bool:
    openers = terms("health", "openers") | terms("words", "negations")
    return bool(part) and (clause[part[0]].word in openers or clause[part[0]].word.isdigit())


def _tidied(text: str) -> str:
    """Mends the punctuation around the cuts."""
    text = re.sub(r"(?<=[.!?؟])[,،;.]+(?=\s|$)", "", text)
    if text.count("(") != text.count(")"):
        text = re.sub(r"\(([^()]*)\)|[()]", lambda match: match[0] if match[1] else "", text)
    return re.sub(r" {2,}", " ", text).strip(_LOOSE_ENDS.replace("(", ""))
