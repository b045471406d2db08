"""The networks that see a whole grid's lines and shading. Each takes levels of 0 to 255."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..contract import Marking
from ..page import CELLS
from .layers import convolutions, packed


def _pointwise(layer: nn.Linear, planes: Tensor) -> Tensor:
    return functional.conv2d(planes, layer.weight[:, :, None, None], layer.bias)


def _levelled(picture: Tensor) -> Tensor:
    """Gives a grid's lines and symbols one contrast, and makes them dark if they are light."""
    sample = picture[:, :, ::7]
    mean, rows = sample.mean((2, 3), keepdim=True), sample.mean(1, keepdim=True)
    ridges = rows[..., :-6] + rows[..., 6:] - 2 * rows[..., 3:-3]
    squares = ridges * ridges
    polarity = (squares * ridges).mean((2, 3), keepdim=True).sign()
    gain = polarity / (0.4 * squares.mean((2, 3), keepdim=True).sqrt() + 3)
    if not torch.jit.is_tracing():
        # PyTorch is slow to repeat three numbers along a row.
        mean = packed(mean.expand_as(picture[:, :, :1]))
    return packed((picture - mean) * gain)


def _pooled(planes: Tensor) -> Tensor:
    return torch.cat([planes.mean((2, 3), keepdim=True), planes.amax((2, 3), keepdim=True)], 1)


class Gate(nn.Module):
    """A grey 9x9 grid to logits of classic or not, and of markings, which only training uses."""

    def __init__(self) -> None:
        super().__init__()
        self.body = convolutions(1, (8, 4, 3, 0), (16, 4, 3, 0), (32, 4, 3))
        self.places = nn.Parameter(torch.zeros(1, 32, CELLS, CELLS))
        self.near = convolutions(32, (32, 3, 1), (64, 1, 1, 0))
        self.markings = nn.Linear(64, len(Marking))
        self.head = nn.Sequential(nn.Linear(128, 48), nn.ReLU(), nn.Linear(48, 2))

    def forward(self, page: Tensor) -> tuple[Tensor, Tensor]:
        cells = self.near(self.body(_levelled(page)) + self.places)
        return self.head(_pooled(cells).flatten(1)), _pointwise(self.markings, cells)


class _Context(nn.Module):
    """Shows each cell its neighbours and the whole grid, since thick and shaded are relative."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.whole, self.out = nn.Linear(2 * width, width), nn.Linear(width, width)
        self.near = convolutions(width, (width, 3, 1))

    def forward(self, cells: Tensor) -> Tensor:
        compared = cells + _pointwise(self.whole, _pooled(cells))
        return cells + _pointwise(self.out, self.near(compared))


class Layout(nn.Module):
    """A grid of any size to logits of each cell's markings."""

    def __init__(self) -> None:
        super().__init__()
        self.body = convolutions(3, (32, 6, 4), (48, 3, 2), (48, 3, 2), (48, 3, 1), (64, 4, 2, 0))
        self.context = nn.Sequential(*(_Context(64) for _ in range(3)))
        self.markings = nn.Linear(64, len(Marking))

    def stages(self, sheet: Tensor) -> tuple[Tensor, Tensor]:
        """The logits from each cell's surroundings alone, and in the light of the whole grid."""
        cells = self.body(_levelled(sheet))
        return _pointwise(self.markings, cells), _pointwise(self.markings, self.context(cells))

    def forward(self, sheet: Tensor) -> Tensor:
        return _pointwise(self.markings, self.context(self.body(_levelled(sheet))))
