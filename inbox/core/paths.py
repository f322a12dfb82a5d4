from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries templates, static files and migrations inside the package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
