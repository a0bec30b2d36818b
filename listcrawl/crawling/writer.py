"""Writing to a crawl's database from one thread, so that the reactor never waits for it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, TypeVar

from listcrawl.errors import StorageError
from listcrawl.model import Harvest
from listcrawl.options import Recipe
from listcrawl.store import Database, PreparedPage, Saved, prepare, save_pages

T = TypeVar("T")

_BATCH_PAGES = 50
# Pages come in bursts, as they were cut.
_GATHERING_SECONDS = 0.02


class _Waiting(NamedTuple):
    prepared: PreparedPage
    recipe: Recipe
    committed: asyncio.Future[Saved]


class Writer:
    def __init__(self, database: Database, run_id: int, on_commit: Callable[[Saved], None]) -> None:
        self._database, self._run_id, self._on_commit = database, run_id, on_commit
        self._thread = ThreadPoolExecutor(1, "listcrawl-store")
        self._waiting: list[_Waiting] = []
        self._writing: asyncio.Task[None] | None = None
        self.failure: StorageError | None = None

    async def call(self, function: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(function))

    async def write(self, function: Callable[..., Saved], *arguments: object) -> Saved:
        """Call one of the store's writing functions as a part of this run."""
        if self.failure:
            raise self.failure
        try:
            saved = await self.call(partial(function, self._database, *arguments, self._run_id))
        except StorageError as error:
            self.failure = error
            raise
        self._on_commit(saved)
        return saved

    async def save(self, harvest: Harvest, recipe: Recipe) -> Saved:
        """Return once the page is committed, with what its whole transaction saved."""
        committed = asyncio.get_running_loop().create_future()
        # In the writer's thread, `prepare` would only fight the reactor for the GIL.
        self._waiting.append(waiting := _Waiting(prepare(harvest), recipe, committed))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_waiting())
        return await waiting.committed

    async def _write_waiting(self) -> None:
        while self._waiting:
            if len(self._waiting) < _BATCH_PAGES:
                await asyncio.sleep(_GATHERING_SECONDS)
            batch, self._waiting = self._waiting[:_BATCH_PAGES], self._waiting[_BATCH_PAGES:]
            for recipe in dict.fromkeys(page.recipe for page in batch):
                await self._write_batch([page for page in batch if page.recipe == recipe])

    async def _write_batch(self, batch: list[_Waiting]) -> None:
        save = partial(save_pages, recipe=batch[0].recipe.to_json())
        try:
            saved = await self.write(save, [page.prepared for page in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, StorageError):
                for page in batch:  # One bad page must cost only itself.
                    await self._write_batch([page])
                return
            for page in batch:
                page.committed.set_exception(error)
        else:
            for page in batch:
                page.committed.set_result(saved)

    async def close(self) -> None:
        await self.call(self._database.close)
        self._thread.shutdown()
