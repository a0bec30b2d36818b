"""Which network learns from what.

Four networks each go without a quarter of the pages. Their mistakes there teach the review and the
judge, and their votes label more lists for the network that ships.
"""

from collections.abc import Sequence
from zlib import crc32

from listcrawl.segment.auto.network import Network
from training.examples import Example
from training.fit import Learner
from training.judging import Fold
from training.material import Material
from training.self_labelling import Committee, label

FOLDS = 4
FIRST_EPOCHS, SECOND_EPOCHS, FINAL_EPOCHS = 7, 10, 60


def fold_of(example: Example) -> int:
    return crc32(example.page.encode()) % FOLDS


def fit_fold(material: Material, seed: int, number: int) -> Fold:
    """It also learns from its own labels, so that it errs as the final network does."""
    labelled, unlabelled = (
        [example for example in examples if fold_of(example) != number]
        for examples in (material.examples, material.unlabelled)
    )
    learner = Learner(material, labelled, seed + number + 1)
    first = learner.fit(FIRST_EPOCHS)
    second = learner.fit(SECOND_EPOCHS, list(label(unlabelled, first, material.names)))
    return Fold(second, [example for example in material.examples if fold_of(example) == number])


def fit_final(material: Material, folds: Sequence[Fold], seed: int) -> Network:
    committee = Committee([fold.network for fold in folds])
    self_labelled = list(label(material.unlabelled, committee, material.names))
    return Learner(material, material.examples, seed).fit(FINAL_EPOCHS, self_labelled)
