"""Real cells from photos of played puzzles."""

import json
from pathlib import Path

import cv2
import numpy as np

from .contract import NO_DIGIT, PRINTED_OR_HANDWRITTEN, Kind
from .page import CELL, Page


def _label(character: str) -> tuple[int, int]:
    if character.isdigit():
        return PRINTED_OR_HANDWRITTEN, int(character) - 1
    return (Kind.MARKS if character == "n" else Kind.BLANK), NO_DIGIT


def pages(data: Path, held_out: bool) -> list[Page]:
    """Each photo straightened. Every tenth puzzle is held out, with all its photos."""
    folder = data / "played"
    records = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    reserved = sorted({record["puzzle"] for record in records})[::10]
    square = np.array([[1, 1], [10, 1], [10, 10], [1, 10]], np.float32) * CELL
    found = []
    for record in records:
        if (record["puzzle"] in reserved) != held_out:
            continue
        photo = np.asarray(cv2.imread(str(folder / record["file"]), cv2.IMREAD_GRAYSCALE))
        matrix = cv2.getPerspectiveTransform(np.array(record["corners"], np.float32), square)
        flat = cv2.warpPerspective(photo, matrix, (11 * CELL, 11 * CELL)).astype(np.float32)
        flat /= np.percentile(flat[CELL:-CELL, CELL:-CELL], 95)
        labels = [_label(character) for character in record["cells"]]
        found.append(Page(flat, labels, is_screen=False, detail=0.5))
    return found
