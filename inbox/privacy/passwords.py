"""Finds passwords, which have no shape of their own: only a label or a question points at one."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from inbox.privacy.passage import BLANK, Label, Passage, Secret, is_filler
from inbox.privacy.vocabulary import phrases, terms
from inbox.privacy.words import words

# Among a question's tags: it asks for the password itself, and does not just speak of one.
REQUESTED = "password_requested"
_REACH = 10
_LONGEST = 128
_PASSPHRASE_WORDS = 6
_CHUNK = re.compile(r"""(?<!\w)["“„«‘'`]([^"“”«»‘’'`\n\0]{3,64})["”“»’'`](?!\w)|[:=]+|[^\s:=]\S*""")
_COUNT_WITH_UNIT = re.compile(r"\d{1,3}(?:[-:.]\d\d?)?-?[^\W\d]{1,5}")
# The commonest make of password. User names and references seldom have that one capital.
_WORD_AND_DIGITS = re.compile(r"[A-Z][a-z]{3,}[!@#$%&*_]?\d{2,}[!@#$%&*]?")
_SYMBOL_INSIDE = re.compile(r"\w[!@#$%^&*_+=?~]+\w|^[!@#$%&*]\w|\w[@#$%&*]$")
_DIGIT_INSIDE = re.compile(r"[A-Za-z]\d+[A-Za-z]{2}")
_ABOUT_LOGGING_IN = frozenset({"password", "maybe_password", "logging_in"})
_LINK_OR_DATE = re.compile(r"://|^www\.|\.(?:com|org|net)\b|^\d+[./:-]\d+(?:[./:-]\d+)?$")


class _Chunk(NamedTuple):
    """What stands between two spaces or two quotation marks, less the sentence's punctuation."""

    start: int
    end: int
    text: str
    is_quoted: bool
    ends_clause: bool


def _chunks(text: str, start: int, end: int) -> Iterator[_Chunk]:
    for match in _CHUNK.finditer(text, max(0, start), end):
        if match[1]:
            yield _Chunk(*match.span(1), match[1], is_quoted=True, ends_clause=True)
            continue
        core = match[0].rstrip(".,;?):") or match[0]
        first = match.start() + core.startswith("(")
        last = match.start() + len(core)
        ends_clause = match[0][-1] in ".,;?!" or text[match.end() : match.end() + 1] in ("\n", "")
        yield _Chunk(first, last, text[first:last], is_quoted=False, ends_clause=ends_clause)


def passwords(passage: Passage, text: str, asked: frozenset[str]) -> Iterator[Secret]:
    for label in passage.labels:
        if label.tags & {"password", "maybe_password"}:
            yield from _after(passage, text, label)
            yield from _before(passage, text, label)
    if not passage.tags.isdisjoint(_ABOUT_LOGGING_IN):
        yield from _unlabelled(passage, text)
    if "password" in asked and "password" not in passage.masked_kinds and len(text) <= 2 * _LONGEST:
        yield from _answer(passage, text, asked)


def _looks_made_up(passage: Passage, chunk: _Chunk) -> bool:
    """Letters mixed with digits or symbols, as no ordinary word is."""
    text = chunk.text
    if len(text) < 5 or BLANK in text or _LINK_OR_DATE.search(text) or _COUNT_WITH_UNIT.fullmatch(text):
        return False
    if passage.follows(chunk.start, "reference", "other_code", "postcode", "username", reach=1):
        return False
    if text.lower().rstrip("0123456789.") in terms("passwords", "products"):
        return False
    has_letter, has_digit = any(map(str.isalpha, text)), any(map(str.isdigit, text))
    return has_letter and (has_digit or bool(_SYMBOL_INSIDE.search(text)))


def _unlabelled(passage: Passage, text: str) -> Iterator[Secret]:
    """In talk of logging in, a word that is built as passwords are is one, wherever it stands."""
    for chunk in _chunks(text, 0, len(text)):
        is_mixed = all(any(map(test, chunk.text)) for test in (str.isupper, str.islower, str.isdigit))
        is_built = _WORD_AND_DIGITS.fullmatch(chunk.text) or (is_mixed and _is_scrambled(chunk.text))
        if is_built and _looks_made_up(passage, chunk):
            yield Secret(chunk.start, chunk.end, "password")


def _is_scrambled(word: str) -> bool:
    return len(word) <= _LONGEST and "/" not in word and bool(_SYMBOL_INSIDE.search(word) or _DIGIT_INSIDE.search(word))


def _is_ordinary(chunk: _Chunk) -> bool:
    """A word that people say about a password, as in "my password is wrong"."""
    found = words(chunk.text)
    if BLANK in chunk.text or not found or (len(chunk.text) < 3 and not chunk.text.isdigit()):
        return True
    if any(map(str.isdigit, chunk.text)):
        return len(chunk.text) < 4
    word = found[0]
    if is_filler(word) or word in terms("words", "negations") or word in terms("grammar", "and"):
        return len(found) <= 2
    tags = phrases("passwords").tags([word]) - ({"leading"} if chunk.ends_clause else set())
    return len(found) <= 2 and bool(tags or phrases("labels").find([word]))


def _after(passage: Passage, text: str, label: Label) -> Iterator[Secret]:
    chunks = list(islice(_chunks(text, label.end, label.end + 2 * _LONGEST), _REACH))
    is_certain = "password" in label.tags
    links = terms("grammar", "links")
    if passage.follows(label.start, "change", reach=3):
        links |= terms("grammar", "changed_to")
    # A plain word counts only after "is" or a colon, and only while the clause is still about the password.
    is_linked, in_clause = is_certain and _follows_username(passage, label), True
    for index, chunk in enumerate(chunks):
        word = "".join(words(chunk.text))
        is_next = is_linked or index == 0
        if BLANK in chunk.text and is_next and is_certain:
            return
        if _looks_made_up(passage, chunk) and (is_certain or is_next):
            yield Secret(chunk.start, chunk.end, "password")
            yield from _alternative(passage, chunks[index + 1 : index + 4])
            return
        is_sign = chunk.text in (":", "=", "-", "->", "=>") or (chunk.text == "/" and not is_certain)
        changes_script = chunk.text.isascii() and not text[label.start].isascii()
        stands_out = chunk.is_quoted or changes_script or word.isdigit() or (chunk is chunks[-1] and index == 0)
        is_value = (is_linked or (index <= 2 and stands_out and (index == 0 or not word.isdigit()))) and in_clause
        if is_value and (is_certain or text[label.end : label.end + 1] == ":") and not _is_ordinary(chunk):
            yield Secret(chunk.start, _phrase_end(chunks[index:]), "password")
            return
        is_linked = is_sign or word in links or (is_linked and word in terms("grammar", "fillers"))
        is_linked |= text[chunk.end : chunk.end + 1] == ":" and not phrases("labels").find([word])
        if word in terms("grammar", "it_is"):
            in_clause = in_clause or index <= 1
        elif (
            chunk.ends_clause or word in terms("grammar", "and") or passage.follows(chunk.end, "username", "reference")
        ):
            in_clause = False


def _follows_username(passage: Passage, label: Label) -> bool:
    """In "username dana, password bluebell" no "is" is needed."""
    for earlier in passage.labels_before(label.start, 3):
        if "username" in earlier.tags:
            between = passage.words_between(earlier.end, label.start)
            return BLANK in passage.text[earlier.end : label.start] or not all(map(is_filler, between))
    return False


def _alternative(passage: Passage, chunks: list[_Chunk]) -> Iterator[Secret]:
    """The second in "hunter2 or maybe hunter3"."""
    for chunk in chunks:
        if _looks_made_up(passage, chunk):
            yield Secret(chunk.start, chunk.end, "password")
        elif not all(is_filler(word) or word in terms("words", "negations") for word in words(chunk.text)):
            return


def _phrase_end(chunks: list[_Chunk]) -> int:
    last = chunks[0]
    for chunk in chunks[1:_PASSPHRASE_WORDS]:
        if last.ends_clause or (_is_ordinary(chunk) and not chunk.text.isdigit()):
            break
        last = chunk
    return last.end


def _before(passage: Passage, text: str, label: Label) -> Iterator[Secret]:
    """As in "hunter2 is my password"."""
    chunks = list(_chunks(text, label.start - 60, label.start))
    if "password" not in label.tags:
        return
    is_linked = False
    for chunk in reversed(chunks[-4:]):
        word = "".join(words(chunk.text))
        if is_linked and not chunk.text.isalpha() and _looks_made_up(passage, chunk):
            yield Secret(chunk.start, chunk.end, "password")
        if not is_filler(word) or word in terms("grammar", "and"):
            return
        is_linked |= word in terms("grammar", "links") | terms("grammar", "as")


def _answer(passage: Passage, text: str, asked: frozenset[str]) -> Iterator[Secret]:
    chunks = list(_chunks(text, 0, len(text)))
    is_requested = REQUESTED in asked
    wants_other = bool(asked & {"username", "reference", "address"})
    if not is_requested and (wants_other or sum(not _is_ordinary(chunk) for chunk in chunks) > 2):
        return
    made_up = [chunk for chunk in chunks if _looks_made_up(passage, chunk)]
    yield from (Secret(chunk.start, chunk.end, "password") for chunk in made_up)
    if made_up or not is_requested or "?" in text or passage.tags & {"street", "reference", "username"}:
        return
    if "postcode" in asked and re.fullmatch(r"\d{5}", text.strip()):
        return
    unusual = [index for index, chunk in enumerate(chunks) if not _is_ordinary(chunk)]
    if not unusual or not terms("words", "negations").isdisjoint(passage.words):
        return
    lead = [word for chunk in chunks[: unusual[0]] for word in words(chunk.text)]
    is_offered = not lead or lead[-1] in terms("grammar", "links") | terms("grammar", "fillers")
    end = _phrase_end(chunks[unusual[0] :])
    if is_offered and (end >= chunks[unusual[-1]].end or chunks[unusual[0]].ends_clause):
        yield Secret(chunks[unusual[0]].start, end, "password")
