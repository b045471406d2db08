"""The sorts of page that are rendered, and how many of each."""

import numpy as np

from . import candidates, foreign, paper, parts, screen
from .board import Board
from .contract import SIZES, Marking
from .fonts import Type
from .hands import Hands
from .page import CELL, CELLS, Rng, pick
from .played import Played
from .variants import foreign as other_grids
from .variants import lines, shading, sudoku
from .variants.sudoku import Rules

CLASSIC = {"printed": 135, "hand-drawn": 28, "app": 115, "played": 8, "no puzzle": 6}
VARIANTS = {"variant": 125, "colourful": 18, "other grid": 14}
# Pages that are full of one thing, in many styles.
SPECIMENS = {"symbols": 14, "sums": 20, "marks": 60, "written marks": 10}
# In each shard.
PAGES = CLASSIC | VARIANTS | SPECIMENS
SIZE_SHARES = (4, 13, 4, 70, 4, 5)


def _classic(sort: str, hands: Hands, played: Played, rng: Rng) -> Board:
    board = screen.app(rng) if sort == "app" else Board(CELLS, False, rng)
    match sort:
        case "printed":
            board.page = paper.printed(hands, rng)
        case "hand-drawn":
            board.page = paper.hand_drawn(hands, rng)
        case "played":
            board.page = played.any(rng)
        case "written marks":
            board.page = paper.noted(hands, rng)
        case "no puzzle":
            board.page = foreign.other_puzzle(rng)
            board.markings[Marking.FOREIGN] = 1
            return board
    board.label_borders(Marking.REGION_RIGHT, parts.boxes(CELLS, rng))
    rules = {Marking.DIAGONAL: parts.diagonals(CELLS), Marking.WINDOW: parts.windows()}
    for marking, cells in rules.items():
        if np.flatnonzero(cells).tolist() in board.page.shaded:
            board.markings[marking] = cells
    return board


def _marks(rng: Rng) -> Board:
    """Typeset marks in nearly every cell, in another notation on each row."""
    board = Board(size := 8, rng.random() < 0.92, rng, pick(rng, (CELL, 64, 80), (2, 3, 1)))
    regions = parts.boxes(size, rng)
    for _ in range(rng.integers(3)):
        shading.highlight(board, regions)
    shading.fill(board, rng.random() < 0.1)
    lines.draw(board, regions, np.arange(size**2).reshape(size, size), True)
    for row in np.arange(size**2).reshape(size, size).tolist():
        candidates.draw(board, row, Type.any(rng), board.any_ink(0.4))
    if rng.random() < 0.2:
        candidates.arrows(board)
    board.page.detail = 1.5 * board.small_print * board.zoom
    return board


def _variant(sort: str, hands: Hands, rng: Rng) -> Board:
    sizes = {"sums": 6, "symbols": CELLS, "colourful": pick(rng, (4, 6, 6, 8, 9, 9, 9, 9))}
    size = sizes.get(sort, pick(rng, SIZES, SIZE_SHARES))
    rules, pitch = Rules.any(size, rng), CELL
    rules.is_specimen, rules.is_colourful = sort in SPECIMENS, sort == "colourful"
    if sort == "sums":
        rules.cages = parts.cages(size, (1,) * 9 + (2,), rng)
        pitch = 96 if rules.sum_height < 0.14 else 64
    elif sort == "symbols":
        rules.cages = None
        rules.has_diagonals |= rng.random() < 0.3
    elif sort == "colourful":
        rules.is_jigsaw |= rules.cages is None and size > 4 and rng.random() < 0.5
    rules.has_unknown &= sort == "variant"
    sudoku.draw(board := Board(size, rng.random() < 0.36, rng, pitch), rules, hands)
    return board


def draw(sort: str, hands: Hands, played: Played, rng: Rng) -> Board:
    if sort in CLASSIC or sort == "written marks":
        return _classic(sort, hands, played, rng)
    if sort == "marks":
        return _marks(rng)
    if sort == "other grid":
        board = Board(pick(rng, SIZES, (1, 3, 3, 6, 1, 0.3)), rng.random() < 0.36, rng)
        other_grids.draw(board, hands)
        return board
    return _variant(sort, hands, rng)
