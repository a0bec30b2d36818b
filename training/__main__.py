"""Rebuild the weights of `auto` from DATA/gold/train and the pages that it names."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from listcrawl.segment.auto import weights
from training.judging import fit_judge, fit_review, held_out_drafts, is_right, made_up_drafts
from training.material import gather
from training.rounds import FOLDS, fit_final, fit_fold


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds gold/ and pages/")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=weights.PATH)
    options = parser.parse_args()
    if not any(options.data.glob("gold/train/*.jsonl")):
        parser.error(f"{options.data} has no gold/train/*.jsonl")

    material = gather(options.data, options.seed)
    print(f"{len(material.examples)} labelled lists, {len(material.unlabelled)} unlabelled")
    with ProcessPoolExecutor(min(FOLDS, os.cpu_count() or 1), get_context("spawn")) as pool:
        folds = list(pool.map(partial(fit_fold, material, options.seed), range(FOLDS)))
    drafts = held_out_drafts(folds, options.seed)
    right = [is_right(example, table) for example, table in drafts if example.kind == "records"]
    print(f"{sum(right) / len(right):.1%} of held-out record lists are wholly right")

    network = fit_final(material, folds, options.seed)
    review = fit_review(folds, options.seed)
    judge = fit_judge(drafts, made_up_drafts(material, folds, options.seed), options.seed)
    weights.save(weights.Model(network, review, judge, material.names), options.output)
    print(f"wrote {options.output}")


if __name__ == "__main__":
    main()
