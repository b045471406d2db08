"""Plants one wrong handwritten digit in each played photo that is read in full.

The digit is the same player's: one entry's cell is copied over another's.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from .common import Record, labelled, records

PITCH = 96
INSET = 7


def plant(path: Path, grid: Record, source: int, target: int) -> NDArray[np.uint8]:
    photo = np.asarray(cv2.imread(str(path)))
    square = np.array([[0, 0], [9, 0], [9, 9], [0, 9]], np.float32) * PITCH
    flatten = cv2.getPerspectiveTransform(np.array(grid["corners"], np.float32), square)
    flat = cv2.warpPerspective(photo, flatten, (9 * PITCH, 9 * PITCH)).astype(np.float32)

    def inside(cell: int) -> tuple[slice, slice]:
        top, left = cell // 9 * PITCH, cell % 9 * PITCH
        return np.s_[top + INSET : top + PITCH - INSET, left + INSET : left + PITCH - INSET]

    paper = [np.percentile(flat[inside(cell)], 75, axis=(0, 1)) for cell in (source, target)]
    flat[inside(target)] = flat[inside(source)] * paper[1] / paper[0]
    mask = np.zeros_like(flat)
    mask[inside(target)] = 1
    size, restore = photo.shape[1::-1], np.linalg.inv(flatten)
    patch, share = (cv2.warpPerspective(layer, restore, size) for layer in (flat, mask))
    return np.asarray(np.clip(photo * (1 - share) + patch * share, 0, 255), np.uint8)


def trial(label: Record, rng: np.random.Generator) -> str | None:
    """What became of the planted digit, or None if the photo does not qualify."""
    truth, found = label["grids"][0], records("scan", label["path"])[0]["grids"]
    if not found or any(found[0][key] != truth[key] for key in ("givens", "entries")):
        return None
    grid = found[0]
    entries = [cell for cell in range(81) if grid["entries"][cell] != "."]
    pairs = [(a, b) for a in entries for b in entries if grid["entries"][a] != grid["entries"][b]]
    if not pairs or grid["status"] != "solved":
        return None
    source, target = pairs[rng.integers(len(pairs))]
    with tempfile.NamedTemporaryFile(suffix=".png") as altered:
        cv2.imwrite(altered.name, plant(label["path"], grid, source, target))
        after = records("scan", altered.name)[0]["grids"]
    cell = f"r{target // 9 + 1}c{target % 9 + 1}"
    marked = set(after[0]["mistakes"]) - set(grid["mistakes"]) if after else set()
    return "marked alone" if marked == {cell} else "others marked" if marked else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="holds pasted/ and wild/")
    photos, rng = parser.parse_args().photos, np.random.default_rng(0)
    for name in ("pasted", "wild"):
        played = [
            label
            for label in labelled(photos / name)
            if label["category"] in ("pasted", "handwritten", "notes")
        ]
        print(name, dict(Counter(filter(None, (trial(label, rng) for label in played)))))


if __name__ == "__main__":
    main()
