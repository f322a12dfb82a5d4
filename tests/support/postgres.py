"""A PostgreSQL server of the tests' own, on loopback."""

import os
import resource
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
        self._address = f"postgresql://postgres@127.0.0.1:{self.port}"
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

    def control(self, action, largest_file=resource.RLIM_INFINITY):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, resource.RLIM_INFINITY))

        options = f"--options=-p {self.port} -k {self.folder} -h 127.0.0.1 {self.options}"
        log = f"--log={self.folder}/log"
        self._run("pg_ctl", action, "--wait", "--mode=immediate", log, options, preexec_fn=limit_files)

    def new_database(self, like="template1"):
        name = f"test_{next(self._numbers)}"
        self._ask(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return f"{self._address}/{name}"

    def log_position(self):
        """How far into its current file the write-ahead log has got."""
        return self._ask("SELECT file_offset FROM pg_walfile_name_offset(pg_current_wal_insert_lsn())")[0]

    def _ask(self, statement):
        with psycopg.connect(self._address, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.description and cursor.fetchone()

    def _run(self, program, *arguments, **options):
        command = [self._programs / program, *arguments, f"--pgdata={self.folder}/data"]
        subprocess.run(command, check=True, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL, **options)
