"""The lessons of the networks that see a whole grid's lines and shading."""

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..contract import SIZES, TURNS, Marking, Pixels
from ..dataset import Shards, planes
from ..networks.layers import turned
from ..networks.model import Model
from ..page import CELLS
from .priorities import Priorities

PAGES_PER_BATCH = 32
# A batch of grids holds about this many cells, counting their margins.
CELLS_PER_BATCH = 1200
MARKING_WEIGHTS = torch.tensor([1.5, 1.5, 1, 1, 0.4, 0.6, 1, 1, 1.5, 0.4])[:, None, None]


def recoloured(picture: Pixels) -> Pixels:
    """Sometimes with its channels exchanged or mixed."""
    choice = float(torch.rand(()))
    if choice > 0.4 or picture.ndim == 2:
        return picture
    mixing = torch.eye(3)[torch.randperm(3)] + 0.15 * torch.rand(3, 3) * (choice < 0.2)
    return np.asarray(cv2.transform(picture, (mixing / mixing.sum(1, keepdim=True)).numpy()))


def _turned_picture(picture: Pixels, turn: int) -> Pixels:
    """As `turned` does it."""
    mirrored = cv2.flip(picture, 1) if turn >= 4 else picture
    return np.asarray(cv2.rotate(mirrored, turn % 4 - 1) if turn % 4 else mirrored, np.uint8)


def _turned_markings(markings: Tensor, turn: int) -> Tensor:
    """Edges are put between their cells, on a lattice twice as fine, to be turned with them."""
    count, _, size, _ = markings.shape
    fine = markings.new_zeros(count, 2, 2 * size - 1, 2 * size - 1)
    right = [Marking.REGION_RIGHT, Marking.CAGE_RIGHT]
    below = [Marking.REGION_BELOW, Marking.CAGE_BELOW]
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


def _marking_losses(logits: Tensor, markings: Tensor) -> Tensor:
    """One for each grid. Of a page that is no sudoku, little else matters."""
    losses = functional.binary_cross_entropy_with_logits(logits, markings, reduction="none")
    is_relevant = (markings[:, Marking.FOREIGN, None] == 0).repeat(1, len(Marking), 1, 1)
    is_relevant[:, Marking.FOREIGN] = True
    return (losses * MARKING_WEIGHTS * is_relevant).sum(1).mean((1, 2))


class _Grids:
    """Pictures of one size, with their markings."""

    def __init__(self, shards: Shards, key: str, size: int) -> None:
        self.pictures, self.markings = shards.rows(key), shards.labels(f"markings {size}")
        self.priorities = Priorities(torch.ones(len(self.pictures)), 3)

    def batch(self, count: int) -> tuple[Tensor, Tensor]:
        chosen, turn = self.priorities.draw(count), int(torch.randint(TURNS, ()))
        pictures = (_turned_picture(self.pictures[index], turn) for index in chosen.tolist())
        markings = _turned_markings(self.markings[chosen], turn)
        return planes(map(recoloured, pictures)), markings.float()


class GateLesson:
    def __init__(self, model: Model, shards: Shards) -> None:
        self.net, self.grids = model.gate, _Grids(shards, "pages", CELLS)

    def loss(self) -> Tensor:
        pages, markings = self.grids.batch(PAGES_PER_BATCH)
        classic, cells = self.net(pages)
        losses = functional.cross_entropy(classic, is_variant(markings).long(), reduction="none")
        return self.grids.priorities.mean(losses) + 0.7 * _marking_losses(cells, markings).mean()


class LayoutLesson:
    def __init__(self, model: Model, shards: Shards) -> None:
        self.net = model.layout
        self.grids = {size: _Grids(shards, f"sheets {size}", size) for size in SIZES}
        self.shares = torch.tensor([len(self.grids[size].pictures) * size**1.5 for size in SIZES])
        # Most 9x9 pages are classic, and teach little here.
        nines = self.grids[CELLS]
        nines.priorities.priorities[~is_variant(nines.markings)] = 0.3

    def loss(self) -> Tensor:
        size = SIZES[int(torch.multinomial(self.shares, 1))]
        sheets, markings = self.grids[size].batch(CELLS_PER_BATCH // (size + 1) ** 2)
        near, whole = (_marking_losses(logits, markings) for logits in self.net.stages(sheets))
        # Judging the first stage too makes it find the marks, where the second might guess them.
        return self.grids[size].priorities.mean(whole) + 0.3 * near.mean()
