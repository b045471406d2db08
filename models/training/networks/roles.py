"""The network that sees a whole grid, through the careful network's embeddings of its cells."""

import torch
from torch import Tensor, nn

from ..contract import SYMBOLS, Kind, Role
from ..page import Look
from .cell import EMBEDDING, HIDDEN

WIDTH = 64
HEADS = 4
BLOCKS = 2
MEASURED = EMBEDDING[2]
# A digit's style is what the careful network measured of it, and some traits that are learnt here.
STYLE = MEASURED + 11
# A faint tint is all that marks the givens in some apps, so the paper's colour is magnified.
GAINS = torch.ones(MEASURED)
GAINS[len(Look._fields) :][:3] = torch.tensor([4, 1.5, 1.5])
# Learnt ways to measure whether two styles are alike.
KERNELS = 2
# What a cell is compared with: print, handwriting, printed twins, four neighbourhoods, and for each
# kernel the digits that are unlike it.
GROUPS = 7 + KERNELS


def _likeness(places: Tensor) -> Tensor:
    """For each pair of points, 1 where they coincide, falling off with their distance."""
    length = (places * places).sum(-1, keepdim=True)
    return (2 * places @ places.transpose(-1, -2) - length - length.transpose(-1, -2)).exp()


def _layout(embeddings: Tensor) -> list[Tensor]:
    """Masks over pairs of cells of a square grid: others, opposite, and then the neighbourhoods,
    which are the same row, column and box, and nearness."""
    index = torch.arange(embeddings.shape[1]).float()[None, None, :, None]
    last = 2 * index.mean()
    size = (last + 1).sqrt().round()
    row = ((index + 0.5) / size).floor()
    places = torch.cat([row, index - row * size], 1)
    thirds = ((places + 0.5) * (3 / size)).floor()
    box = (thirds * torch.tensor([[[3.0]], [[1.0]]])).sum(1, keepdim=True)
    mine = torch.cat([index, last - index, places, box], 1)
    apart = mine - torch.cat([index, index, places, box], 1).transpose(2, 3)
    squares = apart * apart
    itself, opposite, units = (1 - squares).relu().split([1, 1, 3], 1)
    near = (-0.25 * squares[:, 2:4].sum(1, keepdim=True)).exp()
    return [1 - itself, opposite, torch.cat([units, near], 1)]


class _Block(nn.Module):
    """Attention over the cells that were seen, a look at the opposite cell, and a perceptron."""

    def __init__(self) -> None:
        super().__init__()
        self.before_attention, self.before_dense = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.project = nn.Linear(WIDTH, 3 * WIDTH)
        self.merge = nn.Linear(2 * WIDTH, WIDTH)
        self.dense = nn.Sequential(
            nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, cells: Tensor, unseen: Tensor, opposite: Tensor) -> Tensor:
        normal, batch = self.before_attention(cells), len(cells)
        heads = self.project(normal).reshape(batch, -1, 3 * HEADS, WIDTH // HEADS).transpose(1, 2)
        query, key, value = heads.split([HEADS] * 3, 1)
        attention = (query * (HEADS / WIDTH) ** 0.5 @ key.transpose(2, 3) + unseen).softmax(3)
        heard = (attention @ value).transpose(1, 2).reshape(batch, -1, WIDTH)
        cells = cells + self.merge(torch.cat([heard, opposite @ normal], 2))
        return cells + self.dense(self.before_dense(cells))


def _side_by_side(groups: Tensor, width: int) -> Tensor:
    """[grids, groups, cells, features] to [grids, cells, width]."""
    return groups.transpose(1, 2).reshape(len(groups), -1, width)


class Roles(nn.Module):
    """Embeddings [grids, cells, E] to logits of role and symbol.

    Attention is slow to discover comparison, so each cell starts with how its style differs from
    that of several groups: the print, the handwriting, its twins, its neighbours, and the digits
    that look unlike it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.35)
        self.scale = nn.LayerNorm(HIDDEN)
        self.traits = nn.Linear(HIDDEN, STYLE - MEASURED)
        self.kernels = nn.Parameter(0.08 * torch.randn(KERNELS, STYLE, 8))
        self.alone = nn.Linear(HIDDEN + MEASURED + len(Kind) * 2 + 2, WIDTH)
        self.census = nn.Linear(len(Kind), WIDTH, bias=False)
        compared = (GROUPS + 2) * STYLE + GROUPS + KERNELS * (3 + len(Kind))
        self.compared = nn.Sequential(
            nn.Linear(compared, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )
        self.blocks = nn.ModuleList(_Block() for _ in range(BLOCKS))
        self.last = nn.LayerNorm(WIDTH)
        self.role = nn.Linear(WIDTH, len(Role))
        self.trust = nn.Linear(WIDTH, 3)
        self.revision = nn.Linear(WIDTH, len(SYMBOLS))
        self.shape = nn.Linear(HIDDEN, 24, bias=False)
        for unbiased in (self.trust, self.revision):
            nn.init.zeros_(unbiased.weight)
            nn.init.zeros_(unbiased.bias)

    def _comparisons(
        self, style: Tensor, kinds: Tensor, twins: Tensor, layout: list[Tensor]
    ) -> Tensor:
        """Takes tensors with an axis for groups, so that one operation serves them all."""
        others, opposite, neighbourhoods = layout
        sorts = kinds[..., Kind.PRINTED : Kind.MARKS].permute(0, 3, 1, 2) * others
        digits = sorts.sum(1, keepdim=True)
        peers = _likeness(style @ self.kernels) * digits
        fixed = torch.cat([sorts, twins * sorts[:, :1], neighbourhoods * digits], 1)
        unlike = digits - peers
        total = torch.cat([fixed.sum(3, keepdim=True), unlike.sum(3, keepdim=True)], 1)
        share, support = 1 / (total + 0.01), total / (total + 0.5)
        difference = style - torch.cat([fixed @ style, unlike @ style], 1) * share
        distance = difference[:, :2].abs()
        unusual = (distance / (sorts @ distance * (4 * share[:, :2]) + 0.05)).tanh()
        # Givens mostly lie symmetrically, and so then do the digits that look like them.
        paired = (peers * opposite).sum(3, keepdim=True)
        mass = peers.sum(3, keepdim=True) + 0.5
        company = [paired, peers @ paired / mass, peers @ kinds / mass, mass.log() / 2]
        parts = [
            _side_by_side((2 * difference).tanh() * support, GROUPS * STYLE),
            _side_by_side(support, GROUPS),
            _side_by_side(unusual, 2 * STYLE),
            _side_by_side(torch.cat(company, 3), KERNELS * (3 + len(Kind))),
        ]
        return torch.cat(parts, 2)

    def forward(self, embeddings: Tensor) -> tuple[Tensor, Tensor]:
        symbol, kind, measured, hidden, is_seen = embeddings.split(EMBEDDING, 2)
        layout, hidden = _layout(embeddings), self.scale(hidden)
        if self.training:
            # One mask for a whole grid, which hides the page but keeps its cells comparable.
            hidden = hidden * self.dropout(torch.ones_like(hidden[:, :1]))
        symbols, kinds = symbol.softmax(2), kind.softmax(2) * is_seen
        style = torch.cat([measured * GAINS, self.traits(hidden)], 2)
        twins = symbols @ symbols.transpose(1, 2)
        compared = self._comparisons(style[:, None], kinds[:, None], twins[:, None], layout)
        doubt = 1 - (symbols * symbols).sum(2, keepdim=True)
        odds = (torch.cat([kinds, doubt], 2) + 1e-3).log() / 3 + 1
        # One hand writes its 7s alike, so cells of one shape lend each other their readings.
        digits = kinds[..., Kind.PRINTED : Kind.MARKS].sum(2, keepdim=True)
        lent = (_likeness(self.shape(hidden) / 2) * layout[0][0]) @ (symbols * digits)
        own = self.alone(torch.cat([hidden, measured, kinds, odds, is_seen], 2))
        # Counted as logarithms, since one empty cell tells a game from an answer key.
        counts = kinds + (1 - is_seen) * torch.eye(len(Kind))[Kind.BLANK]
        census = self.census((counts.sum(1, keepdim=True) + 0.2).log() / 2)
        cells = (own + self.compared(compared)) * is_seen + census
        unseen = (30 * is_seen - 30).transpose(1, 2)[:, None]
        for block in self.blocks:
            cells = block(cells, unseen, layout[1][0])
        cells = self.last(cells)
        sharpness, likeness, kinship = self.trust(cells).split([1, 1, 1], 2)
        loan = likeness * (lent + 0.02).log() + kinship * lent.tanh()
        revised = symbol * (1 + 0.5 * sharpness.tanh()) + loan + self.revision(cells)
        return self.role(cells), revised
