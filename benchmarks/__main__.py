"""python -m benchmarks [NAME ...] runs the named benchmarks, or all of them, and prints their figures."""

import sys
from functools import partial

from benchmarks import backlog, crowd, quality, reader_speed, scale, search
from benchmarks.peers import desks, memories

BENCHMARKS = {
    "quality": quality.main,
    "reader": reader_speed.main,
    "search": search.main,
    "helpdesk": desks.main,
    "mem0": memories.main,
    "crowd": crowd.main,
    "backlog": backlog.main,
    "size": scale.main,
    "crowd-postgres": partial(crowd.main, postgres=True),
    "size-postgres": partial(scale.main, postgres=True),
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"## {name}\n", flush=True)
    BENCHMARKS[name]()
