"""Sudoku pages of every size and rule, in print and in apps."""

from dataclasses import dataclass

import numpy as np

from .. import paper, parts
from ..board import Board
from ..contract import Marking
from ..hands import Hands
from ..page import CELLS, Rng, pick
from ..parts import NO_PART, Mask, Parts
from ..theme import mixed
from . import cages, lines, shading, signs, symbols

CAGE_LENGTHS = ((2, 2, 2, 3, 3, 4), (1, 2, 2, 3, 3, 4, 5), (2, 3, 4, 5, 6, 7, 9))
# Small grids often keep the type of larger ones, which is then this high in their cells.
SMALL_HEIGHTS = (0.14, 0.32)
# The share of specimens of symbols that are set so small.
SMALL_SHARE = 0.15
KEY_SHARE = 0.09


@dataclass
class Rules:
    is_jigsaw: bool
    cages: Parts | None
    has_diagonals: bool
    has_windows: bool
    has_unknown: bool
    sum_height: float
    # The page is only for its sums or its symbols, so it is full of them, in many types.
    is_specimen: bool = False
    # Colour alone shows its regions or cages, or shading is there to mislead.
    is_colourful: bool = False

    @classmethod
    def any(cls, size: int, rng: Rng) -> "Rules":
        chances = np.array([0.32, 0.33, 0.16, 0.12 * (size == 9), 0.24]) * (1 if size <= 9 else 0.3)
        is_jigsaw, is_killer, diagonals, windows, unknown = (rng.random(5) < chances).tolist()
        division = parts.cages(size, pick(rng, CAGE_LENGTHS), rng) if is_killer else None
        if division is not None and rng.random() < 0.17:
            division[(rng.random(size**2) < rng.uniform(0.15, 0.8))[division]] = NO_PART
        return cls(is_jigsaw, division, diagonals, windows, unknown, cages.any_height(rng))


def _shade_rules(board: Board, rules: Rules, is_given: Mask) -> tuple[Mask | None, bool, bool]:
    """Returns what is left to draw: diagonal lines, window outlines, and unknown marks."""
    rng, crossed, is_outlined, has_marks = board.rng, None, False, rules.has_unknown
    if rules.has_windows:
        board.markings[Marking.WINDOW] = parts.windows()
        is_outlined = rules.cages is None and rng.random() < 0.2
        if not is_outlined or rng.random() < 0.4:
            shading.shade(board, parts.windows())
    if rules.has_diagonals:
        board.markings[Marking.DIAGONAL] = crossed = parts.diagonals(board.size)
        if rng.random() < (0.2 if rules.has_windows else 0.52):
            shading.shade(board, crossed)
            crossed = crossed if rng.random() < 0.1 else None
    elif has_marks and not rules.has_windows and rng.random() < 0.33:
        has_marks = False
        if rng.random() < 0.15:
            crossed = np.eye(board.size, dtype=bool)[:: pick(rng, (1, -1))]
        board.markings[Marking.UNKNOWN] = (
            signs.extra_region(board, is_given) if crossed is None else crossed
        )
    return crossed, is_outlined, has_marks


def _fill_in(board: Board, rules: Rules, is_given: Mask, hands: Hands) -> None:
    rng, size = board.rng, board.size
    tallest = (
        0.82 if rules.cages is None else max(0.35, rng.uniform(0.7, 0.9) - 1.5 * rules.sum_height)
    )
    type_, alphabet = symbols.any_type(rng, tallest), symbols.any_alphabet(size, rng)
    if size < 8 and not rules.is_specimen and rng.random() < 0.35:
        type_.height, board.has_small_type = rng.uniform(*SMALL_HEIGHTS), True
    colour = pick(rng, (board.ink, board.any_ink(0.6)), (3, 1))
    if rules.is_specimen and rules.cages is None:
        groups = rng.integers(5, size=is_given.shape)
        is_small = rng.random() < SMALL_SHARE
        for group in range(5):
            type_ = symbols.any_type(rng)
            alphabet = symbols.any_alphabet(CELLS if is_small else 16, rng)
            if is_small:
                type_.height = rng.uniform(*SMALL_HEIGHTS)
            symbols.typeset(board, groups == group, alphabet, type_, colour)
        return
    symbols.typeset(board, is_given, alphabet, type_, colour)
    if rng.random() < KEY_SHARE:
        answers = pick(rng, (colour, mixed(colour, board.ground, rng.uniform(0.2, 0.5))), (2, 1))
        symbols.typeset(board, ~is_given, alphabet, type_, answers)
    elif rng.random() < (0.35 if size <= CELLS else 0.15):
        symbols.play(board, ~is_given, alphabet, type_, hands)
    if size == CELLS and board.zoom == 1 and not board.page.is_screen and rng.random() < 0.2:
        paper.show_through(board.page, type_, 0.6, rng)


def _colour(
    board: Board, rules: Rules, regions: Parts, is_given: Mask, cage_style: str, has_tiles: bool
) -> tuple[bool, bool]:
    """Returns whether the regions are to have bold lines, and whether colour shows them."""
    rng, size = board.rng, board.size
    if has_tiles or rng.random() < 0.1:
        shading.tint(board, np.ones_like(is_given), board.any_ink(1), rng.uniform(0.03, 0.2))
    if rules.cages is not None and cage_style in ("colour", "both"):
        shading.colour_parts(board, rules.cages, pick(rng, (4, 4, 5, 8)), 0.15)
        return True, False
    if cage_style == "bold":
        shading.chequer(board, regions)
        return False, True
    share = 0.6 if has_tiles else 0.48 if rules.is_jigsaw else 0.06
    if rng.random() < share or (rules.is_colourful and (rules.is_jigsaw or has_tiles)):
        is_bold = rng.random() < (0.3 if has_tiles or rules.is_colourful else 0.65)
        count, least = pick(rng, (3, 4, size, size)), 0.1 if is_bold else 0.22
        shading.colour_parts(board, regions, count, least)
        return is_bold, True
    if not rules.is_jigsaw and rng.random() < 0.13:
        shading.chequer(board, regions)
        return rng.random() < 0.75, True
    if rules.is_colourful or rng.random() < 0.12:
        shading.decorate(board, is_given)
    is_bare = rng.random() < (0.3 if size == 4 else 0.05)
    return rules.is_jigsaw or rules.cages is not None or not is_bare, False


def draw(board: Board, rules: Rules, hands: Hands) -> None:
    rng, size, is_screen = board.rng, board.size, board.page.is_screen
    is_killer = rules.cages is not None
    regions = parts.jigsaw(size, rng) if rules.is_jigsaw else parts.boxes(size, rng)
    share = rng.uniform(0.12, 0.55) * (pick(rng, (0, 0.3, 1), (2, 1, 1)) if is_killer else 1)
    is_given = rng.random((size, size)) < share
    weights = 15 * (not rules.is_colourful), 3, 1.2, 0.5 * (not rules.is_jigsaw)
    cage_style = pick(rng, ("outline", "colour", "both", "bold"), weights) if is_killer else "none"
    tile_share = (0.27 if is_screen else 0.03) + 0.3 * rules.is_colourful
    has_tiles = not is_killer and rng.random() < tile_share

    lines.surround(board)
    is_bold, is_coloured = _colour(board, rules, regions, is_given, cage_style, has_tiles)
    crossed, has_window_outlines, has_marks = _shade_rules(board, rules, is_given)
    if is_screen and rng.random() < (0.15 if has_tiles else 0.35):
        shading.highlight(board, regions)
    shading.fill(board, has_tiles)

    cells: Parts | None = np.arange(size**2).reshape(size, size)
    if rules.cages is not None and cage_style == "outline" and rng.random() < 0.06:
        cells = np.where(
            rules.cages == NO_PART, np.arange(size**2).reshape(size, size), rules.cages
        )
    elif has_tiles and rng.random() < 0.7:
        cells = None
    if rules.cages is not None and cage_style == "bold":
        lines.draw(board, rules.cages + 1, cells, True)
    else:
        lines.draw(board, regions, cells, is_bold, size == CELLS and rng.random() < 0.07)
    if is_bold or is_coloured:
        board.label_borders(Marking.REGION_RIGHT, regions)
    if crossed is not None:
        signs.diagonal_lines(board, crossed)
    if has_window_outlines:
        signs.window_outlines(board)
    if has_marks:
        signs.unknown(board, is_given)
    if rules.cages is not None:
        is_outlined = cage_style in ("outline", "both")
        cages.draw(board, rules.cages, is_outlined, rules.sum_height, rules.is_specimen)
    _fill_in(board, rules, is_given, hands)
