"""A grid of any size on a page, with its labels, and the means to draw on it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import paper
from .contract import Marking, Pixels, Plane
from .fonts import Type
from .page import BORDER, CELL, Label, Page, Rng, hue, paint, pick, stamp, trace
from .parts import Mask, Parts
from .theme import Colour, ground_and_ink, mixed

Points = NDArray[np.float64]
# The length of a dash with its gap, in cells, and the share of that which is inked.
Dashes = tuple[float, float]

SOLID = (1.0, 1.0)


class Board:
    """Places and sizes are given in cells. The page has half a cell of margin."""

    def __init__(self, size: int, is_screen: bool, rng: Rng, pitch: int = CELL) -> None:
        self.size, self.pitch, self.rng = size, pitch, rng
        self.zoom, self.side = pitch / CELL, (size + 1) * pitch
        self.ground, self.ink = ground_and_ink(rng)
        if not is_screen:
            self.ground, self.ink = paper.tint(rng), paper.printers_ink(rng)
        pixels = np.empty((3, self.side, self.side), np.float32)
        pixels[:] = self.ground[:, None, None]
        self.page = Page(pixels, [Label() for _ in range(size**2)], is_screen)
        # The colour of each cell, which shows once `shading.fill` has run.
        self.fills = np.tile(self.ground, (size, size, 1))
        self.markings: Pixels = np.zeros((len(Marking), size, size), np.uint8)
        self.sums = np.zeros((size, size), np.int8)
        # The pixels about each sum, which a player keeps clear.
        self.sum_boxes: list[tuple[slice, slice]] = []
        # The height of its sums or typeset marks, whichever is less.
        self.small_print = np.inf
        self.has_small_type = False
        self.at = (np.arange(self.side, dtype=np.float32) + 0.5) / pitch - 0.5

    def label_borders(self, right: Marking, parts: Parts) -> None:
        self.markings[right, :, :-1] = parts[:, 1:] != parts[:, :-1]
        self.markings[right + 1, :-1] = parts[1:] != parts[:-1]

    def layer(self) -> Plane:
        return np.zeros((self.side, self.side), np.float32)

    def paint(self, coverage: Plane, colour: ArrayLike) -> None:
        paint(self.page.pixels, coverage, colour)

    def any_ink(self, faintest: float = 0.35) -> Colour:
        """The page's ink, a paler shade of it, or a colour."""
        rng = self.rng
        pale = mixed(self.ground, self.ink, rng.uniform(faintest, 1))
        return pick(rng, (self.ink, pale, mixed(hue(rng), self.ink, rng.uniform(0.15, 0.6))))

    def _unzoomed(self, places: ArrayLike) -> Points:
        return np.asarray((np.add(places, 0.5) * self.pitch - BORDER) / CELL)

    def glyph(self, type_: Type, text: str) -> Plane:
        if self.zoom != 1:
            type_ = replace(type_, height=type_.height * self.zoom, widest=type_.widest * self.zoom)
        return type_.scaled(text)

    def stamp(self, target: Plane, glyph: Plane, x: float, y: float) -> None:
        stamp(target, glyph, *self._unzoomed((x, y)))

    def trace(self, target: Plane, paths: Sequence[ArrayLike], width: float) -> None:
        trace(target, [self._unzoomed(path) for path in paths], width * self.zoom)

    def _within(self, distances: NDArray[np.floating], reach: ArrayLike) -> Plane:
        """The share of each pixel that lies within `reach` of a line."""
        width = 2 * np.asarray(reach) * self.pitch
        share = np.clip(width / 2 + 0.5 - np.abs(distances) * self.pitch, 0, np.minimum(width, 1))
        return np.asarray(share, np.float32)

    def rule(
        self, places: Points, edges: tuple[Mask, Mask], width: float, dashes: Dashes = SOLID
    ) -> Plane:
        """The coverage of some edges of a lattice whose lines lie at `places` both ways.

        `edges` are the level ones and the upright ones, each by line and then by span.
        """
        widths = width * np.exp(self.rng.normal(0, 0.04, len(places)))
        lines = self._within(self.at[:, None] - places, widths / 2)
        middles, lengths = (places[1:] + places[:-1]) / 2, np.diff(places)
        spans = self._within(self.at[:, None] - middles, (lengths + width) / 2).T
        along: Plane = np.ones(self.side, np.float32)
        if dashes != SOLID:
            period, share = dashes
            phases = (self.at + self.rng.random()) % period - period / 2
            along = self._within(phases, period * share / 2)
        level, upright = (np.minimum(e.astype(np.float32) @ spans, 1) * along for e in edges)
        return np.asarray(np.maximum(lines @ level, upright.T @ lines.T).clip(0, 1), np.float32)


def borders(parts: Parts) -> tuple[Mask, Mask]:
    """The edges between parts and round them all, as `Board.rule` takes them."""
    level, upright = (
        np.diff(lines, axis=0, prepend=-1, append=-1) != 0 for lines in (parts, parts.T)
    )
    return level, upright


def any_dashes(rng: Rng) -> Dashes:
    period = float(np.exp(rng.uniform(np.log(0.045), np.log(0.22))))
    return pick(rng, (period, 1 / round(1 / period))), rng.uniform(0.35, 0.75)
