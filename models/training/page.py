"""Renders a patch of a puzzle as it lies on paper or a screen, before any camera sees it."""

from dataclasses import dataclass

import cv2
import numpy as np

from . import fonts
from .contract import NO_DIGIT, Kind, Plane
from .glyphs import Glyphs

CELL = 48
CELLS = 6
SIZE = CELL * (CELLS + 2)
# In the order of Kind.
PAPER_MIX = (0.18, 0.3, 0.42, 0.065, 0.035)
SCREEN_MIX = (0.2, 0.56, 0.0, 0.2, 0.04)


@dataclass
class Page:
    """Brightness in 0..1, with a cell of surroundings, and (kind, digit index) row by row."""

    pixels: Plane
    labels: list[tuple[int, int]]
    is_screen: bool
    # The height of its smaller digits, in cells.
    detail: float


def cloud(rng: np.random.Generator, grain: int, size: int = SIZE) -> Plane:
    """Smooth noise of about unit spread, with `grain` bumps across."""
    coarse = rng.standard_normal((grain, grain), np.float32)
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)


def _stamp(
    layer: Plane,
    glyph: Plane,
    centre: tuple[float, float],
    height: float,
    ink: float,
    stretch: float = 1.0,
    tilt: float = 0.0,
    slant: float = 0.0,
) -> None:
    """Lays a glyph on a layer. Centre and height are in cells."""
    scale = height * CELL / glyph.shape[0]
    width = min(glyph.shape[1] * scale * stretch, 0.9 * CELL)
    size = (max(2, round(width)), max(2, round(height * CELL)))
    small = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA)
    left, top = (int(np.clip(int(c * CELL) - CELL, 0, SIZE - 2 * CELL)) for c in centre)
    cos, sin = np.cos(tilt), np.sin(tilt)
    linear = np.array([[cos, slant - sin], [sin, cos]])
    shift = np.array(centre) * CELL - (left, top) - linear @ (np.array(size) / 2)
    placed = cv2.warpAffine(small, np.column_stack([linear, shift]), (2 * CELL, 2 * CELL))
    window = layer[top : top + 2 * CELL, left : left + 2 * CELL]
    np.maximum(window, placed * np.float32(ink), out=window)


class _Painter:
    """One page's styles, and the layers of ink that its cells are drawn on."""

    def __init__(self, glyphs: Glyphs, rng: np.random.Generator) -> None:
        self.glyphs, self.rng = glyphs, rng
        self.is_screen = bool(rng.random() < 0.16)
        self.paper = np.ones((SIZE, SIZE), np.float32)
        self.type, self.pen, self.ghost = np.zeros((3, SIZE, SIZE), np.float32)
        self.type_height = rng.triangular(0.24, 0.55, 0.82)
        self.type_ink = rng.uniform(0.35, 1.0) if rng.random() < 0.35 else rng.uniform(0.8, 1.0)
        self.type_offset = rng.normal(0, (0.025, 0.045))
        self.pen_height = rng.uniform(0.28, 0.88)
        self.pen_ink = rng.triangular(0.25, 0.95, 1.0)
        self.shows_through = not self.is_screen and rng.random() < 0.35
        self.shaded_share = rng.choice([0, 0.15, 0.5], p=[0.6, 0.25, 0.15])

    def rule(self) -> Plane:
        """The grid lines, with the border on the patch's edge."""
        rng = self.rng
        thin = rng.uniform(0.5, 2.6)
        thick = thin if rng.random() < 0.12 else rng.uniform(thin, 6.5)
        thick_ink = rng.uniform(0.55, 1.0)
        thin_ink = thick_ink * (rng.uniform(0.08, 1.0) if rng.random() < 0.5 else 1.0)
        gap = rng.uniform(2, 4) if rng.random() < 0.07 else 0.0
        has_border = rng.random() > 0.1
        at = np.arange(SIZE) + 0.5
        inside = (np.abs(at - SIZE / 2) < CELLS * CELL / 2 + thick / 2).astype(np.float32)
        dots = (np.sin(at * rng.uniform(0.7, 1.8)) > 0) if rng.random() < 0.08 else np.ones(SIZE)
        major, minor = np.zeros((2, SIZE), np.float32)
        for line in range(0 if has_border else 1, CELLS + int(has_border)):
            distance = np.abs(at - (line + 1) * CELL)
            if line % 3:
                minor += np.clip(thin / 2 + 0.5 - distance, 0, 1) * thin_ink
            else:
                half = (thin if gap else thick) / 2
                major += np.clip(half + 0.5 - np.abs(distance - gap), 0, 1) * thick_ink
        across = np.maximum(np.outer(major, inside), np.outer(minor, inside * dots))
        return np.asarray(np.maximum(across, across.T), np.float32)

    def surround(self) -> None:
        """Text, or a darker page, beyond the border."""
        rng = self.rng
        if rng.random() < 0.2:
            self.paper[:] = rng.uniform(0.1, 0.9)
            self.paper[CELL:-CELL, CELL:-CELL] = 1
        for _ in range(rng.integers(8)):
            along, out = rng.uniform(1, CELLS + 1), rng.choice([0.7, CELLS + 1.3])
            centre = (along, out) if rng.random() < 0.5 else (out, along)
            _stamp(self.type, self.letter(), centre, 0.45, self.type_ink)

    def letter(self) -> Plane:
        return self.glyphs.face(self.rng)[fonts.LETTERS[self.rng.integers(len(fonts.LETTERS))]]

    def fill(self, x: float, y: float, kind: Kind, digit: int) -> None:
        rng = self.rng
        if rng.random() < self.shaded_share:
            self.shade(x, y, rng.uniform(0.55, 0.95))
        if self.shows_through and rng.random() < 0.6:
            back = self.glyphs.face(rng)[str(rng.integers(10))][:, ::-1]
            back = self.letter() if rng.random() < 0.4 else back
            dx, dy = rng.normal(0, 0.2, 2)
            ink = self.type_ink * rng.uniform(0.03, 0.2)
            _stamp(self.ghost, back, (x + dx, y + dy), rng.uniform(0.25, 0.8), ink)
        if not self.is_screen and kind != Kind.PRINTED and rng.random() < 0.12:
            erased = self.pen_ink * rng.uniform(0.04, 0.2)
            self.write(self.ghost, x, y, int(rng.integers(1, 10)), erased)
        if not self.is_screen and rng.random() < 0.08:
            self.speck(x, y)
        if kind == Kind.PRINTED:
            self.typeset(x, y, digit)
        elif kind == Kind.HANDWRITTEN:
            self.enter(x, y, digit)
        elif kind == Kind.MARKS:
            self.marks(x, y, int(rng.choice([1, 2, 3, 4, 6], p=[0.25, 0.35, 0.2, 0.12, 0.08])))
        elif kind == Kind.OTHER:
            self.intrude(x, y)

    def shade(self, x: float, y: float, level: float) -> None:
        left, top = int((x - 0.5) * CELL), int((y - 0.5) * CELL)
        if self.rng.random() < 0.15:
            centre = (left + CELL // 2, top + CELL // 2)
            cv2.circle(self.paper, centre, int(CELL * 0.44), (level,), -1)
        else:
            self.paper[top : top + CELL, left : left + CELL] = level

    def speck(self, x: float, y: float) -> None:
        """Dirt, or a stray touch of the pen."""
        start = (np.array([x, y]) + self.rng.uniform(-0.45, 0.45, 2)) * CELL
        end = start + self.rng.normal(0, 2.5, 2)
        ends = [(int(point[0]), int(point[1])) for point in (start, end)]
        cv2.line(self.pen, ends[0], ends[1], (self.pen_ink,), int(self.rng.integers(1, 3)))

    def typeset(self, x: float, y: float, digit: int) -> None:
        rng = self.rng
        face = self.glyphs.face(rng)
        glyph = face[str(digit)]
        # Old-style figures keep their differing heights.
        height = self.type_height * rng.uniform(0.94, 1.06) * len(glyph) / len(face["8"])
        dx, dy = self.type_offset + rng.normal(0, 0.015, 2)
        if rng.random() < 0.25:
            # Spreading ink narrows the gaps that tell 3, 6, 8 and 9 apart.
            spread = np.ones(rng.integers(2, 6, 2))
            glyph = np.asarray(cv2.dilate(np.pad(glyph, 2), spread), np.float32)
        stretch = np.exp(rng.normal(-0.03, 0.13))
        _stamp(self.type, glyph, (x + dx, y + dy), height, self.type_ink, stretch)

    def write(self, layer: Plane, x: float, y: float, digit: int, ink: float) -> None:
        rng = self.rng
        dx, dy = rng.normal(0, 0.065, 2)
        height = min(self.pen_height * rng.uniform(0.85, 1.15), 1.0)
        stretch, tilt, slant = np.exp(rng.normal(0, 0.16)), *rng.normal((0, -0.04), (0.08, 0.12))
        glyph = self.glyphs.handwritten(digit, rng)
        _stamp(layer, glyph, (x + dx, y + dy), height, ink, stretch, tilt, slant)

    def enter(self, x: float, y: float, digit: int) -> None:
        rng = self.rng
        self.write(self.pen, x, y, digit, self.pen_ink * rng.uniform(0.8, 1.0))
        extra = rng.random()
        if extra < 0.04:
            # Written over a first attempt, and pressed harder to win.
            self.write(self.pen, x, y, int(rng.integers(1, 10)), self.pen_ink * 0.35)
        elif extra < 0.12:
            self.marks(x, y, int(rng.integers(1, 3)), beside_entry=True)

    def marks(self, x: float, y: float, count: int, beside_entry: bool = False) -> None:
        rng = self.rng
        digits = np.sort(rng.choice(9, count, replace=False)) + 1
        in_a_row = not beside_entry and count in (2, 3, 4) and rng.random() < 0.55
        height = rng.uniform(0.17, 0.27 if self.is_screen or beside_entry else 0.33)
        if in_a_row and count == 2 and not self.is_screen:
            height = rng.uniform(0.22, 0.48)
        row_x, row_y = rng.normal(0, 0.06), rng.uniform(-0.28, 0.1)
        face = self.glyphs.face(rng)
        for index, digit in enumerate(digits):
            slot = rng.choice([0, 2, 6, 8]) if beside_entry else digit - 1
            if count == 1 and slot == 4 and not self.is_screen:
                slot = 0
            dx, dy = (slot % 3 - 1) * 0.3, (slot // 3 - 1) * 0.3
            if in_a_row:
                dx, dy = row_x + (index - (count - 1) / 2) * min(height * 0.8, 0.8 / count), row_y
            if self.is_screen:
                ink = self.type_ink * rng.uniform(0.5, 1)
                _stamp(self.type, face[str(digit)], (x + dx, y + dy), height, ink)
            else:
                dx, dy = rng.normal((dx, dy), 0.03)
                glyph = self.glyphs.handwritten(int(digit), rng)
                _stamp(self.pen, glyph, (x + dx, y + dy), height, self.pen_ink)

    def intrude(self, x: float, y: float) -> None:
        """What other grids hold: letters, longer numbers, pictures, finer lines."""
        rng, choice = self.rng, self.rng.random()
        if choice < 0.45:
            _stamp(self.type, self.letter(), (x, y), self.type_height, self.type_ink)
        elif choice < 0.65:
            face, height = self.glyphs.face(rng), rng.uniform(0.42, 0.58)
            for dx in (-0.36 * height, 0.36 * height):
                _stamp(self.type, face[str(rng.integers(10))], (x + dx, y), height, self.type_ink)
        elif choice < 0.85:
            blot = np.clip(cloud(rng, int(rng.integers(3, 9)), CELL) + 0.4, 0, 1)
            _stamp(self.type, blot, (x, y), 0.95, self.type_ink)
        else:
            cross = np.zeros((CELL, CELL), np.float32)
            row, column = rng.integers(14, 34, 2)
            cross[row : row + 2] = cross[:, column : column + 2] = 1
            _stamp(self.type, cross, (x, y), 1.0, self.type_ink, 1.2)

    def flatten(self) -> Plane:
        rng = self.rng
        printed = np.maximum(self.type, self.rule())
        if not self.is_screen:
            printed = printed * np.clip(1 + cloud(rng, 130) * rng.uniform(0, 0.12), 0, 1)
            printed = cv2.GaussianBlur(printed, (0, 0), rng.triangular(0.2, 0.3, 1.3))
        pressure = np.clip(1 + cloud(rng, 70) * rng.uniform(0, 0.25), 0.3, 1.2)
        ghost = cv2.GaussianBlur(self.ghost, (0, 0), rng.uniform(0.7, 2.0))
        page = self.paper * (1 - printed) * (1 - np.clip(self.pen * pressure, 0, 1)) * (1 - ghost)
        if rng.random() < (0.4 if self.is_screen else 0.01):
            page = 1 - page
        if self.is_screen:
            # Selected cells are often drawn in reverse.
            for column, row in rng.integers(1, CELLS + 1, (rng.integers(4), 2)) * CELL:
                cell = page[row + 2 : row + CELL - 2, column + 2 : column + CELL - 2]
                cell[:] = 1 - cell * rng.uniform(0.5, 0.9)
        return np.asarray(page, np.float32)


def render(glyphs: Glyphs, rng: np.random.Generator) -> Page:
    painter = _Painter(glyphs, rng)
    painter.surround()
    mix = SCREEN_MIX if painter.is_screen else PAPER_MIX
    labels = []
    for index, drawn in enumerate(rng.choice(len(Kind), CELLS * CELLS, p=mix)):
        kind, digit = Kind(drawn), int(rng.integers(1, 10))
        painter.fill(index % CELLS + 1.5, index // CELLS + 1.5, kind, digit)
        has_digit = kind in (Kind.PRINTED, Kind.HANDWRITTEN)
        labels.append((int(kind), digit - 1 if has_digit else NO_DIGIT))
    pen_height = 1.0 if painter.is_screen else painter.pen_height
    return Page(painter.flatten(), labels, painter.is_screen, min(painter.type_height, pen_height))
