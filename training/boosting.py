"""Fits boosted trees, and lays them out as the product runs them."""

from typing import Any

import lightgbm
import numpy as np

from listcrawl.segment.auto.trees import Trees


def fit_trees(data: lightgbm.Dataset, count: int, depth: int, **settings: float) -> Trees:
    fixed = {"objective": "binary", "boost_from_average": False, "deterministic": True}
    shape = {"max_depth": depth, "num_leaves": 2**depth, "max_bin": 63}
    booster = lightgbm.train(
        {**fixed, **shape, **settings, "num_threads": 1, "verbose": -1}, data, count
    )
    trees = [_complete(tree["tree_structure"], depth) for tree in booster.dump_model()["tree_info"]]
    feature, threshold, leaf = zip(*trees, strict=True)
    return Trees(np.array(feature), np.array(threshold, np.float32), np.array(leaf, np.float32))


def _complete(root: dict[str, Any], depth: int) -> tuple[list[int], list[float], list[float]]:
    """The tree breadth first, with early leaves repeated down to the full depth."""
    nodes, branch_count = [root], 2**depth - 1
    for place in range(branch_count):
        node = nodes[place]
        nodes += [node.get("left_child", node), node.get("right_child", node)]
    branches, leaves = nodes[:branch_count], nodes[branch_count:]
    return (
        [node.get("split_feature", 0) for node in branches],
        [node.get("threshold", 0) for node in branches],
        [node["leaf_value"] for node in leaves],
    )
