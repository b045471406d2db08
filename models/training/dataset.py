"""Rendered shards as tensors."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .camera import SHEET
from .contract import PITCH, SIDE, Kind
from .network import Careful, Quick, grey, normalise
from .page import CELLS

# A look's usual values and their spread, with its three lengths as logarithms.
LOOK_MEAN = torch.tensor([-0.6, -1.0, -2.8, 0, 0])
LOOK_SPREAD = torch.tensor([0.2, 0.3, 0.3, 0.1, 0.1])


class Dataset:
    """Cells are numbered through all the grids, row by row."""

    def __init__(self, work: Path, name: str) -> None:
        shards = [np.load(path) for path in sorted(work.glob(f"{name}-*.npz"))]

        def joined(key: str) -> Tensor:
            return torch.from_numpy(np.concatenate([shard[key] for shard in shards]))

        self.kinds, self.symbols, self.roles = joined("labels").long().flatten(0, 1).T
        looks = joined("looks").flatten(0, 1)
        self.looks_as_drawn = looks
        self.looks = (torch.cat([looks[:, :3].log(), looks[:, 3:]], 1) - LOOK_MEAN) / LOOK_SPREAD
        # Filled shard by shard, since a second copy might not fit in memory.
        self.sheets = np.empty((len(self) // CELLS**2, SHEET, SHEET, 3), np.uint8)
        for part, shard in zip(np.split(self.sheets, len(shards)), shards, strict=True):
            part[:] = shard["sheets"]
        self.windows = np.lib.stride_tricks.sliding_window_view(
            self.sheets, (SIDE, SIDE, 3), (1, 2, 3)
        )

    def __len__(self) -> int:
        return len(self.kinds)

    def crops(self, cells: Tensor, is_shifted: bool = False) -> Tensor:
        """[n, 3, SIDE, SIDE] in 0..255. Shifted by up to a pixel, a cell seldom looks the same."""
        places = torch.stack([cells // CELLS % CELLS, cells % CELLS]) * PITCH
        if is_shifted:
            places = (places + torch.randint(-1, 2, places.shape)).clamp(0, SHEET - SIDE)
        crops = self.windows[(cells // CELLS**2).numpy(), *places.numpy(), 0]
        return torch.from_numpy(crops).permute(0, 3, 1, 2).contiguous().float()

    @torch.no_grad()
    def embedded(self, quick: Quick, careful: Careful) -> tuple[Tensor, Tensor]:
        """Each grid's embeddings, and how surely the quick network finds each cell blank."""
        embeddings, blanks = [], []
        for cells in torch.arange(len(self)).split(3 * CELLS**2):
            crops = self.crops(cells)
            with torch.autocast("cpu", torch.bfloat16):
                kinds = quick(normalise(grey(crops)))[1]
                embeddings.append(careful(crops)[2].half())
            blanks.append(kinds.float().softmax(1)[:, Kind.BLANK])
        return tuple(torch.cat(part).unflatten(0, (-1, CELLS**2)) for part in (embeddings, blanks))
