"""How time and memory grow with the number of photos, cores, video frames and puzzles."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from .common import BINARY, Cost, cost_of

SAMPLE = Path("samples/newspaper.jpg")


def batch(photo: Path, count: int, jobs: int) -> Cost:
    with tempfile.NamedTemporaryFile("w") as names:
        Path(names.name).write_text(f"{photo}\n" * count)
        return cost_of([BINARY, "scan", "--files-from", names.name, "-j", jobs, "--format", "json"])


def live(frames: int) -> Cost:
    shake = "scale=1320:990,crop=1280:720:20+18*sin(n/5):135+12*cos(n/7),format=yuv420p"
    source = ["ffmpeg", "-v", "quiet", "-i", str(SAMPLE), "-vf", f"loop=-1:1,{shake}"]
    with subprocess.Popen([*source, "-f", "yuv4mpegpipe", "-"], stdout=subprocess.PIPE) as feed:
        with tempfile.NamedTemporaryFile(suffix=".jpg") as last:
            flags = ["--headless", "--video", "-", "--frames", frames, "-o", last.name]
            cost = cost_of([BINARY, "live", *flags], feed.stdout)
        feed.kill()
    return cost


def catalog(count: int, *flags: str) -> Cost:
    """Of so many puzzles, each with its answer key."""
    with tempfile.NamedTemporaryFile() as puzzles, tempfile.NamedTemporaryFile() as keys:
        generate = ["generate", "--count", str(count), "--seed", "1", "--difficulty", "easy"]
        subprocess.run([BINARY, *generate, "--format", "line"], stdout=puzzles, check=True)
        subprocess.run([BINARY, "solve", puzzles.name, "--format", "line"], stdout=keys, check=True)
        return cost_of([BINARY, "catalog", puzzles.name, keys.name, "--no-rate", *flags])


def show(title: str, cost: Cost) -> None:
    times = f"{cost.wall_seconds:8.2f} s{cost.cpu_seconds:8.2f} s of CPU"
    print(f"{title:34}{times}{cost.peak_megabytes:6.0f} MB", flush=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for count, jobs in ((1_000, 1), (1_000, 2), (10_000, 2)):
        show(f"{count} of 640x480, {jobs} cores", batch(SAMPLE, count, jobs))
    with tempfile.NamedTemporaryFile(suffix=".jpg") as large:
        Image.open(SAMPLE).resize((4000, 3000)).save(large.name, quality=90)
        for count, jobs in ((200, 1), (200, 2), (2_000, 2)):
            show(f"{count} of 12 megapixels, {jobs} cores", batch(Path(large.name), count, jobs))
    for frames in (2_000, 20_000):
        show(f"{frames} frames of 1280x720", live(frames))
    for count in (100_000, 1_000_000):
        show(f"a catalog of {count} puzzles", catalog(count))
    with tempfile.NamedTemporaryFile(suffix=".pdf") as book:
        show("100000 of them, printed", catalog(100_000, "-o", book.name))
    with tempfile.NamedTemporaryFile("w") as empty:
        Path(empty.name).write_text(("." * 81 + "\n") * 100_000)
        show("100000 empty grids", cost_of([BINARY, "catalog", empty.name, "--no-rate"]))


if __name__ == "__main__":
    main()
