"""The lessons of the two networks that see one cell."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..accidents import patch_crop
from ..contract import NO_SYMBOL, TURNS, Kind, Role
from ..dataset import Cells, Shards
from ..networks.cell import EMBEDDING
from ..networks.layers import grey, normalise, turned
from ..networks.model import Model
from ..page import Label, Look
from .priorities import Priorities

CELLS_PER_BATCH = 256
GREY_PER_BATCH = 16
TINTED_PER_BATCH = 6
# Printed digits of each batch that get a fresh patch. The shards hold too few to learn from.
PATCHES_PER_BATCH = 14
# Cells of each batch that the quick network sees in each wrong orientation.
PER_TURN = 7


def symbol_losses(logits: Tensor, symbols: Tensor) -> Tensor:
    """A cell with no symbol is taught to favour no digit, so that it cannot suggest a clue."""
    losses = functional.cross_entropy(logits, symbols, ignore_index=NO_SYMBOL, reduction="none")
    indifference = -logits.log_softmax(1)[:, :9].mean(1) - torch.tensor(9.0).log()
    return torch.where(symbols == NO_SYMBOL, 0.05 * indifference, losses)


class _CellLesson:
    def __init__(self, model: Model, shards: Shards) -> None:
        self.model, self.data = model, (data := Cells(shards))
        is_easy = (data.kinds <= Kind.PRINTED) & (data.symbols < 9)
        self.priorities = Priorities(torch.where(is_easy, 0.3, 1.0), 3)
        is_measured = is_easy & (data.kinds == Kind.PRINTED) & data.looks[:, 0].isfinite()
        is_round = torch.isin(data.symbols + 1, torch.tensor([3, 5, 6, 8, 9]))
        # The round digits pass for one another most easily.
        self.patchable = torch.cat(
            [is_measured.nonzero(), *[(is_measured & is_round).nonzero()] * 2]
        )[:, 0]

    def _batch(self) -> tuple[Tensor, Tensor, Tensor]:
        """The cells' numbers, crops and kinds. The patched ones come last."""
        data, chosen = self.data, self.priorities.draw(CELLS_PER_BATCH - PATCHES_PER_BATCH)
        patched = self.patchable[torch.randint(len(self.patchable), (PATCHES_PER_BATCH,))]
        cells = torch.cat([chosen, patched])
        crops, kinds = torch.cat([data.crops(chosen, True), data.crops(patched)]), data.kinds[cells]
        rng = np.random.default_rng(patched.tolist())
        for index, cell in enumerate(patched.tolist(), len(chosen)):
            look = Look(*data.looks_as_drawn[cell].tolist())
            label = Label(Kind.PRINTED, Role.GIVEN, int(data.symbols[cell]), look)
            kinds[index] = patch_crop(crops[index].numpy(), label, rng)
        return cells, crops, kinds


class QuickLesson(_CellLesson):
    def loss(self) -> Tensor:
        cells, colour, kinds = self._batch()
        crops = normalise(grey(colour))
        turns = torch.zeros(len(cells), dtype=torch.long)
        for turn in range(1, TURNS):
            part = slice((turn - 1) * PER_TURN, turn * PER_TURN)
            crops[part], turns[part] = turned(crops[part], turn), turn
        symbol, kind, turn_logits = self.model.quick(crops)
        losses = functional.cross_entropy(kind, kinds, reduction="none")
        losses = losses + symbol_losses(symbol, self.data.symbols[cells]) * (turns == 0)
        # Training adds the batch's prior, so that the bare logits favour no turn.
        prior = torch.bincount(turns).float().log()
        has_digit = (kinds == Kind.PRINTED) | (kinds == Kind.HANDWRITTEN)
        turn_loss = functional.cross_entropy((turn_logits + prior)[has_digit], turns[has_digit])
        return self.priorities.mean(losses) + 0.35 * turn_loss


class CarefulLesson(_CellLesson):
    """It also learns each digit's size, weight and place, which the role network compares."""

    def loss(self) -> Tensor:
        data, (cells, crops, kinds) = self.data, self._batch()
        # The scanner shows it grey crops too, and some ink differs from paper in hue alone.
        crops[:GREY_PER_BATCH] = grey(crops[:GREY_PER_BATCH])
        tinted = crops[:TINTED_PER_BATCH]
        paper = tinted.mean((1, 2, 3), keepdim=True)
        hue = torch.tensor([-0.15, -0.1, 1.0]) + 0.15 * torch.randn(len(tinted), 3)
        tinted[:] = (paper + (tinted - paper) * hue[..., None, None]).clamp(0, 255)
        symbol, kind, embedding = self.model.careful(crops)
        losses = functional.cross_entropy(kind, kinds, reduction="none")
        losses = losses + symbol_losses(symbol, data.symbols[cells])
        look = embedding.split(EMBEDDING, 1)[2][:, : len(Look._fields)]
        is_known = data.looks[cells].isfinite()
        look_loss = functional.smooth_l1_loss(look[is_known], data.looks[cells][is_known], beta=0.2)
        return self.priorities.mean(losses) + 0.35 * look_loss
