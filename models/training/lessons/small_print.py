"""The lessons of the networks that read sums and pencil marks."""

import torch
from torch import Tensor
from torch.nn import functional

from ..contract import MARKS, NO_SUM, OTHER_SUM
from ..dataset import Shards, planes
from ..networks.layers import normalise, opponents
from ..networks.model import Model
from .layout import recoloured
from .priorities import Priorities

CROPS_PER_BATCH = 128
TRANSPOSED_PER_BATCH = 4
INVERTED_PER_BATCH = 16


def _shifted(crops: Tensor) -> Tensor:
    """By up to two pixels, so that a crop seldom looks the same twice."""
    left, top = torch.randint(-2, 3, (2,)).tolist()
    return functional.pad(crops, (left, -left, top, -top), mode="replicate")


def bits(marks: Tensor) -> Tensor:
    """For each cell, whether it has each mark."""
    return (marks[:, None] >> torch.arange(MARKS) & 1).float()


class SumsLesson:
    def __init__(self, model: Model, shards: Shards) -> None:
        self.net, self.corners, self.sums = (
            model.sums,
            shards.rows("corners"),
            shards.labels("sums"),
        )
        self.priorities = Priorities(torch.ones(len(self.sums)), 5)

    def loss(self) -> Tensor:
        chosen = self.priorities.draw(CROPS_PER_BATCH)
        corners = _shifted(planes(self.corners[index] for index in chosen.tolist()))
        sums = self.sums[chosen].long()
        # In a mirrored grid, one of the turns puts the sums in the right corner, on their sides.
        part = slice(-TRANSPOSED_PER_BATCH, None)
        corners[part] = corners[part].transpose(2, 3).clone()
        sums[part] = torch.where(sums[part] == NO_SUM, NO_SUM, OTHER_SUM)
        losses = functional.cross_entropy(self.net(normalise(corners)), sums, reduction="none")
        return self.priorities.mean(losses)


class MarksLesson:
    def __init__(self, model: Model, shards: Shards) -> None:
        self.net, self.closes = model.marks, shards.rows("closes")
        self.marks = bits(shards.labels("marks"))
        self.priorities = Priorities(torch.ones(len(self.marks)), 3)

    def loss(self) -> Tensor:
        chosen = self.priorities.draw(CROPS_PER_BATCH)
        closes = _shifted(planes(recoloured(self.closes[index]) for index in chosen.tolist()))
        closes[:INVERTED_PER_BATCH] = 255 - closes[:INVERTED_PER_BATCH]
        logits, marks = self.net(opponents(closes)), self.marks[chosen]
        losses = functional.binary_cross_entropy_with_logits(logits, marks, reduction="none")
        return self.priorities.mean(losses.sum(1))
