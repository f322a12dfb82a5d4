import logging
import traceback
from typing import Any


class Discreet(logging.Formatter):
    """Shows where an exception arose but not its message, which may quote a customer."""

    def formatException(self, exc_info: Any) -> str:
        kind, _, trace = exc_info
        return "".join(traceback.format_tb(trace)) + getattr(kind, "__qualname__", "")


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # A tick that finds its lane still busy is skipped by design.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
