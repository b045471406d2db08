"""Calibrates both networks on held-out cells and writes the model with its parity cells."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from torch import nn
from torch.nn import functional

from . import dataset
from .contract import NO_DIGIT, SIDE, VERSION, Kind, normalise
from .network import Network

OUTPUTS = ["digit", "kind", "turn", "careful_digit", "careful_kind"]


class Both(nn.Module):
    """One graph, so that one file holds the whole classifier."""

    def __init__(self, quick: Network, careful: Network) -> None:
        super().__init__()
        self.quick, self.careful = quick, careful

    def forward(self, cell: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return (*self.quick(cell), *self.careful(cell)[:2])


def _cool(head: nn.Linear, loss_at: Callable[[float], torch.Tensor]) -> float:
    """Folds the temperature with the least held-out loss into the head."""
    temperature = min((t / 50 for t in range(30, 120)), key=lambda t: float(loss_at(t)))
    head.weight /= temperature
    head.bias /= temperature
    return temperature


def _calibrated(name: str, work: Path, cells: torch.Tensor, labels: torch.Tensor) -> Network:
    net = Network(name).eval()
    net.load_state_dict(torch.load(work / f"{name}.pt")["net"])
    parts = [net(normalise(part.float())) for part in cells.split(256)]
    digit, kind = (torch.cat([part[head] for part in parts]) for head in range(2))
    kinds, digits = labels.T
    temperatures = (
        _cool(net.digit, lambda t: functional.cross_entropy(digit / t, digits, ignore_index=-1)),
        _cool(net.kind, lambda t: dataset.kind_loss(kind / t, kinds)),
    )
    print(f"{name}: temperatures {temperatures}")
    for label, title in enumerate([*(k.name.lower() for k in Kind), "real digits"]):
        chosen = kinds == label
        kind_right = dataset.ALLOWED_KINDS[label, kind[chosen].argmax(1)].mean()
        line = f"  {title:12} kind {kind_right:.4f}"
        if (digits[chosen] != NO_DIGIT).all():
            line += f"  digit {(digit[chosen].argmax(1) == digits[chosen]).float().mean():.4f}"
        print(line)
    return net


def _parity(model: Both, cells: torch.Tensor, labels: torch.Tensor) -> str:
    """Rendered cells with PyTorch's numbers for them. None holds anyone's handwriting."""
    lines = []
    for kind in (Kind.PRINTED, Kind.OTHER):
        cell = cells[labels[:, 0] == kind][:1]
        record = {"pixels": cell.flatten().tolist()}
        for name, logits in zip(OUTPUTS, model(normalise(cell.float())), strict=True):
            record[name] = [round(p, 6) for p in logits.softmax(1).flatten().tolist()]
        lines.append(json.dumps(record, separators=(",", ":")) + "\n")
    return "".join(lines)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("out", type=Path, help="the folder for cells.onnx and parity.jsonl")
    args = parser.parse_args()
    torch.set_num_threads(1)
    cells, labels = dataset.load(args.work, "held-out")
    model = Both(*(_calibrated(n, args.work, cells, labels) for n in ("quick", "careful"))).eval()
    path = args.out / "cells.onnx"
    example = (torch.zeros(1, 1, SIDE, SIDE),)
    torch.onnx.export(
        model,
        example,
        path,
        input_names=["cell"],
        output_names=OUTPUTS,
        dynamo=False,
        opset_version=17,
    )
    graph = onnx.load(path)
    onnx.helper.set_model_props(graph, {"sudolens.contract": VERSION})
    onnx.save(graph, path)
    (args.out / "parity.jsonl").write_text(_parity(model, cells, labels))


if __name__ == "__main__":
    main()
