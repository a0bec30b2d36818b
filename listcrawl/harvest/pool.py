"""Worker processes on this machine.

Batches are processed in any order and stored in the order read, each by the worker that holds it.
So a checkpoint is one position, the database comes out the same with any number of workers, and no
table passes through this process.
"""

import multiprocessing
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Self

from listcrawl.child import describe_exit
from listcrawl.errors import ListcrawlError
from listcrawl.harvest.batches import Batch
from listcrawl.harvest.records import Capture, Damage
from listcrawl.harvest.work import Assignment, Step
from listcrawl.harvest.worker import Reached, Ready, Store, Work, serve
from listcrawl.store import Saved

BATCHES_PER_WORKER = 3
MOST_DEATHS = 5


@dataclass(eq=False, slots=True)
class Member:
    process: BaseProcess
    pipe: Connection
    busy_with: "Task | None" = None

    def send(self, order: Work | Store) -> None:
        # A dead worker is noticed when its pipe is next read.
        with suppress(OSError):
            self.pipe.send(order)


@dataclass(eq=False, slots=True)
class Task:
    number: int
    batch: Batch
    holder: Member | None = None
    ready: bool = False
    storing: bool = False
    reported: bool = False
    deaths: int = 0
    reached: int | None = None


class Pool:
    """Make it before opening a database or starting a thread: neither survives a fork."""

    def __init__(self, size: int) -> None:
        self._members: list[Member] = []
        self._tasks: dict[int, Task] = {}
        for _ in range(size):
            self._start(fork=sys.platform == "linux")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for member in self._members:
            member.process.kill()
        while self._members:
            self._remove(self._members[0])

    def _start(self, *, fork: bool) -> None:
        context = multiprocessing.get_context("fork" if fork else "spawn")
        ours, theirs = context.Pipe()
        inherited = [ours, *(member.pipe for member in self._members)] if fork else []
        process = context.Process(target=serve, args=(theirs, inherited), daemon=True)  # type: ignore[attr-defined]
        # The worker inherits this, and so leaves Ctrl-C to us from its first moment.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            process.start()
        except OSError as error:
            raise ListcrawlError(f"cannot start a worker process: {error.strerror}") from None
        finally:
            signal.signal(signal.SIGINT, handler)
            theirs.close()
        self._members.append(Member(process, ours))

    def _remove(self, member: Member) -> None:
        member.process.kill()
        member.process.join()
        member.pipe.close()
        self._members.remove(member)

    def run(self, batches: Iterator[Batch], assignment: Assignment) -> Iterator[Step]:
        upcoming = (Task(number, batch) for number, batch in enumerate(batches))
        while True:
            self._give_orders(assignment)
            # One batch is read ahead, so that a worker never waits for the disk.
            all_given = all(task.holder for task in self._tasks.values())
            task = next(upcoming, None) if all_given else None
            if task:
                self._tasks[task.number] = task
            elif not self._tasks:
                return
            pipes = {member.pipe: member for member in self._members}
            readable = wait(list(pipes), timeout=0 if task else None)
            for pipe, member in pipes.items():
                if pipe in readable:
                    yield from self._hear(member)

    def _give_orders(self, assignment: Assignment) -> None:
        tasks = self._tasks.values()
        first = next(iter(tasks), None)
        if first and first.holder and first.ready and not first.storing:
            first.storing = True
            first.holder.send(Store(first.number))
        for member in self._members:
            if member.busy_with or sum(t.holder is member for t in tasks) >= BATCHES_PER_WORKER:
                continue
            if not (task := next((task for task in tasks if not task.holder), None)):
                return
            task.holder, member.busy_with = member, task
            member.send(Work(task.number, task.batch, assignment, watched=task.deaths > 0))

    def _hear(self, member: Member) -> Iterator[Step]:
        try:
            message = member.pipe.recv()
        except (EOFError, OSError):
            self._replace(member)
            return
        if isinstance(message, ListcrawlError):
            raise message
        if isinstance(message, Reached) and member.busy_with:
            member.busy_with.reached = message.entry
        elif isinstance(message, Ready):
            task = self._tasks[message.number]
            task.ready, member.busy_with = True, None
            # Told before the checkpoint passes them, so that no interruption can hide them.
            if not task.reported:
                task.reported = True
                yield Step(problems=message.problems)
        elif isinstance(message, Saved):
            batch = self._tasks.pop(next(iter(self._tasks))).batch
            yield Step.of_stored(batch, message)

    def _replace(self, member: Member) -> None:
        self._remove(member)
        cause = describe_exit(member.process.exitcode or 0)
        held = [task for task in self._tasks.values() if task.holder is member]
        if suspect := next((task for task in held if task.storing), member.busy_with):
            self._blame(suspect, cause)
        for task in held:
            task.holder, task.ready, task.storing, task.reached = None, False, False, None
        self._start(fork=False)

    def _blame(self, task: Task, cause: str) -> None:
        """A batch's first death may be chance. At the next, the page in hand is given up."""
        task.deaths += 1
        entries, index = task.batch.entries, None if task.ready else task.reached
        if index is not None and isinstance(page := entries[index].record, Capture):
            damage = Damage(f"it ended a worker process with {cause}", page.document.url)
            entries[index] = entries[index]._replace(record=damage)
            task.deaths, task.reported = 1, False
        elif task.deaths >= MOST_DEATHS:
            raise ListcrawlError(f"worker processes keep ending with {cause}; is memory short?")
