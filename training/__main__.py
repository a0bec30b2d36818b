"""Rebuild the weights of `auto` from DATA/gold/train and the pages that it names."""

import argparse
import gc
from pathlib import Path

from listcrawl.segment.auto import weights
from training.material import gather
from training.recipe import EPOCHS, report, train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds gold/ and pages/")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--output", type=Path, default=weights.PATH)
    options = parser.parse_args()
    if not any(options.data.glob("gold/train/*.jsonl")):
        parser.error(f"{options.data} has no gold/train/*.jsonl")

    material = gather(options.data, options.seed)
    # The lists live to the end, and would only slow the collector down.
    gc.freeze()
    print(f"{len(material.examples)} labelled lists, {len(material.unlabelled)} others", flush=True)
    model = train(material, options.seed, options.epochs)
    weights.save(model, options.output)
    print(f"wrote version {model.version} to {options.output}")
    print(report(model, material))


if __name__ == "__main__":
    main()
