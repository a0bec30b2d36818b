"""Fits the review and the judge, on readings by networks that never saw the lists' labels."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from lightgbm import Dataset
from sklearn.linear_model import LogisticRegression

from listcrawl.segment.auto.drafts import Draft, draft
from listcrawl.segment.auto.features import encode
from listcrawl.segment.auto.judge import Judge, prior_odds
from listcrawl.segment.auto.network import Network
from listcrawl.segment.auto.review import NETWORK_WEIGHT, circumstances, doubtful_gaps
from listcrawl.segment.auto.trees import Trees
from training.boosting import fit_trees
from training.examples import Example, letters
from training.made_up import MadeUp
from training.material import Material
from training.targets import UNKNOWN, targets_of

_MADE_UP_WEIGHT = 0.3


class Fold(NamedTuple):
    network: Network
    held_out: list[Example]


def fit_review(folds: Sequence[Fold], seed: int) -> Trees:
    parts = []
    for network, held_out in folds:
        tables = [example for example in held_out if example.kind == "records"]
        encoded = encode([example.labelled_part for example in tables])
        reading, cut = network.read(encoded), targets_of(tables, encoded, ()).cut
        gaps = doubtful_gaps(encoded, reading)
        gaps = gaps[cut[gaps] != UNKNOWN]
        in_same_list = np.bincount(encoded.owner[gaps])[encoded.owner[gaps]]
        rows = circumstances(encoded, reading, gaps)
        parts.append((rows, cut[gaps], in_same_list**-0.5, reading.cut[gaps] * NETWORK_WEIGHT))
    rows, answers, weight, prior = map(np.concatenate, zip(*parts, strict=True))
    return fit_trees(
        Dataset(rows, answers, weight=weight / weight.mean(), init_score=prior), count=150, depth=5,
        learning_rate=0.035, feature_fraction=0.3, min_data_in_leaf=40, lambda_l2=10, seed=seed,
    )  # fmt: skip


def held_out_drafts(folds: Sequence[Fold], seed: int) -> list[tuple[Example, Draft]]:
    drafts: list[tuple[Example, Draft]] = []
    for fold in folds:
        review = fit_review([other for other in folds if other is not fold], seed)
        tables = draft([example.labelled_part for example in fold.held_out], fold.network, review)
        drafts += zip(fold.held_out, tables, strict=True)
    return drafts


def made_up_drafts(
    material: Material, folds: Sequence[Fold], seed: int
) -> list[tuple[Example, Draft]]:
    """Few labelled lists are short and bare, and the judge must know those too."""
    maker = MadeUp(material.examples, material.parts, material.texts, Random(seed)).templates
    drafts: list[tuple[Example, Draft]] = []
    for fold in folds:
        lists = [maker.make_list() for _ in range(250)] + [maker.make_prose() for _ in range(50)]
        tables = draft([example.labelled_part for example in lists], fold.network)
        drafts += zip(lists, tables, strict=True)
    return drafts


def fit_judge(
    drafts: Sequence[tuple[Example, Draft]], made_up: Sequence[tuple[Example, Draft]], seed: int
) -> Judge:
    drafts = [(example, table) for example, table in drafts if not example.source.furniture]
    signs = np.array([table.signs for _, table in (*drafts, *made_up)])
    answers = [example.kind == "records" for example, _ in (*drafts, *made_up)]
    weight = [1.0] * len(drafts) + [_MADE_UP_WEIGHT] * len(made_up)
    records = fit_trees(
        Dataset(signs, answers, weight=weight, init_score=prior_odds(signs)), count=300, depth=4,
        learning_rate=0.04, feature_fraction=0.3, extra_trees=True, min_data_in_leaf=15,
        lambda_l2=5, seed=seed,
    )  # fmt: skip
    tables = [(example, table) for example, table in drafts if example.kind == "records"]
    rightness = LogisticRegression(max_iter=1000).fit(
        np.array([table.doubts for _, table in tables]), [is_right(*pair) for pair in tables]
    )
    return Judge(records, np.append(rightness.coef_, rightness.intercept_).astype(np.float32))


def is_right(example: Example, table: Draft) -> bool:
    """Whether every line has the labelled cells. Joining words may be kept or left out."""
    for (line, fields), row in zip(example.records, table.rows, strict=True):
        overlaps = (
            [line.text[max(cut[0], field.start) : min(cut[1], field.end)] for field in fields]
            for cut in filter(None, row)
        )
        found = [text for parts in overlaps if (text := letters("".join(parts)))]
        if found != [letters(line.text[field.start : field.end]) for field in fields]:
            return False
    return True
