"""Things that hide part of a page, and what they leave of each cell's label."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from .contract import NO_SYMBOL, PITCH, SIDE, Kind, Plane, Role
from .legibility import USUAL_LOOK, is_hidden, telling_place
from .page import (
    BORDER,
    CELL,
    CELLS,
    SIZE,
    Label,
    Page,
    Rng,
    blurred,
    cloud,
    hue,
    layer,
    middle,
    paint,
    pick,
    resized,
    some,
    trace,
)
from .writing import Pen

Point = NDArray[np.float64]

# The side of a cell's crop, at the page's scale.
CROP = round(SIDE * CELL / PITCH)


@dataclass
class Accident:
    coverage: Plane
    # None for the colour of the paper, times `brightness`.
    colour: NDArray[np.float64] | None
    brightness: float = 1.0
    shadow: float = 0.0

    def draw(self, pixels: Plane) -> None:
        """`pixels` is the page at any scale, before or after the camera."""
        height, width = pixels.shape[1:]
        coverage = resized(self.coverage, width, height)
        if self.shadow:
            cast = np.roll(blurred(coverage, width / 90), (width // 70, width // 90), (0, 1))
            pixels *= 1 - cast * np.float32(self.shadow)
        colour = self.colour
        if colour is None:
            near = resized(coverage, 20, 20) > 0
            sample = np.stack(
                [cv2.resize(p, (20, 20), None, 0, 0, cv2.INTER_NEAREST) for p in pixels]
            )
            colour = np.percentile(sample[:, near], 65, axis=1) if near.any() else np.ones(3)
        paint(pixels, coverage, np.minimum(colour * self.brightness, 1))


def _direction(rng: Rng, square_share: float = 0.0) -> Point:
    is_square = rng.random() < square_share
    angle = (
        rng.normal(np.pi / 2 * rng.integers(4), 0.06) if is_square else rng.uniform(0, 2 * np.pi)
    )
    return np.array([np.cos(angle), np.sin(angle)])


def _polygon(*outlines: Point, softness: float, size: int = SIZE) -> Plane:
    mask = np.zeros((size, size), np.uint8)
    for points in outlines:
        cv2.fillPoly(mask, [((points * CELL + BORDER) * 16).astype(np.int32)], (1,), cv2.LINE_8, 4)
    return blurred(mask.astype(np.float32), softness)


def _blob(place: Point, radius: float, roughness: float, rng: Rng) -> Point:
    angles = np.linspace(0, 2 * np.pi, 28, endpoint=False)
    waves = [np.sin(n * angles + rng.uniform(0, 7)) * rng.random() for n in (2, 3, 5, 9)]
    radii = radius * (1 + roughness * np.sum(waves, axis=0) / 2)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None]
    return place + ring * np.exp(rng.normal(0, 0.2, 2))


def _rod(tip: Point, along: Point, length: float, radius: float, taper: float) -> Point:
    """An outline whose tip is round if `taper` is 1, flat if 0, and pointed if more."""
    angles = np.linspace(-np.pi / 2, np.pi / 2, 13)
    bulge = np.cos(angles) if taper <= 1 else 1 - np.abs(np.sin(angles))
    outline = np.column_stack([(1 - bulge) * taper * radius, np.sin(angles) * radius])
    outline = np.vstack([outline, [[length, radius], [length, -radius]]])
    return tip + outline @ np.array([along, [-along[1], along[0]]])


def _skin(rng: Rng) -> NDArray[np.float64]:
    return np.array([1, rng.uniform(0.6, 0.82), rng.uniform(0.45, 0.7)]) * rng.uniform(0.25, 0.95)


def _thumb(place: Point, rng: Rng) -> Accident:
    outline = _rod(place, _direction(rng), rng.uniform(2, 7), rng.uniform(0.35, 1.1), 1)
    return Accident(
        _polygon(outline, softness=rng.uniform(0.4, 2.2)), _skin(rng), shadow=rng.uniform(0, 0.4)
    )


def _pen(place: Point, rng: Rng) -> Accident:
    along, radius = _direction(rng, 0.2), rng.uniform(0.05, 0.32)
    tip = place - along * pick(rng, (0, rng.uniform(0, 3)))
    outline = _rod(tip, along, rng.uniform(4, 10), radius, pick(rng, (0, 1, 5)))
    colour = pick(rng, (hue(rng) * rng.uniform(0.4, 0.9), np.full(3, rng.random() ** 2)))
    shadow = pick(rng, (0, rng.uniform(0, 0.4)))
    return Accident(_polygon(outline, softness=rng.uniform(0.4, 1.5)), colour, shadow=shadow)


def _glare(place: Point, rng: Rng) -> Accident:
    radius = rng.uniform(0.3, 1.1)
    outline = _blob(place + _direction(rng) * radius * rng.random(), radius, 0.08, rng)
    return Accident(_polygon(outline, softness=rng.uniform(1, 6)), np.full(3, rng.uniform(0.96, 1)))


def _crease(place: Point, rng: Rng) -> Accident:
    """A fold wears the ink away, or gathers dirt and shade."""
    coverage, along = layer(), _direction(rng, 0.7)
    path = place + np.outer(np.linspace(-10, 10, 15), along) + rng.normal(0, 0.02, (15, 2))
    if rng.random() < 0.3:
        trace(coverage, [path.clip(-1, CELLS + 1)], rng.uniform(0.02, 0.09), rng.uniform(0.25, 0.7))
        return Accident(blurred(coverage, rng.uniform(0.5, 2)), None, rng.uniform(0.2, 0.6))
    trace(coverage, [path.clip(-1, CELLS + 1)], rng.uniform(0.05, 0.24))
    shadow = pick(rng, (0, rng.uniform(0, 0.7)))
    return Accident(blurred(coverage, rng.uniform(0.5, 1.8)), None, rng.uniform(0.95, 1.25), shadow)


def _tear(place: Point, rng: Rng) -> Accident:
    """A hole shows more paper, or the table."""
    radius = rng.uniform(0.25, 1.0)
    outline = _blob(place + _direction(rng) * radius * rng.random(), radius, 0.3, rng)
    colour = pick(rng, (None, _skin(rng) * 0.7), (3, 1))
    coverage = _polygon(rng.normal(outline, 0.03), softness=0.6)
    return Accident(coverage, colour, rng.uniform(0.88, 1.15), pick(rng, (0, 0.2)))


def _blot(place: Point, rng: Rng) -> Accident:
    coverage = _polygon(
        _blob(place, rng.triangular(0.06, 0.1, 0.33), 0.3, rng), softness=rng.uniform(0.4, 1.5)
    )
    return Accident(coverage, np.array([0.06, 0.07, rng.uniform(0.07, 0.5)]))


def _slip(place: Point, rng: Rng) -> Accident:
    """A stroke of a pen across a digit."""
    coverage, reach = layer(), _direction(rng) * rng.uniform(0.15, 0.5)
    path = rng.normal([place - reach, place, place + reach], 0.02)
    trace(coverage, [path], rng.uniform(0.03, 0.1), rng.uniform(0.7, 1))
    return Accident(coverage, Pen.ink(rng).colour)


def _stain(place: Point, rng: Rng) -> Accident:
    """Coffee, or a highlighter. It hides nothing."""
    coverage = _polygon(_blob(place, rng.uniform(0.3, 1.6), 0.2, rng), softness=rng.uniform(0.6, 4))
    coverage *= np.clip(rng.uniform(0.15, 0.4) + 0.06 * cloud(rng, 14), 0, 0.5)
    return Accident(coverage, pick(rng, (np.array([0.45, 0.28, 0.1]), hue(rng))))


def _patch(label: Label, rng: Rng) -> Point:
    """An outline, about the cell's middle, that takes one stroke, as when an 8 becomes a 3."""
    look = label.look or USUAL_LOOK
    place = telling_place(label.symbol, rng) * (1.15, 1)
    centre = rng.normal(place, pick(rng, (0.05, 0.2), (3, 1))) * (look.width, look.height)
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    outline = square if rng.random() < 0.5 else _blob(np.zeros(2), 1.1, 0.15, rng)
    size = rng.triangular(0.07, (0.22, 0.15), (0.42, 0.5)) * look.height
    return centre + (look.x, look.y) + outline * size


def _patch_colour(rng: Rng) -> NDArray[np.float64] | None:
    """That of a scuff, a speck of glare, a fingertip, a crumb or a drop of ink."""
    choice = rng.random()
    if choice < 0.62:
        return None if choice < 0.25 else np.ones(3)
    return _skin(rng) if choice < 0.82 else rng.random(3) * rng.random()


def _patches(page: Page, cells: list[int], rng: Rng) -> Accident:
    outlines = [_patch(page.labels[cell], rng) + middle(cell) for cell in cells]
    coverage = _polygon(*outlines, softness=rng.uniform(0.4, 1.8))
    return Accident(coverage, _patch_colour(rng), rng.uniform(0.97, 1.06))


def patch_crop(crop: Plane, label: Label, rng: Rng) -> Kind:
    """Puts a patch on the digit in a crop of levels 0..255. Returns the cell's kind afterwards."""
    outline = _patch(label, rng) + (CROP / 2 - BORDER) / CELL
    cover = _polygon(outline, softness=rng.uniform(0.5, 2), size=CROP)
    paper, colour = np.sort(crop[:, 6:-5:4, 6:-5:4].reshape(3, -1))[:, 18], _patch_colour(rng)
    levels = paper * rng.uniform(1, 1.08) if colour is None else colour * rng.uniform(235, 255)
    paint(crop, resized(cover, SIDE, SIDE), np.minimum(levels, 255))
    is_visible = bool(np.abs(levels - paper).max() > 0.1 * paper.max())
    return Kind.HIDDEN if is_hidden(label, cover, (CROP / 2,) * 2, is_visible) else label.kind


def _near(cover: Plane) -> list[int]:
    samples = cover[BORDER:-BORDER:3, BORDER:-BORDER:3].reshape(CELLS, CELL // 3, CELLS, -1)
    return np.flatnonzero(samples.max(axis=(1, 3)) > 0.5).tolist()


def befall(page: Page, rng: Rng) -> list[Accident]:
    """Chooses accidents and relabels the cells that they hide. The camera draws them.

    A hidden digit keeps its symbol, so that the networks learn which digits it could be.
    """
    makers = _thumb, _pen, _glare, _crease, _tear, _blot, _slip, _stain
    digits = [cell for cell, label in enumerate(page.labels) if label.symbol != NO_SYMBOL]
    accidents = []
    for _ in range(rng.geometric(0.3)):
        if digits and rng.random() < 0.3:
            accidents.append(_patches(page, some(rng, digits, rng.geometric(0.17)), rng))
            continue
        cell = pick(rng, digits) if digits and rng.random() < 0.85 else int(rng.integers(CELLS**2))
        look = page.labels[cell].look or USUAL_LOOK
        place = rng.normal(np.add(middle(cell), (look.x, look.y)), 0.25 * look.height)
        accidents.append(pick(rng, makers, (1, 1, 1.2, 1.7, 1.2, 2, 1.4, 0.4))(place, rng))
    for accident in accidents:
        is_visible = accident.colour is not None and accident.colour.min() < 0.9
        for cell in _near(accident.coverage):
            label, (x, y) = page.labels[cell], np.array(middle(cell)) * CELL + BORDER
            if is_hidden(label, accident.coverage, (x, y), is_visible):
                page.labels[cell] = Label(Kind.HIDDEN, Role.UNKNOWN, label.symbol)
    return accidents
