"""Writes shards of labelled examples. Shards that exist are kept, so a run can resume."""

import argparse
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from . import boards, teacher
from .examples import examples
from .hands import Hands
from .played import Played

HELD_OUT_SHARDS = 2


def write_shard(path: Path, hands: Hands, played: Played, seed: int) -> None:
    rng, arrays = np.random.default_rng(seed), defaultdict(list)
    for sort, count in boards.PAGES.items():
        for _ in range(count):
            for name, rows in examples(boards.draw(sort, hands, played, rng), sort).items():
                arrays[name].append(rows)
    unfinished = path.with_name(f"unfinished-{seed}.npz")
    joined = {name: np.concatenate(rows) for name, rows in arrays.items()}
    np.savez(unfinished, allow_pickle=False, **joined)
    unfinished.rename(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and played/")
    parser.add_argument("work", type=Path, help="the folder that holds the teacher's files")
    parser.add_argument("--shards", type=int, required=True)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    seeds, careful = range(HELD_OUT_SHARDS + args.shards), teacher.load(args.work).careful
    for name, own in (("held-out", seeds[:HELD_OUT_SHARDS]), ("train", seeds[HELD_OUT_SHARDS:])):
        held_out = name == "held-out"
        hands, played = Hands(args.data, held_out), Played(args.data, careful, held_out)
        for seed in own:
            if not (path := args.work / f"{name}-{seed:03}.npz").exists():
                write_shard(path, hands, played, seed)
                print(path, flush=True)


if __name__ == "__main__":
    main()
