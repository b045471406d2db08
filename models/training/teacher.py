"""The weights from which training starts: those of the two model files of an earlier commit."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor

from .networks.layers import Convolution
from .networks.model import Model

FILES = ("teacher-cells.onnx", "teacher-layout.onnx")
# The start of a name there, and here.
RENAMED = {
    "grid.": "roles.",
    "levels.": "careful.levels.",
    "gate.plain.": "gate.head.",
    "sums.sum.": "sums.head.",
}
# The logit at which a symbol starts that the teacher did not have.
NEW_SYMBOL = -4.0


def _stored(graph: onnx.GraphProto) -> dict[str, Tensor]:
    """The weights, of which some are stored as factors named NAME.0 and NAME.1."""
    found: dict[str, Tensor] = {}
    for tensor in graph.initializer:
        name = tensor.name.removesuffix(".0").removesuffix(".1")
        values = torch.from_numpy(onnx.numpy_helper.to_array(tensor).astype(np.float32))
        found[name] = found.get(name, 1) * values
    return found


def _named(graph: onnx.GraphProto) -> Iterator[tuple[str, Tensor]]:
    """Exporting renamed the weights that it reshaped, so their nodes tell whose they are."""
    stored = _stored(graph)
    yield from stored.items()
    for node in graph.node:
        if node.op_type == "Conv":
            yield node.input[2].replace("bias", "weight"), stored[node.input[1]]
        elif node.op_type == "MatMul" and node.input[1].startswith("onnx::"):
            scopes = node.name.split("/")[1:-1]
            own = [a for a, b in zip(scopes, [*scopes[1:], ""], strict=True) if a + "." not in b]
            yield ".".join([*own, "weight"]), stored[node.input[1]].T


@torch.no_grad()
def load(work: Path) -> Model:
    torch.manual_seed(0)
    model, weights = Model(), {}
    for name, values in (pair for file in FILES for pair in _named(onnx.load(work / file).graph)):
        old = next((old for old in RENAMED if name.startswith(old)), "")
        weights[RENAMED.get(old, "") + name.removeprefix(old)] = values
    # Marks are small digits too.
    weights |= {n.replace("sums", "marks"): w for n, w in weights.items() if "sums.body" in n}
    for head in (model.quick.symbol, model.careful.symbol):
        head.weight.zero_()
        head.bias.fill_(NEW_SYMBOL)
    for name, own in model.named_parameters():
        if name.startswith(("marks.head", "gate.markings")):
            continue
        module, values = model.get_submodule(name.rpartition(".")[0]), weights[name]
        if isinstance(module, Convolution) and own is module.weight:
            own = module.kernels()
        values = values.flatten(1) if own.ndim == 2 else values
        # Further symbols and colour planes start with no say.
        own[tuple(map(slice, values.shape))] = values
    return model
