"""The four networks. Each takes levels of 0 to 255."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..contract import TURNS
from ..network import convolutions, grey, normalise, opponents
from ..page import CELLS
from .contract import CHARACTERS, SUMS, Content, Marking


def _fresh(depth: int, *shapes: tuple[int, ...]) -> nn.Sequential:
    layers = convolutions(depth, *shapes)
    for name, weights in layers.named_parameters():
        if name.endswith("weight"):
            nn.init.kaiming_normal_(weights, nonlinearity="relu")
    return layers


def _pointwise(layer: nn.Linear, planes: Tensor) -> Tensor:
    return functional.conv2d(planes, layer.weight[:, :, None, None], layer.bias)


def _packed(planes: Tensor) -> Tensor:
    """In the order of memory in which PyTorch convolves fastest."""
    if torch.jit.is_tracing():
        return planes
    return planes.contiguous(memory_format=torch.channels_last)


def _levelled(picture: Tensor) -> Tensor:
    """Gives a grid's lines and symbols one contrast, and makes them dark if they are light."""
    sample = picture[:, :, ::7].float()
    mean, rows = sample.mean((2, 3), keepdim=True), sample.mean(1, keepdim=True)
    ridges = rows[..., :-6] + rows[..., 6:] - 2 * rows[..., 3:-3]
    squares = ridges * ridges
    polarity = (squares * ridges).mean((2, 3), keepdim=True).sign()
    gain = polarity / (0.4 * squares.mean((2, 3), keepdim=True).sqrt() + 3)
    if not torch.jit.is_tracing():
        # PyTorch is slow to repeat three numbers along a row.
        mean = _packed(mean.expand_as(picture[:, :, :1]))
    return _packed((picture - mean.to(picture.dtype)) * gain.to(picture.dtype))


def _pooled(planes: Tensor) -> Tensor:
    return torch.cat([planes.mean((2, 3), keepdim=True), planes.amax((2, 3), keepdim=True)], 1)


class Gate(nn.Module):
    """A grey grid to logits of plain or not, and of its markings, which only training uses."""

    def __init__(self) -> None:
        super().__init__()
        self.body = _fresh(1, (8, 4, 3, 0), (16, 4, 3, 0), (32, 4, 3))
        self.places = nn.Parameter(torch.zeros(1, 32, CELLS, CELLS))
        self.near = _fresh(32, (32, 3, 1), (64, 1, 1, 0))
        self.markings = nn.Linear(64, len(Marking))
        self.plain = nn.Sequential(nn.Linear(128, 48), nn.ReLU(), nn.Linear(48, 2))

    def forward(self, page: Tensor) -> tuple[Tensor, Tensor]:
        cells = self.near(self.body(_levelled(page)) + self.places)
        return self.plain(_pooled(cells).flatten(1)), _pointwise(self.markings, cells)


class _Context(nn.Module):
    """Shows each cell its neighbours and the whole grid, since thick and shaded are relative."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.whole, self.out = nn.Linear(2 * width, width), nn.Linear(width, width)
        self.near = _fresh(width, (width, 3, 1))

    def forward(self, cells: Tensor) -> Tensor:
        compared = cells + _pointwise(self.whole, _pooled(cells))
        return cells + _pointwise(self.out, self.near(compared))


class Layout(nn.Module):
    """A grid of any size to logits of each cell's markings."""

    def __init__(self) -> None:
        super().__init__()
        self.body = _fresh(3, (32, 6, 4), (48, 3, 2), (48, 3, 2), (48, 3, 1), (64, 4, 2, 0))
        self.context = nn.Sequential(*(_Context(64) for _ in range(3)))
        self.markings = nn.Linear(64, len(Marking))

    def stages(self, grid: Tensor) -> tuple[Tensor, Tensor]:
        """The logits from each cell's surroundings alone, and in the light of the whole grid."""
        cells = self.body(_levelled(grid))
        return _pointwise(self.markings, cells), _pointwise(self.markings, self.context(cells))

    def forward(self, grid: Tensor) -> Tensor:
        return self.stages(grid)[1]


class Sums(nn.Module):
    """A cell's corner, in colour or grey, to logits of its sum."""

    def __init__(self) -> None:
        super().__init__()
        shapes = (32, 6, 3), (48, 3, 2), (48, 3, 1), (64, 3, 2), (96, 3, 1), (192, 1, 1, 0)
        self.body = _fresh(1, *shapes)
        self.sum = nn.Sequential(nn.Linear(192, 96), nn.ReLU(), nn.Linear(96, SUMS))

    def forward(self, corner: Tensor) -> Tensor:
        planes = normalise(corner if self.training else grey(corner))
        logits: Tensor = self.sum(_strongest(self.body(_packed(planes))))
        return logits


def _strongest(planes: Tensor) -> Tensor:
    """Each feature wherever it is, so that it matters little where a symbol stands."""
    return functional.adaptive_max_pool2d(planes, 1).flatten(1)


class Symbols(nn.Module):
    """A cell to logits of its character, content and turn. It begins as `Careful` does."""

    def __init__(self) -> None:
        super().__init__()
        shapes = (32, 4, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (192, 1, 1, 0)
        self.body = _fresh(3, *shapes)
        self.dense = nn.Linear(192, 96)
        self.heads = nn.ModuleList(nn.Linear(96, n) for n in (len(CHARACTERS), len(Content), TURNS))

    def forward(self, cell: Tensor) -> tuple[Tensor, ...]:
        with torch.autocast("cpu", enabled=False):
            planes = _packed(opponents(cell))
        hidden = self.dense(_strongest(self.body(planes))).relu()
        return tuple(head(hidden) for head in self.heads)
