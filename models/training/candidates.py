"""Pencil marks as apps and tutorials set them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from . import fonts
from .board import Board
from .contract import MARKS, Kind, Plane, Role
from .fonts import Type
from .page import Label, Look, Rng, hue, paint, pick
from .theme import LUMA, Colour, any_accent, legible, mixed

# A mark's digit from 0, its place from the middle of its cell, and its height.
Placed = tuple[int, float, float, float]

ARRANGEMENTS = {"slots": 10, "keypad": 0.3, "corners": 2, "centre": 4, "both": 2, "rows": 2}
# The orders in which apps fill a cell's corners and edges.
RIMS = (
    ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)),
    ((-1, -1), (0, -1), (1, -1), (-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (0, 0)),
)


@dataclass
class Notation:
    """How one app sets its marks."""

    type: Type
    arrangement: str
    # From one slot to the next, and how far the slots lie off the middle.
    step: float
    shift: tuple[float, float]
    # The height of a centred run, and its digits' advance in heights.
    run_height: float
    advance: float
    per_row: int
    rim: int
    # The most marks in a cell.
    most: int

    @classmethod
    def any(cls, rng: Rng, digits: Type, is_killer: bool) -> "Notation":
        step = rng.uniform(0.18, 0.24) if is_killer else rng.triangular(0.22, 0.31, 0.345)
        tallest = max(0.64 * digits.height, 0.15)
        height = min(step * rng.triangular(0.38, 0.65, 0.9), tallest)
        faces = digits.face, pick(rng, fonts.weights_of(digits.face)), fonts.any_face(rng)
        type_ = Type(pick(rng, faces), height, np.exp(rng.normal(0, 0.07)))
        room = max(0.48 - step - height / 2, 0)
        x, y = np.clip(rng.normal(0, 0.025, 2), -room, room)
        arrangement = pick(rng, list(ARRANGEMENTS), list(ARRANGEMENTS.values()))
        return cls(
            type_,
            pick(rng, ("slots", "centre"), (3, 1)) if is_killer else arrangement,
            step,
            (x, y + 0.1 * is_killer),
            min(rng.uniform(0.16, 0.36), tallest),
            rng.uniform(0.72, 0.95),
            int(rng.integers(3, 6)),
            int(rng.integers(len(RIMS))),
            pick(rng, (2, 3, 4, 5, 6, 7, 9)),
        )

    def _run(self, digits: list[int], height: float, y: float) -> list[Placed]:
        """Centred, and shrunk to fit."""
        height = min(height, (0.6 + 0.07 * self.per_row) / (self.advance * len(digits)))
        places = (np.arange(len(digits)) - (len(digits) - 1) / 2) * self.advance * height
        return [(digit, x, y, height) for digit, x in zip(digits, places, strict=True)]

    def _rows(self, digits: list[int]) -> list[Placed]:
        """Like text: from the top left, or centred."""
        height = min(self.type.height, 0.86 / (self.advance * self.per_row))
        rows = [digits[at : at + self.per_row] for at in range(0, len(digits), self.per_row)]
        leading = min(1.45 * height, self.step)
        if self.rim:
            tops = (np.arange(len(rows)) - (len(rows) - 1) / 2) * leading
            runs = (self._run(row, height, y) for row, y in zip(rows, tops, strict=True))
            return [mark for run in runs for mark in run]
        across = max(self.advance * height, 2 * self.step / (self.per_row - 1) * (self.most % 2))
        return [
            (digit, column * across - self.step, line * leading - self.step, height)
            for line, row in enumerate(rows)
            for column, digit in enumerate(row)
        ]

    def arrange(self, digits: list[int], rng: Rng) -> list[Placed]:
        step, height, (x, y) = self.step, self.type.height, self.shift

        def rim(own: Iterable[int]) -> list[Placed]:
            pairs = zip(sorted(own), RIMS[self.rim], strict=False)
            return [(digit, dx * step, dy * step, height) for digit, (dx, dy) in pairs]

        match self.arrangement:
            case "slots" | "keypad":
                down = step if self.arrangement == "slots" else -step
                return [
                    (d, x + (d % 3 - 1) * step, y + (d // 3 - 1) * down, height) for d in digits
                ]
            case "corners":
                return rim(digits)
            case "rows":
                return self._rows(digits)
            case "both":
                outer = rng.permutation(digits)[: rng.integers(min(len(digits), 4) + 1)].tolist()
                inner = [digit for digit in digits if digit not in outer or rng.random() < 0.2]
                return rim(outer) + (self._run(inner, self.run_height, 0) if inner else [])
            case _ if len(digits) > 5 and self.rim:
                return self._rows(digits)
            case _:
                return self._run(digits, self.run_height, y)


def _is_under_sum(board: Board, x: float, y: float, height: float) -> bool:
    left, top = ((at + 0.5 - height / 2) * board.pitch for at in (x, y))
    side = height * board.pitch
    return any(
        rows.start - side < top < rows.stop and columns.start - side < left < columns.stop
        for rows, columns in board.sum_boxes
    )


def _back(board: Board, radius: float, is_round: bool) -> Plane:
    """A disc or a square behind a mark."""
    at = np.abs(np.arange(-round(radius * board.pitch) - 1, round(radius * board.pitch) + 2))
    distance = np.hypot(at, at[:, None]) if is_round else np.maximum(at, at[:, None])
    return np.asarray(np.clip(radius * board.pitch + 0.5 - distance, 0, 1), np.float32)


def draw(board: Board, cells: list[int], digits: Type, colour: Colour) -> None:
    """Marks in these cells, some of them picked out or struck out. `digits` is the givens' type."""
    if not cells:
        return
    rng, size, pitch = board.rng, board.size, board.pitch
    notation = Notation.any(rng, digits, bool(board.sum_boxes))
    backs, plain, special, strikes = (board.layer() for _ in range(4))
    # The share of marks that are picked out, or the one digit that is.
    share, chosen = pick(rng, (0, rng.uniform(0.03, 0.3), 1), (7, 2, 0.8)), rng.integers(4 * MARKS)
    way = pick(rng, ("disc", "square", "ink"), (3, 2, 2))
    radius, struck_share = rng.uniform(0.6, 0.85), pick(rng, (0, 0.05), (7, 1))
    glyphs: dict[tuple[int, float], Plane] = {}
    for cell in cells:
        row, column = divmod(cell, size)
        own = sorted(rng.permutation(MARKS)[: rng.integers(1, notation.most + 1)].tolist())
        placed, label = notation.arrange(own, rng), Label(Kind.MARKS, Role.MARKS)
        for digit, dx, dy, height in placed:
            x, y = column + 0.5 + dx, row + 0.5 + dy
            if _is_under_sum(board, x, y, height):
                continue
            if (digit, height) not in glyphs:
                type_ = replace(notation.type, height=height)
                glyphs[digit, height] = board.glyph(type_, str(digit + 1))
            is_special = digit == chosen or rng.random() < share
            board.stamp(special if is_special else plain, glyphs[digit, height], x, y)
            if is_special and way != "ink":
                reach = min(radius * height, max(notation.step / 2, 0.6 * height))
                board.stamp(backs, _back(board, reach, way == "disc"), x, y)
            if rng.random() < struck_share:
                slash = np.array([[-0.6, 0.6], [0.6, -0.6]]) * height
                lines = [slash, slash * (-1, 1)][: 1 + notation.rim]
                board.trace(strikes, [np.add(line, (x, y)) for line in lines], 0.14 * height)
            else:
                label.marks |= 1 << digit
            if len(placed) == 1:
                label.symbol, label.look = digit, Look(height, 0.68 * height, 0.13 * height, dx, dy)
        board.page.labels[cell] = label
    back = pick(rng, (mixed(board.ground, hue(rng), rng.uniform(0.3, 0.9)), colour, hue(rng) * 0.6))
    accent = any_accent(rng) * rng.uniform(0.6, 1)
    on_back = pick(rng, (colour, board.ground))
    if abs((on_back - back) @ LUMA) < 0.2:
        on_back = np.full(3, float(back @ LUMA < 0.55))
    strike = pick(rng, (colour, board.ink, np.array([0.9, 0.1, 0.1])))
    for cell in cells:
        top, left = (pitch // 2 + pitch * index for index in divmod(cell, size))
        area = slice(top, top + pitch), slice(left, left + pitch)
        window = board.page.pixels[:, *area]
        behind = window[:, pitch // 2, pitch // 2].astype(float)
        layers = (
            (backs, back),
            (plain, legible(colour, behind, 0.15)),
            (special, legible(accent, behind) if way == "ink" else on_back),
            (strikes, strike),
        )
        for coverage, ink in layers:
            if coverage[area].any():
                paint(window, coverage[area], ink)
    board.small_print = min(board.small_print, notation.type.height)


def arrows(board: Board) -> None:
    """A tutorial's chain, from mark to mark."""
    rng, ink = board.rng, board.layer()
    width = rng.uniform(0.015, 0.06)
    for _ in range(rng.integers(2, 7)):
        start, end = rng.integers(3 * board.size, size=(2, 2)) / 3 + 1 / 6
        axis = rng.integers(3)
        end[axis : axis + 1] = start[axis : axis + 1]
        length = np.hypot(*(end - start)) + 1e-3
        along = (end - start) / length
        start, end, side = start + 0.15 * along, end - 0.15 * along, along[::-1] * (1, -1)
        head = end + 0.15 * np.array([side / 2 - along, (0, 0), -side / 2 - along])
        dashes = [start + along * [[at], [at + 0.12]] for at in np.arange(0, length - 0.4, 0.22)]
        board.trace(ink, [head, *pick(rng, (dashes, [np.array([start, end])]))], width)
    board.paint(ink, pick(rng, (np.array([0.9, 0.1, 0.1]), any_accent(rng))))
