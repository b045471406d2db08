"""A PyTorch model as a small ONNX file that is quick to load."""

import io

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

# Matrices of at least this many weights are stored as bytes, with a scale for each row.
LEAST_ROUNDED = 4096
LEVELS = 127


def _factors(values: NDArray[np.float32]) -> list[NDArray[np.generic]]:
    """Arrays in fewer bits whose product is about the given one, or none to leave it as it is."""
    if values.size < LEAST_ROUNDED or len(values) == 1:
        return []
    peaks = np.abs(values).max(tuple(range(1, values.ndim)), keepdims=True)
    scales = np.maximum(peaks, np.float32(1e-9)) / np.float32(LEVELS)
    return [np.round(values / scales).astype(np.int8), scales]


def round_weights(model: nn.Module) -> None:
    """To what the file will hold. It holds those of the role network transposed."""
    for name, weights in model.named_parameters():
        is_transposed = name.startswith("roles.") and weights.ndim == 2
        stored = weights.T if is_transposed else weights
        if factors := _factors(stored.detach().numpy()):
            stored.copy_(torch.from_numpy(np.multiply(*factors)))


def _pack(graph: onnx.GraphProto) -> None:
    nodes, tensors = [], []
    for tensor in graph.initializer:
        factors = _factors(onnx.numpy_helper.to_array(tensor))
        whole, scales, cast = (f"{tensor.name}.{part}" for part in ("whole", "scales", "float"))
        tensors += list(map(onnx.numpy_helper.from_array, factors, (whole, scales))) or [tensor]
        if factors:
            nodes.append(onnx.helper.make_node("Cast", [whole], [cast], to=onnx.TensorProto.FLOAT))
            nodes.append(onnx.helper.make_node("Mul", [cast, scales], [tensor.name]))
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
    _pack(exported.graph)
    _without_constant_nodes(exported.graph)
    # A named length would contradict the one that the scanner gives the input.
    for output in exported.graph.output:
        for dimension in output.type.tensor_type.shape.dim:
            dimension.ClearField("dim_param")
    onnx.checker.check_model(exported)
    return exported
