"""The lesson of the network that tells givens from entries."""

import torch
from torch import Tensor
from torch.nn import functional

from ..contract import TURNS, Kind, Role
from ..dataset import Cells, Shards
from ..examples import NO_ROLE
from ..networks.cell import EMBEDDING
from ..networks.layers import grey, normalise, turned
from ..networks.model import Model
from .cell import symbol_losses

CELLS_PER_BATCH = 1950
# The scanner gives no embedding for a cell that the quick network finds this surely blank.
PLAINLY_BLANK = 0.99


@torch.no_grad()
def embedded(model: Model, data: Cells) -> tuple[Tensor, Tensor]:
    """Each cell's embedding, and how surely the quick network finds it blank."""
    batches = torch.arange(len(data)).split(256)
    kinds = torch.cat([model.quick(normalise(grey(data.crops(cells))))[1] for cells in batches])
    blanks = kinds.softmax(1)[:, Kind.BLANK]
    embeddings = torch.zeros(len(data), sum(EMBEDDING), dtype=torch.half)
    for cells in (blanks < PLAINLY_BLANK).nonzero()[:, 0].split(256):
        embeddings[cells] = model.careful(data.crops(cells))[2].half()
    return embeddings, blanks


def puzzles(data: Cells) -> dict[int, Tensor]:
    """By size, the cells of each grid that is no specimen."""
    return {size: own[data.roles[own[:, 0]] != NO_ROLE] for size, own in data.grids.items()}


class RolesLesson:
    """Cells are left out as the scanner leaves them out, and more, so that grids seldom repeat."""

    def __init__(self, model: Model, shards: Shards) -> None:
        self.net, data = model.roles, Cells(shards)
        self.embeddings, self.blanks = embedded(model, data)
        self.grids, self.roles, self.symbols = puzzles(data), data.roles, data.symbols
        self.is_real = data.looks[:, 0].isnan() & (data.roles == Role.GIVEN)
        self.shares = torch.tensor([float(own.numel()) for own in self.grids.values()])

    def _arranged(self, cells: Tensor, size: int) -> Tensor:
        order = turned(cells.view(1, 1, size, size), int(torch.randint(TURNS, ()))).flatten()
        if not self.is_real[cells].any():
            return order
        # Real puzzles obey the rules, which must not be learnt: redraw each role's cells.
        has_role = self.roles[order, None] == self.roles[cells]
        return cells[torch.multinomial(has_role.float(), 1)[:, 0]]

    def loss(self) -> Tensor:
        size = list(self.grids)[int(torch.multinomial(self.shares, 1))]
        count, own = CELLS_PER_BATCH // size**2, self.grids[size]
        cells = torch.stack(
            [self._arranged(g, size) for g in own[torch.randint(len(own), (count,))]]
        )
        roles, symbols, blanks = self.roles[cells], self.symbols[cells], self.blanks[cells]

        def per_grid() -> Tensor:
            return torch.rand(count, 1)

        is_blank = blanks >= PLAINLY_BLANK - 0.2 * per_grid() ** 2
        is_blank |= (roles == Role.NOTHING) & (blanks > 0.3) & (per_grid() < 0.3)
        is_unplayed = torch.rand(roles.shape) < 2 * per_grid() * (per_grid() < 0.2)
        is_unplayed &= (roles == Role.ENTRY) | (roles == Role.MARKS)
        is_outside = (torch.arange(size**2) < 2 * size * per_grid()) & (per_grid() < 0.04)
        is_seen = ~(is_blank | is_unplayed | is_outside)
        embeddings = self.embeddings[cells].float()
        # Exact colours and sizes would let the network know each page by heart.
        measured = embeddings.split(EMBEDDING, 2)[2]
        measured += 0.1 * torch.randn_like(measured[:, :1]) + 0.008 * torch.randn_like(measured)
        role, symbol = self.net(embeddings * is_seen[..., None])
        losses = functional.cross_entropy(role[is_seen], roles[is_seen], reduction="none")
        losses = losses + symbol_losses(symbol[is_seen], symbols[is_seen])
        unseen = -role[~is_seen].log_softmax(1)[:, Role.NOTHING].sum()
        return (losses.sum() + 0.1 * unseen) / is_seen.sum()
