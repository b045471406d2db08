"""Divisions of a grid into boxes, jigsaw regions and cages, as a number for each cell."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .page import Rng, pick

Parts = NDArray[np.int64]
Mask = NDArray[np.bool]
Place = tuple[int, int]

NO_PART = -1
BOX_SIDES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}


def neighbours(place: Place, size: int, has_corners: bool = False) -> list[Place]:
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)] + [(1, 1), (1, -1), (-1, 1), (-1, -1)] * has_corners
    near = ((place[0] + down, place[1] + across) for down, across in steps)
    return [(row, column) for row, column in near if 0 <= row < size and 0 <= column < size]


def shuffled(size: int, rng: Rng) -> list[Place]:
    return [divmod(cell, size) for cell in rng.permutation(size**2).tolist()]


def boxes(size: int, rng: Rng) -> Parts:
    height, width = rng.permutation(BOX_SIDES.get(size, (3, 3)))
    rows, columns = np.indices((size, size))
    return np.asarray(rows // height * size + columns // width)


def diagonals(size: int) -> Mask:
    return np.eye(size, dtype=bool) | np.eye(size, dtype=bool)[::-1]


def windows() -> Mask:
    return np.outer(np.arange(9) % 4 > 0, np.arange(9) % 4 > 0)


def _grow(parts: Parts, members: list[Place], winding: float, rng: Rng) -> bool:
    """Adds a free cell to a part, at its newest end as often as `winding` says."""
    order = members[::-1] if rng.random() < winding else sorted(members, key=lambda _: rng.random())
    for member in order:
        if free := [near for near in neighbours(member, len(parts)) if parts[near] == NO_PART]:
            members.append(pick(rng, free))
            parts[members[-1]] = parts[member]
            return True
    return False


def jigsaw(size: int, rng: Rng) -> Parts:
    """Regions are only roughly equal, so that no network can learn to count their cells."""
    parts = boxes(size, rng)
    if rng.random() < 0.25:
        regular, moves = parts.copy(), rng.integers(2, 2 * size)
        for place in shuffled(size, rng):
            near = pick(rng, neighbours(place, size))
            if (parts != regular).sum() < moves and parts[near] == regular[near]:
                parts[place] = parts[near]
        return parts
    places = shuffled(size, rng)
    regions = [[next(p for p in places if parts[p] == box)] for box in np.unique(parts)]
    parts[:], winding = NO_PART, rng.random()
    for number, members in enumerate(regions):
        parts[members[0]] = number
    while regions:
        regions = [members for members in regions if _grow(parts, members, winding, rng)]
    return parts


def cages(size: int, lengths: Sequence[int], rng: Rng) -> Parts:
    """Each cage is numbered by its first cell."""
    parts = np.full((size, size), NO_PART)
    for place in np.ndindex(size, size):
        if parts[place] == NO_PART:
            members = [(place[0], place[1])]
            parts[place] = place[0] * size + place[1]
            for _ in range(pick(rng, lengths) - 1):
                _grow(parts, members, 0.4, rng)
    return parts


def colouring(parts: Parts, count: int, rng: Rng) -> Parts:
    """Numbers that differ between neighbouring parts: below `count` wherever that is possible."""
    touching: dict[int, set[int]] = {part: set() for part in parts.ravel().tolist()}
    for lines in (parts, parts.T):
        for one, other in zip(lines[:-1].ravel().tolist(), lines[1:].ravel().tolist(), strict=True):
            touching[one].add(other)
            touching[other].add(one)
    colours: dict[int, int] = {}
    for part, others in touching.items():
        taken = {colours.get(other) for other in others}
        free = [colour for colour in range(count + len(others)) if colour not in taken]
        unused = [colour for colour in free if colour < count and colour not in colours.values()]
        colours[part] = pick(rng, unused or [c for c in free if c < count] or free[:1])
    return np.array([[colours[part] for part in row] for row in parts.tolist()])
