"""All that is gathered from the training pages before the network is fitted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from listcrawl.segment.auto.arrays import Ints
from listcrawl.segment.auto.features import encode
from listcrawl.segment.auto.known_words import Vocabulary
from training.examples import Example, read_examples
from training.made_up import MadeUp
from training.running_text import PageText, collect_texts
from training.targets import Fields
from training.unlabelled import unlabelled_lists
from training.word_usage import learn_usage
from training.works import Parts, embedded_parts

# Rarer words and traits could only be learned by heart.
_LISTS_WITH_A_WORD, _LISTS_WITH_A_TRAIT = 12, 5


@dataclass(frozen=True)
class Material:
    examples: list[Example]
    unlabelled: list[Example]
    fields: Fields
    vocabulary: Vocabulary
    parts: Parts
    texts: list[PageText]


def gather(data: Path, seed: int) -> Material:
    """Reads `gold/train`, and only the pages that it names."""
    random, folder = Random(seed), data / "pages"
    examples = list(read_examples(data / "gold" / "train", folder))
    pages = sorted({folder / example.page for example in examples})
    parts, texts = embedded_parts(pages), collect_texts(pages)
    traits = common_traits(examples + MadeUp(examples, parts, texts, random).draw())
    vocabulary = Vocabulary(traits, *learn_usage(pages))
    fields = Fields(data / "gold" / "fields.txt")
    unlabelled = list(unlabelled_lists(folder, examples))
    return Material(examples, unlabelled, fields, vocabulary, parts, texts)


def common_traits(examples: Sequence[Example]) -> Ints:
    counts: Counter[int] = Counter()
    words = set()
    for example in examples:
        encoded = encode([example.labelled_part])
        words.update(encoded.word_hashes[:, [0, 2]].ravel().tolist())
        tables = [encoded.word_hashes, encoded.gap_hashes]
        tables += [encoded.attribute_hashes, encoded.context_hashes]
        counts.update({trait for table in tables for trait in table.ravel().tolist() if trait})
    return np.array([
        trait for trait, count in sorted(counts.items())
        if count >= (_LISTS_WITH_A_WORD if trait in words else _LISTS_WITH_A_TRAIT)
    ])  # fmt: skip
