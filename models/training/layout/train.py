"""Trains one network on the rendered shards, resuming from its checkpoint."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import parametrize

from ..network import Convolution
from ..train import fit, start
from .lessons import GateLesson, LayoutLesson, SumsLesson, SymbolsLesson
from .network import Gate, Layout, Sums, Symbols

# The layers with which the careful network and the symbols network both begin.
SHARED_LAYERS = tuple(f"body.{layer}." for layer in range(5))
# Whitening raises no pattern whose variance is below this, since that is mostly noise.
LEAST_VARIANCE = 0.02


class _Whitening(nn.Module):
    """Makes a first layer learn faint, fine patterns as readily as broad ones, which dwarf them."""

    matrix: Tensor

    def __init__(self, patches: Tensor) -> None:
        super().__init__()
        variances, axes = torch.linalg.eigh(patches.T @ patches / len(patches))
        self.register_buffer("matrix", axes * (variances + LEAST_VARIANCE).rsqrt() @ axes.T)

    def forward(self, weights: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return weights @ self.matrix

    def right_inverse(self, weights: Tensor) -> Tensor:
        return weights @ self.matrix.inverse()


@torch.no_grad()
def _patches(layer: Convolution, loss_of: Callable[[], Tensor]) -> Tensor:
    """What the layer sees in a few batches, in the order of its weights."""
    seen: list[Tensor] = []
    with layer.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0].float())):
        for _ in range(8):
            loss_of()
    _, side, _, depth = layer.shape
    patches = torch.cat([functional.unfold(x, side, stride=7).mT.flatten(0, 1) for x in seen])
    return patches.unflatten(1, (depth, side**2)).mT.flatten(1)


def main() -> None:
    args = start(__doc__, ["gate", "layout", "sums", "symbols"], "careful.pt")
    net: Gate | Layout | Sums | Symbols
    if args.name == "gate":
        loss_of = partial(GateLesson(args.work).loss, net := Gate())
    elif args.name == "layout":
        loss_of = partial(LayoutLesson(args.work).loss, net := Layout())
    elif args.name == "sums":
        loss_of = partial(SumsLesson(args.work).loss, net := Sums())
    else:
        loss_of = partial(SymbolsLesson(args.work).loss, net := Symbols())
        careful = torch.load(args.work / "careful.pt")["net"]
        shared = {name: careful[name] for name in careful if name.startswith(SHARED_LAYERS)}
        net.load_state_dict(shared, strict=False)
    if args.start:
        net.load_state_dict(torch.load(args.start)["net"])
    first = net.body[0]
    assert isinstance(first, Convolution)
    parametrize.register_parametrization(first, "weight", _Whitening(_patches(first, loss_of)))
    fit(net, loss_of, args.work / f"{args.name}-progress.pt", args.steps, args.rate)
    parametrize.remove_parametrizations(first, "weight")
    torch.save({"net": net.state_dict()}, args.work / f"{args.name}.pt")


if __name__ == "__main__":
    main()
