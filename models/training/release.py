"""Starts the cell networks from the weights of the contract-1 model."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from .network import Careful, Quick

# The logit at which a class starts that the contract-1 model did not have.
NEW_CLASS = -4.0


@torch.no_grad()
def load(net: Quick | Careful, path: Path) -> None:
    graph, name = onnx.load(path).graph, type(net).__name__.lower()
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    layers: list[list[Tensor]] = [
        [stored[tensor] for tensor in node.input[1:]]
        for node in graph.node
        if node.op_type in ("Conv", "Gemm") and node.name.startswith(f"/{name}/")
    ]
    for convolution in net.body:
        weight, bias = layers.pop(0)
        # The colour planes start with no say.
        convolution.kernels()[:, : weight.shape[1]] = weight
        convolution.bias[:] = bias
    heads = [net.symbol, net.kind, *([net.turn] if isinstance(net, Quick) else [])]
    for head in heads:
        nn.init.zeros_(head.weight)
        nn.init.constant_(head.bias, NEW_CLASS)
    for dense, (weight, bias) in zip([net.dense, *heads], layers, strict=False):
        dense.weight[: len(weight), : weight.shape[1]] = weight
        dense.bias[: len(bias)] = bias
    if isinstance(net, Careful):
        nn.init.zeros_(net.levels.weight)
        net.look.weight *= 0.1
