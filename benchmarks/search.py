"""Scores recall's search of past messages through a running desk: python -m benchmarks.search [FILE.jsonl]"""

import json
import statistics
import sys
from pathlib import Path

from benchmarks.timing import MODEL, milliseconds, running_desk, signed_in

HISTORIES = Path(__file__).parent / "cases" / "search.jsonl"


def main(file=HISTORIES):
    histories = list(map(json.loads, Path(file).read_text(encoding="utf-8").splitlines()))
    questions, shares = (
        [(history["customer"], question) for history in histories for question in history["questions"]],
        [],
    )
    with running_desk(0, model=MODEL) as install:
        for history in histories:
            for conversation in history["conversations"]:
                install.api("/conversations", conversation)
        install.settle()
        client = signed_in(install)

        def ask(number):
            customer, question = questions[number]
            snippets = client.get(f"/api/v1/customers/{customer}/recall", params={"q": question["q"]}).json()[
                "snippets"
            ]
            evidence = set(question["evidence"])
            shares.append(len(evidence & {snippet["message_id"] for snippet in snippets}) / len(evidence))

        durations = [milliseconds(ask, number) for number in range(len(questions))]
    print(f"recall@5 {statistics.mean(shares):.3f}, median {statistics.median(durations):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
