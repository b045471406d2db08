"""Calibrates the networks, and writes the model with the outputs by which tests check tract."""

import argparse
import json
from pathlib import Path

import onnx
import torch
from torch import Tensor

from . import calibration, onnx_file, teacher
from .contract import CLOSE, PITCH, SHEET_PITCH, SIDE, VERSION
from .dataset import Shards
from .networks.cell import statistics_of
from .networks.layers import grey, normalise, opponents
from .networks.model import OUTPUTS, Model
from .page import CELLS

# The side of the grid in the parity case.
SIZE = 4


def _pattern(side: int) -> Tensor:
    """Colours that a test can make for itself, so that the parity case need hold only outputs."""
    channel, y, x = torch.meshgrid(*map(torch.arange, (3, side, side)), indexing="ij")
    return ((x * x + 3 * y * y + x * y) // 16 + 40 * channel).remainder(256).float()[None]


def _inputs(model: Model) -> dict[str, Tensor]:
    cell, close = _pattern(SIDE), _pattern(CLOSE)
    is_seen = torch.arange(SIZE**2)[None, :, None] % 3 == 0
    return {
        "grey": normalise(grey(cell)),
        "colour": opponents(cell),
        "statistics": statistics_of(cell),
        "embeddings": model.careful(cell)[2] * is_seen,
        "page": grey(_pattern((CELLS - 1) * PITCH + SIDE)),
        "sheet": _pattern((SIZE + 1) * SHEET_PITCH),
        "corner": normalise(grey(close)),
        "close": opponents(close),
    }


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path, help="the folder for sudolens.onnx and parity.json")
    args = parser.parse_args()
    torch.set_num_threads(1)
    model, held_out = teacher.load(args.work).eval(), Shards(args.work, "held-out")
    model.resume(args.work)
    onnx_file.round_weights(model)
    for calibrate in (calibration.cells, calibration.layout, calibration.small_print):
        model.temperatures |= calibrate(model, held_out)

    inputs = _inputs(model)
    by_cell = ("grey", "colour", "statistics", "corner", "close", *OUTPUTS[:6], *OUTPUTS[-2:])
    free_axes = {name: {0: "B"} for name in by_cell}
    free_axes |= {name: {1: "A"} for name in ("embeddings", "role", "grid_symbol")}
    free_axes |= {"sheet": {2: "S", 3: "S"}, "markings": {2: "N", 3: "N"}}
    exported = onnx_file.to_onnx(model, inputs, OUTPUTS, free_axes)
    onnx.helper.set_model_props(exported, {"sudolens.contract": VERSION})
    onnx.save(exported, args.out / "sudolens.onnx")
    parity = {
        name: [round(number, 4) for number in output.flatten().tolist()]
        for name, output in zip(OUTPUTS, model(*inputs.values()), strict=True)
    }
    (args.out / "parity.json").write_text(json.dumps(parity, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
