"""Rendered shards as rows of examples, and the labels that follow from their markings."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ..contract import Pixels
from ..network import turned
from ..page import CELLS
from .contract import Marking


def rows(work: Path, name: str, key: str) -> list[Pixels]:
    """The examples stay in their shards' arrays, since a second copy might not fit in memory."""
    shards = (np.load(path) for path in sorted(work.glob(f"layout-{name}-*.npz")))
    return [row for shard in shards if key in shard for row in shard[key]]


def labels(work: Path, name: str, key: str) -> Tensor:
    return torch.from_numpy(np.stack(rows(work, name, key)))


def planes(pictures: Iterable[Pixels]) -> Tensor:
    """[n, channels, side, side], with the channels last in memory."""
    return torch.from_numpy(np.stack([np.atleast_3d(p) for p in pictures])).permute(0, 3, 1, 2)


def turned_markings(markings: Tensor, turn: int) -> Tensor:
    """Edges are put between their cells, on a lattice twice as fine, to be turned with them."""
    count, _, size, _ = markings.shape
    fine = markings.new_zeros(count, 2, 2 * size - 1, 2 * size - 1)
    right, below = (
        [Marking.REGION_RIGHT, Marking.CAGE_RIGHT],
        [Marking.REGION_BELOW, Marking.CAGE_BELOW],
    )
    fine[..., ::2, 1::2], fine[..., 1::2, ::2] = markings[:, right, :, :-1], markings[:, below, :-1]
    fine, result = turned(fine, turn), turned(markings, turn).clone()
    result[:, right + below] = 0
    result[:, right, :, :-1], result[:, below, :-1] = fine[..., ::2, 1::2], fine[..., 1::2, ::2]
    return result


def is_variant(markings: Tensor) -> Tensor:
    """Whether each 9x9 grid is anything but a classic one, whose boxes may be unmarked."""
    boxes = torch.zeros(2, CELLS, CELLS)
    boxes[0, :, 2:-1:3] = boxes[1, 2:-1:3] = 1
    regions, others = markings[:, : Marking.CAGE_RIGHT], markings[:, Marking.CAGE_RIGHT :]
    is_jigsaw = (regions != boxes).flatten(1).any(1) & regions.bool().flatten(1).any(1)
    return is_jigsaw | others.bool().flatten(1).any(1)
