"""From the gathered material to a whole model."""

from collections.abc import Sequence
from hashlib import sha256
from random import Random
from zlib import crc32

import numpy as np

from listcrawl.segment.auto.drafts import draft
from listcrawl.segment.auto.network import Network
from listcrawl.segment.auto.weights import Model
from training.calibration import calibrate, rightness
from training.examples import Example
from training.fit import Learner
from training.made_up import MadeUp
from training.material import Material
from training.network import Shape
from training.variation import Variations

GENERATION = 3
# The shipped network's width sets the speed of a crawl. Its teachers' does not.
STUDENT, EPOCHS = Shape(width=96, dropout=0.1), 14
TEACHER, TEACHERS = Shape(width=128, dropout=0.2), 3
UNLABELLED_AN_EPOCH = 3000
# The network never sees the labels of one page in so many. Its mistakes there set the confidences.
HELD_OUT_ONE_IN = 8


def train(material: Material, seed: int, epochs: int = EPOCHS) -> Model:
    """The teachers get half as many epochs: with more, they learn the labels by heart."""
    labelled, random = [each for each in material.examples if not is_held_out(each)], Random(seed)
    unlabelled = [each for each in material.unlabelled if not is_held_out(each)]
    made_up = MadeUp(labelled, material.parts, material.texts, random)

    def learner(shape: Shape, teachers: Sequence[Network] = ()) -> Learner:
        return Learner(
            shape, material.vocabulary, material.fields, random.getrandbits(32), teachers
        )

    def draw_more() -> list[Example]:
        return made_up.draw() + random.sample(unlabelled, min(UNLABELLED_AN_EPOCH, len(unlabelled)))

    half = (epochs + 1) // 2
    teachers = [learner(TEACHER).fit(labelled, half, made_up.draw) for _ in range(TEACHERS)]
    network = learner(STUDENT, teachers).fit(labelled, epochs, draw_more)

    held_out = list(filter(is_held_out, material.examples))
    lists = [*held_out, *map(Variations(held_out, random).varied, held_out)]
    lists += [made_up.templates.make_list() for _ in held_out]
    lists += [made_up.templates.make_prose() for _ in held_out[::8]]
    lists += [made_up.templates.make_menu() for _ in held_out[::8]]
    return finish(network, material.fields.names, lists)


def finish(network: Network, fields: list[str], unseen: Sequence[Example]) -> Model:
    """The network as it will be stored, with its confidences and a version that names it."""
    stored = {k: v.astype(np.float16).astype(np.float32) for k, v in network.weights.items()}
    network = Network(stored, network.vocabulary)
    digest = sha256(b"".join(values.tobytes() for values in stored.values())).hexdigest()
    return Model(f"{GENERATION}.{digest[:6]}", fields, network, calibrate(network, fields, unseen))


def is_held_out(example: Example) -> bool:
    return crc32(example.page.encode()) % HELD_OUT_ONE_IN == 0


def report(model: Model, material: Material) -> str:
    tables = [each for each in material.examples if is_held_out(each) and each.kind == "records"]
    found = draft([each.labelled_part for each in tables], model.network, model.fields)
    cells, lines, lists = (flags.mean() for flags in rightness(tables, found))
    return f"right in held-out lists: {cells:.1%} of cells, {lines:.1%} of lines, {lists:.1%} whole"
