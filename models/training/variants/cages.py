"""Killer cages: their outlines and their sums."""

from dataclasses import replace

import cv2
import numpy as np

from .. import fonts
from ..board import SOLID, Board, Dashes, any_dashes, borders
from ..contract import OTHER_SUM, Marking, Plane
from ..fonts import Type
from ..page import Rng, pick
from ..parts import NO_PART, Parts
from ..theme import LUMA

OPERATORS = "+-x/\N{MULTIPLICATION SIGN}\N{DIVISION SIGN}\N{EN DASH}"
# Numbers that could pass for upright ones when mirrored or upside down.
SYMMETRIC = (1, 3, 6, 8, 9, 11, 18)


def outline(board: Board, parts: Parts, inset: float, width: float, dashes: Dashes) -> Plane:
    # Each cell is cut into three bands each way. A band is inside unless it meets another part.
    places = np.append(np.add.outer(np.arange(board.size), (0, inset, 1 - inset)), board.size)
    bands = np.pad(parts.repeat(3, 0).repeat(3, 1), 1, constant_values=NO_PART).astype(np.int16)
    spread = cv2.morphologyEx(bands, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    level, upright = borders(np.where((spread == 0) & (bands != NO_PART), 0, NO_PART)[1:-1, 1:-1])
    if board.rng.random() < 0.15:
        # Some apps draw each cell's sides alone, and leave gaps between them.
        is_core = np.arange(3 * board.size) % 3 == 1
        level, upright = level & is_core, upright & is_core
    return board.rule(places, (level, upright), width, dashes)


def any_height(rng: Rng) -> float:
    return rng.triangular(0.075, 0.16, 0.33)


def _sum_type(height: float, rng: Rng) -> Type:
    face = fonts.any_face(rng, "hand" if rng.random() < 0.02 else "print")
    spread, gap = pick(rng, (0, 2, 4), (7, 2, 1)), pick(rng, (None, int(rng.integers(8))), (4, 1))
    return Type(face, height, np.exp(rng.normal(-0.03, 0.1)), spread=spread, gap=gap)


def _any_sum(board: Board, type_: Type, other_share: float) -> tuple[int, Plane]:
    rng = board.rng
    total = int(pick(rng, (rng.uniform(1, 46), rng.triangular(3, 10, 30))))
    if rng.random() >= other_share:
        return total, board.glyph(type_, str(total))
    if other_share == 1 or rng.random() < 0.5:
        number = pick(rng, (total, rng.integers(1, 6), rng.integers(46, 400)), (4, 3, 1))
        return OTHER_SUM, board.glyph(type_, f"{number}{pick(rng, OPERATORS)}")
    glyph = board.glyph(type_, str(total))[:, :: pick(rng, (1, -1))]
    if total not in SYMMETRIC and rng.random() < 0.3:
        return OTHER_SUM, np.ascontiguousarray(
            board.glyph(type_, str(total))[:: pick(rng, (1, -1)), ::-1]
        )
    return OTHER_SUM, np.ascontiguousarray(np.rot90(glyph, pick(rng, (1, 3))))


def write_sums(
    board: Board, cages: Parts, height: float, inset: float, other_share: float, is_mixed: bool
) -> tuple[Plane, bool]:
    """Their coverage, and whether they interrupt the outline. `is_mixed` varies their type."""
    rng, ink, pitch = board.rng, board.layer(), board.pitch
    type_, interrupts = _sum_type(height, rng), rng.random() < 0.62
    if interrupts:
        start = rng.uniform(0.025, max(inset, 0.04) + 0.035) + rng.normal(0, 0.012, 2)
    else:
        start = inset + rng.uniform(0.01, pick(rng, (0.05, 0.13))) + rng.uniform(0, 0.03, 2)
    start = np.clip(start, 0.02, (0.62 - 1.4 * height, 0.58 - height))
    # Some publishers centre a lone digit on the room for two.
    indent, pad = pick(rng, (0, 0.3 * height), (4, 1)), rng.uniform(0.005, 0.05)
    for cage in np.unique(cages[cages != NO_PART]).tolist():
        place = divmod(cage, board.size)
        if is_mixed and rng.random() < 0.4:
            type_ = _sum_type(height * rng.uniform(0.92, 1.08), rng)
        total, glyph = _any_sum(board, replace(type_, widest=0.63 - start[0]), other_share)
        board.sums[place], board.markings[Marking.SUM][place] = total, 1
        corner = start + place[::-1] + (indent * (total < 10), 0) + rng.normal(0, 0.004, 2)
        extent = np.array([glyph.shape[1] / pitch, max(height, 0.8 * len(glyph) / pitch)])
        board.stamp(ink, glyph, *(corner + extent / 2))
        first = (
            np.minimum(corner - pad, np.add(place[::-1], inset - 0.025)) if interrupts else corner
        )
        (left, top), (right, bottom) = (
            ((np.array([first, corner + extent + pad]) + 0.5) * pitch).round().astype(int)
        )
        board.sum_boxes.append((slice(top, bottom), slice(left, right)))
    board.small_print = min(board.small_print, height)
    board.page.detail = min(board.page.detail, height * board.zoom * rng.uniform(1, 1.6))
    return ink, interrupts


def draw(board: Board, cages: Parts, is_outlined: bool, height: float, is_mixed: bool) -> None:
    rng = board.rng
    inset = rng.triangular(0.035, 0.085, 0.17) if is_outlined else rng.uniform(0.02, 0.06)
    sums, interrupts = write_sums(board, cages, height, inset, 0.07 * is_mixed, is_mixed)
    colour = pick(rng, (board.ink, board.any_ink(0.4)))
    if is_outlined:
        dashes = SOLID if rng.random() < 0.17 else any_dashes(rng)
        width = min(rng.triangular(0.008, 0.017, 0.05), 0.6 * inset)
        lines = outline(board, cages, inset, width, dashes)
        for box in board.sum_boxes if interrupts and rng.random() < 0.93 else []:
            lines[box] = 0
        board.paint(lines, colour)
    is_legible = np.abs((board.fills - colour) @ LUMA).min() > 0.35
    if not is_legible or rng.random() < 0.5:
        is_legible = np.abs((board.fills - board.ink) @ LUMA).min() > 0.3
        colour = board.ink if is_legible else np.full(3, float(board.fills.mean() < 0.45))
    board.paint(sums, colour)
    board.label_borders(Marking.CAGE_RIGHT, cages)
    board.markings[Marking.CAGED] = cages != NO_PART
