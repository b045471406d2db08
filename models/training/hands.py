"""Writers, each with their own shapes for the digits."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.morphology import skeletonize

from . import fonts, strokes
from .contract import Plane
from .page import Rng, pick, resized

# Strokes of height 1 about the origin, to be drawn with any pen.
Paths = list[NDArray[np.float64]]
# Those, or a scan that keeps the pen it was written with.
Shape = Paths | Plane
Hand = Callable[[int], Shape]

# The share of writers from each source.
SOURCES = {
    "mnist": 0.38,
    "pendigits": 0.16,
    "kensanata": 0.17,
    "strokes": 0.16,
    "bhmsds": 0.05,
    "fonts": 0.05,
    "optdigits": 0.015,
    "hwd1000": 0.015,
}
DIGITS = range(1, 10)


def _centred(paths: Paths) -> Paths:
    points = np.concatenate(paths)
    low, high = points.min(axis=0), points.max(axis=0)
    size = max(high[1] - low[1], (high[0] - low[0]) / 1.2, 1e-3)
    return [(path - (low + high) / 2) / size for path in paths]


def _spine(scan: Plane) -> Paths:
    """Most scans' strokes are far thicker than a ballpoint's, so retrace their middle."""
    large = resized(np.pad(scan, 2), 56 * (scan.shape[1] + 4) / (len(scan) + 4), 56)
    spine = skeletonize(large > 0.4 * large.max())  # type: ignore[no-untyped-call]
    paths = []
    for contour in cv2.findContours(spine.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        loop = np.asarray(contour[:, 0], np.float64)
        loop = np.take(loop, np.arange(-1, len(loop) + 4), axis=0, mode="wrap")
        paths.append(((loop[:-2] + loop[1:-1] + loop[2:]) / 3)[::3])
    return _centred(paths)


class _DataSet:
    """Every tenth writer is held out, or every tenth digit where writers are not named."""

    def __init__(self, path: Path, held_out: bool) -> None:
        self.arrays = dict(np.load(path))
        labels = self.arrays["labels"]
        writers = self.arrays.get("writer", np.arange(len(labels)) % 10)
        chosen = [writer for writer in np.unique(writers) if (writer % 10 == 0) == held_out]
        samples = (np.flatnonzero(writers == writer) for writer in chosen)
        pools = ({d: own[labels[own] == d] for d in DIGITS} for own in samples)
        self.writers = [pool for pool in pools if all(map(len, pool.values()))]
        self.paths = cache(self._paths)

    def scan(self, index: int) -> Plane:
        image = self.arrays["images"][index]
        left, top, width, height = cv2.boundingRect(np.asarray(image > image.max() // 6, np.uint8))
        return image[top : top + height, left : left + width] / np.float32(image.max())

    def _paths(self, index: int) -> Paths:
        if "images" in self.arrays:
            return _spine(self.scan(index))
        points = self.arrays["points"][slice(*[*self.arrays["starts"][index:][:2], None][:2])]
        return _centred(np.split(points[:, :2].astype(float), np.flatnonzero(points[:, 2])[1:]))


@cache
def _font_paths(face: Path, digit: int) -> Paths:
    return _spine(fonts.glyph(face, str(digit)))


class Hands:
    def __init__(self, data: Path, held_out: bool) -> None:
        scanned = (name for name in SOURCES if name not in ("strokes", "fonts"))
        self.sets = {name: _DataSet(data / "digits" / f"{name}.npz", held_out) for name in scanned}

    def any(self, rng: Rng) -> Hand:
        if rng.random() < 0.16:
            # Some people never write a digit the same way twice.
            source = pick(rng, ("mnist", "mnist", None))
            several = [self._one(rng, source) for _ in range(12)]
            return lambda digit: pick(rng, several)(digit)
        hand = self._one(rng)
        # Others always do.
        return cache(hand) if rng.random() < 0.12 else hand

    def _one(self, rng: Rng, source: str | None = None) -> Hand:
        source = source or pick(rng, list(SOURCES), list(SOURCES.values()))
        if source == "strokes":
            forms = {digit: pick(rng, strokes.FORMS[digit]) for digit in DIGITS}
            return lambda digit: _centred(strokes.paths(forms[digit], rng))
        if source == "fonts":
            return partial(_font_paths, fonts.any_face(rng, pick(rng, ("hand", "hand", "print"))))
        data = self.sets[source]
        writer = pick(rng, data.writers)
        keeps_pen = source in ("mnist", "kensanata", "bhmsds") and rng.random() < 0.6
        shape = data.scan if keeps_pen else data.paths
        return lambda digit: shape(int(pick(rng, writer[digit])))
