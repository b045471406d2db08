"""All the networks as one model. They share no node, so that each can be run alone."""

from pathlib import Path

import torch
from torch import Tensor, nn

from ..contract import MARKS, SUMS
from .cell import Careful, Quick
from .layout import Gate, Layout
from .roles import Roles
from .small_print import SmallPrint

OUTPUTS = [
    *("symbol", "kind", "turn"),
    *("careful_symbol", "careful_kind", "embedding"),
    *("role", "grid_symbol"),
    *("classic", "markings", "sum", "marks"),
]


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.quick, self.careful, self.roles = Quick(), Careful(), Roles()
        self.gate, self.layout = Gate(), Layout()
        self.sums, self.marks = SmallPrint(1, SUMS), SmallPrint(3, MARKS)
        self.temperatures: dict[str, float] = {}

    def resume(self, work: Path) -> None:
        """Gives each network the weights of its checkpoint, if it has one."""
        for name, net in self.named_children():
            if (path := work / f"{name}.pt").exists():
                net.load_state_dict(torch.load(path)["net"])

    def forward(self, *inputs: Tensor) -> list[Tensor]:
        grey, colour, statistics, embeddings, page, sheet, corner, close = inputs
        outputs = (
            *self.quick(grey),
            *self.careful.read(colour, statistics),
            *self.roles(embeddings),
            *(self.gate(page)[0], self.layout(sheet), self.sums(corner), self.marks(close)),
        )
        return [
            output / self.temperatures[name] if name in self.temperatures else output
            for name, output in zip(OUTPUTS, outputs, strict=True)
        ]
