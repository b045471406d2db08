"""Scanning time against libjpeg-turbo decoding the same files, and against a baseline."""

import argparse
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from . import baseline
from .common import BINARY, Record, cost_of, labelled, least_cpu, records

SCAN = [BINARY, "scan", "-j", "1", "--format", "json"]
ROUNDS = 9
FRAMES = 150
STAGES = ["load", "locate", "recognize", "decode"]


def decode_seconds(paths: list[Path]) -> float:
    start = time.process_time()
    for path in paths:
        with Image.open(path) as image:
            image.load()
    return time.process_time() - start


def compare(title: str, paths: list[Path], repeats: int = ROUNDS) -> None:
    """Short lists are repeated, so that starting the process does not count."""
    paths = paths * max(1, 40 // len(paths))
    # The two take turns, so that a busy spell on the machine slows both.
    rounds = [(least_cpu([*SCAN, *paths], 1), decode_seconds(paths)) for _ in range(repeats)]
    ours, floor = map(min, zip(*rounds, strict=True))
    each = 1e3 / len(paths)
    print(f"{title:28}{ours * each:8.2f} ms{floor * each:8.2f} ms{ours / floor:8.2f}x")


def stage_times(title: str, paths: list[Path]) -> None:
    command = [*SCAN, "--timings", *map(str, paths)]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    means = []
    for stage in STAGES:
        found = [line.split(f" {stage} ") for line in lines.splitlines()]
        times = [float(parts[1].split()[0]) for parts in found if len(parts) == 2]
        means.append(f"{stage} {statistics.mean(times):.2f}")
    print(f"{title}, ms: {', '.join(means)}")


def enlarged(folder: Path, labels: list[Record]) -> list[Path]:
    """Every other photo that is large already, at 12 megapixels and with a sensor's grain."""
    rng, paths = np.random.default_rng(0), []
    photos = [label["path"] for label in labels if max(Image.open(label["path"]).size) >= 1500]
    for path in photos[::2]:
        photo = Image.open(path).convert("RGB")
        scale = (12e6 / photo.width / photo.height) ** 0.5
        photo = photo.resize((int(photo.width * scale), int(photo.height * scale)))
        grain = rng.normal(0, 2.5, (photo.height, photo.width, 1))
        paths.append(folder / f"{path.stem}.jpg")
        pixels = (np.asarray(photo) + grain).clip(0, 255).astype(np.uint8)
        Image.fromarray(pixels).save(paths[-1], quality=92)
    return paths


def tracking(folder: Path, clip: Path) -> None:
    """The whole of `live`, less starting up, over the start of a clip."""
    video = folder / "clip.y4m"
    convert = ["-frames:v", str(FRAMES), "-s", "1280x720", "-pix_fmt", "yuv420p", "-y"]
    subprocess.run(["ffmpeg", "-v", "error", "-i", clip, *convert, video], check=True)
    live = [BINARY, "live", "--headless", "--video", video, "-o", folder / "last.jpg"]
    whole, start = (least_cpu([*live, "--frames", frames], ROUNDS) for frames in (FRAMES, 10))
    print(f"a 1280x720 frame of {clip.name}: {(whole - start) / (FRAMES - 10) * 1e3:.1f} ms")


def without_grids(folder: Path, size: tuple[int, int], photo: Path) -> None:
    """Pictures that hold no puzzle but plenty to look at, and a puzzle of the same size."""
    rng, (width, height) = np.random.default_rng(0), size
    y, x = np.mgrid[:height, :width]
    print_size = (height // 3, width // 2)
    words = np.kron(rng.random(print_size) < 0.4, np.ones((3, 2)))[:height, :width]
    pictures = {
        "wall": 150 + 40 * x / width + rng.normal(0, 2, x.shape),
        "noise": rng.integers(0, 256, x.shape),
        "text": 230 - 190 * words * (y[: len(words)] % 20 < 12),
        "checks": 40 + 180 * ((x // 12 + y // 12) % 2),
        "graph paper": 230 - 120 * ((x % 16 == 0) | (y % 16 == 0)),
    }
    Image.open(photo).resize(size).save(folder / "puzzle.jpg", quality=85)
    for name, pixels in pictures.items():
        Image.fromarray(pixels.astype(np.uint8)).save(folder / f"{name}.jpg", quality=85)
    repeats = max(3, 20_000_000 // (width * height))
    times = {
        name: least_cpu([*SCAN, *[folder / f"{name}.jpg"] * repeats], 2) / repeats
        for name in ["puzzle", *pictures]
    }
    ratios = ", ".join(f"{name} {times[name] / times['puzzle']:.1f}x" for name in pictures)
    print(f"{width}x{height} against a puzzle ({times['puzzle'] * 1e3:.1f} ms): {ratios}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="holds the labelled folders, beside videos/")
    photos = parser.parse_args().photos
    names = "newspaper", "pasted", "large", "everyday", "wild"
    sets = {name: labelled(photos / name) for name in names}

    def sized(name: str, least: float, most: float) -> list[Path]:
        paths = [label["path"] for label in sets[name]]
        return [path for path in paths if least <= np.prod(Image.open(path).size) <= most]

    small, large = sized("newspaper", 307_200, 307_200), sized("large", 7e6, 1e9)
    print(f"{'':28}{'sudolens':>11}{'decode':>11}{'ratio':>9}")
    compare(f"640x480, printed ({len(small)})", small)
    compare("640x480, filled in", sized("pasted", 307_200, 307_200))
    compare(f"7 megapixels and more ({len(large)})", large)
    stage_times("640x480", small)
    stage_times("7 megapixels and more", large * 5)
    first = statistics.median(cost_of([*SCAN, path]).wall_seconds for path in small[:31])
    print(f"process start to first answer: {first * 1e3:.1f} ms")
    with tempfile.TemporaryDirectory() as scratch:
        for category in ("photo", "handwritten"):
            labels = [x for x in sets["everyday"] + sets["wild"] if x["category"] == category]
            paths = enlarged(Path(scratch), labels)
            compare(f"12 MP, {category} ({len(paths)})", paths, 3)
        for clip in sorted((photos.parent / "videos").glob("*.mp4")):
            tracking(Path(scratch), clip)
        for size in ((640, 480), (4000, 3000)):
            without_grids(Path(scratch), size, small[0])
        peak = cost_of([*SCAN, Path(scratch) / "puzzle.jpg"]).peak_megabytes
        print(f"peak memory for 12 megapixels: {peak:.0f} MB")

    if shutil.which("tesseract"):
        chosen = [label for label in sets["newspaper"] if label["path"] in small][::4]
        paths, truth = [c["path"] for c in chosen], [c["grids"][0]["givens"] for c in chosen]
        ours = [r["grids"][0]["givens"] if r["grids"] else "" for r in records("scan", *paths)]
        theirs, seconds = baseline.read_all(paths)
        for name, read, cpu in (
            ("sudolens", ours, least_cpu([*SCAN, *paths])),
            ("OpenCV and Tesseract", theirs, seconds),
        ):
            exact = sum(a == b for a, b in zip(read, truth, strict=True))
            print(f"{name}: {exact} of {len(paths)} exact, {cpu / len(paths) * 1e3:.1f} ms each")


if __name__ == "__main__":
    main()
