"""What the exports of both models share."""

import io
import json
from collections.abc import Callable, Iterable

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

# Tensors of at least this many numbers are weights, and are stored at half precision.
LEAST_WEIGHTS = 64

# Arrays in fewer bits whose product is the given one, or none to leave it as it is.
Packing = Callable[[NDArray[np.float32]], list[NDArray[np.generic]]]


def halved(values: NDArray[np.float32]) -> list[NDArray[np.generic]]:
    return [values.astype(np.float16)] if values.size >= LEAST_WEIGHTS else []


def _pack(graph: onnx.GraphProto, packing: Packing) -> None:
    nodes, tensors = [], []
    for tensor in graph.initializer:
        values = onnx.numpy_helper.to_array(tensor)
        factors = packing(values) if values.dtype == np.float32 else []
        names = [f"{tensor.name}.{index}" for index in range(len(factors))]
        casts = [tensor.name] if len(names) == 1 else [f"{name}.float" for name in names]
        tensors += list(map(onnx.numpy_helper.from_array, factors, names)) or [tensor]
        for name, cast in zip(names, casts, strict=True):
            nodes.append(onnx.helper.make_node("Cast", [name], [cast], to=onnx.TensorProto.FLOAT))
        if len(names) > 1:
            nodes.append(onnx.helper.make_node("Mul", casts, [tensor.name]))
    nodes += graph.node
    graph.ClearField("node")
    graph.node.extend(nodes)
    graph.ClearField("initializer")
    graph.initializer.extend(tensors)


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


def to_onnx(
    model: nn.Module,
    inputs: dict[str, Tensor],
    outputs: list[str],
    free_axes: dict[str, dict[int, str]],
    packing: Packing,
) -> onnx.ModelProto:
    stream = io.BytesIO()
    torch.onnx.export(
        model,
        tuple(inputs.values()),
        stream,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes=free_axes,
        dynamo=False,
        opset_version=17,
    )
    exported = onnx.load_from_string(stream.getvalue())
    _pack(exported.graph, packing)
    _without_constant_nodes(exported.graph)
    # A named length would contradict the one that the scanner gives the input.
    for output in exported.graph.output:
        for dimension in output.type.tensor_type.shape.dim:
            dimension.ClearField("dim_param")
    onnx.checker.check_model(exported)
    return exported


def temperature(
    loss: Callable[[Tensor, Tensor], Tensor], logits: Tensor, truth: Tensor
) -> tuple[float, float]:
    """The least loss, and the temperature that gives it."""
    return min((float(loss(logits / t, truth)), t) for t in np.arange(0.6, 2, 0.04).tolist())


def json_lines(cases: Iterable[dict[str, Tensor]]) -> str:
    def numbers(tensor: Tensor) -> list[float]:
        rounded = (round(number, 4) for number in tensor.flatten().tolist())
        return [int(number) if number.is_integer() else number for number in rounded]

    records = ({name: numbers(tensor) for name, tensor in case.items()} for case in cases)
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
