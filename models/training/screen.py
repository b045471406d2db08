"""Puzzles in apps, where entries are type too, and only the theme tells them from givens."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from . import candidates, fonts, ruling
from .board import Board
from .contract import Kind, Plane, Role
from .fonts import Type
from .page import CELL, CELLS, Page, Rng, hue, paint, pick, some
from .puzzle import Puzzle
from .theme import LUMA, Colour, any_accent, legible, mixed

ERROR = np.array([0.9, 0.15, 0.15])


@dataclass
class Style:
    type: Type
    ink: Colour
    fill: Colour | None = None
    # It differs from the givens' only by being greyer or lighter.
    is_plain: bool = False


def _styles(ground: Colour, ink: Colour, rng: Rng) -> tuple[Style, Style]:
    """Those of the givens and the entries, which seldom look quite alike.

    Either may be the darker, so that a network cannot learn that givens are.
    """
    type_ = replace(
        Type.any(rng, "hand" if rng.random() < 0.03 else "print"), spread=0, scatter=0.004
    )
    if rng.random() < 0.08:
        type_ = replace(type_, height=rng.uniform(0.18, 0.3))
    given, entry = Style(type_, ink), Style(type_, ink)
    ways = ("colour", "grey", "bold", "fill", "face")
    chosen = {pick(rng, ways, (5, 1.5, 1.6, 2.6, 0.3)) for _ in range(pick(rng, (1, 1, 1, 2, 3)))}
    entry.is_plain = chosen <= {"grey", "bold"}
    if "colour" in chosen:
        is_dark = ground @ LUMA < 0.5
        accent = any_accent(rng) * (1 if is_dark else rng.uniform(0.5, 0.95))
        entry.ink = mixed(accent, np.ones(3), rng.uniform(0.1, 0.5) if is_dark else 0)
    elif "grey" in chosen:
        entry.ink = mixed(ink, ground, rng.uniform(0.2, 0.55))
    if rng.random() < (0.15 if "colour" in chosen else 0.5):
        given.ink, entry.ink = entry.ink, given.ink
    elif "colour" in chosen and rng.random() < 0.25:
        given.ink = mixed(ink, ground, rng.uniform(0.2, 0.45))
        entry.ink = mixed(entry.ink, ink, rng.uniform(0, 0.7))
    if "bold" in chosen:
        faces = fonts.weights_of(type_.face)
        light = int(rng.integers(max(1, len(faces) // 2)))
        bold = min(light + max(1, len(faces) // 2), len(faces) - 1)
        entry.type = replace(type_, face=faces[light])
        given.type = replace(type_, face=faces[bold], spread=3 if bold == light else 0)
    if "face" in chosen:
        face = fonts.any_face(rng, pick(rng, ("hand", "print")))
        entry.type = replace(type_, face=face, height=type_.height * rng.uniform(0.8, 1.05))
    if "fill" in chosen:
        step = (pick(rng, (ink, ink, hue(rng))) - ground) * rng.triangular(0.04, 0.08, 0.3)
        has_room = ((ground - step >= 0) & (ground - step <= 1)).all()
        given.fill = ground - step if has_room and rng.random() < 0.6 else ground + step
        if rng.random() < 0.12:
            given.fill, given.ink = mixed(ground, ink * 0.5 + hue(rng) * 0.4, 0.8), ground
        elif rng.random() < 0.08:
            given.fill, entry.fill = None, given.fill
    return given, given if rng.random() < 0.03 else entry


def _tile(rng: Rng) -> Plane:
    """The shape of a cell's fill: the whole cell, a rounded tile or a disc."""
    inset, radius = pick(rng, ((0, 0), (rng.uniform(1, 4), rng.uniform(1, 10)), (3, 21)), (8, 1, 1))
    beyond = np.abs(np.arange(CELL) + 0.5 - CELL / 2) - (CELL / 2 - inset - radius)
    outside = np.hypot(*np.meshgrid(*[np.maximum(beyond, 0)] * 2))
    return np.asarray(np.clip(radius + 1 - outside, 0, 1), np.float32)


def _highlights(
    texts: dict[int, str], ground: Colour, rng: Rng
) -> tuple[dict[int, tuple[Colour, float]], list[int]]:
    """The colour and opacity laid on each highlighted cell, and the cells that stand out most."""
    if rng.random() < 0.35:
        return {}, []
    selected, accent = int(rng.integers(CELLS**2)), any_accent(rng)
    tints: dict[int, tuple[Colour, float]] = {}
    if rng.random() < 0.6:
        units = (ruling.ROWS, ruling.COLUMNS, ruling.BOXES)[: rng.integers(2, 4)]
        peers = np.flatnonzero(np.any([unit == unit[selected] for unit in units], axis=0))
        tint = pick(rng, (accent, accent, 1 - ground)), rng.uniform(0.05, 0.28)
        tints = dict.fromkeys(peers.tolist(), tint)
    twins = [cell for cell, text in texts.items() if text == texts.get(selected)]
    strong = [selected, *twins] if rng.random() < 0.7 else [selected]
    tint = pick(rng, (accent, hue(rng))), pick(rng, (rng.uniform(0.15, 0.45), rng.uniform(0.4, 1)))
    return tints | dict.fromkeys(strong, tint), strong


def app(rng: Rng) -> Board:
    board, puzzle = Board(CELLS, True, rng), Puzzle.any(rng, played_share=0.82)
    page, ground, ink = board.page, board.ground, board.ink
    given, entry = _styles(ground, ink, rng)
    page.detail = given.type.height
    styles = dict.fromkeys(puzzle.givens, given) | dict.fromkeys(puzzle.entries, entry)
    for cell in some(rng, puzzle.entries, int(rng.integers(1, 4)) * (rng.random() < 0.25)):
        styles[cell] = Style(entry.type, ERROR, pick(rng, (None, mixed(ground, ERROR, 0.25))))
    # Grey or light answers in every cell make an answer key. With one cell left it is a game.
    is_key = (
        not puzzle.empty and entry.is_plain and all(s.ink is not ERROR for s in styles.values())
    )
    texts = {cell: pick(rng, puzzle.alphabet) for cell in styles}
    tile = _tile(rng)
    if tile[0, 0] == 0 and rng.random() < 0.5:
        base = mixed(ground, ink, rng.uniform(0.05, 0.15))
        for cell in range(CELLS**2):
            paint(page.window(cell), tile, base)
    if rng.random() < 0.18:
        shade = mixed(ground, pick(rng, (ink, hue(rng))), rng.uniform(0.05, 0.22))
        for cell in np.flatnonzero(rng.integers(2) == ruling.BOXES % 2).tolist():
            paint(page.window(cell), tile, shade)
    for cell, style in styles.items():
        if style.fill is not None:
            paint(page.window(cell), tile, style.fill)
    tints, strong = _highlights(texts, ground, rng)
    for cell, (colour, opacity) in tints.items():
        paint(page.window(cell), tile * np.float32(opacity), colour)
    paint(
        page.pixels, ruling.printed(rng), pick(rng, (ink, mixed(ink, any_accent(rng), 0.6)), (4, 1))
    )
    if strong and rng.random() < 0.2:
        frame = cv2.rectangle(np.zeros_like(tile), (1, 1), (CELL - 2, CELL - 2), (1,), 3)
        paint(page.window(strong[0]), np.asarray(frame, np.float32), any_accent(rng))
    if rng.random() < 0.55:
        noted = some(rng, puzzle.empty, pick(rng, (1, rng.random() ** 2)) * len(puzzle.empty))
        colour = pick(rng, (entry.ink, mixed(ink, ground, rng.uniform(0, 0.55))))
        candidates.draw(board, noted, entry.type, colour)
    digits = Page(np.zeros_like(page.pixels[:1]))
    for cell, style in styles.items():
        look = style.type.set(digits.pixels[0], texts[cell], cell, rng)
        page.label(
            cell,
            Kind.PRINTED,
            Role.GIVEN if style is given or is_key else Role.ENTRY,
            texts[cell],
            look,
        )
        behind = page.window(cell)[:, CELL // 2, CELL // 2]
        paint(page.window(cell), digits.window(cell)[0], legible(style.ink, behind.astype(float)))
    if page.cells(Kind.MARKS) and rng.random() < 0.1:
        candidates.arrows(board)
    return board
