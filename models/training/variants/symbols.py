"""What the cells hold: givens, entries and pencil marks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .. import candidates, fonts, paper
from ..board import Board
from ..contract import SYMBOLS, Kind, Role
from ..fonts import Type
from ..hands import Hands
from ..page import CELL, CELLS, Page, Rng, blurred, hue, paint, pick, resized, some
from ..parts import Mask
from ..theme import LEGIBLE, Colour, legible, mixed
from ..writing import Pen

NUMBERS, LETTERS = SYMBOLS[:16], SYMBOLS[17:]
HEXADECIMAL = NUMBERS[:9] + SYMBOLS[16:24]


def any_alphabet(size: int, rng: Rng) -> Sequence[str]:
    weights = (0.92, 0, 0.03, 0.05) if size <= 9 else (0.42, 0.3, 0.13, 0.15)
    alphabet = pick(rng, (NUMBERS[: max(size, 9)], HEXADECIMAL, LETTERS[:16], LETTERS), weights)
    return [text.lower() for text in alphabet] if rng.random() < 0.3 else alphabet


def any_type(rng: Rng, tallest: float = 0.82) -> Type:
    type_ = Type.any(rng, "hand" if rng.random() < 0.08 else "print")
    gap = pick(rng, (None, int(rng.integers(8))), (3, 1))
    height, widest = min(type_.height, tallest), rng.uniform(0.68, 0.98)
    return replace(type_, height=height, widest=widest, gap=gap, scatter=min(type_.scatter, 0.02))


def typeset(
    board: Board,
    cells: Mask,
    alphabet: Sequence[str],
    type_: Type,
    colour: Colour,
    role: Role = Role.GIVEN,
) -> None:
    rng, pitch, ink = board.rng, board.pitch, board.layer()
    least_contrast = rng.uniform(0.6, 1.1) * LEGIBLE
    shadow = rng.uniform(0.3, 0.7) * (board.page.is_screen and rng.random() < 0.1)
    for row, column in np.argwhere(cells).tolist():
        text = pick(rng, alphabet)
        glyph = board.glyph(type_, text)
        room = np.maximum(0.5 - np.array(glyph.shape[::-1]) / pitch / 2, 0)
        dx, dy = np.clip(rng.normal(type_.offset, type_.scatter), -room, room)
        board.stamp(ink, glyph, column + 0.5 + dx, row + 0.5 + dy)
        top, left = (pitch // 2 + pitch * index for index in (row, column))
        coverage = ink[top : top + pitch, left : left + pitch]
        window = board.page.pixels[:, top : top + pitch, left : left + pitch]
        behind = board.fills[row, column]
        if shadow:
            paint(window, blurred(np.roll(coverage, (2, 2), (0, 1)), 1.5) * shadow, behind * 0.3)
        paint(window, coverage, legible(colour, behind, least_contrast))
        kind = Kind.PRINTED if text.upper() in SYMBOLS else Kind.OTHER
        board.page.label(row * board.size + column, kind, role, text, type_.look(dx, dy))
    if cells.any():
        board.page.detail = min(board.page.detail, type_.height * board.zoom)


def _handwrite(board: Board, entries: Mask, empty: Mask, hands: Hands) -> None:
    """Plays on a clear classic page, and lays that over the board's first nine rows and columns."""
    rng, sheet, reach = board.rng, Page.of_colour(np.ones(3)), min(board.size, CELLS)
    written, free = (
        (np.argwhere(cells[:reach, :reach]) @ (CELLS, 1)).tolist() for cells in (entries, empty)
    )
    paper.play(sheet, written, free, hands, Pen.any(rng), rng)
    side, shown = (reach + 1) * CELL, (reach + 1) * board.pitch
    overlay = np.stack([resized(plane[:side, :side], shown, shown) for plane in sheet.pixels])
    for box in some(rng, range(len(board.sum_boxes)), 0.95 * len(board.sum_boxes)):
        overlay[:, *board.sum_boxes[box]] = 1
    board.page.pixels[:, :shown, :shown] *= overlay
    for cell in written + free:
        row, column = divmod(cell, CELLS)
        board.page.labels[row * board.size + column] = sheet.labels[cell]


def play(board: Board, free: Mask, alphabet: Sequence[str], type_: Type, hands: Hands) -> None:
    rng = board.rng
    entries = free & (rng.random(free.shape) < rng.uniform(0, 1.1))
    if not board.page.is_screen:
        _handwrite(board, entries, free & ~entries, hands)
        return
    lighter = replace(type_, face=pick(rng, fonts.weights_of(type_.face)))
    colour = mixed(hue(rng), board.ink, rng.uniform(0.1, 0.6))
    typeset(board, entries, alphabet, lighter, colour, Role.ENTRY)
    if rng.random() < 0.6:
        noted = np.flatnonzero(free & ~entries & (rng.random(free.shape) < rng.random()))
        candidates.draw(board, noted.tolist(), type_, board.any_ink(0.45))
