"""A puzzle as it lies on paper or a screen, with its labels, and the means to draw on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .contract import NO_SYMBOL, SYMBOLS, Kind, Plane, Role

Rng = np.random.Generator
T = TypeVar("T")

CELLS = 9
# A cell's side and the margin round the grid, in pixels. Places and sizes are given in cells.
CELL = 48
BORDER = CELL // 2
SIZE = CELLS * CELL + 2 * BORDER


class Look(NamedTuple):
    """How a digit was drawn, in cells. `x` and `y` count from the middle of its cell."""

    height: float
    width: float
    stroke: float
    x: float
    y: float


@dataclass
class Label:
    kind: Kind = Kind.BLANK
    role: Role = Role.NOTHING
    symbol: int = NO_SYMBOL
    look: Look | None = None
    # A bit for each pencil mark, from 1 up, or -1 if they are not known.
    marks: int = 0


@dataclass
class Page:
    # Planes of red, green and blue, in 0..1.
    pixels: Plane
    labels: list[Label] = field(default_factory=lambda: [Label() for _ in range(CELLS**2)])
    is_screen: bool = False
    # The height of its least legible digits, which bounds the camera's blur.
    detail: float = 1.0
    # The sets of cells that are shaded.
    shaded: list[list[int]] = field(default_factory=list)

    @classmethod
    def of_colour(cls, colour: ArrayLike) -> "Page":
        pixels = np.empty((3, SIZE, SIZE), np.float32)
        pixels[:] = np.reshape(colour, (3, 1, 1))
        return cls(pixels)

    def label(self, cell: int, kind: Kind, role: Role, text: str, look: Look | None) -> None:
        symbol = SYMBOLS.index(text.upper()) if text.upper() in SYMBOLS else NO_SYMBOL
        self.labels[cell] = Label(kind, role, symbol, look)

    def cells(self, kind: Kind) -> list[int]:
        return [cell for cell, label in enumerate(self.labels) if label.kind == kind]

    def window(self, cell: int) -> Plane:
        top, left = (BORDER + CELL * index for index in divmod(cell, CELLS))
        return self.pixels[:, top : top + CELL, left : left + CELL]


def paint(pixels: Plane, coverage: Plane, colour: ArrayLike) -> None:
    for plane, level in zip(pixels, np.asarray(colour, np.float32), strict=True):
        change = level - plane
        change *= coverage
        plane += change


def layer() -> Plane:
    """The coverage of one ink, as yet unused."""
    return np.zeros((SIZE, SIZE), np.float32)


def middle(cell: int) -> tuple[float, float]:
    return cell % CELLS + 0.5, cell // CELLS + 0.5


def lay(target: Plane, patch: Plane, left: int, top: int) -> None:
    """Adds a patch of coverage, of which some may fall outside."""
    size = len(target)
    patch = patch[max(-top, 0) : max(size - top, 0), max(-left, 0) : max(size - left, 0)]
    window = target[max(top, 0) :, max(left, 0) :][: patch.shape[0], : patch.shape[1]]
    np.maximum(window, patch, out=window)


def stamp(target: Plane, glyph: Plane, x: float, y: float, slant: float = 0.0) -> None:
    """Centres a glyph, which is already at the page's scale, on a place."""
    height, width = glyph.shape
    lean = abs(slant) * height
    left, across = divmod(BORDER + x * CELL - (width + lean) / 2, 1)
    top, down = divmod(BORDER + y * CELL - height / 2, 1)
    matrix = np.array([[1, slant, across + (lean if slant < 0 else 0)], [0, 1, down]])
    placed = cv2.warpAffine(glyph, matrix, (width + int(lean) + 2, height + 1))
    lay(target, np.asarray(placed, np.float32), int(left), int(top))


def trace(
    target: Plane, paths: Sequence[NDArray[np.floating]], width: float, strength: float = 1.0
) -> None:
    """Draws pen strokes, at twice the scale so that their edges are smooth."""
    points = np.concatenate(paths) * CELL + BORDER
    reach = width * CELL / 2 + 2
    corner = np.floor(points.min(axis=0) - reach)
    across, down = (int(extent) for extent in points.max(axis=0) + reach - corner + 1)
    fine = np.zeros((2 * down, 2 * across), np.uint8)
    origin = (BORDER - corner) * 32
    fixed = [(path * (32 * CELL) + origin).astype(np.int32) for path in paths]
    cv2.polylines(fine, fixed, False, (255,), max(2, round(2 * width * CELL) - 1), cv2.LINE_8, 4)
    patch = resized(fine, across, down) * np.float32(strength / 255)
    lay(target, patch, int(corner[0]), int(corner[1]))


def resized(plane: NDArray[np.generic], width: float, height: float) -> Plane:
    size = max(1, round(width)), max(1, round(height))
    method = cv2.INTER_AREA if 2 * size[1] < len(plane) else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(np.asarray(plane, np.float32), size, None, 0, 0, method))


def blurred(plane: Plane, sigma: float) -> Plane:
    side = 2 * int(2.5 * sigma + 1) + 1
    return np.asarray(cv2.GaussianBlur(plane, (side, side), sigma), np.float32)


def cloud(rng: Rng, grain: int, size: int = SIZE) -> Plane:
    """Smooth noise of about unit spread, with `grain` bumps across."""
    coarse = rng.standard_normal((grain, grain), np.float32)
    method = cv2.INTER_CUBIC if grain < 20 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=method), np.float32)


def hue(rng: Rng) -> NDArray[np.float64]:
    """Any saturated colour."""
    colour = rng.random(3)
    return (colour - colour.min()) / np.ptp(colour)


def pick(rng: Rng, options: Sequence[T], weights: Sequence[float] | None = None) -> T:
    if weights is None:
        return options[int(rng.integers(len(options)))]
    totals = np.cumsum(weights)
    return options[int(totals.searchsorted(rng.random() * totals[-1]))]


def some(rng: Rng, cells: Sequence[int], count: float) -> list[int]:
    return [cells[index] for index in rng.permutation(len(cells))[: round(count)]]


def digit(rng: Rng) -> str:
    """Digits are drawn independently, so that no network can learn the rules from them."""
    return str(rng.integers(1, 10))
