"""Trains one network on the rendered shards, resuming from its checkpoint."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from . import release
from .dataset import Dataset
from .grid import Grid
from .lessons import CarefulLesson, GridLesson, QuickLesson
from .network import Careful, Quick

Net = TypeVar("Net", bound=nn.Module)

WARM_UP = 60
CHECKPOINT_EVERY = 500
# Muon trains the matrices with at least this many rows and columns, and AdamW the rest.
LEAST_MATRIX = 32


def trained(net: Net, work: Path) -> Net:
    net.load_state_dict(torch.load(work / f"{type(net).__name__.lower()}.pt")["net"])
    return net.eval()


def _optimisers(net: nn.Module, rate: float) -> list[torch.optim.Optimizer]:
    """Each step changes a matrix by about `rate` of its size at the start."""
    matrices, rest = [], []
    for weights in net.parameters():
        if weights.ndim == 2 and min(weights.shape) >= LEAST_MATRIX:
            step = 5 * rate * float(weights.detach().std())
            matrices.append({"params": [weights], "lr": step, "weight_decay": 0.04 * rate / step})
        else:
            rest.append(weights)
    return [
        torch.optim.Muon(matrices, adjust_lr_fn="match_rms_adamw", ns_steps=4),
        torch.optim.AdamW(rest, rate / 5, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
    ]


def fit(net: nn.Module, loss_of: Callable[[], Tensor], path: Path, steps: int, rate: float) -> None:
    optimisers = _optimisers(net, rate)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda s: min((s + 1) / WARM_UP, 1 - s / steps))
        for o in optimisers
    ]
    parts = {"net": net} | {f"part {n}": part for n, part in enumerate(optimisers + schedules)}
    if path.exists():
        for name, state in torch.load(path).items():
            parts[name].load_state_dict(state)
    recent = 0.0
    for step in range(schedules[0].last_epoch + 1, steps + 1):
        torch.default_generator.manual_seed(steps + step)
        loss = loss_of()
        net.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(net.parameters(), 2.0)
        for stepper in optimisers + schedules:
            stepper.step()
        recent += max(0.01, 1 / step) * (loss.item() - recent)
        if step % CHECKPOINT_EVERY == 0 or step == steps:
            torch.save(
                {name: p.state_dict() for name, p in parts.items()}, path.with_suffix(".tmp")
            )
            path.with_suffix(".tmp").rename(path)
            print(f"{path.stem}: step {step}, loss {recent:.4f}", flush=True)


def start(description: str | None, names: list[str], needs: str) -> argparse.Namespace:
    """Reads the command line of a training run, and makes the run repeatable."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("name", choices=names)
    parser.add_argument("work", type=Path, help=f"the folder that holds the shards and {needs}")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=0.008)
    parser.add_argument("--start", type=Path, help="a checkpoint whose weights to start from")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    return parser.parse_args()


def main() -> None:
    args = start(__doc__, ["quick", "careful", "grid"], "release.onnx")
    data = Dataset(args.work, "train")
    net: Quick | Careful | Grid
    if args.name == "quick":
        loss_of = partial(QuickLesson(data).loss, net := Quick())
    elif args.name == "careful":
        release.load(teacher := Careful(), args.work / "release.onnx")
        loss_of = partial(CarefulLesson(data, teacher).loss, net := Careful())
    else:
        lesson = GridLesson(data, trained(Quick(), args.work), trained(Careful(), args.work))
        loss_of = partial(lesson.loss, net := Grid())
    if args.start:
        net.load_state_dict(torch.load(args.start)["net"])
    elif not isinstance(net, Grid):
        release.load(net, args.work / "release.onnx")
    fit(net, loss_of, args.work / f"{args.name}.pt", args.steps, args.rate)


if __name__ == "__main__":
    main()
