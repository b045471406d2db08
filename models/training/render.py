"""Writes shards of labelled grids. Shards that exist are kept, so a run can resume."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from . import accidents, camera, foreign, paper, screen
from .contract import SIDE, Pixels
from .hands import Hands
from .page import Look, Page, Rng, pick
from .played import Played

PAGES_PER_SHARD = 500
SHARES = {"printed": 0.61, "hand-drawn": 0.12, "app": 0.22, "played": 0.035, "other": 0.015}
CAGED_SHARE = 0.025
DAMAGED_SHARE = 0.45
NO_LOOK = Look(*[np.nan] * len(Look._fields))


def _any_page(hands: Hands, played: Played, rng: Rng) -> tuple[Page, bool]:
    """A page, and whether it is spared the camera."""
    match pick(rng, list(SHARES), list(SHARES.values())):
        case "printed":
            return paper.printed(hands, rng), rng.random() < 0.08
        case "hand-drawn":
            return paper.hand_drawn(hands, rng), rng.random() < 0.03
        case "app":
            return screen.app(rng), rng.random() < 0.72
        case "played":
            return played.any(rng), rng.random() < 0.6
        case _:
            return foreign.other_puzzle(rng), rng.random() < 0.2


def write_shard(path: Path, hands: Hands, played: Played, seed: int, pages: int) -> None:
    rng = np.random.default_rng(seed)
    sheets, labels, looks, sums = [], [], [], []
    corners: list[Pixels] = []
    for _ in range(pages):
        page, is_direct = _any_page(hands, played, rng)
        is_caged = rng.random() < CAGED_SHARE
        if is_caged:
            foreign.add_cages(page, rng)
        is_damaged = not is_caged and rng.random() < DAMAGED_SHARE * (0.4 if page.is_screen else 1)
        damage = accidents.befall(page, rng) if is_damaged else []
        picture = camera.photograph(page, damage, is_direct, rng)
        sheets.append(camera.straighten(picture, is_direct, rng))
        labels.append([(label.kind, label.symbol, label.role) for label in page.labels])
        looks.append([label.look or NO_LOOK for label in page.labels])
        for cell, label in enumerate(page.labels if is_caged else []):
            corners.append(camera.corner(picture, cell, rng))
            sums.append(label.cage_sum)
    unfinished = path.with_name(f"unfinished-{seed}.npz")
    np.savez(
        unfinished,
        sheets=np.stack(sheets),
        labels=np.array(labels, np.int8),
        looks=np.array(looks, np.float32),
        corners=np.array(corners, np.uint8).reshape(-1, SIDE, SIDE, 3),
        sums=np.array(sums, np.int8),
    )
    unfinished.rename(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and played/")
    parser.add_argument("work", type=Path, help="the folder that holds release.onnx")
    parser.add_argument("--shards", type=int, required=True)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for name, seeds in (("held-out", range(2)), ("train", range(2, args.shards + 2))):
        held_out = name == "held-out"
        hands, played = Hands(args.data, held_out), Played(args.data, args.work, held_out)
        for seed in seeds:
            path = args.work / f"{name}-{seed:03}.npz"
            if not path.exists():
                write_shard(path, hands, played, seed, PAGES_PER_SHARD)
                print(path, flush=True)


if __name__ == "__main__":
    main()
