"""Memory settings for a process that listcrawl owns. The library never applies them to a caller."""

import gc

_LARGER_THAN_A_BATCH = 16 << 20


def tune_for_many_pages() -> None:
    # Reference counts free nearly all that imports and pages make: frequent collections only cost.
    gc.set_threshold(500_000)
    # Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise each batch
    # hands its arrays back to the system, and the next one pays to fault them in again.
    bytes(_LARGER_THAN_A_BATCH)
