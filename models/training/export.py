"""Calibrates the networks on held-out grids, and writes the model with its parity cases."""

import argparse
import io
import json
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from . import camera, screen
from .contract import NO_SYMBOL, PITCH, SIDE, VERSION, Kind, Role
from .dataset import Dataset
from .grid import Grid
from .network import EMBEDDING, Careful, Quick, grey, normalise
from .page import CELLS
from .train import trained

INPUTS = ["grey", "colour", "embeddings"]
OUTPUTS = [
    *("symbol", "kind", "turn"),
    *("careful_symbol", "careful_kind", "embedding", "cage_sum"),
    *("role", "grid_symbol"),
]
# The scanner gives no embedding for a cell that the quick network finds this surely blank.
PLAINLY_BLANK = 0.99
# Tensors of at least this many numbers are weights, and are stored at half precision.
LEAST_WEIGHTS = 64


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

    def forward(self, cell: Tensor, colour: Tensor, embeddings: Tensor) -> tuple[Tensor, ...]:
        outputs = (*self.quick(cell), *self.careful(colour), *self.grid(embeddings))
        return tuple(self.named(OUTPUTS, outputs).values())

    def read(self, crops: Tensor) -> dict[str, Tensor]:
        """Every output for one grid's crops, and the `embeddings` that the grid network got."""
        found = self.named(OUTPUTS[:7], (*self.quick(normalise(grey(crops))), *self.careful(crops)))
        is_seen = found["kind"].softmax(1)[:, Kind.BLANK, None] < PLAINLY_BLANK
        found["embeddings"] = found["embedding"] * is_seen
        whole = tuple(output[0] for output in self.grid(found["embeddings"][None]))
        return found | self.named(OUTPUTS[7:], whole)


def _calibrate(model: Model, data: Dataset) -> None:
    """Gives each output the temperature with the least loss, and prints how often it is right."""
    grids = [model.read(data.crops(cells)) for cells in torch.arange(len(data)).split(CELLS**2)]
    found = {name: torch.cat([grid[name] for grid in grids]) for name in grids[0]}
    found["cage_sum"] = torch.cat([model.careful(c.float())[3] for c in data.corners.split(256)])
    is_seen = found["embeddings"][:, -1] > 0
    symbols = torch.where(data.roles <= Role.ENTRY, data.symbols, NO_SYMBOL)
    truths = {"kind": data.kinds, "careful_kind": data.kinds, "role": data.roles}
    truths |= {"symbol": symbols, "careful_symbol": symbols, "grid_symbol": symbols}
    for name, truth in (truths | {"cage_sum": data.sums}).items():
        logits, chosen = found[name], truth != NO_SYMBOL
        fitted = chosen & is_seen if name in OUTPUTS[7:] else chosen
        loss, model.temperatures[name] = min(
            (float(functional.cross_entropy(logits[fitted] / t, truth[fitted])), t)
            for t in np.arange(0.6, 2, 0.04).tolist()
        )
        is_right = (logits.argmax(1) == truth).float()
        line = f"{name}: temperature {model.temperatures[name]:.2f}, loss {loss:.4f}"
        line += f", right {is_right[chosen].mean():.1%} of {int(chosen.sum())}"
        groups, labels = (Role, data.roles) if name == "role" else (Kind, data.kinds)
        for group in groups if name in truths else []:
            if (members := chosen & (labels == group)).any():
                line += f", {group.name.lower()} {is_right[members].mean():.1%}"
        print(line)


def _halved(graph: onnx.GraphProto) -> None:
    casts = []
    for tensor in graph.initializer:
        values, name = onnx.numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size >= LEAST_WEIGHTS:
            tensor.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            casts.append(
                onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            )
    nodes = casts + list(graph.node)
    graph.ClearField("node")
    graph.node.extend(nodes)


def _without_constant_nodes(graph: onnx.GraphProto) -> None:
    """tract's time to load a model goes by its nodes, and PyTorch makes one per use of a number."""
    first_with: dict[bytes, str] = {}
    renamed, kept = {}, []
    for node in graph.node:
        if node.op_type == "Constant":
            value, name = node.attribute[0].t, node.output[0]
            renamed[name] = first_with.setdefault(value.SerializeToString(), name)
            if renamed[name] == name:
                graph.initializer.append(value)
                graph.initializer[-1].name = name
        else:
            node.input[:] = [renamed.get(name, name) for name in node.input]
            kept.append(node)
    graph.ClearField("node")
    graph.node.extend(kept)


def _onnx(model: Model) -> onnx.ModelProto:
    example = torch.zeros(1, 1, SIDE, SIDE), torch.zeros(1, 3, SIDE, SIDE)
    stream = io.BytesIO()
    torch.onnx.export(
        model,
        (*example, torch.zeros(1, CELLS**2, sum(EMBEDDING))),
        stream,
        input_names=INPUTS,
        output_names=OUTPUTS,
        dynamic_axes={name: {1: "N"} for name in ("embeddings", *OUTPUTS[7:])},
        dynamo=False,
        opset_version=17,
    )
    exported = onnx.load_from_string(stream.getvalue())
    _halved(exported.graph)
    _without_constant_nodes(exported.graph)
    # A named length would contradict the one that the scanner gives the input.
    for output in exported.graph.output[-2:]:
        for dimension in output.type.tensor_type.shape.dim:
            dimension.ClearField("dim_param")
    onnx.helper.set_model_props(exported, {"sudolens.contract": VERSION})
    onnx.checker.check_model(exported)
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
        cases.append({"colour": colour} | model.named(OUTPUTS[3:7], model.careful(colour)))
    embeddings = model.read(crops)["embeddings"][None].round(decimals=1)
    cases.append({"embeddings": embeddings} | model.named(OUTPUTS[7:], model.grid(embeddings)))

    def numbers(tensor: Tensor) -> list[float]:
        rounded = (round(number, 4) for number in tensor.flatten().tolist())
        return [int(number) if number.is_integer() else number for number in rounded]

    records = ({name: numbers(tensor) for name, tensor in case.items()} for case in cases)
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)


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
