"""The two networks: a quick one for every cell, a careful one for cells that it doubts."""

import torch
from torch import nn

from .contract import SIDE, TURNS, Kind

# (channels, kernel, stride) of each convolution. tract runs strides faster than pooling.
SHAPES = {
    "quick": [(16, 4, 2), (32, 3, 2), (48, 3, 2)],
    "careful": [(32, 4, 2), (32, 3, 1), (64, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1)],
}
HIDDEN = 96

Logits = tuple[torch.Tensor, torch.Tensor, torch.Tensor]


class Network(nn.Module):
    """[n, 1, SIDE, SIDE] to logits of digit [n, 9], kind [n, 5] and turn [n, 8]."""

    def __init__(self, name: str) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        depth, side = 1, SIDE
        for channels, kernel, stride in SHAPES[name]:
            convolution = nn.Conv2d(depth, channels, kernel, stride, 1, bias=False)
            layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
            depth, side = channels, side // stride
        layers += [nn.Flatten(), nn.Linear(depth * side * side, HIDDEN), nn.ReLU(inplace=True)]
        self.body = nn.Sequential(*layers)
        self.digit = nn.Linear(HIDDEN, 9)
        self.kind = nn.Linear(HIDDEN, len(Kind))
        self.turn = nn.Linear(HIDDEN, TURNS)

    def forward(self, cells: torch.Tensor) -> Logits:
        features = self.body(cells)
        return self.digit(features), self.kind(features), self.turn(features)
