"""A PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


class Postgres:
    def __init__(self, options="-c fsync=off"):
        self.options, self._numbers = options, count()

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="regulars-postgres-")), free_port()
        self._programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).parent
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")
        self.control("start")
        return self

    def __exit__(self, *exception):
        self.control("stop")
        shutil.rmtree(self.folder)

    def control(self, action):
        options = f"-p {self.port} -k {self.folder} -h 127.0.0.1 {self.options}"
        self._run("pg_ctl", action, "--wait", "--mode=immediate", f"--log={self.folder}/log", f"--options={options}")

    def new_database(self):
        name, server = f"test_{next(self._numbers)}", f"postgresql://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments, f"--pgdata={self.folder}/data"]
        subprocess.run(command, check=True, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL)
