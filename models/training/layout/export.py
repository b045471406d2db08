"""Calibrates the networks on held-out renders, and writes the model with its parity cases."""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from .. import exporting
from ..camera import SHEET
from ..contract import NO_SYMBOL, SIDE, TURNS, Pixels
from ..network import turned
from ..page import CELLS
from ..train import trained
from .contract import CORNER, GRID_PITCH, NO_SUM, OTHER_SUM, SIZES, Content, Marking
from .dataset import is_variant, labels, planes, rows
from .network import Gate, Layout, Sums, Symbols

# The channels and side of each input. That of `grid` is the least that it takes.
INPUTS = {"page": (1, SHEET), "grid": (3, 5 * GRID_PITCH), "corner": (3, CORNER), "cell": (3, SIDE)}
OUTPUTS = ["plain", "markings", "sum", "character", "content", "character_turn"]
# Matrices of at least this many weights are stored as whole numbers, with a scale for each row.
LEAST_ROUNDED = 4096
# The greatest of those numbers. It is below a byte's, so that the file compresses.
LEVELS = 47


def _rounded(values: NDArray[np.float32]) -> list[NDArray[np.generic]]:
    if values.size < LEAST_ROUNDED or len(values) == 1:
        return []
    scales = np.abs(values).max(tuple(range(1, values.ndim)), keepdims=True) / np.float32(LEVELS)
    return [np.round(values / scales).astype(np.int8), scales]


def _packed(values: NDArray[np.float32]) -> list[NDArray[np.generic]]:
    return _rounded(values) or exporting.halved(values)


class Model(nn.Module):
    """Four independent graphs, so that one file holds them all."""

    def __init__(self, work: Path) -> None:
        super().__init__()
        self.gate, self.layout = trained(Gate(), work), trained(Layout(), work)
        self.sums, self.symbols = trained(Sums(), work), trained(Symbols(), work)
        self.temperatures = dict.fromkeys(OUTPUTS, 1.0)
        for weights in self.parameters():
            if factors := _packed(weights.detach().numpy()):
                weights.copy_(torch.from_numpy(np.prod(np.broadcast_arrays(*factors), axis=0)))

    def forward(self, page: Tensor, grid: Tensor, corner: Tensor, cell: Tensor) -> list[Tensor]:
        outputs = self.gate(page)[0], self.layout(grid), self.sums(corner), *self.symbols(cell)
        return [logits / t for logits, t in zip(outputs, self.temperatures.values(), strict=True)]


def _read(net: Callable[[Tensor], Tensor], pictures: list[Pixels], batch: int) -> Tensor:
    starts = range(0, len(pictures), batch)
    return torch.cat([net(planes(pictures[at : at + batch]).float()) for at in starts])


def _fit(model: Model, name: str, logits: Tensor, truth: Tensor, groups: dict[str, Tensor]) -> None:
    """Gives an output the temperature with the least loss, and prints how often it is right."""
    loss, model.temperatures[name] = exporting.temperature(functional.cross_entropy, logits, truth)
    print(f"{name}: temperature {model.temperatures[name]:.2f}, loss {loss:.4f}")
    is_right = (logits.argmax(1) == truth).float()
    is_sure = (logits / model.temperatures[name]).softmax(1).amax(1) > 0.99
    for group, members in groups.items():
        line = f"  {group}: right {is_right[members].mean():.2%} of {int(members.sum())}"
        line += f", sure of {is_sure[members].float().mean():.1%}"
        print(f"{line}, of which right {is_right[members & is_sure].mean():.2%}")


def _calibrate_markings(model: Model, work: Path) -> None:
    found = [_read(model.layout, rows(work, "held-out", f"grids {size}"), 4) for size in SIZES]
    truths = [labels(work, "held-out", f"markings {size}").float() for size in SIZES]
    for logits, truth in zip(found, truths, strict=True):
        logits[truth[:, Marking.FOREIGN, 0, 0] == 1, : Marking.FOREIGN] = -20
    logits, truth = (torch.cat([part.flatten() for part in parts]) for parts in (found, truths))
    loss, temperature = exporting.temperature(
        functional.binary_cross_entropy_with_logits, logits, truth
    )
    model.temperatures["markings"] = temperature
    print(f"markings: temperature {temperature:.2f}, loss {loss:.4f}")
    is_right = torch.cat(
        [((f > 0) == t).flatten(2).all(2) for f, t in zip(found, truths, strict=True)]
    )
    is_shown = torch.cat([truth.flatten(2).amax(2) > 0 for truth in truths])
    for marking, right, shown in zip(Marking, is_right.float().T, is_shown.T, strict=True):
        line = f"  {marking.name.lower()}: every cell right in {right[shown].mean():.1%}"
        print(f"{line} of {int(shown.sum())} grids with it, and {right[~shown].mean():.1%} without")


def _calibrate_symbols(model: Model, work: Path) -> None:
    cells, (characters, contents) = (
        rows(work, "held-out", "cells"),
        labels(work, "held-out", "labels").long().T,
    )
    found = _read(lambda batch: torch.cat(model.symbols(batch), 1), cells, 64)
    character, content, _ = found.split([head.out_features for head in model.symbols.heads], 1)
    groups = {each.name.lower(): contents == each for each in Content}
    _fit(model, "content", content, contents, groups)
    is_named = (characters != NO_SYMBOL) & (contents != Content.ILLEGIBLE)
    named = {name: groups[name][is_named] for name in ("printed", "handwritten")}
    _fit(model, "character", character[is_named], characters[is_named], named)
    printed = planes(
        cells[index] for index in groups["printed"].nonzero()[::40, 0].tolist()
    ).float()
    turn = torch.cat([model.symbols(turned(printed, turn))[2] for turn in range(TURNS)])
    turns = torch.arange(TURNS).repeat_interleave(len(printed))
    _fit(model, "character_turn", turn, turns, {"printed": turns >= 0})


def _calibrate(model: Model, work: Path) -> None:
    variants = is_variant(labels(work, "held-out", f"markings {CELLS}"))
    plain = _read(lambda batch: model.gate(batch)[0], rows(work, "held-out", "pages"), 16)
    _fit(model, "plain", plain, variants.long(), {"plain": ~variants, "not plain": variants})
    _calibrate_markings(model, work)
    sums = labels(work, "held-out", "sums").long()
    found = _read(
        lambda batch: model.sums(batch.expand(-1, 3, -1, -1)), rows(work, "held-out", "corners"), 64
    )
    groups = {"none": sums == NO_SUM, "other": sums == OTHER_SUM}
    _fit(model, "sum", found, sums, groups | {"sums": ~groups["none"] & ~groups["other"]})
    _calibrate_symbols(model, work)


def _pattern(channels: int, side: int) -> Tensor:
    """An input that a test can make for itself, so that the parity cases need hold only outputs."""
    channel, y, x = torch.from_numpy(np.indices((channels, side, side)))
    return ((x * x + 3 * y * y + x * y) // 16 + 40 * channel).remainder(256).float()[None]


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path, help="the folder for layout.onnx and its parity cases")
    args = parser.parse_args()
    torch.set_num_threads(1)
    model = Model(args.work).eval()
    _calibrate(model, args.work)
    inputs = {name: _pattern(*shape) for name, shape in INPUTS.items()}
    free_axes = {"grid": {2: "S", 3: "S"}, "markings": {2: "N", 3: "N"}}
    free_axes |= {name: {0: "B"} for name in ("corner", "cell", *OUTPUTS[2:])}
    exported = exporting.to_onnx(model, inputs, OUTPUTS, free_axes, _packed)
    onnx.save(exported, args.out / "layout.onnx")
    outputs = dict(zip(OUTPUTS, model(*inputs.values()), strict=True))
    (args.out / "layout-parity.json").write_text(exporting.json_lines([outputs]))


if __name__ == "__main__":
    main()
