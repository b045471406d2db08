"""What each network is taught: its batches and its loss."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..contract import NO_SYMBOL, TURNS, Pixels
from ..network import grey, turned
from ..page import CELLS
from .contract import NO_SUM, OTHER_SUM, SIZES, Content, Marking
from .dataset import is_variant, labels, planes, rows, turned_markings
from .network import Gate, Layout, Sums, Symbols

CROPS_PER_BATCH = 192
PAGES_PER_BATCH = 32
# A batch of grids holds about this many cells, counting their margins.
CELLS_PER_BATCH = 1000
TRANSPOSED_PER_BATCH = 6
# Cells of each batch that are shown in each wrong orientation.
PER_TURN = 2
MARKING_WEIGHTS = torch.tensor([1.5, 1.5, 1, 1, 0.4, 0.6, 1, 1, 1.5, 0.4])[:, None, None]
# The priority of an example that is already read without fault. That of a new one is 1.
LEAST_PRIORITY = 0.12


class _Priorities:
    """Most examples are easy, so those that had a high loss when last seen come round sooner."""

    def __init__(self, count: int, gain: float) -> None:
        self.priorities, self.gain = torch.ones(count), gain

    def draw(self, count: int) -> list[int]:
        candidates = torch.randint(len(self.priorities), (16 * count,))
        self.chosen = candidates[torch.multinomial(self.priorities[candidates], count)]
        return self.chosen.tolist()

    def mean(self, losses: Tensor) -> Tensor:
        weights = self.priorities[self.chosen].rsqrt()
        recent = losses.detach()
        # The highest losses are those of illegible examples, from which there is little to learn.
        urgency = (self.gain * recent).clamp(max=1) / (1 + recent)
        self.priorities[self.chosen] = LEAST_PRIORITY + urgency
        return (losses * weights).sum() / weights.sum()


def _varied(picture: Pixels, turn: int) -> Pixels:
    """Turned as `turned` does it, and sometimes in other colours."""
    varied = cv2.flip(picture, 1) if turn >= 4 else picture
    if turn % 4:
        varied = cv2.rotate(varied, turn % 4 - 1)
    choice = float(torch.rand(()))
    if choice < 0.4 and picture.ndim == 3:
        mixing = torch.eye(3)[torch.randperm(3)] + 0.15 * torch.rand(3, 3) * (choice < 0.2)
        varied = cv2.transform(varied, (mixing / mixing.sum(1, keepdim=True)).numpy())
    return np.asarray(varied, np.uint8)


def _grids(pictures: list[Pixels], markings: Tensor, chosen: list[int]) -> tuple[Tensor, Tensor]:
    turn = int(torch.randint(TURNS, ()))
    batch = planes(_varied(pictures[index], turn) for index in chosen)
    return batch.bfloat16(), turned_markings(markings[chosen], turn).float()


def _marking_losses(logits: Tensor, markings: Tensor) -> Tensor:
    """One for each grid. Of a page that is no sudoku, little else matters."""
    losses = functional.binary_cross_entropy_with_logits(logits, markings, reduction="none")
    is_relevant = (markings[:, Marking.FOREIGN, None] == 0).repeat(1, len(Marking), 1, 1)
    is_relevant[:, Marking.FOREIGN] = True
    return (losses * MARKING_WEIGHTS * is_relevant).sum(1).mean((1, 2))


def _shifted(crops: Tensor, reach: int) -> Tensor:
    """By up to `reach` pixels, so that a crop seldom looks the same twice."""
    left, top = torch.randint(-reach, reach + 1, (2,)).tolist()
    return functional.pad(crops.float(), (left, -left, top, -top), mode="replicate")


class GateLesson:
    def __init__(self, work: Path) -> None:
        self.pages, self.markings = (
            rows(work, "train", "pages"),
            labels(work, "train", f"markings {CELLS}"),
        )
        self.priorities = _Priorities(len(self.pages), 3)

    def loss(self, net: Gate) -> Tensor:
        pages, markings = _grids(self.pages, self.markings, self.priorities.draw(PAGES_PER_BATCH))
        with torch.autocast("cpu", torch.bfloat16):
            plain, cells = (logits.float() for logits in net(pages))
        losses = functional.cross_entropy(plain, is_variant(markings).long(), reduction="none")
        return self.priorities.mean(losses) + 0.7 * _marking_losses(cells, markings).mean()


class LayoutLesson:
    def __init__(self, work: Path) -> None:
        self.grids = {size: rows(work, "train", f"grids {size}") for size in SIZES}
        self.markings = {size: labels(work, "train", f"markings {size}") for size in SIZES}
        self.priorities = {size: _Priorities(len(self.grids[size]), 3) for size in SIZES}
        self.shares = torch.tensor([len(self.grids[size]) * size**1.5 for size in SIZES])

    def loss(self, net: Layout) -> Tensor:
        size = SIZES[int(torch.multinomial(self.shares, 1))]
        chosen = self.priorities[size].draw(CELLS_PER_BATCH // (size + 1) ** 2)
        grids, markings = _grids(self.grids[size], self.markings[size], chosen)
        with torch.autocast("cpu", torch.bfloat16):
            near, whole = (
                _marking_losses(logits.float(), markings) for logits in net.stages(grids)
            )
        # Judging the first stage too makes it find the marks, where the second might guess them.
        return self.priorities[size].mean(whole) + 0.3 * near.mean()


class SumsLesson:
    def __init__(self, work: Path) -> None:
        self.corners, self.sums = rows(work, "train", "corners"), labels(work, "train", "sums")
        self.priorities = _Priorities(len(self.sums), 5)

    def loss(self, net: Sums) -> Tensor:
        chosen = self.priorities.draw(CROPS_PER_BATCH)
        corners, sums = (
            _shifted(planes(self.corners[i] for i in chosen), 2),
            self.sums[chosen].long(),
        )
        # In a mirrored grid, one of the turns puts the sums in the right corner, on their sides.
        part = slice(-TRANSPOSED_PER_BATCH, None)
        corners[part] = corners[part].transpose(2, 3).clone()
        sums[part] = torch.where(sums[part] == NO_SUM, NO_SUM, OTHER_SUM)
        with torch.autocast("cpu", torch.bfloat16):
            logits = net(corners).float()
        return self.priorities.mean(functional.cross_entropy(logits, sums, reduction="none"))


class SymbolsLesson:
    def __init__(self, work: Path) -> None:
        self.cells, self.labels = rows(work, "train", "cells"), labels(work, "train", "labels")
        self.priorities = _Priorities(len(self.cells), 5)

    def loss(self, net: Symbols) -> Tensor:
        chosen = self.priorities.draw(CROPS_PER_BATCH)
        cells = _shifted(planes(self.cells[index] for index in chosen), 1)
        characters, contents = self.labels[chosen].long().T
        cells[::16] = grey(cells[::16])
        turns = torch.zeros_like(contents)
        for turn in range(1, TURNS):
            part = slice(-turn * PER_TURN - 1, -(turn - 1) * PER_TURN - 1)
            cells[part], turns[part] = turned(cells[part], turn), turn
        with torch.autocast("cpu", torch.bfloat16):
            character, content, turn_logits = (logits.float() for logits in net(cells))
        is_named = (turns == 0) & (characters != NO_SYMBOL)
        losses = (
            functional.cross_entropy(character, characters.clamp(0), reduction="none") * is_named
        )
        losses = losses + 0.6 * functional.cross_entropy(content, contents, reduction="none")
        # Training adds the batch's prior, so that the bare logits favour no turn.
        prior = torch.bincount(turns).float().log()
        has_symbol = (contents == Content.PRINTED) | (contents == Content.HANDWRITTEN)
        turn_loss = functional.cross_entropy((turn_logits + prior)[has_symbol], turns[has_symbol])
        return self.priorities.mean(losses) + 0.25 * turn_loss
