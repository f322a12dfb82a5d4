"""mem0 on its default store, run in its own environment.

The first line of input holds the memories. Each further line names a call, and is answered with its milliseconds.
"""

import json
import sys
import time

from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from mem0 import Memory


def main(folder, model):
    source = ModelSource(hf=model)
    TextEmbedding.add_custom_model(model, PoolingType.MEAN, True, source, 384, "onnx/model_quantized.onnx")
    memory = Memory.from_config(
        {
            "embedder": {"provider": "fastembed", "config": {"model": model}},
            "vector_store": {"provider": "qdrant", "config": {"path": f"{folder}/store", "embedding_model_dims": 384}},
            "history_db_path": f"{folder}/history.db",
        }
    )
    for customer, text in json.loads(sys.stdin.readline()):
        memory.add(text, user_id=customer, infer=False)
    for line in sys.stdin:
        customer, query = json.loads(line)
        theirs, started = {"user_id": customer}, time.perf_counter()
        found = memory.search(query, filters=theirs, top_k=5, threshold=0) if query else memory.get_all(filters=theirs)
        took = time.perf_counter() - started
        assert found["results"]
        print(took * 1000, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
