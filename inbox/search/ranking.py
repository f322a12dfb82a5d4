"""Scores texts against a query: BM25 and cosine similarity, standardised and added."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from inbox.search.embedding import meaning_of, model_name
from inbox.search.terms import terms

Scores = NDArray[np.float64]

_MOST_TERMS = 64
# BM25's usual constants.
_SATURATION, _LENGTH_SHARE = 1.2, 0.75
# Below this cosine, two texts have nothing to do with each other.
_RELATED = 0.25


class Document(Protocol):
    @property
    def words(self) -> str: ...
    @property
    def vector(self) -> bytes | None: ...
    @property
    def seen_by(self) -> str | None: ...


Found = TypeVar("Found", bound=Document)


@dataclass(frozen=True, slots=True)
class Matches:
    """One figure for each document."""

    keywords: Scores
    # The share of the query's terms that it holds.
    coverage: Scores
    # NaN where the model does not know the language of the query or of the document.
    cosine: Scores
    length: Scores

    @property
    def score(self) -> Scores:
        return standardised(self.keywords) + standardised(self.cosine)

    @property
    def is_related(self) -> NDArray[np.bool_]:
        return (self.coverage > 0) | (self.cosine >= _RELATED)

    def answers(self, coverage: float, cosine: float) -> NDArray[np.bool_]:
        """A stricter test, for a match that is acted on and not only offered."""
        by_words = (self.coverage >= coverage) & ~(self.cosine < _RELATED)
        return by_words | (self.cosine >= cosine)


def match(query: str, documents: Sequence[Document]) -> Matches:
    wanted = [f" {term} " for term in dict.fromkeys(terms(query))][:_MOST_TERMS]
    # Each word between its own two spaces, so that counting a substring counts whole words.
    padded = [f" {document.words.replace(' ', '  ')} " for document in documents]
    length = np.array([text.count(" ") / 2 for text in padded])
    counts = np.array([[text.count(term) for text in padded] for term in wanted]).reshape(len(wanted), len(padded))
    holders = (counts > 0).sum(axis=1, keepdims=True)
    rarity = np.log1p((len(padded) - holders + 0.5) / (holders + 0.5))
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * length / length.mean())
    keywords = (rarity * counts * (_SATURATION + 1) / (counts + damping)).sum(axis=0)
    return Matches(keywords, (counts > 0).sum(axis=0) / max(len(wanted), 1), _cosines(query, documents), length)


def best(query: str, documents: Sequence[Found], *, limit: int, sure: bool = False) -> list[Found]:
    """The related documents, best first. With `sure`, only those that plainly are about the query."""
    if not documents:
        return []
    matches = match(query, documents)
    fit = matches.answers(coverage=0.5, cosine=0.5) if sure else matches.is_related
    return [documents[at] for at in np.argsort(-matches.score, kind="stable") if fit[at]][:limit]


def standardised(scores: Scores) -> Scores:
    known = scores[~np.isnan(scores)]
    return np.nan_to_num((scores - known.mean()) / (known.std() or 1)) if len(known) else np.zeros(len(scores))


def _cosines(query: str, documents: Sequence[Document]) -> Scores:
    cosines, name = np.full(len(documents), np.nan), model_name()
    vectors = {
        at: vector for at, document in enumerate(documents) if (vector := document.vector) and document.seen_by == name
    }
    if vectors and (meaning := meaning_of(query)) is not None:
        matrix = np.frombuffer(b"".join(vectors.values()), np.int8).reshape(len(vectors), -1).astype(np.float32)
        asked = meaning.astype(np.float32)
        # einsum, because a BLAS call would wake a thread on every core for this small a job.
        lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix) * np.einsum("i,i", asked, asked))
        cosines[list(vectors)] = np.einsum("ij,j->i", matrix, asked) / lengths
    return cosines
