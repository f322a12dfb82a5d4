"""Each peer comes from PyPI into an environment of its own, which is kept for the next run."""

import subprocess
import venv

from platformdirs import user_cache_path


def python_with(*requirements):
    folder = user_cache_path("regulars") / "peers" / requirements[0]
    if not folder.exists():
        venv.create(folder, with_pip=True)
    python = folder / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "-qq", "--disable-pip-version-check", *requirements], check=True)
    return python
