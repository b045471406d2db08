"""Real photos of played puzzles."""

import json
from collections import defaultdict
from copy import deepcopy
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray

from . import paper
from .contract import SIDE, Kind, Pixels, Role
from .fonts import Type
from .networks.cell import Careful
from .page import BORDER, CELL, CELLS, SIZE, Label, Page, Rng, pick, resized

CROP_REACH = round(0.6 * CELL)


def _straightened(path: Path, corners: list[list[float]]) -> Pixels:
    photo = np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB))
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * CELLS * CELL + BORDER
    matrix = cv2.getPerspectiveTransform(np.array(corners, np.float32), square)
    return np.asarray(cv2.warpPerspective(photo, matrix, (SIZE, SIZE)), np.uint8)


@torch.no_grad()
def _odds_of_print(teacher: Careful, flat: Pixels) -> NDArray[np.float64]:
    """Each cell's log odds of print against handwriting."""
    crops = []
    for row, column in np.ndindex(CELLS, CELLS):
        top, left = (BORDER + CELL * index + CELL // 2 - CROP_REACH for index in (row, column))
        crops.append(resized(flat[top:, left:][: 2 * CROP_REACH, : 2 * CROP_REACH], SIDE, SIDE))
    kinds = teacher(torch.from_numpy(np.stack(crops)).permute(0, 3, 1, 2))[1].numpy()
    return np.asarray(kinds[:, Kind.PRINTED] - kinds[:, Kind.HANDWRITTEN])


class Played:
    """Every tenth puzzle is held out, with all its photos.

    The source does not say which digits are givens, so those labels are a model's. It weighs both
    photos of a puzzle, and the opposite cell too, since all these puzzles are symmetric.
    """

    def __init__(self, data: Path, teacher: Careful, held_out: bool) -> None:
        folder, puzzles = data / "played", defaultdict(list)
        for record in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
            puzzles[record["puzzle"]].append(record)
        self.pages = []
        for index, name in enumerate(sorted(puzzles)):
            if (index % 10 == 0) != held_out:
                continue
            flats = [_straightened(folder / r["file"], r["corners"]) for r in puzzles[name]]
            odds = np.sum([_odds_of_print(teacher, flat) for flat in flats], axis=0)
            for record, flat in zip(puzzles[name], flats, strict=True):
                self.pages.append(_labelled(flat, record["cells"], odds + odds[::-1] > 0))

    def any(self, rng: Rng) -> Page:
        page = deepcopy(pick(rng, self.pages))
        page.pixels *= rng.uniform(0.75, 1.0, (3, 1, 1)).astype(np.float32) ** 0.5
        if rng.random() < 0.25:
            paper.show_through(page, Type.any(rng), 0.7, rng)
        return page


def _labelled(flat: Pixels, cells: str, looks_printed: NDArray[np.bool]) -> Page:
    white = np.float32(np.percentile(flat[BORDER:-BORDER, BORDER:-BORDER], 98))
    page = Page(np.ascontiguousarray(flat.transpose(2, 0, 1) / white, np.float32), detail=0.4)
    for cell, text in enumerate(cells):
        if text == "n":
            page.labels[cell] = Label(Kind.MARKS, Role.MARKS, marks=-1)
        elif text.isdigit() and cells[-1 - cell].isdigit() and looks_printed[cell]:
            page.label(cell, Kind.PRINTED, Role.GIVEN, text, None)
        elif text.isdigit():
            page.label(cell, Kind.HANDWRITTEN, Role.ENTRY, text, None)
    return page
