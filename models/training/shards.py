"""The command line that both renderers share. Shards that exist are kept, so a run can resume."""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2

from .hands import Hands
from .played import Played

# Takes the shard's path and, last, its seed.
Writer = Callable[[Path, Hands, Played, int], None]


def write_all(write: Writer, prefix: str, description: str | None) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds digits/ and played/")
    parser.add_argument("work", type=Path, help="the folder that holds release.onnx")
    parser.add_argument("--shards", type=int, required=True)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for name, seeds in (("held-out", range(2)), ("train", range(2, args.shards + 2))):
        held_out = name == "held-out"
        hands, played = Hands(args.data, held_out), Played(args.data, args.work, held_out)
        for seed in seeds:
            path = args.work / f"{prefix}{name}-{seed:03}.npz"
            if not path.exists():
                write(path, hands, played, seed)
                print(path, flush=True)
