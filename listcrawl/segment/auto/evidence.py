"""The figures from which a list is judged to hold records, and its table to be right."""

import math
import re
from collections.abc import Sequence

import numpy as np

from listcrawl.model import HtmlList
from listcrawl.segment.auto import lexicon, markup
from listcrawl.segment.auto.arrays import Floats, Groups, Ints, run_starts, sigmoid
from listcrawl.segment.auto.cuts import Cells
from listcrawl.segment.auto.features import Encoded
from listcrawl.segment.auto.network import Reading

# The first signs are the network's own log-odds of records: against all else, prose and menus.
NETWORK_ODDS, _AGAINST_PROSE, _AGAINST_MENU = range(3)
_COMMON_ROLES = 16
_MENU_HEADING = re.compile(r"\b(?:" + "|".join(lexicon.MENU_HEADINGS) + ")", re.IGNORECASE)
_HOST = re.compile(r"\w+://([^/]*)")


def signs_of_records(
    lists: Sequence[HtmlList], encoded: Encoded, reading: Reading, cells: Cells, roles: Floats
) -> Floats:
    """A row for each list: how its lines look on average, and at their likeliest cut."""
    tokens, lines = encoded.tokens, Groups(encoded.line)
    first, last = lines.starts, lines.starts + lines.sizes - 1
    logits = np.where(run_starts(encoded.line), -20, reading.cut)
    strongest = np.lexsort((-logits, encoded.line))[first]
    counts = np.bincount(cells.line)
    first_cell = counts.cumsum() - counts
    last_cell = first_cell + counts - 1
    start, end = tokens.start[encoded.token], tokens.end[encoded.token]
    lengths = np.log(end[cells.first + cells.words.sizes - 1] - start[cells.first])
    endings = [tokens.gaps[token + 1][-1:] for token in encoded.token[last].tolist()]
    measures = np.array([
        logits[strongest].clip(-8, 8), np.maximum.reduceat(reading.field_start, first).clip(-8, 8),
        counts > 1, np.minimum(counts, 5), np.log(np.diff(tokens.line_offset)),
        lengths[first_cell], lengths[last_cell], np.isin(endings, list(".!?。")),
        np.isin(endings, list(",;")), [tokens.words[t].islower() for t in encoded.token[first]],
        lines.means(encoded.dense[:, markup.LINK, None])[:, 0],
    ], np.float32).T  # fmt: skip
    owners = Groups(encoded.owner[first])
    means = owners.means(measures)
    per_line = [
        encoded.dense[strongest], encoded.dense[first, : markup.FAMILY_COUNT],
        encoded.dense[last, : markup.FAMILY_COUNT],
        roles[first_cell, :_COMMON_ROLES], roles[last_cell, :_COMMON_ROLES],
    ]  # fmt: skip
    kind = reading.kind
    return np.concatenate([
        (kind[:, :1] - np.logaddexp(kind[:, 1:2], kind[:, 2:])), kind[:, :1] - kind[:, 1:],
        means, (owners.means(measures**2) - means**2).clip(0) ** 0.5,
        owners.means(np.concatenate(per_line, 1)), [_setting(html_list) for html_list in lists],
    ], 1, dtype=np.float32)  # fmt: skip


def looks_like_a_menu(signs: Floats) -> bool:
    """Rather than like prose."""
    return bool(signs[_AGAINST_MENU] < signs[_AGAINST_PROSE])


def _setting(html_list: HtmlList) -> list[float]:
    """Where the list stands on its page, and where its links lead."""
    links = [span.href for line in html_list.lines[:12] for span in line.spans if span.href]
    hosts = {match and match[1] for match in map(_HOST.match, links)}
    around = set(html_list.surroundings)
    return [
        html_list.tag == "ol",
        len(html_list.heading_path),
        min(len(html_list.heading), 60),
        bool(_MENU_HEADING.search(html_list.heading[:200])),
        len(around & lexicon.MENU_SURROUNDINGS),
        len(around & lexicon.CONTENT_SURROUNDINGS),
        "mw" in around or "parser" in around,
        min(len(around), 30),
        len(hosts) / max(len(links), 1),
        sum("#" in link for link in links) / max(len(links), 1),
        sum(link.lower().endswith((".pdf", ".ps", ".gz")) for link in links) / max(len(links), 1),
    ]


def doubts(odds: Floats, fits: Floats, counts: Ints, width: int) -> Floats:
    """How unsure the cuts were, and how ragged the table is."""
    cells_a_line = len(fits) / len(counts)
    return np.array([
        math.log(sigmoid(-odds).sum() + 1e-2),
        math.log(sigmoid(-2 * odds).sum() + 1e-4),
        min(odds.min(), 10),
        math.log(cells_a_line),
        np.bincount(counts).max() / len(counts),
        cells_a_line / width,
        min(fits.min(), 4),
    ], np.float32)  # fmt: skip
