"""What is no classic sudoku: crosswords, tables and pictures."""

from dataclasses import replace

import numpy as np

from . import fonts, paper, ruling
from .contract import SYMBOLS, Kind, Role
from .fonts import Type
from .page import (
    CELL,
    Page,
    Rng,
    cloud,
    hue,
    middle,
    paint,
    pick,
    some,
    stamp,
    trace,
)


def other_puzzle(rng: Rng) -> Page:
    page, ink, type_ = paper.blank(rng), ruling.printed(rng), Type.any(rng)
    small, colour = replace(type_, height=rng.uniform(0.1, 0.18)), hue(rng) * rng.random()
    contents = ("letter", "number", "block", "picture", "clue", "lines", "split")
    weights = (
        rng.dirichlet(np.full(len(contents), 0.4)) * (1.5, 1.5, 1, 1, 1.5, 1.5, 0.5)
    ).tolist()
    for cell in some(rng, paper.EVERY_CELL, rng.uniform(25, 95)):
        content, (x, y) = pick(rng, contents, weights), middle(cell)
        if content in ("letter", "number"):
            text = pick(rng, fonts.LETTERS) if content == "letter" else str(rng.integers(17, 100))
            look = type_.set(ink, text, cell, rng)
            if text.upper() in SYMBOLS:
                page.label(cell, Kind.PRINTED, Role.GIVEN, text, look)
                continue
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
