"""The scanner that a user would otherwise assemble: largest outline, one warp, Tesseract."""

import os
import subprocess
import tempfile
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
PITCH = 56


def _ink(grey: Pixels, block: int, margin: int) -> Pixels:
    method, style = cv2.ADAPTIVE_THRESH_GAUSSIAN_C, cv2.THRESH_BINARY_INV
    smooth = cv2.GaussianBlur(grey, (5, 5), 0)
    return np.asarray(cv2.adaptiveThreshold(smooth, 255, method, style, block, margin), np.uint8)


def _straightened(grey: Pixels) -> Pixels:
    outlines, _ = cv2.findContours(_ink(grey, 15, 2), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    points = max(outlines, key=cv2.contourArea).reshape(-1, 2)
    corners = [points[(points @ way).argmax()] for way in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    square = np.array([[0, 0], [9, 0], [9, 9], [0, 9]], np.float32) * PITCH
    matrix = cv2.getPerspectiveTransform(np.array(corners, np.float32), square)
    return np.asarray(cv2.warpPerspective(grey, matrix, (9 * PITCH, 9 * PITCH)), np.uint8)


def _digit(grey: Pixels, ink: Pixels) -> Image.Image | None:
    """The cell's central blob, black on white, if it is the size of a digit."""
    _, _, boxes, centres = cv2.connectedComponentsWithStats(ink)
    for (left, top, width, height, _), centre in zip(boxes[1:], centres[1:], strict=True):
        is_central = np.abs(centre - len(ink) / 2).max() < 12
        if is_central and 16 <= height <= 42 and 4 <= width <= 36:
            box = grey[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2]
            _, clean = cv2.threshold(box, 0, 255, cv2.THRESH_OTSU)
            return Image.fromarray(np.pad(clean, 10, constant_values=255))
    return None


def read(path: Path) -> str:
    flat = _straightened(np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), np.uint8))
    ink, digits = _ink(flat, 31, 6), {}
    for index in range(81):
        top, left = index // 9 * PITCH, index % 9 * PITCH
        inside = np.s_[top + 5 : top + PITCH - 5, left + 5 : left + PITCH - 5]
        if digit := _digit(flat[inside], ink[inside]):
            digits[index] = digit
    if not digits:
        return "." * 81
    # One call on a many-page file, since starting Tesseract costs more than reading a digit.
    with tempfile.NamedTemporaryFile(suffix=".tif") as pages:
        first, *rest = digits.values()
        first.save(pages.name, save_all=True, append_images=rest)
        options = ["--psm", "10", "-c", "tessedit_char_whitelist=123456789"]
        text = subprocess.check_output(
            ["tesseract", pages.name, "-", *options],
            text=True,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    seen = dict(zip(digits, text.split("\f"), strict=False))
    return "".join(seen.get(index, "").strip()[:1] or "." for index in range(81))


def read_all(paths: list[Path]) -> tuple[list[str], float]:
    """The grids, and the CPU seconds that they took."""
    cv2.setNumThreads(1)
    start = sum(os.times()[:4])
    grids = [read(path) for path in paths]
    return grids, sum(os.times()[:4]) - start
