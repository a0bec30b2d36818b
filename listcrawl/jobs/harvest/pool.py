"""Worker processes on this machine. They make tables; the parent reads and stores, in order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent import futures
from multiprocessing.connection import wait
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

import pebble

from listcrawl.errors import ListcrawlError
from listcrawl.inputs.archives.records import Damage, RawPage
from listcrawl.jobs.child import describe_exit
from listcrawl.jobs.harvest.batches import Batch
from listcrawl.jobs.harvest.work import TRIED_AGAIN, Result, process_records
from listcrawl.memory import tune_for_many_pages
from listcrawl.options import Options
from listcrawl.segment import get_method

BATCHES_PER_WORKER = 2
MOST_BYTES_HELD = 256 << 20
TIMEOUT_SECONDS = 900
_WATCH_SECONDS = 0.5

_Task = futures.Future[list[Result]]


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _WorkerLostError(Exception):
    """The message says how, as in "it ended a worker process with signal 9"."""


class WorkerPool:
    def __init__(self, size: int, options: Options) -> None:
        self._size, self._options = size, options
        self._start()

    def _start(self) -> None:
        context: Any = _SpawnContext()
        # A fork is quicker and shares the model's memory, but is safe only without other threads.
        if sys.platform == "linux" and threading.active_count() == 1:
            get_method(self._options.method)
            context = multiprocessing.get_context("fork")
        others = set(multiprocessing.active_children())
        self._pool = pebble.ProcessPool(self._size, initializer=_begin_worker, context=context)
        try:
            self._pool.active  # noqa: B018  Asking starts the workers.
        except futures.BrokenExecutor as error:
            self.close()
            raise ListcrawlError(f"cannot start a worker process: {error.__cause__}") from None
        self._workers = set(multiprocessing.active_children()) - others

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()

    def process(self, batches: Iterable[Batch]) -> Iterator[tuple[Batch, list[Result]]]:
        """Each batch with a result for each of its entries, in the order given."""
        pending: deque[tuple[Batch, _Task]] = deque()
        for batch in batches:
            pending.append((batch, self._submit(batch.records)))
            while len(pending) > BATCHES_PER_WORKER * self._size or _is_large(pending):
                yield from self._collect(pending)
        while pending:
            yield from self._collect(pending)

    def _collect(self, pending: deque[tuple[Batch, _Task]]) -> Iterator[tuple[Batch, list[Result]]]:
        """The oldest batch. If a worker was lost, all the batches, done again page by page."""
        try:
            results = self._wait(pending[0][1])
        except _WorkerLostError:
            while pending:
                batch, _ = pending.popleft()
                yield batch, [self._process_alone(record) for record in batch.records]
        else:
            yield pending.popleft()[0], results

    def _process_alone(self, record: RawPage | Damage) -> Result:
        try:
            return self._wait(self._submit([record]))[0]
        except _WorkerLostError as error:
            cause = str(error)
        try:
            self._wait(self._submit([]))
        except _WorkerLostError:
            raise ListcrawlError("worker processes keep ending; is memory short?") from None
        return Damage(f"{cause}; {TRIED_AGAIN}", try_again=True)

    def _submit(self, records: Sequence[RawPage | Damage]) -> _Task:
        try:
            return self._pool.schedule(
                process_records, (records, self._options), timeout=TIMEOUT_SECONDS
            )
        except RuntimeError:
            return futures.Future()  # The pool is broken, which `_wait` will find.

    def _wait(self, task: _Task) -> list[Result]:
        """Pebble replaces a dead worker, but one that dies while it holds the lock on their shared
        pipe leaves the others waiting for ever. So any death means a new pool."""
        while not futures.wait([task], _WATCH_SECONDS).done and self._pool.active:
            if wait([worker.sentinel for worker in self._workers], timeout=0):
                break
        error = task.exception() if task.done() else None
        if isinstance(error, ListcrawlError):
            raise error
        if task.done() and not error:
            return task.result()
        self.close()
        codes = {worker.exitcode for worker in self._workers} - {0, -signal.SIGTERM}
        self._start()
        # Pebble ends a slow worker first, and only then fails its task.
        if task.done() and isinstance(task.exception(), TimeoutError):
            raise _WorkerLostError(f"it took longer than {TIMEOUT_SECONDS} seconds")
        how = f" with {describe_exit(code)}" if (code := next(iter(codes), None)) else ""
        raise _WorkerLostError(f"it ended a worker process{how}")


def _is_large(pending: Iterable[tuple[Batch, _Task]]) -> bool:
    return sum(batch.size for batch, _ in pending) > MOST_BYTES_HELD


def _begin_worker() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # What was inherited stays shared, and database connections among it stay unclosed.
    gc.freeze()
    tune_for_many_pages()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class _SpawnProcess(SpawnProcess):
    """A spawned process would run the user's script again, which may have no `__main__` guard."""

    _starting = threading.Lock()

    def start(self) -> None:
        with self._starting:
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main


class _SpawnContext(SpawnContext):
    Process = _SpawnProcess
