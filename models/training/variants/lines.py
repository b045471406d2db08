"""The lines of a grid, and what surrounds it."""

import numpy as np

from .. import fonts
from ..board import SOLID, Board, any_dashes, borders
from ..fonts import Type
from ..page import hue, pick
from ..parts import NO_PART, Parts
from ..theme import mixed


def _extended(regions: Parts, board: Board, is_samurai: bool) -> Parts:
    """With a ring of cells about them, which other grids may fill at the corners."""
    extended = np.pad(regions, 1, constant_values=NO_PART)
    corners = (
        pick(board.rng, ([0, 1, 2, 3], [int(board.rng.integers(4))]), (1, 3)) if is_samurai else []
    )
    for turn in corners:
        view = np.rot90(extended, turn)
        view[0, 0], view[0, 1:4], view[1:4, 0] = 1000, 1001, 1002
    return extended


def draw(
    board: Board, regions: Parts, cells: Parts | None, is_bold: bool, is_samurai: bool = False
) -> None:
    """Thin lines between `cells`, and if `is_bold` others that stand out between `regions`."""
    rng, places = board.rng, np.arange(-1.0, board.size + 2)
    outer = _extended(regions, board, is_samurai)
    thin, thick_ink = (
        rng.triangular(0.007, 0.016, 0.065),
        pick(rng, (board.ink, board.any_ink(0.6))),
    )
    way = pick(
        rng, ("wider", "darker", "both", "hue", "double", "gaps"), (11, 1.5, 8, 0.7, 0.5, 0.8)
    )
    ratio = rng.triangular(1.4, 2.2, 5) if way != "darker" else rng.uniform(1, 1.3)
    thick, thin_ink = min(max(thin * ratio, thin + 0.01 * (way != "darker")), 0.14), thick_ink
    if way in ("darker", "both"):
        thin_ink = mixed(
            board.ground, pick(rng, (thick_ink, board.any_ink(1))), rng.uniform(0.14, 0.6)
        )
    elif way == "hue":
        thin_ink, thick_ink = rng.permutation([board.ink, mixed(hue(rng), board.ink, 0.15)])
    elif way == "gaps" and np.abs(board.fills - board.ground).max(axis=2).min() > 0.06:
        thin_ink, thick_ink, thick = board.ground, board.ground, min(thick + 0.04, 0.16)
    if cells is not None:
        fine = np.where(
            outer == NO_PART, NO_PART, 1000 + np.arange(outer.size).reshape(outer.shape)
        )
        fine[1:-1, 1:-1] = cells
        dashes = any_dashes(rng) if is_bold and rng.random() < 0.05 else SOLID
        board.paint(board.rule(places, borders(fine), thin, dashes), thin_ink)
    frame = borders(np.where(outer == NO_PART, NO_PART, 0))
    level, upright = borders(outer) if is_bold else frame
    if rng.random() < 0.08:
        level, upright = level & ~frame[0], upright & ~frame[1]
    if way == "double":
        thick = max(thick, 2 * thin + 0.04)
    bold = board.rule(places, (level, upright), thick)
    if way == "double":
        bold -= bold * board.rule(places, (level, upright), thick - 2 * thin)
    elif rng.random() < 0.25:
        np.maximum(bold, board.rule(places, frame, thick * rng.uniform(1, 2)), out=bold)
    board.paint(bold, thick_ink)


def surround(board: Board) -> None:
    """A coloured page about the grid, or captions and coordinates close to it."""
    rng, size = board.rng, board.size
    if rng.random() < 0.25:
        board.page.pixels[:] = (rng.random() * (1 - rng.random() * hue(rng)))[:, None, None]
    if rng.random() < 0.4:
        ink, type_ = board.layer(), Type(fonts.any_face(rng), rng.uniform(0.15, 0.45))
        for order in rng.choice((1, -1), rng.integers(1, 4)):
            out = size / 2 + pick(rng, (1, -1)) * (
                size / 2 + type_.height / 2 + rng.uniform(0.1, 0.3)
            )
            step, start = pick(rng, (1, 0.8 * type_.height)), pick(rng, (0.5, rng.uniform(0, size)))
            for along in np.arange(start, size, step)[:14]:
                glyph = board.glyph(type_, pick(rng, fonts.LETTERS * 2 + "123456789"))
                board.stamp(ink, glyph, *(along, out)[::order])
        board.paint(ink, board.ink)
