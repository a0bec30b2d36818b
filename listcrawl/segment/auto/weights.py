"""The learned numbers, and the plain NumPy file that they ship in."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from listcrawl.segment.auto.judge import Judge
from listcrawl.segment.auto.network import Network
from listcrawl.segment.auto.trees import Trees
from listcrawl.segment.auto.vocabulary import Vocabulary

PATH = Path(__file__).with_name("weights.npz")


class Model(NamedTuple):
    network: Network
    review: Trees
    judge: Judge
    names: list[str]


@cache
def load(path: Path = PATH) -> Model:
    with np.load(path, allow_pickle=False) as stored:

        def part(name: str) -> dict[str, Any]:
            keys = (key for key in stored.files if key.startswith(name + "/"))
            return {key.partition("/")[2]: stored[key] for key in keys}

        layers = {name: values.astype(np.float32) for name, values in part("network").items()}
        return Model(
            Network(layers, Vocabulary(**part("vocabulary"))),
            Trees(**part("review")),
            Judge(Trees(**part("records")), stored["rightness"]),
            stored["names"].tolist(),
        )


def save(model: Model, path: Path = PATH) -> None:
    parts: dict[str, dict[str, Any]] = {
        "network": {
            key: values.astype(np.float16) for key, values in model.network.weights.items()
        },
        "vocabulary": model.network.vocabulary._asdict(),
        "review": model.review._asdict(),
        "records": model.judge.records._asdict(),
    }
    arrays = {f"{name}/{key}": array for name, part in parts.items() for key, array in part.items()}
    np.savez_compressed(
        path, names=np.array(model.names), rightness=model.judge.rightness, **arrays
    )
