"""The colours of cells, whether they state a rule or not."""

import colorsys

import numpy as np

from .. import parts
from ..board import Board
from ..contract import Plane
from ..page import blurred, hue, paint, pick
from ..parts import Mask, Parts
from ..theme import Colour, any_accent, mixed


def colour_parts(board: Board, division: Parts, count: int, least: float) -> None:
    """Neighbouring parts get different colours, of which `least` is the weakest strength."""
    rng = board.rng
    numbers = parts.colouring(division, count, rng)
    count, strength = int(numbers.max()) + 1, rng.triangular(least, least + 0.05, 0.7)
    hues = rng.random() + (rng.permutation(count) + rng.uniform(-0.2, 0.2, count)) / count
    values = rng.uniform(rng.uniform(0.6, 1), 1, count) * (0.7 if board.ground.mean() < 0.5 else 1)
    pure = np.array([colorsys.hsv_to_rgb(h % 1, 1, v) for h, v in zip(hues, values, strict=True)])
    shares = strength * rng.uniform(0.75, 1.1, (count, 1))
    if count <= 5 and rng.random() < 0.12:
        pure[:], shares[:] = board.ink, rng.permutation(count)[:, None] * rng.uniform(0.08, 0.12)
    elif rng.random() < 0.25:
        shares[0] = 0
    palette = board.ground + (pure - board.ground) * shares
    board.fills[division != parts.NO_PART] = palette[numbers[division != parts.NO_PART]]


def tint(board: Board, cells: Mask, colour: Colour, share: float) -> None:
    board.fills[cells] = mixed(board.fills[cells], colour, share)


def shade(board: Board, cells: Mask) -> None:
    """Visibly, whatever colours the cells have already."""
    rng = board.rng
    if np.ptp(board.fills, axis=(0, 1)).max() > 0.1:
        if board.ground.mean() > 0.5 and rng.random() < 0.6:
            board.fills[cells] = board.fills[cells] ** rng.uniform(1, 4) * rng.uniform(0.5, 0.82)
        else:
            tint(board, cells, board.ink, rng.uniform(0.18, 0.45))
    elif rng.random() < 0.45:
        tint(board, cells, board.ink, rng.triangular(0.06, 0.16, 0.45))
    else:
        colour = hue(rng) * rng.uniform(0.7, 1)
        distance = np.abs(colour - board.ground).max()
        tint(board, cells, colour, min(rng.triangular(0.09, 0.2, 0.8) / distance, 0.85))


def chequer(board: Board, boxes: Parts) -> None:
    rows, columns = np.divmod(boxes, board.size)
    shade(board, (rows + columns) % 2 == board.rng.integers(2))


def decorate(board: Board, is_given: Mask) -> None:
    rng, (rows, columns) = board.rng, np.indices(is_given.shape)
    scattered = rng.random(is_given.shape) < rng.uniform(0.01, 0.05)
    patterns = is_given, ~is_given, (rows + columns) % 2 == 0, rows % 2 == 0, scattered
    shade(board, pick(rng, patterns, (6, 1.5, 0.5, 0.3, 1)))


def highlight(board: Board, regions: Parts) -> None:
    """An app's selected cell, its peers, and the cells that hold the same digit."""
    rng = board.rng
    place, accent = (
        (0, 0) if rng.random() < 0.2 else pick(rng, parts.shuffled(board.size, rng)),
        any_accent(rng),
    )
    if rng.random() < 0.7:
        units = [*np.indices(regions.shape), regions][: rng.integers(2, 4)]
        peers = np.any([unit == unit[place] for unit in units], axis=0)
        tint(board, peers, pick(rng, (accent, board.ink)), rng.uniform(0.05, 0.22))
    strong = rng.random(regions.shape) < pick(rng, (0, rng.uniform(0, 0.08)))
    strong[place] = True
    tint(board, strong, pick(rng, (accent, hue(rng))), rng.uniform(0.15, 0.6))


def _rounded(pitch: int, inset: float, radius: float) -> Plane:
    """How far each pixel of a cell lies inside a rounded square, in pixels."""
    beyond = np.abs(np.arange(pitch) + 0.5 - pitch / 2) - (0.5 - inset - radius) * pitch
    outside = np.hypot(*np.meshgrid(*[np.maximum(beyond, 0)] * 2))
    outside += np.minimum(np.maximum.outer(beyond, beyond), 0)
    return np.asarray(radius * pitch - outside, np.float32)


def fill(board: Board, as_tiles: bool) -> None:
    """Paints the cells: flat, or as a game's tiles, with gloss, a bevel or an inner border."""
    rng, pitch, size = board.rng, board.pitch, board.size
    grid = board.page.pixels[:, pitch // 2 : -pitch // 2, pitch // 2 : -pitch // 2]
    grid[:] = board.fills.astype(np.float32).transpose(2, 0, 1).repeat(pitch, 2).repeat(pitch, 1)
    if not as_tiles:
        return

    def overlay(coverage: Plane, colour: Colour) -> None:
        paint(grid, np.tile(coverage.astype(np.float32), (size, size)), colour)

    black, white, radius = np.zeros(3), np.ones(3), rng.uniform(0.02, 0.22)
    depth = _rounded(pitch, rng.uniform(0.01, 0.07), radius)
    down = np.linspace(0, 1, pitch, dtype=np.float32)[:, None].repeat(pitch, 1)
    if rng.random() < 0.6:
        gloss = pick(rng, (down, 1 - down, np.clip(3 - 6 * down, 0, 1)))
        overlay(gloss * rng.uniform(0.1, 0.55), pick(rng, (white, white, black + 0.3)))
    if rng.random() < 0.5:
        inner = _rounded(pitch, rng.uniform(0.08, 0.18), radius * rng.uniform(0.3, 1))
        if rng.random() < 0.5:
            overlay(np.clip(-inner, 0, 1) * rng.uniform(0.3, 1), pick(rng, (white, board.ground)))
        ring = blurred(np.clip(rng.uniform(0.8, 1.8) - np.abs(inner), 0, 1), rng.uniform(0.3, 1))
        overlay(ring * rng.uniform(0.25, 0.8), pick(rng, (black, black, white)))
    if rng.random() < 0.6:
        rim = np.clip(rng.uniform(1, 3.5) - depth, 0, 1) * rng.uniform(0.2, 0.7)
        is_lit = (down + down.T < 1) & (rng.random() < 0.5)
        overlay(rim * is_lit, white)
        overlay(rim * ~is_lit, black)
    grout = mixed(board.ground, pick(rng, (board.ink, hue(rng) * 0.6)), rng.uniform(0.2, 0.9))
    is_tinted = np.abs(board.fills - board.ground).max(axis=2).min() > 0.06
    overlay(np.clip(0.5 - depth, 0, 1), board.ground if is_tinted and rng.random() < 0.5 else grout)
