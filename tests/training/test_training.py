"""Trains on toy lists, and holds the product's NumPy network to the one that was trained."""

from random import Random

import numpy as np
import pytest

from listcrawl.model import HtmlList
from listcrawl.segment.auto import segment_with, weights
from listcrawl.segment.auto.arrays import Steps
from listcrawl.segment.auto.features import encode
from listcrawl.segment.auto.known_words import Vocabulary

torch = pytest.importorskip("torch", reason="needs the train extra")
pytest.importorskip("sentence_transformers", reason="needs the train extra")

from training import recipe  # noqa: E402
from training.compose import Piece, compose  # noqa: E402
from training.examples import Example, Record  # noqa: E402
from training.fit import Learner  # noqa: E402
from training.material import common_traits  # noqa: E402
from training.targets import Fields  # noqa: E402

WORDS = ["Salt", "Road", "Grey", "Heron", "Mill", "Tide", "Stone", "Bridge", "Last", "Tram"]
FIELDS = (
    "name:\ntitle: song\nkey:\ndescription:\nnote:\nvalue:\nyear:\ndate:\nisbn:\ndoi:\nemail:\n"
)


def toy_list(random, slips=0.0):
    """Years and titles in one of two layouts, or prose. A slip is a label that misses the cut."""

    def words():
        return " ".join(random.sample(WORDS, random.randint(1, 3)))

    def record(layout):
        year, title = Piece(str(random.randint(1900, 2020)), 0), Piece(words(), 1)
        if layout == "prose":
            return compose([Piece(f"{words()} is old, and {words().lower()} is not.")])
        pieces = [year, Piece(" - "), title] if layout == "dash" else [title, Piece(", "), year]
        if random.random() < slips:
            pieces = [Piece("".join(piece.text for piece in pieces), 1)]
        return compose(pieces)

    layout = random.choice(["dash", "comma", "prose"])
    records = tuple(record(layout) for _ in range(4))
    if layout == "prose":
        return Example(HtmlList(()), records, "single")
    return Example(HtmlList(()), records, names=("year", "song"))


def unlabelled(example):
    return Example(example.source, tuple(Record(each.line) for each in example.records), None)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("training"), Random(0)
    (folder / "fields.txt").write_text(FIELDS)
    fields, examples = Fields(folder / "fields.txt"), [toy_list(random) for _ in range(160)]
    vocabulary = Vocabulary(common_traits(examples), np.array([1]), np.ones((2, 4), np.int8))
    teacher = Learner(recipe.TEACHER, vocabulary, fields, seed=0).fit(examples, 10, list)
    # The student sees no label of the lists with commas, so it can only learn them by being taught.
    examples = [
        unlabelled(each) if ", " in each.records[0].line.text else each for each in examples
    ]
    learner = Learner(recipe.STUDENT, vocabulary, fields, seed=1, teachers=[teacher])
    network = learner.fit(examples, epochs=10, draw_more=list)
    unseen = [toy_list(random, slips=0.02) for _ in range(100)]
    weights.save(recipe.finish(network, fields.names, unseen), folder / "weights.npz")
    return learner.network, network, folder / "weights.npz"


def test_the_trained_and_the_shipped_form_of_the_network_agree(trained):
    trainable, network, _ = trained
    encoded = encode([toy_list(Random(seed)).labelled_part for seed in range(8)])
    with torch.no_grad():
        expected = trainable.eval()(encoded)
    for name, scores in network.read(encoded, Steps(encoded.line))._asdict().items():
        np.testing.assert_allclose(scores, getattr(expected, name), atol=1e-3, err_msg=name)


def test_the_saved_model_cuts_names_and_judges_new_lists(trained):
    model = weights.load(trained[2])
    examples = [toy_list(Random(seed)) for seed in range(100, 120)]
    answers = segment_with(model, [example.labelled_part for example in examples])
    for example, answer in zip(examples, answers, strict=True):
        assert (answer.verdict is None) == (example.kind == "records")
        if example.kind == "records":
            assert answer.rows == tuple(tuple(f[:2] for f in r.fields) for r in example.records)
            assert sorted(answer.names) == ["title", "year"]


def test_weights_of_other_features_are_refused(trained, tmp_path):
    with np.load(trained[2]) as stored:
        np.savez(tmp_path / "old.npz", **{**stored, "features": stored["features"][1:]})
    with pytest.raises(weights.ListcrawlError, match="other features"):
        weights.load(tmp_path / "old.npz")
