"""The marks of rules beyond rows, columns, regions and cages: known ones and unknown ones."""

from itertools import pairwise

import numpy as np

from .. import fonts, parts
from ..board import SOLID, Board, Points, any_dashes, borders
from ..contract import Marking
from ..fonts import Type
from ..page import hue, pick
from ..parts import NO_PART, Mask, Place
from ..theme import Colour, legible, mixed
from . import cages, shading

_ANGLES = np.linspace(0, 2 * np.pi, 21)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
# A cell of each orbit under quarter turns: the asterisk, the centre dots and the girandola.
EXTRA_REGIONS = (((1, 4), (2, 2)), ((1, 1), (1, 4)), ((0, 0), (1, 4)))


def _pale(board: Board) -> Colour:
    rng = board.rng
    return mixed(board.ground, pick(rng, (board.ink, hue(rng) * 0.8)), rng.uniform(0.18, 0.6))


def _middle(place: Place) -> Points:
    return np.array(place[::-1]) + 0.5


def diagonal_lines(board: Board, cells: Mask) -> None:
    rng, ink, size = board.rng, board.layer(), board.size
    is_band = rng.random() < 0.12
    width = rng.uniform(0.08, 0.25) if is_band else rng.triangular(0.01, 0.025, 0.1)
    period, share = any_dashes(rng) if rng.random() < 0.35 and width < 0.05 else (size, 1)
    starts = np.arange(0, size, max(period, 2.5 * width))
    dashes = np.column_stack([starts, np.minimum(starts + period * share, size)])
    falling = np.stack([dashes, dashes], axis=2)
    for line in [falling] * int(cells[0, 0]) + [falling * (1, -1) + (0, size)] * int(cells[0, -1]):
        board.trace(ink, list(line), width)
    board.paint(
        ink, _pale(board) if is_band else pick(rng, (board.ink, board.any_ink(0.3)), (1, 3))
    )


def window_outlines(board: Board) -> None:
    rng, windows = board.rng, np.where(parts.windows(), 0, NO_PART)
    dashes, width = pick(rng, (SOLID, any_dashes(rng))), rng.uniform(0.02, 0.06)
    if rng.random() < 0.6:
        board.paint(
            cages.outline(board, windows, rng.uniform(0.05, 0.14), width, dashes), board.any_ink()
        )
    else:
        lines = board.rule(np.arange(10.0), borders(windows), width + 0.04, dashes)
        board.paint(lines, mixed(hue(rng), board.ink, 0.2))


def extra_region(board: Board, is_given: Mask) -> Mask:
    """Shaded cells that are neither both diagonals nor the windows."""
    rng, size = board.rng, board.size
    cells = np.zeros((size, size), bool)
    if rng.random() < 0.5:
        for place in [p for p in parts.shuffled(size, rng) if not is_given[p]][: size - 1]:
            cells[place] = True
        cells |= pick(rng, (cells[::-1, ::-1], ~is_given & (rng.random(cells.shape) < 0.2)))
    elif size != 9 or rng.random() < 0.15:
        cells = np.eye(size, dtype=bool)[:: pick(rng, (1, -1))]
    elif rng.random() < 0.7:
        for place in (*pick(rng, EXTRA_REGIONS), (4, 4)):
            cells[place] = True
        cells = np.any([np.rot90(cells, turn) for turn in range(4)], axis=0)
    else:
        for place in _walk(board, 9, False):
            cells[place] = True
        cells |= cells[::-1, ::-1]
    shading.shade(board, cells)
    return cells


def _walk(board: Board, length: int, has_corners: bool) -> list[Place]:
    path = parts.shuffled(board.size, board.rng)[:1]
    for _ in range(length - 1):
        near = parts.neighbours(path[-1], board.size, has_corners)
        if free := [place for place in near if place not in path]:
            path.append(pick(board.rng, free))
    return path


def _paths(board: Board) -> list[Place]:
    """Thermometers, arrows, and the plain lines of whispers, palindromes and the like."""
    rng, ink, touched = board.rng, board.layer(), []
    style, radius = pick(rng, ("thermometer", "arrow", "line")), rng.uniform(0.28, 0.42)
    width = rng.uniform(0.02, 0.07) if style == "arrow" else rng.uniform(0.07, 0.34)
    for _ in range(rng.integers(2, board.size + 1)):
        path = _walk(board, int(rng.integers(2, 7)), rng.random() < 0.6)
        points = np.array([_middle(place) for place in path])
        if style == "thermometer":
            board.trace(ink, [points[[0, 0]]], 2 * radius)
        elif style == "arrow":
            first, last = (step / np.hypot(*step) for step in np.diff(points, axis=0)[[0, -1]])
            barb = np.array([-last[1], last[0]])
            head = points[-1] + 0.17 * np.array([barb - last, (0, 0), -barb - last])
            board.trace(ink, [points[0] + radius * CIRCLE, head], width)
            points[0] += radius * first
        board.trace(ink, [points], width)
        touched += path
    board.paint(ink, board.any_ink() if style == "arrow" else _pale(board))
    return touched


def edge_marks(board: Board, style: str, share: float) -> list[Place]:
    """Dots, bars, inequality signs, or X and V, on a share of the edges."""
    rng, size, touched = board.rng, board.size, []
    ink, clear = board.layer(), board.layer()
    radius, width = rng.uniform(0.07, 0.17), rng.uniform(0.015, 0.045)
    type_, hollow_share = Type(fonts.any_face(rng), 2 * radius + 0.05), pick(rng, (0, 0.6, 1))
    is_cleared = style != "inequality" or rng.random() < 0.4
    for place in parts.shuffled(size, rng)[: max(3, round(share * size**2))]:
        near = pick(rng, parts.neighbours(place, size))
        centre, step = (_middle(place) + _middle(near)) / 2, _middle(near) - _middle(place)
        side = step[::-1]
        if is_cleared:
            board.trace(clear, [[centre, centre]], 2 * radius)
        if style == "letters":
            board.stamp(ink, board.glyph(type_, pick(rng, "XV")), *centre)
        elif style == "inequality":
            board.trace(
                ink, [centre + radius * np.array([side - step / 2, step, -side - step / 2])], width
            )
        elif style == "bars":
            board.trace(ink, [[centre - 0.28 * side, centre + 0.28 * side]], radius + 0.04)
        elif rng.random() < hollow_share:
            board.trace(ink, [centre + radius * CIRCLE], width)
        else:
            board.trace(ink, [[centre, centre]], 2 * radius + width)
        touched += [place, near]
    board.paint(clear, board.ground)
    board.paint(ink, pick(rng, (board.ink, board.any_ink(0.5))))
    return touched


def _parities(board: Board, is_given: Mask) -> list[Place]:
    """Circles for odd digits and squares for even ones, mostly in empty cells."""
    rng, ink = board.rng, board.layer()
    radius, round_share, is_hollow = (
        rng.uniform(0.28, 0.42),
        pick(rng, (0, 0.5, 1)),
        rng.random() < 0.25,
    )
    places = [p for p in parts.shuffled(board.size, rng) if not is_given[p] or rng.random() < 0.1]
    places = places[: rng.integers(4, 3 * board.size)]
    for centre in map(_middle, places):
        if is_hollow:
            board.trace(ink, [centre + radius * CIRCLE], 0.03)
        elif rng.random() < round_share:
            board.trace(ink, [[centre, centre]], 2 * radius)
        else:
            (left, top), side = (
                ((centre + 0.5 - radius) * board.pitch).astype(int),
                round(2 * radius * board.pitch),
            )
            ink[top : top + side, left : left + side] = 1
    board.paint(ink, board.any_ink() if is_hollow else _pale(board))
    return places


def _quadruples(board: Board) -> list[Place]:
    """Circled digits where four cells meet."""
    rng, ink, clear, touched = board.rng, board.layer(), board.layer(), []
    type_, radius = Type(fonts.any_face(rng), 0.15), rng.uniform(0.2, 0.32)
    for row, column in rng.integers(1, board.size, (rng.integers(3, 12), 2)).tolist():
        board.trace(clear, [[(column, row)] * 2], 2 * radius)
        board.trace(ink, [(column, row) + radius * CIRCLE], 0.025)
        board.stamp(ink, board.glyph(type_, str(rng.integers(1, 46))), column, row)
        touched += [(row - up, column - left) for up, left in pairwise((0, 0, 1, 1, 0))]
    board.paint(clear, board.ground)
    board.paint(ink, board.ink)
    return touched


def _outside(board: Board) -> list[Place]:
    """Numbers beyond the ends of rows and columns, as for sandwiches, or with slanting arrows."""
    rng, size, ink, touched = board.rng, board.size, board.layer(), []
    type_, is_slanting = Type(fonts.any_face(rng), rng.uniform(0.28, 0.55)), rng.random() < 0.3
    out, most = rng.uniform(0.1 + type_.height / 2, 0.52), pick(rng, (size, 36, 45))
    share = rng.uniform(0.15, 0.5) if is_slanting else rng.uniform(0.35, 1.2)
    for side in pick(rng, ((0, 1), (0, 1, 2, 3), (0,), (1, 3))):
        edge, away = (0, -1) if side < 2 else (size, 1)
        for line in np.flatnonzero(rng.random(size) < share).tolist():
            order = 1 if side % 2 else -1
            place = np.array([edge + away * out, line + 0.5])
            if is_slanting:
                tip = np.array([edge + away * 0.06, line + 0.06])
                barbs = tip + np.array([(away * 0.14, 0), (0, 0), (0, 0.14)])
                shaft = tip + np.array([(0, 0), (away * 0.25, 0.25)])
                board.trace(ink, [barbs[:, ::order], shaft[:, ::order]], 0.03)
                place[0] += away * 0.12
            glyph = board.glyph(type_, str(rng.integers(1, most + 1)))
            board.stamp(ink, glyph, *place[::order])
            touched.append(((line, min(edge, size - 1)), (min(edge, size - 1), line))[order < 0])
    corner = board.page.pixels[:, 0, 0].astype(float)
    board.paint(ink, legible(board.ink, corner))
    return touched


def unknown(board: Board, is_given: Mask) -> None:
    rng = board.rng
    match pick(rng, ("paths", "edges", "parities", "outside", "quadruples"), (5, 5.5, 2, 4, 0.6)):
        case "paths":
            touched = _paths(board)
        case "edges":
            style = pick(rng, ("dots", "letters", "inequality", "bars"), (3, 1.5, 1.5, 0.6))
            touched = edge_marks(board, style, rng.uniform(0.06, 0.7))
        case "parities":
            touched = _parities(board, is_given)
        case "outside":
            touched = _outside(board)
        case _:
            touched = _quadruples(board)
    for place in touched:
        board.markings[Marking.UNKNOWN][place] = 1
