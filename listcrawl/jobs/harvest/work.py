"""Turning a batch into tables, and storing them. This machine and a cluster both do this."""

from collections.abc import Iterator, Sequence

from listcrawl import stages
from listcrawl.errors import InputError, ListcrawlError, PageRefusedError
from listcrawl.inputs.archives.records import Damage, RawPage, decode
from listcrawl.jobs.harvest.batches import Batch
from listcrawl.jobs.tracking import Step
from listcrawl.model import Harvest
from listcrawl.options import Options, Recipe
from listcrawl.store import Database, PreparedPage, prepare, save_pages
from listcrawl.store.payload_digests import Payload, save_payloads

CUT_SHORT = "it stops midway, so what is unfinished at its end is left out"
STAND_IN = "it looks like a login, maintenance or error page, so the stored tables are kept"
TRIED_AGAIN = "the next run tries it again"

Result = PreparedPage | Damage


def process_records(records: Sequence[RawPage | Damage], options: Options) -> list[Result]:
    pages = [_sifted(each, options) for each in records if not isinstance(each, Damage)]
    harvests = iter(stages.cut_pages(pages, options))
    return [each if isinstance(each, Damage) else _prepared(next(harvests)) for each in records]


def _sifted(page: RawPage, options: Options) -> stages.Sifted | Exception:
    try:
        return stages.sift(decode(page, options.limits), options)
    except Exception as error:
        # A traceback would keep the page's tree in memory while the others are read.
        return error.with_traceback(None)


def _prepared(result: Harvest | Exception) -> Result:
    try:
        return prepare(stages.or_raise(result))
    except (InputError, PageRefusedError) as error:
        return Damage(str(error))
    except ListcrawlError:
        raise
    except MemoryError:
        cause = "there was not enough memory for it"
    except Exception as error:
        # A bug must cost only its page. Libraries also fail in many ways when memory is short.
        cause = f"it could not be processed ({error!r:.200})"
    return Damage(f"{cause}; {TRIED_AGAIN}", try_again=True)


def store_batch(
    db: Database, batch: Batch, results: Sequence[Result], run_id: int, options: Options
) -> Iterator[Step]:
    """Yields the problems before a checkpoint passes them, so that no interruption hides one."""
    pages, payloads, problems, notices = [], [], [], []
    for entry, result in zip(batch.entries, results, strict=True):
        is_whole_file = not entry.position
        if isinstance(result, Damage):
            entry.bookmark.reach(entry.position, try_again=result.try_again or is_whole_file)
            problems.append(entry.explain(result.cause))
            continue
        entry.bookmark.reach(entry.position, try_again=False)
        pages.append(result)
        if is_whole_file and result.page.is_partial:
            notices.append(entry.explain(CUT_SHORT))
        raw, time = entry.record, result.page.fetched_at
        if isinstance(raw, RawPage) and raw.digest and time:
            payloads.append(Payload(result.page.url, time, raw.digest, raw.record_id))
    if problems or notices:
        yield Step(problems=problems, notices=notices)

    for bookmark in batch.ended:
        bookmark.reach_end()
    bookmarks = {entry.bookmark for entry in batch.entries}.union(batch.ended)
    checkpoints = [bookmark.checkpoint() for bookmark in bookmarks]
    save_payloads(db, payloads)
    saved = save_pages(db, pages, run_id, checkpoints, Recipe(options).to_json())
    yield Step(
        counts={**batch.counts, "pages": saved.pages, "tables": saved.tables},
        completed=batch.bytes_read,
        notices=[f"{url}: {STAND_IN}" for url in saved.doubted_urls],
        files_with_revisits=[str(each.file.path) for each in batch.ended if each.has_revisits],
    )
