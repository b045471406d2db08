"""Writes shards of labelled cells. Shards that exist are kept, so a run can resume."""

import argparse
import math
from pathlib import Path

import cv2
import numpy as np

from . import camera, page, played
from .contract import Pixels
from .glyphs import Glyphs

CELLS_PER_SHARD = 50_000
PLAYED_SHARE = 0.035


def write_shard(path: Path, glyphs: Glyphs, real: list[page.Page], seed: int) -> None:
    rng = np.random.default_rng(seed)
    cells: list[Pixels] = []
    labels = []
    while len(cells) < CELLS_PER_SHARD:
        if rng.random() < PLAYED_SHARE:
            sheet = real[rng.integers(len(real))]
            # These have been through a camera once, so most are spared a second.
            gentle = rng.random() < 0.65
        else:
            sheet = page.render(glyphs, rng)
            gentle = sheet.is_screen
        picture, pitch = camera.photograph(sheet.pixels, gentle, sheet.detail, rng)
        across = math.isqrt(len(sheet.labels))
        for index, label in enumerate(sheet.labels):
            x, y = index % across + 1.5, index // across + 1.5
            cells.append(camera.crop(picture, x, y, pitch, rng))
            labels.append(label)
    unfinished = path.with_name(f"unfinished-{seed}.npz")
    np.savez(unfinished, cells=np.stack(cells), labels=np.array(labels, np.int8))
    unfinished.rename(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and played/")
    parser.add_argument("work", type=Path)
    parser.add_argument("--shards", type=int, default=30)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    args.work.mkdir(parents=True, exist_ok=True)
    for name, seeds in (("held-out", range(1)), ("train", range(1, args.shards + 1))):
        held_out = name == "held-out"
        glyphs, real = Glyphs(args.data, held_out), played.pages(args.data, held_out)
        for seed in seeds:
            path = args.work / f"{name}-{seed:03}.npz"
            if not path.exists():
                write_shard(path, glyphs, real, seed)
                print(path, flush=True)


if __name__ == "__main__":
    main()
