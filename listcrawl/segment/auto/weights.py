"""The learned numbers, and the plain NumPy file that they ship in."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from listcrawl.segment.auto.judge import Judge
from listcrawl.segment.auto.network import Network
from listcrawl.segment.auto.vocabulary import Vocabulary

PATH = Path(__file__).with_name("weights.npz")
_LAYER = "layer."


class Model(NamedTuple):
    network: Network
    judge: Judge
    names: list[str]


@cache
def load(path: Path = PATH) -> Model:
    with np.load(path, allow_pickle=False) as stored:
        layers = {
            key.removeprefix(_LAYER): stored[key].astype(np.float32)
            for key in stored.files
            if key.startswith(_LAYER)
        }
        vocabulary = Vocabulary(*(stored[key] for key in Vocabulary._fields))
        judge = Judge(*(stored[key] for key in Judge._fields))
        return Model(Network(layers, vocabulary), judge, stored["names"].tolist())


def save(model: Model, path: Path = PATH) -> None:
    network = model.network
    layers = {_LAYER + key: values.astype(np.float16) for key, values in network.weights.items()}
    arrays = {**layers, **network.vocabulary._asdict(), **model.judge._asdict()}
    np.savez(path, allow_pickle=False, names=np.array(model.names), **arrays)
