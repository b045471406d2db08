"""Whether a digit can still be read once part of it is covered, and where a cover hurts most."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from . import fonts
from .contract import Plane, Role
from .page import CELL, Label, Look, Rng, blurred, resized

# Stands in for every face and hand.
PLAIN_FACE = Path("LiberationSans-Regular.ttf")
WIDTH, HEIGHT = 12, 16
# Where a digit would be, in a cell that shows none.
USUAL_LOOK = Look(0.55, 0.38, 0.07, 0, 0)
# A digit is hidden once it has lost this share of its ink, or of what tells it from another.
MOST_INK_LOST = 0.42
MOST_DIFFERENCE_LOST = 0.45
# A cover in the paper's colour cannot be noticed unless it takes this share of the ink.
NOTICEABLE = 0.07


@cache
def _digits() -> Plane:
    shapes = [fonts.glyph(PLAIN_FACE, str(number)) for number in range(1, 10)]
    return np.stack([blurred(resized(shape, WIDTH, HEIGHT), 0.7) for shape in shapes])


@cache
def _differences(symbol: int) -> Plane:
    """Where the digit differs from each of the other eight."""
    return np.delete(_digits() - _digits()[symbol], symbol, axis=0) ** 2


@cache
def _telling(symbol: int) -> Plane:
    """Running totals of weights over the digit's box. Rivals that differ little count most."""
    differences = _differences(symbol)
    return (differences**2 / differences.sum((1, 2), keepdims=True) ** 2.5).sum(axis=0).cumsum()


def telling_place(symbol: int, rng: Rng) -> NDArray[np.float64]:
    """A place that tells a digit from one much like it, in its own widths and heights."""
    totals = _telling(symbol % len(_digits()))
    row, column = divmod(int(totals.searchsorted(rng.random() * totals[-1])), WIDTH)
    return np.array([column + 0.5, row + 0.5]) / (WIDTH, HEIGHT) - 0.5


def is_hidden(label: Label, cover: Plane, middle: tuple[float, float], is_visible: bool) -> bool:
    """`cover` is at the page's scale, and `middle` is the cell's, in pixels of it."""
    is_digit = label.role in (Role.GIVEN, Role.ENTRY)
    look = label.look if label.look and is_digit else USUAL_LOOK
    height, centre = (
        round(look.height * CELL),
        (middle[0] + look.x * CELL, middle[1] + look.y * CELL),
    )
    box = cv2.getRectSubPix(cover, (max(round(look.width * CELL), height // 2), height), centre)
    # Ink still shows through a thin cover.
    lost = np.clip((resized(box, WIDTH, HEIGHT) - 0.5) / 0.35, 0, 1)
    if not is_digit or label.symbol >= len(_digits()):
        return bool(lost.mean() > 0.6)
    shape, differences = _digits()[label.symbol], _differences(label.symbol)
    ink_lost = (lost * shape).sum() / shape.sum()
    difference_lost = ((differences * lost).sum((1, 2)) / differences.sum((1, 2))).max()
    is_ambiguous = difference_lost > MOST_DIFFERENCE_LOST and (is_visible or ink_lost > NOTICEABLE)
    return bool(ink_lost > MOST_INK_LOST or is_ambiguous)
