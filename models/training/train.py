"""Trains one network on the rendered shards, resuming from its checkpoint."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import torch
from torch import Tensor, nn

from . import teacher
from .dataset import Shards
from .lessons.cell import CarefulLesson, QuickLesson
from .lessons.layout import GateLesson, LayoutLesson
from .lessons.roles import RolesLesson
from .lessons.small_print import MarksLesson, SumsLesson
from .networks.model import Model


class Lesson(Protocol):
    def loss(self) -> Tensor: ...


LESSONS: dict[str, Callable[[Model, Shards], Lesson]] = {
    "quick": QuickLesson,
    "careful": CarefulLesson,
    "roles": RolesLesson,
    "gate": GateLesson,
    "layout": LayoutLesson,
    "sums": SumsLesson,
    "marks": MarksLesson,
}
WARM_UP = 60
CHECKPOINT_EVERY = 250
# Muon trains the matrices with at least this many rows and columns, and AdamW the rest.
LEAST_MATRIX = 32
MOMENTUM = 0.95


class Muon(torch.optim.Optimizer):
    """PyTorch's own works in bfloat16, which is very slow on a processor without it."""

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            (weights,) = group["params"]
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            update = weights.grad.lerp(momentum.lerp_(weights.grad, 1 - MOMENTUM), MOMENTUM)
            is_tall = len(update) > update.shape[1]
            wide = (update.T if is_tall else update) / (update.norm() + 1e-7)
            # Newton-Schulz steps, which bring every singular value close to 1.
            for _ in range(4):
                gram = wide @ wide.T
                wide = torch.addmm(wide, 2.0315 * gram @ gram - 4.775 * gram, wide, beta=3.4445)
            step = (wide.T if is_tall else wide) * wide.shape[1] ** 0.5 * group["spread"]
            weights -= group["lr"] * (step + 0.04 * weights)


def _optimisers(net: nn.Module, rate: float) -> list[torch.optim.Optimizer]:
    """Each step changes a matrix by about `rate` of its size at the start."""
    matrices, rest = [], []
    for weights in net.parameters():
        if weights.ndim == 2 and min(weights.shape) >= LEAST_MATRIX:
            matrices.append({"params": [weights], "spread": float(weights.detach().std())})
        else:
            rest.append(weights)
    return [
        Muon(matrices, {"lr": rate}),
        torch.optim.AdamW(rest, rate / 5, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
    ]


def fit(net: nn.Module, lesson: Lesson, path: Path, steps: int, rate: float) -> None:
    optimisers = _optimisers(net, rate)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(o, lambda s: min((s + 1) / WARM_UP, 1 - s / steps))
        for o in optimisers
    ]
    parts = {"net": net} | {f"part {n}": part for n, part in enumerate(optimisers + schedules)}
    if path.exists():
        for name, state in torch.load(path).items():
            parts[name].load_state_dict(state)
    recent, first = 0.0, schedules[0].last_epoch
    for step in range(first + 1, steps + 1):
        torch.default_generator.manual_seed(steps + step)
        loss = lesson.loss()
        net.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(net.parameters(), 2.0)
        for stepper in optimisers + schedules:
            stepper.step()
        recent += max(0.01, 1 / (step - first)) * (loss.item() - recent)
        if step % CHECKPOINT_EVERY == 0 or step == steps:
            draft = path.with_suffix(".tmp")
            torch.save({name: part.state_dict() for name, part in parts.items()}, draft)
            draft.rename(path)
            print(f"{path.stem}: step {step}, loss {recent:.4f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=LESSONS)
    parser.add_argument("work", type=Path, help="the folder that holds the shards and the teacher")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, required=True)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    model = teacher.load(args.work)
    model.resume(args.work)
    lesson, net = LESSONS[args.name](model, Shards(args.work, "train")), getattr(model, args.name)
    fit(net, lesson, args.work / f"{args.name}.pt", args.steps, args.rate)


if __name__ == "__main__":
    main()
