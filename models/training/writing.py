"""What a person does to a page: entries, pencil marks, strikes and erasures."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .contract import Kind, Plane, Role
from .hands import Hand
from .page import (
    CELL,
    Look,
    Page,
    Rng,
    blurred,
    cloud,
    digit,
    layer,
    middle,
    paint,
    pick,
    resized,
    stamp,
    trace,
)

BLACK, BLUE, RED = (0.06, 0.06, 0.08), (0.1, 0.14, 0.6), (0.75, 0.1, 0.12)
RARE_INKS = ((0.1, 0.45, 0.25), (0.4, 0.15, 0.6), (0.95, 0.3, 0.55), (0.1, 0.5, 0.8), (1, 0.5, 0.1))
# As bright as grey paper, so that it shows only in colour.
YELLOW = (1.08, 1.04, 0.3)
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


@dataclass
class Pen:
    colour: NDArray[np.float64]
    opacity: float
    width: float
    # How unevenly it marks the paper.
    grain: float

    @classmethod
    def ink(cls, rng: Rng) -> "Pen":
        """A ballpoint or a felt pen."""
        colour = pick(rng, (BLACK, BLUE, RED, pick(rng, RARE_INKS)), (0.4, 0.38, 0.1, 0.12))
        tint = np.clip(colour + rng.normal(0, 0.04, 3), 0, 1)
        if rng.random() < 0.25:
            return cls(tint, rng.uniform(0.85, 1), rng.uniform(0.055, 0.1), rng.uniform(0, 0.06))
        return cls(tint, rng.uniform(0.55, 1), rng.uniform(0.025, 0.06), rng.uniform(0, 0.22))

    @classmethod
    def pencil(cls, rng: Rng, darkest: float = 0.75) -> "Pen":
        grey = 0.1 + rng.normal(0, 0.015, 3)
        return cls(
            grey, rng.uniform(0.26, darkest), rng.uniform(0.03, 0.07), rng.uniform(0.05, 0.3)
        )

    @classmethod
    def any(cls, rng: Rng) -> "Pen":
        return cls.pencil(rng) if rng.random() < 0.36 else cls.ink(rng)


class Writer:
    """One hand with one pen. Nothing shows on the page until `finish`."""

    def __init__(self, page: Page, hand: Hand, pen: Pen, rng: Rng) -> None:
        self.page, self.hand, self.pen, self.rng = page, hand, pen, rng
        self.ink = layer()
        self.erased: Plane | None = None
        self.height = rng.triangular(0.28, 0.54, 0.92)
        self.untidiness = rng.uniform(0.3, 1.3)
        self.stretch, self.slant = np.exp(rng.normal(-0.03, 0.14)), rng.normal(-0.04, 0.12)
        self.offset = rng.normal(0, 0.02 + 0.14 * (0.9 - self.height), 2)
        self.mark_height = min(rng.uniform(0.17, 0.4), 0.58 * self.height)
        self.mark_layout = pick(rng, ("slots", "row", "corners", "middle"), (3, 4, 2, 1.5))
        self.mark_strength = rng.uniform(0.6, 1)

    def _draw(
        self, target: Plane, text: str, x: float, y: float, height: float, strength: float
    ) -> tuple[float, float]:
        """Returns the widths of the digit and of its stroke."""
        wobble = self.rng.normal(0, self.untidiness, 4) * (0.11, 0.08, 0.06, 0.08)
        stretch, slant, tilt = self.stretch * np.exp(wobble[0]), self.slant + wobble[1], wobble[2]
        shape = self.hand(int(text))
        if isinstance(shape, list):
            width = min(self.pen.width * np.exp(wobble[3]), 0.17 * height)
            linear = np.array([[stretch, tilt], [slant - tilt, 1]]) * (height - width)
            # A hand also swells one end of a digit, and bows its strokes.
            bend = self.rng.normal(0, 0.16 * self.untidiness, (2, 2))
            bent = (path + (path * path[:, 1:]) @ bend for path in shape)
            trace(target, [path @ linear + (x, y) for path in bent], width, strength)
            return 0.65 * height * stretch, width
        across = min(height * stretch * shape.shape[1] / len(shape), 0.9)
        scan = resized(shape, across * CELL, height * CELL)
        stamp(target, scan * np.float32(strength), x, y, slant)
        return across, float(scan.sum()) / (2.3 * height * CELL**2)

    def _full_size(self, target: Plane, text: str, cell: int, strength: float) -> Look:
        x, y = middle(cell)
        height = min(self.height * np.exp(self.rng.normal(0, 0.09 * self.untidiness)), 1.0)
        dx, dy = np.clip(self.rng.normal(self.offset, 0.05 * self.untidiness), -0.27, 0.27)
        return Look(height, *self._draw(target, text, x + dx, y + dy, height, strength), dx, dy)

    def write(self, cell: int, role: Role = Role.ENTRY) -> None:
        text, pressure = digit(self.rng), 1 - min(self.rng.exponential(0.09), 0.4)
        look = self._full_size(self.ink, text, cell, pressure)
        self.page.label(cell, Kind.HANDWRITTEN, role, text, look)
        faintness = min(1.0, 0.25 + 22 * self.pen.opacity * self.pen.width)
        self.page.detail = min(self.page.detail, self.height * faintness)

    def overwrite(self, cell: int) -> None:
        """A second attempt over the first, gone over until it wins."""
        rng, (x, y), text = self.rng, middle(cell), digit(self.rng)
        self._full_size(self.ink, digit(rng), cell, rng.uniform(0.3, 0.75))
        for dx, dy in rng.normal(0, 0.018, (3, 2)):
            widths = self._draw(self.ink, text, x + dx, y + dy, self.height, 1.15)
        self.page.label(cell, Kind.HANDWRITTEN, Role.ENTRY, text, Look(self.height, *widths, 0, 0))

    def rub_out(self, cell: int) -> None:
        """Leaves a ghost, over which the cell may hold an entry."""
        if self.erased is None:
            self.erased = layer()
        text = digit(self.rng)
        look = self._full_size(self.erased, text, cell, self.rng.uniform(0.07, 0.3))
        if self.page.labels[cell].kind == Kind.BLANK:
            self.page.label(cell, Kind.RUBBED, Role.NOTHING, text, look)

    def strike_out(self, cell: int, is_replaced: bool) -> None:
        rng, place = self.rng, np.array(middle(cell))
        side = np.array(pick(rng, CORNERS)) * (1, rng.random())
        height = self.height * (rng.uniform(0.6, 0.9) if is_replaced else 1)
        place += -0.2 * side if is_replaced else rng.normal(self.offset, 0.04)
        self._draw(self.ink, digit(rng), place[0], place[1], height, 1.0)
        reach = np.array([0.33 if is_replaced else 0.5, 0.5]) * height * rng.uniform(0.85, 1.2)
        width = self.pen.width * pick(rng, (1, 1, 1.7))
        trace(self.ink, [place + path * reach for path in _strike(rng)], width)
        self.page.label(cell, Kind.STRUCK, Role.NOTHING, "", None)
        if is_replaced:
            text, height = digit(rng), rng.uniform(0.33, 0.62)
            (dx, dy), (x, y) = side * (0.27, 0.2), middle(cell)
            look = Look(height, *self._draw(self.ink, text, x + dx, y + dy, height, 1.0), dx, dy)
            self.page.label(cell, Kind.HANDWRITTEN, Role.ENTRY, text, look)

    def mark(self, cell: int) -> None:
        """Candidates. Beside an entry they keep to the corners."""
        rng, (x, y) = self.rng, middle(cell)
        is_empty = self.page.labels[cell].role == Role.NOTHING
        count = pick(rng, (1, 2, 3, 4, 6), (0.27, 0.36, 0.2, 0.11, 0.06 * is_empty))
        layout = self.mark_layout if is_empty or self.mark_layout == "row" else "corners"
        height = min(self.mark_height, 1 if is_empty else 0.27) * rng.uniform(0.88, 1.12)
        digits, reach = np.sort(rng.permutation(9)[:count]), min(0.31, 0.42 - height / 2)
        if layout == "slots" or count > 4:
            places = [((slot % 3 - 1) * reach, (slot // 3 - 1) * reach) for slot in digits]
        elif layout == "corners":
            places = [(reach * dx, reach * dy) for dx, dy in rng.permutation(CORNERS)[:count]]
        else:
            height *= rng.uniform(1, 1.3) if count in (2, 3) and is_empty else 1
            step = min(0.8 * height, 0.84 / count)
            start = -step * (count - 1) / 2
            start, row = (rng.uniform(-0.33, start), -reach) if layout == "row" else (start, 0)
            places = [(start + index * step, row) for index in range(count)]
        marks = 0
        for index, (dx, dy) in zip(digits, rng.normal(places, 0.025), strict=True):
            text = str(index + 1)
            widths = self._draw(self.ink, text, x + dx, y + dy, height, self.mark_strength)
            if rng.random() < 0.06:
                slash = np.array([[-0.5, 0.5], [0.5, -0.5]]) * height + (x + dx, y + dy)
                trace(self.ink, [slash], self.pen.width, self.mark_strength)
            else:
                marks |= 1 << int(index)
        if is_empty:
            look = Look(height, *widths, dx, dy) if count == 1 else None
            self.page.label(cell, Kind.MARKS, Role.MARKS, text if count == 1 else "", look)
            self.page.labels[cell].marks = marks

    def stray(self, cell: int) -> None:
        """A dot or a slip of the pen, or a ring round the cell's digit."""
        rng, place = self.rng, np.array(middle(cell))
        if self.page.labels[cell].look and rng.random() < 0.25:
            angles = np.linspace(0, rng.uniform(5.5, 7), 16) + rng.uniform(0, 7)
            path = np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(0.38, 0.5, 2)
        else:
            steps = rng.normal(0, rng.uniform(0.01, 0.06), (3, 2))
            path = rng.uniform(-0.42, 0.42, 2) + steps.cumsum(axis=0)
        is_dot = np.ptp(path, axis=0).max() < 0.08
        width = rng.uniform(0.04, 0.13) if is_dot else min(self.pen.width, 0.05)
        trace(self.ink, [place + path], width, rng.uniform(0.5, 1))

    def finish(self) -> None:
        rng = self.rng
        if self.erased is not None:
            ghosts = blurred(self.erased, rng.triangular(0.3, 0.6, 2.0))
            smudge = blurred(self.erased, 4) * np.float32(max(0, rng.uniform(-1, 1.5)))
            trace_colour = pick(rng, (self.pen.colour, np.array(BLACK)))
            paint(self.page.pixels, (ghosts + smudge) * np.float32(self.pen.opacity), trace_colour)
        pressure = 1 + cloud(rng, int(rng.integers(50, 130))) * np.float32(self.pen.grain)
        coverage = np.clip(self.ink * pressure * np.float32(self.pen.opacity), 0, 1)
        paint(self.page.pixels, coverage, self.pen.colour)


def _strike(rng: Rng) -> list[NDArray[np.float64]]:
    """Slashes, a cross, bars or a scribble, within about a square from -1 to 1."""
    style = pick(rng, ("slash", "cross", "bars", "zigzag", "scribble"), (1.5, 2.5, 1, 3, 2))
    slash = np.array([[-1.1, 1.0], [1.1, -1.0]])
    if style == "slash":
        paths = [
            slash * (pick(rng, (1, 1, -1)), 1) + (0, 0.3 * n) for n in range(rng.integers(1, 3))
        ]
    elif style == "cross":
        paths = [slash, slash * (-1, 1)]
    elif style == "bars":
        paths = [slash * (1.1, 0.1) + (0, y) for y in np.linspace(-0.3, 0.3, rng.integers(2, 4))]
    elif style == "zigzag":
        count = int(rng.integers(5, 14))
        zigzag = np.column_stack([(-1.0) ** np.arange(count), np.linspace(-0.9, 0.9, count)])
        paths = [
            (zigzag + np.outer(zigzag[:, 0], (0, rng.normal(0, 0.2))))[:, :: pick(rng, (1, -1))]
        ]
    else:
        paths = [rng.uniform(-1, 1, (rng.integers(8, 26), 2))]
    return [rng.normal(path, 0.1) for path in paths]
