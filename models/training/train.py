"""Trains one network on the rendered shards, resuming from its checkpoint."""

import argparse
from pathlib import Path

import torch
from torch.nn import functional

from . import dataset
from .contract import NO_DIGIT, SIDE, TURNS, normalise, turned
from .network import SHAPES, Network

BATCH = 256
# Cells of each batch that are shown in each wrong orientation. Only `quick` learns turns.
PER_TURN = {"quick": 6, "careful": 0}
CHECKPOINT_EVERY = 1000


def _shifted(cells: torch.Tensor) -> torch.Tensor:
    """Moves the batch by up to a pixel, so that a cell seldom comes round twice the same."""
    left, top = torch.randint(3, (2,)).tolist()
    padded = functional.pad(cells, (1, 1, 1, 1), mode="replicate")
    return padded[:, :, top : top + SIDE, left : left + SIDE].clone()


def _loss(net: Network, cells: torch.Tensor, labels: torch.Tensor, per_turn: int) -> torch.Tensor:
    cells = _shifted(cells.float())
    turns = torch.zeros(BATCH, dtype=torch.long)
    for turn in range(1, TURNS if per_turn else 0):
        part = slice(BATCH - turn * per_turn, BATCH - (turn - 1) * per_turn)
        cells[part], turns[part] = turned(cells[part], turn), turn
    with torch.autocast("cpu", torch.bfloat16):
        digit, kind, turn_logits = net(normalise(cells).to(memory_format=torch.channels_last))
    upright = BATCH - (TURNS - 1) * per_turn
    loss = dataset.kind_loss(kind.float(), labels[:, 0])
    loss += dataset.digit_loss(digit[:upright].float(), labels[:upright, 1])
    if per_turn:
        # Training adds the batch's prior, so that the bare logits favour no turn.
        prior = torch.bincount(turns).float().log()
        has_digit = labels[:, 1] != NO_DIGIT
        loss += 0.3 * functional.cross_entropy((turn_logits + prior)[has_digit], turns[has_digit])
    return loss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=list(SHAPES))
    parser.add_argument("work", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    cells, labels = dataset.load(args.work, "train")
    net = Network(args.name)
    net.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=args.steps, pct_start=0.05
    )
    checkpoint = args.work / f"{args.name}.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        optimiser.load_state_dict(saved["optimiser"])
        schedule.load_state_dict(saved["schedule"])
    recent = 0.0
    for step in range(schedule.last_epoch + 1, args.steps + 1):
        torch.default_generator.manual_seed(step)
        batch = torch.randint(len(cells), (BATCH,))
        loss = _loss(net, cells[batch], labels[batch], PER_TURN[args.name])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        recent += 0.01 * (loss.item() - recent)
        if step % CHECKPOINT_EVERY == 0 or step == args.steps:
            state = {
                "net": net.state_dict(),
                "optimiser": optimiser.state_dict(),
                "schedule": schedule.state_dict(),
            }
            torch.save(state, checkpoint.with_suffix(".tmp"))
            checkpoint.with_suffix(".tmp").rename(checkpoint)
            print(f"{args.name}: step {step}, loss {recent:.4f}", flush=True)


if __name__ == "__main__":
    main()
