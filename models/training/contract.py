"""What the model takes and gives. src/recognize/model.rs holds the other side."""

from enum import IntEnum

import numpy as np
import torch
from numpy.typing import NDArray

Plane = NDArray[np.float32]
Pixels = NDArray[np.uint8]

VERSION = "1"
SIDE = 32
# A crop reaches this far past each side of its cell, in cells.
MARGIN = 0.1
TURNS = 8
NO_DIGIT = -1


class Kind(IntEnum):
    """The classes of the `kind` output, in order."""

    BLANK = 0
    PRINTED = 1
    HANDWRITTEN = 2
    MARKS = 3
    OTHER = 4


# The label of a digit whose source does not say whether it is printed.
PRINTED_OR_HANDWRITTEN = len(Kind)


def normalise(cells: torch.Tensor) -> torch.Tensor:
    """[n, 1, SIDE, SIDE] in 0..255 to model input. The floor keeps bare paper flat."""
    mean = cells.mean(dim=(2, 3), keepdim=True)
    centred = cells - mean
    spread = centred.square().mean(dim=(2, 3), keepdim=True).sqrt()
    return centred / (spread + 0.03 * mean + 1.0)


def turned(cells: torch.Tensor, turn: int) -> torch.Tensor:
    """Turns 4 to 7 mirror left and right first; then come `turn % 4` quarter turns clockwise."""
    return torch.rot90(cells.flip(3) if turn >= 4 else cells, -(turn % 4), (2, 3))
