"""Runs the provider reader against a real llama.cpp server, and counts the prompt tokens of a 20-message chat.

It proves the protocol, not the quality of a reading. To repeat it with a small model, from the repository's root:

    micromamba create -y -p build/llama -c conda-forge llama.cpp
    python -m venv build/convert && build/convert/bin/pip install gguf huggingface_hub ml_dtypes safetensors
    build/convert/bin/python benchmarks/llama_check.py convert build/smol.gguf
    build/llama/bin/llama-server -m build/smol.gguf --host 127.0.0.1 --port 8080 -t 1 -c 8192 -np 1 &
    .venv/bin/python benchmarks/llama_check.py read http://127.0.0.1:8080/v1 smol

`read` works with any OpenAI-compatible server, and takes a key from PROVIDER_KEY. The two commands run in
different environments, so each imports what it needs.
"""

import argparse
import json
import os
import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path
from pprint import pformat
from typing import Any

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
MOST_PROMPT_TOKENS = 1400
MESSAGES = (
    "Hi, my coffee order came yesterday and one of the bags had split open in the box.",
    "I'm sorry to hear that. Could you give me the order number?",
    "It's R-4821, two bags of the house blend.",
    "Thanks, I've found it. I can send a new bag or refund that one. Which would you like?",
    "A new bag please. I get two bags of house blend, ground for filter, every month.",
    "Of course. Should it go to the same address as last time?",
    "No, we've just moved. It's 27 Heron Walk now.",
    "Congratulations on the move! Which town is that in?",
    "Ely, the green door opposite the library.",
    "Got it. Is there anything the driver should know?",
    "Please don't ring the bell before noon, I work nights.",
    "I'll put that on the label. Do you still pay the driver in cash?",
    "I don't pay cash any more, put me down for card.",
    "Done. There's nothing to pay for the replacement, of course.",
    "Great. Could you send the receipt to [email 1] as well?",
    "Yes, it's on its way. The new bag leaves the roastery tomorrow.",
    "One more thing: will the decaf be back in stock soon?",
    "I don't know yet. I'll ask our buyer and write to you by Friday.",
    "That's fine, thanks for sorting it out so quickly.",
    "You're welcome. Enjoy the coffee!",
)


def read_sample(base_url: str, model: str, deadline: float) -> bool:
    """Whether the server answered, and counted fewer prompt tokens than the limit."""
    from inbox.ai.provider import Connection, ProviderError, check_connection, review_note
    from inbox.ai.provider.claims import claims_in
    from inbox.ai.provider.completion import ask
    from inbox.ai.provider.parts import split
    from inbox.ai.provider.prompt import question_for
    from inbox.ai.reading import Reading, Transcript, Turn
    from inbox.memory.check import check
    from inbox.memory.fields import BUILT_IN

    connection = Connection(base_url, model, os.environ.get("PROVIDER_KEY", ""), deadline)
    start = datetime(2026, 3, 10, 14, tzinfo=UTC)
    turns = tuple(
        Turn("agent" if number % 2 else "customer", text, start + timedelta(minutes=number))
        for number, text in enumerate(MESSAGES)
    )
    transcript = Transcript(turns, BUILT_IN, summary_from=0)
    (part,) = split(transcript)
    counted: list[int] = []

    def read_chat() -> str:
        # The steps of `read`, taken singly to see the server's own count.
        reply = ask(question_for(transcript, part), connection)
        counted.extend(filter(None, [reply.prompt_tokens]))
        print(f"Prompt tokens: {reply.prompt_tokens}. Cut off: {reply.cut_off}. Reply: {reply.text[:1500]}")
        claims = claims_in(reply, transcript, part)
        reading = Reading(tuple(fact.claim for fact in claims.facts), tuple(claims.notes), claims.summary)
        return pformat(check(reading, transcript), width=120)

    steps: dict[str, Callable[[], object]] = {
        "Test connection": lambda: check_connection(connection),
        "Review of an invoicing rule": lambda: review_note("Every invoice needs a PO number.", connection),
        "The chat, after memory's check": read_chat,
    }
    for name, step in steps.items():
        began = time.monotonic()
        try:
            outcome = step() or "accepted"
        except ProviderError as error:
            outcome = f"failed. {error}"
        print(f"{name} ({time.monotonic() - began:.0f} s): {outcome}", flush=True)
    return bool(counted) and counted[0] < MOST_PROMPT_TOKENS


def convert(target: Path) -> None:
    """Writes the small model as GGUF. The converter that comes with llama.cpp would need PyTorch."""
    gguf, hub, tensors = map(import_module, ("gguf", "huggingface_hub", "safetensors.numpy"))
    import_module("ml_dtypes")  # Teaches NumPy the bfloat16 that the weights are stored in.
    folder = Path(hub.snapshot_download(SMALL_MODEL, allow_patterns=["config.json", "tokenizer*", "model.safetensors"]))
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    _add_shape(writer, config)
    _add_tokenizer(writer, gguf, folder, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, stored in tensors.load_file(folder / "model.safetensors").items():
        weights = stored.astype("float32")
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs where Transformers rotates the two halves of a head.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        new_name = names.get_name(name, try_suffixes=(".weight",))
        if weights.ndim == 1:
            writer.add_tensor(new_name, weights)
        else:
            eight_bits = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(new_name, gguf.quants.quantize(weights, eight_bits), raw_dtype=eight_bits)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_shape(writer: Any, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _add_tokenizer(writer: Any, gguf: Any, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True, n_vocab=config["vocab_size"]).add_to_gguf(writer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("convert").add_argument("target", type=Path)
    reading = commands.add_parser("read")
    reading.add_argument("base_url")
    reading.add_argument("model")
    reading.add_argument("--deadline", type=float, default=600, help="in seconds, for each call")
    arguments = parser.parse_args()
    if arguments.command == "convert":
        convert(arguments.target)
    elif not read_sample(arguments.base_url, arguments.model, arguments.deadline):
        sys.exit(f"The server did not report a prompt of fewer than {MOST_PROMPT_TOKENS} tokens.")


if __name__ == "__main__":
    main()
