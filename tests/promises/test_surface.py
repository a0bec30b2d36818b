"""What was released keeps working. Mend the code, never `surface.txt`.

The views' columns are held by tests/store/test_released.py, on both databases.
"""

import pytest

from tests.support import surface


@pytest.mark.parametrize("part", surface.PARTS, ids=lambda part: part.__name__)
def test_nothing_promised_is_missing(part):
    promised = {fact for fact in surface.promised() if fact.split()[0] in surface.PARTS[part]}
    assert promised
    assert sorted(promised - set(part())) == []


def test_every_promise_is_checked():
    kinds = {kind for kinds in surface.PARTS.values() for kind in kinds}
    assert {fact.split()[0] for fact in surface.promised()} == kinds
