"""Rendered shards as tensors, and the losses that their labels allow."""

from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from .contract import NO_DIGIT, PRINTED_OR_HANDWRITTEN, Kind

# Row k marks the classes that label k allows.
ALLOWED_KINDS = torch.cat([torch.eye(len(Kind)), torch.zeros(1, len(Kind))])
ALLOWED_KINDS[PRINTED_OR_HANDWRITTEN, [Kind.PRINTED, Kind.HANDWRITTEN]] = 1


def load(work: Path, name: str) -> tuple[torch.Tensor, torch.Tensor]:
    """Cells [n, 1, SIDE, SIDE] as bytes, and labels [n, 2]: kind, then digit index."""
    shards = [np.load(path) for path in sorted(work.glob(f"{name}-*.npz"))]
    cells = torch.from_numpy(np.concatenate([shard["cells"] for shard in shards]))
    labels = torch.from_numpy(np.concatenate([shard["labels"] for shard in shards]))
    return cells[:, None], labels.long()


def kind_loss(logits: torch.Tensor, kinds: torch.Tensor) -> torch.Tensor:
    allowed = logits.log_softmax(1) + (ALLOWED_KINDS[kinds] - 1) * 1e4
    return -allowed.logsumexp(1).mean()


def digit_loss(logits: torch.Tensor, digits: torch.Tensor) -> torch.Tensor:
    """A cell with no digit is taught to favour none, so that it cannot suggest a clue."""
    empty = digits == NO_DIGIT
    indifference = -logits[empty].log_softmax(1).mean()
    return functional.cross_entropy(logits, digits, ignore_index=NO_DIGIT) + 0.03 * indifference
