"""The network that takes a closer look, for a cage's sum or for pencil marks."""

from torch import Tensor, nn
from torch.nn import functional

from .layers import convolutions, packed


class SmallPrint(nn.Module):
    """Normalised planes to logits. Each feature counts wherever it is."""

    def __init__(self, depth: int, classes: int) -> None:
        super().__init__()
        shapes = (32, 6, 3), (48, 3, 2), (48, 3, 1), (64, 3, 2), (96, 3, 1), (192, 1, 1, 0)
        self.body = convolutions(depth, *shapes)
        self.head = nn.Sequential(nn.Linear(192, 96), nn.ReLU(), nn.Linear(96, classes))

    def forward(self, planes: Tensor) -> Tensor:
        return self.head(functional.adaptive_max_pool2d(self.body(packed(planes)), 1).flatten(1))
