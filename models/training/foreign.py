"""What is no classic sudoku: killer cages, crosswords, tables and pictures."""

from dataclasses import replace

import numpy as np

from . import fonts, paper, ruling
from .contract import Kind, Role
from .fonts import Type
from .page import (
    BORDER,
    CELL,
    CELLS,
    Page,
    Rng,
    cloud,
    hue,
    layer,
    middle,
    paint,
    pick,
    some,
    stamp,
    trace,
)


def add_cages(page: Page, rng: Rng) -> None:
    """Dashed or coloured cages, each with its sum in the top left corner of its first cell."""
    cages = np.arange(CELLS**2).reshape(CELLS, CELLS)
    for row, column in np.ndindex(CELLS, CELLS):
        neighbours = cages[max(row - 1, 0), column], cages[row, max(column - 1, 0)]
        cages[row, column] = pick(rng, (cages[row, column], *neighbours), (0.42, 0.29, 0.29))
    owner = np.pad(np.kron(cages, np.ones((CELL, CELL), int)), BORDER, constant_values=-1)
    ink, inset = layer(), int(rng.integers(3, 6))
    if rng.random() < 0.75:
        inner = [_is_inside(owner, reach) for reach in (inset, inset + 1)]
        dashes = np.add(*np.indices(owner.shape)) // rng.integers(2, 5) % 2
        ink += (inner[0] & ~inner[1]) * dashes * rng.uniform(0.4, 1)
    else:
        tints = 1 - rng.uniform(0, 0.3, (CELLS**2, 3, 1, 1))
        for cell, cage in enumerate(cages.flat):
            page.window(cell)[:] *= tints[cage]
    type_ = Type(fonts.any_face(rng), rng.uniform(0.14, 0.25))
    margin = rng.uniform(0.05, 0.13, 2)
    for cell in np.unique(cages).tolist():
        total = rng.integers(1, 46)
        glyph, (x, y) = type_.scaled(str(total)), np.array(middle(cell)) - 0.5 + margin
        left, top = int(BORDER + x * CELL), int(BORDER + y * CELL)
        ink[top - 4 : top + len(glyph) + 2, left - 4 : left + glyph.shape[1] + 2] = 0
        stamp(ink, glyph, x + glyph.shape[1] / CELL / 2, y + len(glyph) / CELL / 2)
    paint(page.pixels, ink, np.full(3, 0.9 if page.pixels.mean() < 0.45 else 0.08))


def _is_inside(owner: np.ndarray, reach: int) -> np.ndarray:
    shifts = ((reach, reach), (reach, -reach), (-reach, reach), (-reach, -reach))
    return np.all([np.roll(owner, shift, (0, 1)) == owner for shift in shifts], axis=0) & (
        owner >= 0
    )


def other_puzzle(rng: Rng) -> Page:
    page, ink, type_ = paper.blank(rng), ruling.printed(rng), Type.any(rng)
    small, colour = replace(type_, height=rng.uniform(0.1, 0.18)), hue(rng) * rng.random()
    contents = ("letter", "number", "block", "picture", "clue", "lines", "split")
    weights = (rng.dirichlet(np.full(len(contents), 0.4)) * (3, 1.5, 1, 1, 1, 1.5, 0.5)).tolist()
    for cell in some(rng, paper.EVERY_CELL, rng.uniform(25, 95)):
        content, (x, y) = pick(rng, contents, weights), middle(cell)
        if content in ("letter", "number"):
            text = pick(rng, fonts.LETTERS) if content == "letter" else str(rng.integers(17, 100))
            type_.set(ink, text, cell, rng)
        elif content == "block":
            page.window(cell)[:] = (0.4 * colour)[:, None, None]
        elif content == "picture":
            blot = np.clip(cloud(rng, int(rng.integers(3, 12)), CELL) + 0.4, 0, 1)
            paint(page.window(cell), blot, hue(rng) * rng.random())
        elif content == "clue":
            for row, column in np.ndindex(3, 5):
                letter = small.scaled(pick(rng, fonts.LETTERS))
                stamp(ink, letter, x + 0.16 * (column - 2), y + 0.26 * (row - 1))
        else:
            dx, dy = rng.uniform(-0.2, 0.2, 2)
            cross = [[[-0.5, dy], [0.5, dy]], [[dx, -0.5], [dx, 0.5]]]
            lines = np.array(cross if content == "lines" else [[[-0.5, -0.5], [0.5, 0.5]]])
            trace(ink, list(np.add(lines, (x, y))), rng.uniform(0.02, 0.06))
        page.label(cell, Kind.OTHER, Role.NOTHING, "", None)
    paper.press(page, ink, np.full(3, rng.uniform(0, 0.3)), 0.4, rng)
    page.detail = type_.height
    return page
