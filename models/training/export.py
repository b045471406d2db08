"""Calibrates the networks on held-out grids, and writes the model with its parity cases."""

import argparse
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from . import camera, exporting, screen
from .contract import NO_SYMBOL, PITCH, SIDE, VERSION, Kind, Role
from .dataset import Dataset
from .grid import Grid
from .network import EMBEDDING, STATISTICS, Careful, Quick, grey, normalise
from .page import CELLS
from .train import trained

OUTPUTS = [
    *("symbol", "kind", "turn"),
    *("careful_symbol", "careful_kind", "embedding"),
    *("role", "grid_symbol"),
]
# The scanner gives no embedding for a cell that the quick network finds this surely blank.
PLAINLY_BLANK = 0.99


class Model(nn.Module):
    """Three independent graphs, so that one file holds them all."""

    def __init__(self, work: Path) -> None:
        super().__init__()
        self.quick, self.careful = trained(Quick(), work), trained(Careful(), work)
        self.grid = trained(Grid(), work)
        self.temperatures: dict[str, float] = {}
        for weights in self.parameters():
            weights.copy_(weights.half())

    def named(self, names: list[str], outputs: tuple[Tensor, ...]) -> dict[str, Tensor]:
        return {
            name: output / self.temperatures[name] if name in self.temperatures else output
            for name, output in zip(names, outputs, strict=True)
        }

    def forward(
        self, cell: Tensor, colour: Tensor, statistics: Tensor, embeddings: Tensor
    ) -> tuple[Tensor, ...]:
        careful = self.careful.read(colour, statistics)
        outputs = (*self.quick(cell), *careful, *self.grid(embeddings))
        return tuple(self.named(OUTPUTS, outputs).values())

    def read(self, crops: Tensor) -> dict[str, Tensor]:
        """Every output for one grid's crops, and the `embeddings` that the grid network got."""
        found = self.named(OUTPUTS[:6], (*self.quick(normalise(grey(crops))), *self.careful(crops)))
        is_seen = found["kind"].softmax(1)[:, Kind.BLANK, None] < PLAINLY_BLANK
        found["embeddings"] = found["embedding"] * is_seen
        whole = tuple(output[0] for output in self.grid(found["embeddings"][None]))
        return found | self.named(OUTPUTS[6:], whole)


def _calibrate(model: Model, data: Dataset) -> None:
    """Gives each output the temperature with the least loss, and prints how often it is right."""
    grids = [model.read(data.crops(cells)) for cells in torch.arange(len(data)).split(CELLS**2)]
    found = {name: torch.cat([grid[name] for grid in grids]) for name in grids[0]}
    is_seen = found["embeddings"][:, -1] > 0
    symbols = torch.where(data.roles <= Role.ENTRY, data.symbols, NO_SYMBOL)
    truths = {"kind": data.kinds, "careful_kind": data.kinds, "role": data.roles}
    truths |= {"symbol": symbols, "careful_symbol": symbols, "grid_symbol": symbols}
    for name, truth in truths.items():
        logits, chosen = found[name], truth != NO_SYMBOL
        fitted = chosen & is_seen if name in OUTPUTS[6:] else chosen
        loss, model.temperatures[name] = exporting.temperature(
            functional.cross_entropy, logits[fitted], truth[fitted]
        )
        is_right = (logits.argmax(1) == truth).float()
        line = f"{name}: temperature {model.temperatures[name]:.2f}, loss {loss:.4f}"
        line += f", right {is_right[chosen].mean():.1%} of {int(chosen.sum())}"
        groups, labels = (Role, data.roles) if name == "role" else (Kind, data.kinds)
        for group in groups:
            if (members := chosen & (labels == group)).any():
                line += f", {group.name.lower()} {is_right[members].mean():.1%}"
        print(line)


def _onnx(model: Model) -> onnx.ModelProto:
    inputs = {
        "grey": torch.zeros(1, 1, SIDE, SIDE),
        "colour": torch.zeros(1, 3, SIDE, SIDE),
        "statistics": torch.zeros(1, STATISTICS),
        "embeddings": torch.zeros(1, CELLS**2, sum(EMBEDDING)),
    }
    free_axes = {name: {1: "N"} for name in ("embeddings", *OUTPUTS[6:])}
    free_axes |= {name: {0: "B"} for name in ("grey", "colour", "statistics", *OUTPUTS[:6])}
    exported = exporting.to_onnx(model, inputs, OUTPUTS, free_axes, exporting.halved)
    onnx.helper.set_model_props(exported, {"sudolens.contract": VERSION})
    return exported


def _parity(model: Model) -> str:
    """Inputs from a rendered app, which holds nobody's handwriting, with PyTorch's outputs."""
    rng = np.random.default_rng(0)
    page = screen.app(rng)
    sheet = torch.from_numpy(camera.straighten(camera.photograph(page, [], False, rng), False, rng))
    crops = sheet.unfold(0, SIDE, PITCH).unfold(1, SIDE, PITCH).flatten(0, 1).float()
    cases = []
    for cell in page.cells(Kind.PRINTED)[:2]:
        colour = crops[cell : cell + 1]
        pixels = grey(colour).round()
        cases.append({"pixels": pixels} | model.named(OUTPUTS[:3], model.quick(normalise(pixels))))
        cases.append({"colour": colour} | model.named(OUTPUTS[3:6], model.careful(colour)))
    embeddings = model.read(crops)["embeddings"][None].round(decimals=1)
    cases.append({"embeddings": embeddings} | model.named(OUTPUTS[6:], model.grid(embeddings)))

    return exporting.json_lines(cases)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path, help="the folder for cells.onnx and parity.jsonl")
    args = parser.parse_args()
    torch.set_num_threads(1)
    model = Model(args.work).eval()
    _calibrate(model, Dataset(args.work, "held-out"))
    onnx.save(_onnx(model), args.out / "cells.onnx")
    (args.out / "parity.jsonl").write_text(_parity(model))


if __name__ == "__main__":
    main()
