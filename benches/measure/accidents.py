"""Draws seeded accidents on real photos, and counts right answers, wrong ones and false blame.

It shares no code with the training renderer, so the model has never seen these very shapes.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .common import BINARY, Record, labelled, records

Field = NDArray[np.float32]
Rng = np.random.Generator

FOLDERS = ("newspaper", "pasted", "wild", "everyday")
# In these, the labels do not tell givens from entries.
UNSPLIT = ("screen", "notes")
# Pixels a cell, in the straightened copy from which ghosts and show-through take their ink.
PITCH = 48
# Photos drawn and scanned at a time.
BATCH = 64


class Scene:
    """A photo, and where each pixel of it lies on the grid: `x` and `y` are in cells."""

    def __init__(self, photo: NDArray[np.uint8], corners: ArrayLike, truth: Record) -> None:
        self.photo, self.truth = photo.astype(np.float32), truth
        square = np.array([[0, 0], [9, 0], [9, 9], [0, 9]], np.float32)
        to_grid = cv2.getPerspectiveTransform(np.array(corners, np.float32), square)
        down, across = np.indices(photo.shape[:2], np.float32)
        places = cv2.perspectiveTransform(np.dstack([across, down]), to_grid)
        self.x, self.y = np.asarray(places, np.float32).transpose(2, 0, 1)
        self.flat = cv2.warpPerspective(
            photo, np.diag([PITCH, PITCH, 1]) @ to_grid, (9 * PITCH,) * 2
        )

    def cells(self, field: str) -> list[int]:
        return [cell for cell, text in enumerate(self.truth[field]) if text.isdigit()]

    def inside(self, cell: int) -> Field:
        """A cell of the straightened grid, less its lines."""
        top, left = (PITCH * index for index in divmod(cell, 9))
        return np.asarray(self.flat[top + 6 : top + PITCH - 6, left + 6 : left + PITCH - 6], "f")

    def paper(self, cell: int) -> Field:
        return np.percentile(self.inside(cell), 75, axis=(0, 1))

    def ink(self, cell: int) -> Field:
        """The share of light that a cell's digit takes away."""
        return np.clip(0.95 - (self.inside(cell) / (self.paper(cell) + 1)).mean(axis=2), 0, 1)

    def aim(self, rng: Rng, miss: float) -> tuple[int, Field, Field]:
        """A digit, mostly a given, and axes at any angle from a point within `miss` of it."""
        entries = self.cells("entries")
        cell = int(rng.choice(entries if entries and rng.random() < 0.3 else self.cells("givens")))
        x = self.x - (cell % 9 + 0.5 + rng.uniform(-miss, miss))
        y = self.y - (cell // 9 + 0.5 + rng.uniform(-miss, miss))
        angle = rng.uniform(0, 2 * np.pi) if rng.random() < 0.6 else rng.integers(4) * np.pi / 2
        cos, sin = float(np.cos(angle)), float(np.sin(angle))
        return cell, x * cos + y * sin, y * cos - x * sin

    def cover(self, depth: Field, softness: float, colour: ArrayLike) -> None:
        """Paints where `depth`, in cells, is positive."""
        share = np.clip(0.5 + depth / softness, 0, 1)[..., None]
        self.photo += (np.asarray(colour, np.float32) - self.photo) * share

    def darken(self, ink: Field) -> None:
        """Lays ink that is given on the straightened grid."""
        self.photo *= (
            1 - cv2.remap(ink, self.x * PITCH, self.y * PITCH, cv2.INTER_LINEAR)[..., None]
        )


def ragged(x: Field, y: Field, rng: Rng) -> Field:
    """A few plane waves, between -1 and 1."""
    waves = rng.normal(0, 11, (4, 3)).tolist()
    return np.mean([np.sin(a * x + b * y + phase) for a, b, phase in waves], axis=0)


def thumb(scene: Scene, rng: Rng) -> None:
    cell, along, across = scene.aim(rng, 0.4)
    radius = rng.uniform(0.45, 0.9)
    depth = radius - np.hypot(np.maximum(along + radius, 0), across)
    skin = np.array([0.55, 0.68, 0.95]) * scene.paper(cell).max() * rng.uniform(0.35, 1)
    roundness = 0.75 + 0.25 * np.sqrt(np.clip(depth / radius, 0, 1))
    scene.cover(depth, rng.uniform(0.03, 0.12), skin * roundness[..., None])


def pen(scene: Scene, rng: Rng) -> None:
    _, along, across = scene.aim(rng, 0.35)
    half = np.minimum(rng.uniform(0.1, 0.28), 0.25 * (rng.uniform(0, 2.5) - along))
    scene.cover(half - np.abs(across), 0.04, rng.uniform(10, 235, 3))


def glare(scene: Scene, rng: Rng) -> None:
    radius = rng.uniform(0.15, 0.9)
    _, along, across = scene.aim(rng, 0.1 + 0.6 * radius)
    depth = radius - np.hypot(along, across * rng.uniform(1, 1.8))
    scene.cover(depth, radius * rng.uniform(0.2, 0.7), (252, 252, 252))


def crease(scene: Scene, rng: Rng) -> None:
    cell, along, across = scene.aim(rng, 0.2)
    across = across + 0.03 * np.sin(along * rng.uniform(0.5, 2))
    half = rng.uniform(0.03, 0.1)
    scene.photo *= 1 - rng.uniform(0, 0.25) * np.exp(-np.abs(across - half) / 0.12)[..., None]
    scene.cover(half - np.abs(across), 0.05, scene.paper(cell) * rng.uniform(1, 1.12))


def tear(scene: Scene, rng: Rng) -> None:
    cell, along, across = scene.aim(rng, 0.45)
    depth = rng.uniform(0.25, 0.6) - np.hypot(along, across / rng.uniform(1, 2))
    depth += 0.15 * ragged(along, across, rng)
    scene.cover(depth, 0.03, scene.paper(cell) * rng.uniform(0.85, 1.1))


def blot(scene: Scene, rng: Rng) -> None:
    _, along, across = scene.aim(rng, 0.25)
    depth = rng.uniform(0.08, 0.28) - np.hypot(along, across) + 0.08 * ragged(along, across, rng)
    scene.cover(depth, 0.04, (rng.uniform(25, 130), 28, 22))


def ghost(scene: Scene, rng: Rng) -> None:
    """A faint copy of another digit on the page, in an empty cell or in place of an entry."""
    givens, entries = scene.cells("givens"), scene.cells("entries")
    cell = int(rng.choice([cell for cell in range(81) if cell not in givens]))
    row, column = divmod(cell, 9)
    if cell in entries:
        reach = np.maximum(np.abs(scene.x - column - 0.5), np.abs(scene.y - row - 0.5))
        scene.cover(0.43 - reach, 0.06, scene.paper(cell))
    source = scene.ink(int(rng.choice(entries or givens)))
    ink = np.zeros((9 * PITCH,) * 2, np.float32)
    ink[row * PITCH + 6 :, column * PITCH + 6 :][: len(source), : len(source)] = source
    scene.darken(np.asarray(cv2.GaussianBlur(ink, (0, 0), 0.8) * rng.uniform(0.1, 0.28), "f"))


def show_through(scene: Scene, rng: Rng) -> None:
    """Another puzzle in the same type, on the back of the sheet or on the sheet below."""
    ink, givens = np.zeros((9 * PITCH,) * 2, np.float32), scene.cells("givens")
    for cell in rng.choice(81, len(givens), replace=False):
        source, (row, column) = scene.ink(int(rng.choice(givens))), divmod(cell, 9)
        ink[row * PITCH + 6 :, column * PITCH + 6 :][: len(source), : len(source)] = source
    ink = np.roll(ink[:, :: rng.choice([-1, -1, 1])], rng.integers(-10, 11, 2), (0, 1))
    scene.darken(np.asarray(cv2.GaussianBlur(ink, (0, 0), 1.2) * rng.uniform(0.12, 0.45), "f"))


ACCIDENTS = (thumb, pen, glare, crease, tear, blot, ghost, show_through)


@dataclass(frozen=True)
class Page:
    """A photo of one puzzle whose givens the scanner reads right before any accident."""

    path: Path
    truth: Record
    corners: list[list[float]]
    solution: str

    def outcomes(self, grids: list[Record]) -> dict[str, bool]:
        answers = [grid["solution"] for grid in grids if grid["status"] == "solved"]
        pairs = enumerate(zip(self.truth["entries"], self.solution, strict=True))
        slips = {f"r{c // 9 + 1}c{c % 9 + 1}" for c, (put, due) in pairs if put not in (".", due)}
        return {
            "trials": True,
            "solved": self.solution in answers,
            "wrong": any(answer != self.solution for answer in answers),
            "blamed": any(not slips.issuperset(grid["mistakes"]) for grid in grids),
        }


def page_of(label: Record, binary: str) -> Page | None:
    truth = {"entries": label["grids"][0].get("entries") or "." * 81}
    truth["givens"] = label["grids"][0]["givens"]
    grids = records("scan", label["path"], binary=binary)[0]["grids"]
    if [(grid["givens"], grid["status"]) for grid in grids] != [(truth["givens"], "solved")]:
        return None
    return Page(label["path"], truth, grids[0]["corners"], grids[0]["solution"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help=f"holds {', '.join(FOLDERS)}")
    parser.add_argument("--seed", type=int, default=23)
    parser.add_argument("--count", type=int, default=4000, help="trials, over all the accidents")
    parser.add_argument("--bin", nargs="+", default=[BINARY], help="each scans the same pictures")
    parser.add_argument("--keep", type=Path, help="a folder for those answered wrongly or blamed")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    labels = [
        label
        for folder in FOLDERS
        for label in labelled(args.photos / folder)
        if len(label["grids"]) == 1
        and label["category"] not in UNSPLIT
        and "." in label["grids"][0]["givens"]
    ]
    page_at = cache(lambda index: page_of(labels[index], args.bin[0]))
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def drawn(trial: int, folder: Path) -> tuple[Path, str, Page]:
        rng, accident = np.random.default_rng([args.seed, trial]), ACCIDENTS[trial % len(ACCIDENTS)]
        page = next(filter(None, map(page_at, rng.permutation(len(labels)).tolist())))
        scene = Scene(np.asarray(cv2.imread(str(page.path)), np.uint8), page.corners, page.truth)
        accident(scene, rng)
        path = folder / f"{accident.__name__}-{args.seed}-{trial}.jpg"
        cv2.imwrite(str(path), np.clip(scene.photo, 0, 255).astype(np.uint8))
        return path, accident.__name__, page

    for start in range(0, args.count, BATCH):
        with tempfile.TemporaryDirectory() as scratch:
            trials = [drawn(n, Path(scratch)) for n in range(start, min(start + BATCH, args.count))]
            for binary in args.bin:
                found = records("scan", *(path for path, _, _ in trials), binary=binary)
                for (path, name, page), record in zip(trials, found, strict=True):
                    outcomes = page.outcomes(record["grids"])
                    for row in (name, "all"):
                        tallies[binary, row].update({k: int(v) for k, v in outcomes.items()})
                    if args.keep and (outcomes["wrong"] or outcomes["blamed"]):
                        args.keep.mkdir(parents=True, exist_ok=True)
                        (args.keep / path.name).write_bytes(path.read_bytes())
    for binary in args.bin:
        print(f"{binary}, seed {args.seed}")
        for name in [*(accident.__name__ for accident in ACCIDENTS), "all"]:
            print(f"  {name}: {dict(tallies[binary, name])}")


if __name__ == "__main__":
    main()
