"""Puzzles in apps, where entries are type too, and only the theme tells them from givens."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from . import fonts, ruling
from .contract import Kind, Plane, Role
from .fonts import Type
from .page import CELL, CELLS, Look, Page, Rng, hue, layer, middle, paint, pick, some, stamp
from .puzzle import Puzzle

Colour = NDArray[np.float64]

LUMA = np.array([0.299, 0.587, 0.114])
ERROR = np.array([0.9, 0.15, 0.15])
# The least mean difference of the channels at which a theme leaves a digit legible.
LEGIBLE = 0.22


@dataclass
class Style:
    type: Type
    ink: Colour
    fill: Colour | None = None
    # It differs from the givens' only by being greyer or lighter.
    is_plain: bool = False


def mixed(base: Colour, other: Colour, share: float) -> Colour:
    return base + (other - base) * share


def any_accent(rng: Rng) -> Colour:
    blue = np.array([rng.uniform(0, 0.3), rng.uniform(0.1, 0.65), 1])
    return blue if rng.random() < 0.55 else hue(rng)


def ground_and_ink(rng: Rng) -> tuple[Colour, Colour]:
    tint = any_accent(rng)
    light = 1 - (1 - hue(rng)) * pick(rng, (0, rng.uniform(0, 0.12), rng.uniform(0, 0.35)))
    dark = rng.uniform(0, 0.22) + tint * pick(rng, (0, rng.uniform(0, 0.3)))
    theme = pick(rng, ("light", "dark", "coloured"), (0.66, 0.27, 0.07))
    if theme == "coloured":
        return mixed(np.full(3, 0.4), tint * 0.7, rng.uniform(0.3, 1)), np.ones(3)
    if theme == "dark":
        return dark, light * rng.uniform(0.7, 1)
    slate = rng.uniform(0.1, 0.25) + tint * rng.uniform(0.1, 0.3)
    return light, pick(rng, (dark, slate, tint * rng.uniform(0.4, 0.8)), (0.76, 0.19, 0.05))


def _styles(ground: Colour, ink: Colour, rng: Rng) -> tuple[Style, Style]:
    """Those of the givens and the entries, which differ in at least one way."""
    type_ = replace(
        Type.any(rng, "hand" if rng.random() < 0.03 else "print"), spread=0, scatter=0.004
    )
    given, entry = Style(type_, ink), Style(type_, ink)
    ways = ("colour", "grey", "bold", "fill", "face")
    chosen = {pick(rng, ways, (6, 0.8, 1.6, 2.4, 0.3)) for _ in range(pick(rng, (1, 1, 1, 2, 3)))}
    entry.is_plain = chosen <= {"grey", "bold"}
    if "colour" in chosen:
        is_dark = ground @ LUMA < 0.5
        accent = any_accent(rng) * (1 if is_dark else rng.uniform(0.5, 0.95))
        entry.ink = mixed(accent, np.ones(3), rng.uniform(0.1, 0.5) if is_dark else 0)
    elif "grey" in chosen:
        entry.ink = mixed(ink, ground, rng.uniform(0.25, 0.55))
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
        given.fill = mixed(ground, pick(rng, (ink, ink, hue(rng))), rng.uniform(0.07, 0.3))
        if rng.random() < 0.12:
            given.fill, given.ink = mixed(ground, ink * 0.5 + hue(rng) * 0.4, 0.8), ground
    return given, entry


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


def _candidates(page: Page, cells: list[int], style: Style, rng: Rng) -> Plane:
    ink, is_centred = layer(), rng.random() < 0.25
    height = min(rng.uniform(0.15, 0.3 if is_centred else 0.25), 0.56 * style.type.height)
    small, step, most = (
        replace(style.type, height=height),
        rng.uniform(0.26, 0.32),
        rng.integers(2, 8),
    )
    for cell in cells:
        digits, (x, y) = np.sort(rng.permutation(9)[: rng.integers(1, most + 1)]), middle(cell)
        for index, slot in enumerate(digits):
            dx, dy = (slot % 3 - 1) * step, (slot // 3 - 1) * step
            if is_centred:
                dx, dy = (index - (len(digits) - 1) / 2) * min(0.78 * height, 0.9 / len(digits)), 0
            stamp(ink, small.scaled(str(slot + 1)), x + dx, y + dy)
        page.label(cell, Kind.MARKS, Role.MARKS, str(slot + 1) if len(digits) == 1 else "", None)
        if len(digits) == 1:
            page.labels[cell].look = Look(height, 0.68 * height, 0.13 * height, dx, dy)
    return ink


def app(rng: Rng) -> Page:
    ground, ink = ground_and_ink(rng)
    page, puzzle = Page.of_colour(ground), Puzzle.any(rng, played_share=0.72)
    given, entry = _styles(ground, ink, rng)
    page.is_screen, page.detail = True, given.type.height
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
    if rng.random() < 0.45:
        noted = some(rng, puzzle.empty, pick(rng, (1, rng.random())) * len(puzzle.empty))
        colour = pick(rng, (entry.ink, mixed(ink, ground, rng.uniform(0, 0.5))))
        paint(page.pixels, _candidates(page, noted, entry, rng), colour)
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
        is_legible = np.abs(style.ink - behind).mean() > LEGIBLE
        colour = style.ink if is_legible else np.full(3, float(behind @ LUMA < 0.6))
        paint(page.window(cell), digits.window(cell)[0], colour)
    return page
