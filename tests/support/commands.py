"""Runs `regulars` as a user would: in a process of its own."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from threading import Thread
from urllib.request import Request, urlopen

REGULARS = [sys.executable, "-c", "from inbox.cli import main; main()"]


class Install:
    def __init__(self, folder, **environment):
        self.folder, self.environment = (
            folder,
            {"REGULARS_DATA_DIR": str(folder / "data"), "REGULARS_EMBEDDING_MODEL": "off", **environment},
        )

    def run(self, *arguments, succeeds=True, **environment):
        options = {"env": os.environ | self.environment | environment, "cwd": self.folder, "timeout": 600}
        result = subprocess.run([*REGULARS, *arguments], capture_output=True, text=True, **options)
        assert (result.returncode == 0) == succeeds and "Traceback" not in result.stderr, result.stderr
        return result

    def init(self):
        self.run(
            "init", "--workspace", "Juniper", "--admin", "ada@example.com", REGULARS_ADMIN_PASSWORD="correct horse"
        )
        self.token = self.run("token", "tests").stdout.removesuffix("\n")
        return self

    def spawned(self, *arguments, stdout=subprocess.DEVNULL):
        options = {"env": os.environ | self.environment, "cwd": self.folder, "stderr": subprocess.STDOUT}
        return subprocess.Popen([*REGULARS, *arguments], stdout=stdout, text=True, **options)

    @contextmanager
    def started(self, command="serve"):
        with self.spawned(command, "--port", "0", stdout=subprocess.PIPE) as process:
            # Unread, a long log would fill the pipe and stop the server.
            process.log = []
            reader = Thread(target=process.log.extend, args=[process.stdout])
            reader.start()
            try:
                wait_until(lambda: process.log or process.poll() is not None)
                found = re.search(r"http://[\d.:]+", "".join(process.log))
                assert found, process.log
                process.address = self.address = found[0]
                yield process
            finally:
                process.terminate()
                reader.join()

    def api(self, path, body=None, method=None, address=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        request = Request(
            f"{address or self.address}/api/v1{path}", body and json.dumps(body).encode(), headers, method=method
        )
        with urlopen(request, timeout=300) as response:
            return json.loads(response.read() or "null")

    def settle(self):
        wait_until(lambda: self.api("/status")["pending_jobs"] == 0)

    def write(self, name, *conversations):
        (self.folder / name).write_text("".join(json.dumps(conversation) + "\n" for conversation in conversations))
        return name


def wait_until(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.05)
    return result
