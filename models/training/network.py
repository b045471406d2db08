"""The networks that see one cell: a quick one in grey, and a careful one in colour."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .contract import SIDE, SYMBOLS, TURNS, Kind
from .page import Look

LUMA = (0.299, 0.587, 0.114)
HIDDEN = 192
STATISTICS = 16
# The parts of an embedding, in order. The last is always 1, so that zeros mean "not seen".
EMBEDDING = (len(SYMBOLS), len(Kind), len(Look._fields) + STATISTICS, HIDDEN, 1)


def grey(colour: Tensor) -> Tensor:
    return (colour * torch.tensor(LUMA)[:, None, None]).sum(1, keepdim=True)


def normalise(cells: Tensor) -> Tensor:
    """Grey levels to the quick network's input. The floor keeps bare paper flat."""
    mean = cells.mean(dim=(2, 3), keepdim=True)
    centred = cells - mean
    spread = (centred * centred).mean(dim=(2, 3), keepdim=True).sqrt()
    return centred / (spread + 0.03 * mean + 1.0)


def turned(cells: Tensor, turn: int) -> Tensor:
    """Turns 4 to 7 mirror left and right first; then come `turn % 4` quarter turns clockwise."""
    return torch.rot90(cells.flip(3) if turn >= 4 else cells, -(turn % 4), (2, 3))


class Convolution(nn.Module):
    """Its weights are kept as a matrix, which is what the Muon optimiser takes."""

    def __init__(self, depth: int, channels: int, kernel: int, stride: int, pad: int = 1) -> None:
        super().__init__()
        self.shape, self.stride, self.pad = (channels, kernel, kernel, depth), stride, pad
        self.weight = nn.Parameter(torch.zeros(channels, kernel * kernel * depth))
        self.bias = nn.Parameter(torch.zeros(channels))

    def kernels(self) -> Tensor:
        return self.weight.view(self.shape).permute(0, 3, 1, 2)

    def forward(self, planes: Tensor) -> Tensor:
        return functional.conv2d(planes, self.kernels(), self.bias, self.stride, self.pad).relu_()


def convolutions(depth: int, *shapes: tuple[int, ...]) -> nn.Sequential:
    """From the channels, kernel, stride and padding of each. Strides are faster than pooling."""
    depths = [depth, *(shape[0] for shape in shapes)]
    return nn.Sequential(*(Convolution(d, *s) for d, s in zip(depths, shapes, strict=False)))


class Quick(nn.Module):
    """Normalised grey crops to logits of symbol, kind and turn."""

    def __init__(self) -> None:
        super().__init__()
        self.body = convolutions(1, (16, 4, 2), (32, 3, 2), (48, 3, 2))
        self.dense = nn.Linear(48 * 4 * 4, 96)
        self.symbol = nn.Linear(96, len(SYMBOLS))
        self.kind = nn.Linear(96, len(Kind))
        self.turn = nn.Linear(96, TURNS)

    def forward(self, cells: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        hidden = self.dense(self.body(cells).flatten(1)).relu()
        return self.symbol(hidden), self.kind(hidden), self.turn(hidden)


def statistics_of(colour: Tensor) -> Tensor:
    """The colours of paper and ink, which normalising a crop hides, away from the grid lines."""
    pixels = colour[:, :, 6 : SIDE - 6, 7 : SIDE - 7].flatten(2)

    def distances(centre: Tensor) -> Tensor:
        return (pixels - centre).abs().mean(1, keepdim=True)

    def weighted(scores: Tensor) -> Tensor:
        return (pixels * scores.softmax(2)).sum(2, keepdim=True)

    # Paper is the commonest colour, which each round moves closer to.
    paper = pixels.mean(2, keepdim=True)
    for _ in range(3):
        apart = distances(paper)
        paper = weighted(-3 * apart / (apart.mean(2, keepdim=True) + 0.5))
    apart = distances(paper)
    ink = weighted(12 * apart / (apart.amax(2, keepdim=True) + 1))
    contrast = (ink - paper).abs().mean(1, keepdim=True) + 1
    log_paper, log_ink = (paper + 16).log() - 5, (ink + 16).log() - 5
    absorbed = log_ink - log_paper
    strength = absorbed.abs().mean(1, keepdim=True) + 0.03
    parts = [
        log_paper.mean(1, keepdim=True),
        4 * (log_paper[:, ::2] - log_paper[:, 1:2]),
        ink / 128 - 1,
        absorbed / strength,
        (ink[:, ::2] - ink[:, 1:2]) / 64,
        strength.log() + 1,
        contrast.log() - 4,
        (contrast / (paper.mean(1, keepdim=True) + 16)).log() + 1,
        # How much of the cell is inked, and how much is perfectly flat, as on a screenshot.
        6 * apart.mean(2, keepdim=True) / contrast - 1,
        2 * (-apart).exp().mean(2, keepdim=True),
    ]
    return torch.cat(parts, 1).flatten(1)


def opponents(colour: Tensor) -> Tensor:
    """Grey and two colour differences, normalised together. Grey crops come out as `normalise`."""
    mixing = torch.tensor([LUMA, (0.5, -0.5, 0), (0, -0.5, 0.5)])
    planes = mixing @ colour.flatten(2)
    mean = planes.mean(2, keepdim=True)
    centred = planes - mean
    spread = (centred * centred).mean(2, keepdim=True).sum(1, keepdim=True).sqrt()
    return (centred / (spread + 0.03 * mean[:, :1] + 1.0)).reshape(-1, 3, SIDE, SIDE)


class Careful(nn.Module):
    """RGB crops in 0..255 to logits of symbol and kind, and the embedding."""

    def __init__(self) -> None:
        super().__init__()
        shapes = (32, 4, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1)
        self.body = convolutions(3, *shapes)
        self.dense = nn.Linear(96 * 4 * 4, HIDDEN)
        self.levels = nn.Linear(STATISTICS, HIDDEN, bias=False)
        self.symbol = nn.Linear(HIDDEN, len(SYMBOLS))
        self.kind = nn.Linear(HIDDEN, len(Kind))
        self.look = nn.Linear(HIDDEN, len(Look._fields))

    def forward(self, colour: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        with torch.autocast("cpu", enabled=False):
            planes, statistics = opponents(colour), statistics_of(colour)
        return self.read(planes, statistics)

    def read(self, planes: Tensor, statistics: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The part that is exported. src/recognize/model/inputs.rs computes what it takes."""
        if not torch.jit.is_tracing():
            planes = planes.contiguous(memory_format=torch.channels_last)
        hidden = (self.dense(self.body(planes).flatten(1)) + self.levels(statistics)).relu().float()
        with torch.autocast("cpu", enabled=False):
            symbol, kind = self.symbol(hidden), self.kind(hidden)
            parts = symbol, kind, self.look(hidden), statistics, hidden
            return symbol, kind, functional.pad(torch.cat(parts, 1), (0, 1), value=1.0)
