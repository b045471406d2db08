"""What each network is taught: its batches and its loss."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .accidents import patch_crop
from .contract import NO_SYMBOL, TURNS, Kind, Role
from .dataset import Dataset
from .grid import Grid
from .network import EMBEDDING, Careful, Quick, grey, normalise, turned
from .page import CELLS, Label, Look

CELLS_PER_BATCH = 256
GREY_PER_BATCH = 14
TINTED_PER_BATCH = 4
TAUGHT_PER_BATCH = 72
# The temperature at which the careful network imitates its teacher.
SOFTENING = 2.0
GRIDS_PER_BATCH = 32
# Printed digits of each batch that get a fresh patch. The shards hold too few to learn from.
PATCHES_PER_BATCH = 16
# Cells of each batch that the quick network sees in each wrong orientation.
PER_TURN = 5
# The priority of a cell that is already read without fault. That of the hardest is 1.
LEAST_PRIORITY = 0.1


def symbol_losses(logits: Tensor, symbols: Tensor) -> Tensor:
    """A cell with no symbol is taught to favour no digit, so that it cannot suggest a clue."""
    losses = functional.cross_entropy(logits, symbols, ignore_index=NO_SYMBOL, reduction="none")
    indifference = -logits.log_softmax(1)[:, :9].mean(1) - torch.tensor(9.0).log()
    return torch.where(symbols == NO_SYMBOL, 0.05 * indifference, losses)


class _CellLesson:
    """Most cells are easy, so those that had a high loss when last seen come round sooner."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.priorities = torch.where(data.kinds <= Kind.PRINTED, 0.35, 1.0)
        is_measured = (data.kinds == Kind.PRINTED) & data.looks[:, 0].isfinite()
        is_round = torch.isin(data.symbols + 1, torch.tensor([3, 5, 6, 8, 9]))
        # The round digits pass for one another most easily.
        self.patchable = torch.cat(
            [is_measured.nonzero(), *[(is_measured & is_round).nonzero()] * 2]
        )[:, 0]

    def _batch(self) -> tuple[Tensor, Tensor, Tensor]:
        """The cells' numbers, crops and kinds. The patched ones come last."""
        data, count = self.data, CELLS_PER_BATCH - PATCHES_PER_BATCH
        candidates = torch.randint(len(data), (16 * count,))
        chosen = candidates[torch.multinomial(self.priorities[candidates], count)]
        patched = self.patchable[torch.randint(len(self.patchable), (PATCHES_PER_BATCH,))]
        cells = torch.cat([chosen, patched])
        crops, kinds = torch.cat([data.crops(chosen, True), data.crops(patched)]), data.kinds[cells]
        rng = np.random.default_rng(patched.tolist())
        for index, cell in enumerate(patched.tolist(), count):
            look = Look(*data.looks_as_drawn[cell].tolist())
            label = Label(Kind.PRINTED, Role.GIVEN, int(data.symbols[cell]), look)
            kinds[index] = patch_crop(crops[index].numpy(), label, rng)
        return cells, crops, kinds

    def _mean(self, cells: Tensor, losses: Tensor) -> Tensor:
        chosen, recent = cells[:-PATCHES_PER_BATCH], losses[:-PATCHES_PER_BATCH].detach()
        weights = torch.cat([self.priorities[chosen].rsqrt(), torch.ones(PATCHES_PER_BATCH)])
        self.priorities[chosen] = (LEAST_PRIORITY + 3 * recent).clamp(max=1)
        return (losses * weights).sum() / weights.sum()


class QuickLesson(_CellLesson):
    def loss(self, net: Quick) -> Tensor:
        cells, colour, kinds = self._batch()
        crops = normalise(grey(colour))
        turns = torch.zeros(len(cells), dtype=torch.long)
        for turn in range(1, TURNS):
            part = slice((turn - 1) * PER_TURN, turn * PER_TURN)
            crops[part], turns[part] = turned(crops[part], turn), turn
        with torch.autocast("cpu", torch.bfloat16):
            symbol, kind, turn_logits = (logits.float() for logits in net(crops))
        losses = functional.cross_entropy(kind, kinds, reduction="none")
        losses = losses + symbol_losses(symbol, self.data.symbols[cells]) * (turns == 0)
        # Training adds the batch's prior, so that the bare logits favour no turn.
        prior = torch.bincount(turns).float().log()
        has_digit = (kinds == Kind.PRINTED) | (kinds == Kind.HANDWRITTEN)
        turn_loss = functional.cross_entropy((turn_logits + prior)[has_digit], turns[has_digit])
        return self._mean(cells, losses) + 0.35 * turn_loss


class CarefulLesson(_CellLesson):
    """It also learns each digit's size, weight and place, which the grid network compares.

    The contract-1 model spent far longer on handwriting, so its readings are taught beside the
    labels. Without them, the new classes crowd that skill out.
    """

    def __init__(self, data: Dataset, teacher: Careful) -> None:
        super().__init__(data)
        self.teacher = teacher

    def _imitation(self, logits: Tensor, crops: Tensor) -> Tensor:
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
            taught = self.teacher(grey(crops).expand_as(crops))[0]
        own, taught = ((each[:, :9] / SOFTENING).log_softmax(1) for each in (logits, taught))
        return SOFTENING**2 * functional.kl_div(own, taught, reduction="batchmean", log_target=True)

    def loss(self, net: Careful) -> Tensor:
        data, (cells, crops, kinds) = self.data, self._batch()
        # The scanner shows it grey crops too, and some ink differs from paper in hue alone.
        crops[:GREY_PER_BATCH] = grey(crops[:GREY_PER_BATCH])
        tinted = crops[:TINTED_PER_BATCH]
        paper = tinted.mean((1, 2, 3), keepdim=True)
        hue = torch.tensor([-0.15, -0.1, 1.0])[:, None, None] + 0.15 * torch.randn(
            len(tinted), 3, 1, 1
        )
        tinted[:] = (paper + (tinted - paper) * hue).clamp(0, 255)
        with torch.autocast("cpu", torch.bfloat16):
            symbol, kind, embedding = net(crops)
        losses = functional.cross_entropy(kind, kinds, reduction="none")
        losses = losses + symbol_losses(symbol, data.symbols[cells])
        look = embedding[:, symbol.shape[1] + kind.shape[1] :][:, : len(Look._fields)]
        is_known = data.looks[cells].isfinite()
        look_loss = functional.smooth_l1_loss(look[is_known], data.looks[cells][is_known], beta=0.2)
        written = (kinds == Kind.HANDWRITTEN).nonzero()[:, 0]
        # One size of batch, since each new size makes PyTorch plan its convolutions again.
        written = written[-1 - torch.arange(TAUGHT_PER_BATCH) % len(written)]
        imitation = self._imitation(symbol[written], crops[written])
        return self._mean(cells, losses) + 0.25 * imitation + 0.35 * look_loss


class GridLesson:
    """Cells are left out as the scanner leaves them out, and more, so that grids seldom repeat."""

    def __init__(self, data: Dataset, quick: Quick, careful: Careful) -> None:
        self.embeddings, self.blanks = data.embedded(quick, careful)
        self.roles, self.symbols = (t.view_as(self.blanks) for t in (data.roles, data.symbols))
        is_unmeasured = data.looks[:, 0].isnan().view_as(self.blanks)
        self.is_real = (is_unmeasured & (self.roles == Role.GIVEN)).any(1)

    def _arrangement(self, grid: int) -> Tensor:
        order = torch.arange(CELLS**2).view(1, 1, CELLS, CELLS)
        order = turned(order, int(torch.randint(TURNS, ()))).flatten()
        if self.is_real[grid]:
            # Real puzzles obey the rules, which must not be learnt: redraw each role's cells.
            roles = self.roles[grid]
            return torch.multinomial((roles[order, None] == roles).float(), 1)[:, 0]
        return order

    def loss(self, net: Grid) -> Tensor:
        grids = torch.randint(len(self.blanks), (GRIDS_PER_BATCH,))
        cells = grids[:, None], torch.stack([self._arrangement(grid) for grid in grids.tolist()])
        roles, symbols = self.roles[cells], self.symbols[cells]

        def per_grid() -> Tensor:
            return torch.rand(GRIDS_PER_BATCH, 1)

        is_blank = self.blanks[cells] > 1.01 - 0.2 * per_grid() ** 2
        is_blank |= (roles == Role.NOTHING) & (self.blanks[cells] > 0.3) & (per_grid() < 0.3)
        is_unplayed = torch.rand(roles.shape) < 2 * per_grid() * (per_grid() < 0.15)
        is_unplayed &= (roles == Role.ENTRY) | (roles == Role.MARKS)
        is_outside = (torch.arange(CELLS**2) < 18 * per_grid()) & (per_grid() < 0.04)
        is_seen = ~(is_blank | is_unplayed | is_outside)
        embeddings = self.embeddings[cells].float()
        # Exact colours and sizes would let the network know each page by heart.
        measured = embeddings.split(EMBEDDING, 2)[2]
        measured += 0.1 * torch.randn_like(measured[:, :1]) + 0.008 * torch.randn_like(measured)
        with torch.autocast("cpu", torch.bfloat16):
            role, symbol = net(embeddings * is_seen[..., None])
        losses = functional.cross_entropy(role[is_seen], roles[is_seen], reduction="none")
        losses = losses + symbol_losses(symbol[is_seen], symbols[is_seen])
        unseen = -role[~is_seen].log_softmax(1)[:, Role.NOTHING].sum()
        return (losses.sum() + 0.1 * unseen) / is_seen.sum()
