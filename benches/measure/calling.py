"""What a call from Python adds to the library's own time, and how it gains from a second thread."""

import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import sudolens
from PIL import Image

from .common import BINARY

SAMPLE = "samples/newspaper.jpg"
ROUNDS = 9
CALLS = 40
MOST_ADDED_MS = 1.0
LEAST_GAIN = 1.8


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1e3


def in_the_library(files: list[Path]) -> float:
    """The least time from decoded pixels to a record, as the native command reports it."""
    command = [BINARY, "scan", "-j1", "--timings", "--format=line", *map(str, files)]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    times = re.findall(r"load ([\d.]+) ms.*total ([\d.]+) ms", report)
    return min(float(total) - float(load) for load, total in times)


def main() -> None:
    rgb = np.asarray(Image.open(SAMPLE))
    bgr = rgb[..., ::-1].copy()
    calls: dict[str, Callable[[], object]] = {
        "RGB": lambda: sudolens.scan(rgb).grids[0].solution,
        "BGR": lambda: sudolens.scan(bgr, bgr=True).grids[0].solution,
    }
    assert all(call() is not None for call in calls.values())

    def on_threads(count: int) -> float:
        with ThreadPoolExecutor(count) as pool:
            return milliseconds(lambda: list(pool.map(sudolens.scan, [rgb] * CALLS)))

    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.bmp") for number in range(CALLS)]
        for file in files:
            Image.fromarray(rgb).save(file)
        for _ in range(ROUNDS):
            times = [min(milliseconds(call) for _ in range(CALLS)) for call in calls.values()]
            rounds.append([in_the_library(files), on_threads(1), on_threads(2), *times])
    library, one, two, *times = np.min(rounds, axis=0).tolist()

    print(f"The library scans {rgb.shape[1]}x{rgb.shape[0]} pixels in {library:.2f} ms.")
    for name, took in zip(calls, times, strict=True):
        print(f"{name} array: {took - library:+.2f} ms; the aim is at most {MOST_ADDED_MS}")
    print(f"Two threads: {one / two:.2f} times as fast as one; the aim is at least {LEAST_GAIN}")


if __name__ == "__main__":
    main()
