"""Grids that are no sudoku."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .. import parts
from ..board import Board
from ..contract import Marking
from ..hands import Hands
from ..page import pick
from ..parts import Mask
from ..theme import mixed
from . import cages, lines, shading, signs, symbols
from .symbols import LETTERS, NUMBERS


def _cells(board: Board, share: float) -> Mask:
    return board.rng.random((board.size, board.size)) < share


def _rule_evenly(board: Board) -> None:
    cells = np.arange(board.size**2).reshape(board.size, board.size)
    shading.fill(board, False)
    lines.draw(board, cells, cells, False)


def _kenken(board: Board, hands: Hands) -> None:
    """Without the sums it is a suguru."""
    rng, size = board.rng, board.size
    has_sums = size < 8 or rng.random() < 0.85
    division = parts.cages(size, (1, 2, 2, 2, 3, 3, 4) if has_sums else (3, 4, 5, 5), rng)
    shading.fill(board, False)
    lines.draw(board, division, np.arange(size**2).reshape(size, size), True)
    if has_sums:
        board.paint(
            cages.write_sums(board, division, rng.uniform(0.12, 0.26), 0.07, 1, False)[0], board.ink
        )
    type_, is_given = symbols.any_type(rng, 0.5), _cells(board, 0.02 if has_sums else 0.2)
    symbols.typeset(board, is_given, NUMBERS[:5], type_, board.ink)
    if rng.random() < 0.3:
        symbols.play(board, ~is_given, NUMBERS[:9], type_, hands)


def _blocked(board: Board, hands: Hands) -> None:
    """A crossword, or a kakuro, whose blocks are split and hold the clues."""
    rng, is_kakuro, ink = board.rng, board.rng.random() < 0.5, board.layer()
    blocks = _cells(board, rng.uniform(0.12, 0.35))
    blocks[0] |= is_kakuro
    blocks[:, 0] |= is_kakuro
    share = rng.uniform(0.15 if is_kakuro else 0.65, 1)
    shading.tint(board, blocks, pick(rng, (board.ink, board.any_ink(1))), share)
    _rule_evenly(board)
    type_ = symbols.any_type(rng)
    small = replace(type_, height=rng.uniform(0.15, 0.28))
    for row, column in np.argwhere(blocks if is_kakuro else ~blocks & _cells(board, 0.3)).tolist():
        if is_kakuro and rng.random() < 0.8:
            board.trace(ink, [[(column, row), (column + 1, row + 1)]], 0.025)
        for dx, dy in ((0.72, 0.3), (0.3, 0.74)) if is_kakuro else ((0.2, 0.19),):
            if not is_kakuro or rng.random() < 0.55:
                board.stamp(
                    ink, board.glyph(small, str(rng.integers(1, 46))), column + dx, row + dy
                )
    board.paint(ink, board.ground if is_kakuro and share > 0.55 else board.ink)
    if rng.random() < 0.35:
        symbols.play(board, ~blocks, NUMBERS[:9] if is_kakuro else LETTERS, type_, hands)


def _futoshiki(board: Board, hands: Hands) -> None:
    rng, size = board.rng, board.size
    shading.fill(board, False)
    squares = np.arange(size**2).reshape(size, size)
    board.paint(
        cages.outline(board, squares, rng.uniform(0.12, 0.24), rng.uniform(0.015, 0.05), (1, 1)),
        board.ink,
    )
    signs.edge_marks(board, "inequality", rng.uniform(0.15, 0.5))
    type_, is_given = symbols.any_type(rng, 0.4), _cells(board, 0.12)
    symbols.typeset(board, is_given, NUMBERS[:9], type_, board.ink)
    if rng.random() < 0.25:
        symbols.play(board, ~is_given, NUMBERS[:9], type_, hands)


def _table(board: Board, _: Hands) -> None:
    """A word search, a hitori, a calendar, a table of figures or a chessboard."""
    rng, (rows, columns) = board.rng, np.indices((board.size, board.size))
    days, figures = [str(n) for n in range(1, 32)], [str(n) for n in rng.integers(17, 999, 30)]
    alphabet = pick(rng, (LETTERS, NUMBERS[:9], days, figures, ()), (3, 2.5, 2, 2, 0.5))
    if not alphabet:
        shading.tint(board, (rows + columns) % 2 == 0, board.any_ink(1), rng.uniform(0.4, 1))
    elif rng.random() < 0.35:
        shading.shade(board, pick(rng, (rows == 0, rows % 2 == 0, (rows == 0) | (columns == 0))))
    if alphabet is LETTERS and rng.random() < 0.4:
        shading.fill(board, False)
    else:
        _rule_evenly(board)
    if alphabet:
        filled = _cells(board, rng.uniform(0.5, 1.5) if alphabet in (days, figures) else 1)
        colour = mixed(board.ink, board.ground, rng.uniform(0, 0.2))
        symbols.typeset(board, filled, alphabet, symbols.any_type(rng, 0.6), colour)


def draw(board: Board, hands: Hands) -> None:
    makers: tuple[Callable[[Board, Hands], None], ...] = _kenken, _blocked, _futoshiki, _table
    lines.surround(board)
    pick(board.rng, makers, (3, 3, 1, 3))(board, hands)
    board.markings[:] = 0
    board.markings[Marking.FOREIGN] = 1
