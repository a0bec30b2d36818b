"""A real Dask scheduler and worker processes, confined to loopback."""

import json
import os
import subprocess
import sys
from contextlib import suppress

from tests.support.crawls import wait_until

# Left to itself, Dask finds its own address by aiming a socket at a public DNS server.
CONFINED_DASK = """
import sys

def confine(event, arguments):
    if event in ("socket.bind", "socket.connect") and isinstance(arguments[1], tuple):
        if arguments[1][0] not in ("127.0.0.1", "::1"):
            raise RuntimeError(f"{event} to {arguments[1]}")

sys.addaudithook(confine)
from dask.__main__ import main
main()
"""
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class DaskCluster:
    def __init__(self, folder, worker_env=None):
        self._folder, self._env = folder, dict(os.environ)
        self.log = folder / "dask.log"
        self.workers = []
        file = folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", "0", "--scheduler-file", file)
        self._file = file
        self._env |= worker_env or {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in [*self.workers, self.scheduler]:
            process.kill()
            process.wait()

    @property
    def address(self):
        def written():
            assert self.scheduler.poll() is None, self.log.read_text()
            with suppress(OSError, ValueError):
                return json.loads(self._file.read_text())["address"]

        wait_until(written)
        return written()

    def _dask(self, *arguments):
        with self.log.open("a") as log:
            command = [sys.executable, "-c", CONFINED_DASK, *map(str, arguments), *LOOPBACK]
            return subprocess.Popen(command, env=self._env, cwd=self._folder, stderr=log)

    def fill(self, size=2):
        """Start workers until `size` are alive, and wait for them to join."""
        for _ in range(size - sum(worker.poll() is None for worker in self.workers)):
            options = ("--nthreads", "1", "--no-nanny", "--local-directory", self._folder)
            self.workers.append(self._dask("worker", self.address, *options))
        wait_until(lambda: self.log.read_text().count("Registered to") >= len(self.workers))

    def kill_worker(self, pid):
        (worker,) = (worker for worker in self.workers if worker.pid == pid)
        worker.kill()
        worker.wait()
