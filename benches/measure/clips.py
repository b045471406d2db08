"""`live` on clips made from real photos, with shake, tilt, noise, motion blur and page swaps."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from .common import Record, labelled, records, solution_of

SIZE = (640, 480)
FRAMES_PER_PAGE = 30
PAGES_PER_CLIP = 4
# Frames after a swap on which the old answer may still show.
GRACE = 2


def filmed(label: Record, rng: np.random.Generator) -> Iterator[NDArray[np.uint8]]:
    """Every page's grid is put in the same spot, which makes a swap hardest to notice."""
    photo = np.asarray(cv2.imread(str(label["path"]), cv2.IMREAD_GRAYSCALE))
    corners = np.array(records("scan", label["path"])[0]["grids"][0]["corners"], np.float32)
    while np.linalg.norm(corners[0] - corners[1]) > 720:
        photo, corners = cv2.pyrDown(photo), corners * np.float32(0.5)
    home = np.array([[140, 60], [500, 60], [500, 420], [140, 420]])
    phase = rng.uniform(0, 6, (4, 2))
    for frame in range(FRAMES_PER_PAGE):
        shake = rng.normal(0, 5, 2) + 20 * np.sin(frame / np.array([5, 7]))
        place = (home + shake + 14 * np.sin(phase + frame / 6)).astype(np.float32)
        matrix = cv2.getPerspectiveTransform(corners, place)
        view = cv2.warpPerspective(photo, matrix, SIZE, borderValue=(110,))
        reach = rng.normal(0, 4.5 if rng.random() < 0.1 else 1.0, 2)
        dx, dy = (int(value) for value in np.clip(reach, -10, 10).round())
        kernel = np.zeros((21, 21), np.float32)
        cv2.line(kernel, (10 - dx, 10 - dy), (10 + dx, 10 + dy), (1,))
        blurred = cv2.filter2D(view, -1, kernel / kernel.sum())
        yield np.clip(blurred + rng.normal(0, 4, view.shape), 0, 255).astype(np.uint8)


def judge(pages: list[Record], rng: np.random.Generator) -> Counter[str]:
    with tempfile.NamedTemporaryFile(suffix=".y4m") as clip:
        clip.write(b"YUV4MPEG2 W%d H%d F30:1 Cmono XCOLORRANGE=FULL\n" % SIZE)
        for page in pages:
            clip.writelines(b"FRAME\n" + frame.tobytes() for frame in filmed(page, rng))
        clip.flush()
        frames = records("live", "--headless", "--video", clip.name)
    shown = [{g["solution"] for g in f["grids"] if g["kind"] == "puzzle"} - {None} for f in frames]
    tally: Counter[str] = Counter()
    previous = None
    for index, page in enumerate(pages):
        truth = solution_of(page["grids"][0]["givens"])
        own = shown[index * FRAMES_PER_PAGE :][:FRAMES_PER_PAGE]
        first = next((n for n, answers in enumerate(own) if truth in answers), len(own))
        tally.update(pages=1, within_5_frames=int(first < 5), frames_after=len(own) - first)
        tally["frames_with_answer"] += sum(truth in answers for answers in own)
        for n, answers in enumerate(own):
            tally["wrong"] += len(answers - {truth, previous if n < GRACE else None})
        previous = truth
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="holds newspaper/ and wild/")
    photos, rng = parser.parse_args().photos, np.random.default_rng(0)
    wild = [label for label in labelled(photos / "wild") if label["category"] == "photo"]
    for name, pages in (("newspaper", labelled(photos / "newspaper")[::2]), ("wild", wild)):
        total: Counter[str] = Counter()
        for start in range(0, len(pages), PAGES_PER_CLIP):
            total.update(judge(pages[start : start + PAGES_PER_CLIP], rng))
        print(name, dict(total))


if __name__ == "__main__":
    main()
