"""The networks that see one cell: a quick one in grey, and a careful one in colour."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..contract import SIDE, SYMBOLS, TURNS, Kind
from ..page import Look
from .layers import convolutions, opponents, packed

HIDDEN = 192
STATISTICS = 16
# The parts of an embedding, in order. The last is always 1, so that zeros mean "not seen".
EMBEDDING = (len(SYMBOLS), len(Kind), len(Look._fields) + STATISTICS, HIDDEN, 1)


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
        return self.read(opponents(colour), statistics_of(colour))

    def read(self, planes: Tensor, statistics: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The part that is exported. src/recognize/model/inputs.rs computes what it takes."""
        hidden = (self.dense(self.body(packed(planes)).flatten(1)) + self.levels(statistics)).relu()
        symbol, kind = self.symbol(hidden), self.kind(hidden)
        parts = symbol, kind, self.look(hidden), statistics, hidden
        return symbol, kind, functional.pad(torch.cat(parts, 1), (0, 1), value=1.0)
