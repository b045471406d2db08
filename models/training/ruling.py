"""The lines of a grid, and the cells that are shaded."""

import numpy as np
from numpy.typing import NDArray

from .contract import Plane
from .page import BORDER, CELL, CELLS, SIZE, Rng, layer, pick, trace

ROWS, COLUMNS = np.divmod(np.arange(CELLS**2), CELLS)
BOXES = ROWS // 3 * 3 + COLUMNS // 3


def printed(rng: Rng) -> Plane:
    thin = rng.uniform(0.5, 2.6)
    thick = thin if rng.random() < 0.12 else rng.uniform(thin, 6.5)
    thick_ink = rng.uniform(0.55, 1.0)
    thin_ink = thick_ink * pick(rng, (1.0, rng.uniform(0.08, 1.0), 0.0), (0.48, 0.49, 0.03))
    gap = rng.uniform(2, 4) if rng.random() < 0.06 else 0.0
    has_border = rng.random() > 0.08
    at = np.arange(SIZE) + 0.5
    inside = (np.abs(at - SIZE / 2) < CELLS * CELL / 2 + thick / 2).astype(np.float32)
    dots = np.sin(at * rng.uniform(0.7, 1.8)) > 0 if rng.random() < 0.06 else True
    if rng.random() < 0.03:
        dots = np.abs((at - BORDER) % CELL - CELL / 2) < 0.35 * CELL
    major, minor = np.zeros((2, SIZE), np.float32)
    for line in range(0 if has_border else 1, CELLS + int(has_border)):
        distance = np.abs(at - BORDER - line * CELL)
        if line % 3:
            minor += np.clip(thin / 2 + 0.5 - distance, 0, 1) * thin_ink
        else:
            half = (thin if gap else thick) / 2
            major += np.clip(half + 0.5 - np.abs(distance - gap), 0, 1) * thick_ink
    across = np.maximum(np.outer(major, inside), np.outer(minor, inside * dots))
    return np.asarray(np.maximum(across, across.T), np.float32)


def by_hand(target: Plane, width: float, rng: Rng) -> None:
    shake, boldness = rng.uniform(0.004, 0.035), pick(rng, (1, rng.uniform(1, 2.6)))
    strength = pick(rng, (1, rng.uniform(0.3, 1)))
    for order in (1, -1):
        for line in range(CELLS + 1):
            along = np.linspace(rng.normal(0, 0.08), rng.normal(CELLS, 0.08), 12)
            path = np.column_stack([along, rng.normal(line, shake, 12)])[:, ::order]
            trace(target, [path], *((width, strength) if line % 3 else (width * boldness, 1)))


def exercise_book(rng: Rng) -> Plane:
    """Squared or lined paper, whose lines may run through the cells."""
    spacing = CELL / pick(rng, (1, 2, 2, 3, rng.uniform(1, 3)))
    at = (np.arange(SIZE) - BORDER + pick(rng, (0, rng.uniform(0, CELL))) + spacing / 2) % spacing
    lines = layer()
    lines += np.clip(1.1 - np.abs(at - spacing / 2), 0, 1)[:, None] * rng.uniform(0.08, 0.4)
    return np.maximum(lines, lines.T) if rng.random() < 0.7 else lines


def decoration(rng: Rng) -> NDArray[np.intp]:
    """Cells that are shaded with no regard to what they hold."""
    patterns = (
        rng.integers(2) == BOXES % 2,
        (ROWS + COLUMNS) % 2 == 0,
        (ROWS == COLUMNS) | (ROWS + COLUMNS == CELLS - 1),
        (ROWS % 4 > 0) & (COLUMNS % 4 > 0),
        rng.random(CELLS**2) < rng.uniform(0.02, 0.07),
    )
    return np.flatnonzero(pick(rng, patterns, (6, 0.5, 1, 1, 2.5)))
