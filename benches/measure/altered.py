"""Scores a folder of labelled photos again, with every photo turned or made worse in one way."""

import argparse
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from .common import labelled, records

Photo = NDArray[np.uint8]
# Takes a photo and the size of its puzzle's cells in pixels.
Alteration = Callable[[Photo, float], Photo]

TABLE = (90, 110, 130)
# For a photo without a puzzle.
USUAL_PITCH = 40.0


def clipped(levels: NDArray[np.floating]) -> Photo:
    return np.asarray(np.clip(levels, 0, 255), np.uint8)


def projected(photo: Photo, matrix: NDArray[np.floating]) -> Photo:
    """`matrix` works about the photo's middle, in units of its longer side."""
    size = np.array(photo.shape[1::-1])
    centring = np.array([[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, size.max()]])
    whole = np.diag([size.max(), size.max(), 1]) @ matrix @ centring
    frame = np.array([[[0, 0], [1, 0], [1, 1], [0, 1]]], np.float64) * size
    corners = np.asarray(cv2.perspectiveTransform(frame, whole))[0]
    (left, top), (width, height) = corners.min(axis=0), np.ptp(corners, axis=0)
    whole = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ whole
    view = cv2.warpPerspective(photo, whole, (int(width), int(height)), borderValue=TABLE)
    return np.asarray(view, np.uint8)


def askew(photo: Photo, _: float) -> Photo:
    cos, sin = np.cos(np.radians(40)), np.sin(np.radians(40))
    return projected(photo, np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]))


def steep(photo: Photo, _: float) -> Photo:
    cos, sin = np.cos(np.radians(45)), np.sin(np.radians(45))
    return projected(photo, np.array([[1, 0, 0], [0, cos, 0], [0, -sin / 1.3, 1]]))


def bent(photo: Photo, pitch: float) -> Photo:
    """A wave twelve cells long, which also squeezes the cells on its slopes."""
    margin = int(pitch / 2)
    padded = np.pad(photo, ((margin, margin), (margin, margin), (0, 0)), "edge")
    y, x = np.mgrid[: padded.shape[0], : padded.shape[1]]
    phase = x * np.pi / (6 * pitch)
    maps = x + 0.1 * pitch * np.sin(2 * phase), y + 0.35 * pitch * np.sin(phase)
    across, down = (np.asarray(places, np.float32) for places in maps)
    return np.asarray(cv2.remap(padded, across, down, cv2.INTER_LINEAR), np.uint8)


def distant(photo: Photo, pitch: float) -> Photo:
    scale = min(16 / pitch, 1)
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    view = cv2.copyMakeBorder(small, 300, 300, 300, 300, cv2.BORDER_CONSTANT, value=TABLE)
    return np.asarray(view, np.uint8)


def dim(photo: Photo, _: float) -> Photo:
    return clipped(0.25 * photo + np.random.default_rng(0).normal(0, 3, photo.shape))


def shadowed(photo: Photo, pitch: float) -> Photo:
    y, x = np.mgrid[: photo.shape[0], : photo.shape[1]]
    past_edge = (x - x.mean() + 0.4 * (y - y.mean())) / (0.15 * pitch)
    return clipped(photo * (0.7 + 0.3 * np.tanh(past_edge))[..., None])


def blurred(photo: Photo, pitch: float) -> Photo:
    return np.asarray(cv2.GaussianBlur(photo, (0, 0), 0.045 * pitch), np.uint8)


ALTERATIONS: dict[str, Alteration] = {
    "90": lambda photo, _: np.rot90(photo, 1),
    "180": lambda photo, _: np.rot90(photo, 2),
    "270": lambda photo, _: np.rot90(photo, 3),
    "mirrored": lambda photo, _: np.fliplr(photo),
    **{change.__name__: change for change in (askew, steep, bent, distant, dim, shadowed, blurred)},
}


def pitch_of(path: Path) -> float:
    grids = records("scan", path)[0]["grids"]
    areas = [cv2.contourArea(np.array(grid["corners"], np.float32)) for grid in grids]
    return float(np.sqrt(areas[0]) / 9) if areas else USUAL_PITCH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the altered photos")
    args = parser.parse_args()
    pitches = {label["path"]: pitch_of(label["path"]) for label in labelled(args.folder)}
    for name, alter in ALTERATIONS.items():
        with tempfile.TemporaryDirectory() as scratch:
            folder = (args.keep or Path(scratch)) / name
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(args.folder / "labels.jsonl", folder / "labels.jsonl")
            for path, pitch in pitches.items():
                photo = alter(np.asarray(cv2.imread(str(path)), np.uint8), pitch)
                (folder / path.name).write_bytes(cv2.imencode(".jpg", photo)[1].tobytes())
            total: Counter[str] = Counter()
            for row in records("eval", folder):
                total.update({key: row[key] for key in ("grids", "exact", "solved", "wrong")})
            print(f"{args.folder.name}, {name}: {dict(total)}", flush=True)


if __name__ == "__main__":
    main()
