"""Rendered shards as rows of examples."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .contract import PITCH, SIDE, SIZES, Pixels

# A look's usual values and their spread, with its three lengths as logarithms.
LOOK_MEAN = torch.tensor([-0.6, -1.0, -2.8, 0, 0])
LOOK_SPREAD = torch.tensor([0.2, 0.3, 0.3, 0.1, 0.1])


class Shards:
    """Those for training, or those that are held out."""

    def __init__(self, work: Path, name: str) -> None:
        self.paths = sorted(work.glob(f"{name}-*.npz"))

    def rows(self, key: str) -> list[Pixels]:
        """They stay in their shards' arrays, since a second copy might not fit in memory."""
        return [row for shard in map(np.load, self.paths) if key in shard for row in shard[key]]

    def labels(self, key: str) -> Tensor:
        return torch.from_numpy(np.stack(self.rows(key)))


def planes(pictures: Iterable[Pixels]) -> Tensor:
    """[n, channels, side, side] in 0..255, with the channels last in memory."""
    stacked = np.stack([np.atleast_3d(picture) for picture in pictures])
    return torch.from_numpy(stacked).permute(0, 3, 1, 2).float()


class Cells:
    """The cells of all the grids, numbered by size, then by grid, then row by row."""

    def __init__(self, shards: Shards) -> None:
        self.flats: list[Pixels] = []
        # By size, the numbers of each grid's cells.
        self.grids: dict[int, Tensor] = {}
        places: list[Tensor] = []
        for size in SIZES:
            flats, first = shards.rows(f"flats {size}"), sum(map(len, places))
            grids, lines = len(self.flats) + torch.arange(len(flats)), PITCH * torch.arange(size)
            places.append(torch.cartesian_prod(grids, lines, lines))
            self.grids[size] = first + torch.arange(len(places[-1])).view(-1, size**2)
            self.flats += flats
        self.places = torch.cat(places)
        labels, self.looks_as_drawn = (
            torch.cat([shards.labels(f"{key} {size}").flatten(0, 1) for size in SIZES])
            for key in ("labels", "looks")
        )
        self.kinds, self.symbols, self.roles = labels.long().T
        lengths, offsets = self.looks_as_drawn.split([3, 2], 1)
        self.looks = (torch.cat([lengths.log(), offsets], 1) - LOOK_MEAN) / LOOK_SPREAD

    def __len__(self) -> int:
        return len(self.kinds)

    def crops(self, cells: Tensor, is_shifted: bool = False) -> Tensor:
        """[n, 3, SIDE, SIDE] in 0..255. Shifted by up to a pixel, a cell seldom looks the same."""
        places, crops = self.places[cells], []
        if is_shifted:
            places[:, 1:] += torch.randint(-1, 2, (len(cells), 2))
        for grid, *corner in places.tolist():
            flat = self.flats[grid]
            top, left = (min(max(at, 0), len(flat) - SIDE) for at in corner)
            crops.append(flat[top : top + SIDE, left : left + SIDE])
        return planes(crops).contiguous()
