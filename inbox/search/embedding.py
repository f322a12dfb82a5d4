"""The embedding model: fetched once by a background job, and optional for everything else."""

import logging
import os
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from inbox.ai import builtin
from inbox.core import clock
from inbox.core.settings import settings

Vector = NDArray[np.int8]

log = logging.getLogger(__name__)
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_MOST_TOKENS = 256
_RETRY_AFTER = timedelta(minutes=15)
_loading = Lock()
_models: dict[str, "Model"] = {}
_failed_at: dict[str, datetime] = {}


class Model:
    def __init__(self, tokenizer_path: str, weights_path: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(tokenizer_path)
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        # One core at most, so that indexing leaves room for the desk.
        options.intra_op_num_threads = 1
        self._tokenizer = tokenizer.compile()
        self._session = onnxruntime.InferenceSession(weights_path, options, providers=["CPUExecutionProvider"])

    def embed(self, text: str) -> Vector:
        ids = np.array([self._tokenizer.encode(text[: _MOST_TOKENS * 10]).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        inputs = {wanted.name: given[wanted.name] for wanted in self._session.get_inputs()}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector: Vector = np.round(mean / np.abs(mean).max() * 127).astype(np.int8)
        return vector


def model_name() -> str:
    """Empty when search by meaning is switched off."""
    return "" if settings().embedding_model == "off" else settings().embedding_model


def loaded_model() -> Model | None:
    """Never waits for a download."""
    return _models.get(model_name())


def fetch_model() -> Model | None:
    """Loads the model, downloading it if need be. After a failure it rests before trying again."""
    name = model_name()
    with _loading:
        if name and name not in _models and clock.now() - _failed_at.get(name, clock.LONG_AGO) > _RETRY_AFTER:
            try:
                _models[name] = Model(*map(_locator(name), _FILES))
            except Exception as error:
                _failed_at[name] = clock.now()
                log.warning(
                    "The embedding model %s could not be loaded (%s). Search goes by keyword until it can.",
                    name,
                    type(error).__name__,
                )
    return loaded_model()


def knows_language_of(text: str) -> bool:
    known = settings().embedding_languages.replace(",", " ").split()
    letters = [character for character in text[:200] if character.isalpha()]
    language = builtin.guess_language([text[:500]])
    # The guess falls back to English for scripts that it does not know.
    is_foreign = language == "en" and sum(letter.isascii() for letter in letters) * 2 < len(letters)
    return "all" in known or (language in known and not is_foreign)


def meaning_of(text: str) -> Vector | None:
    model = loaded_model()
    return model.embed(text) if model and knows_language_of(text) else None


def _locator(name: str) -> Callable[[str], str]:
    if Path(name).expanduser().is_dir():
        return lambda file: str(Path(name).expanduser() / file)
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    return lambda file: (
        cached if isinstance(cached := try_to_load_from_cache(name, file), str) else hf_hub_download(name, file)
    )
