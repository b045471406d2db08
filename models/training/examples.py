"""A board photographed, and warped as the scanner warps it for each network."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import accidents, camera
from .board import Board
from .boards import CLASSIC, SPECIMENS
from .contract import (
    CLOSE,
    CORNER_SPAN,
    ENLARGED_SPAN,
    MARKS_SPAN,
    NO_SUM,
    PITCH,
    SHEET_PITCH,
    SIDE,
    Kind,
    Pixels,
    Role,
)
from .page import CELL, CELLS, Look, pick

Examples = dict[str, ArrayLike]

# The least height, in pixels of the picture, at which small print is meant to be legible.
LEAST_PRINT = 5.5
# That of handwritten marks is about this, in cells.
WRITTEN_MARKS = 0.2
# The share of each sort of page that is spared the camera, if it is no screenshot.
DIRECT = {"printed": 0.12, "hand-drawn": 0.03, "played": 0.6, "written marks": 0.1}
DAMAGED = {"printed": 0.45, "hand-drawn": 0.45, "played": 0.45, "app": 0.12, "variant": 0.08}
NO_LOOK = Look(*[np.nan] * len(Look._fields))
# Stands for the role in a specimen, which is no puzzle.
NO_ROLE = -1


@dataclass
class Photo:
    board: Board
    picture: Pixels
    # Of the lattice, in cells.
    error: float
    may_bend: bool

    def warp(self, at: ArrayLike, most_error: float = 1.0) -> Pixels:
        places, error = np.asarray(at, np.float32), min(self.error, most_error)
        board = self.board
        return camera.warp(self.picture, board.size, places, error, self.may_bend, board.rng)

    def close_crops(self, span: tuple[float, float]) -> Pixels:
        size, at = self.board.size, np.linspace(*span, 2 * CLOSE + 1)[1::2]
        mosaic = self.warp(np.add.outer(np.arange(size), at).ravel(), 0.03)
        crops = mosaic.reshape(size, CLOSE, size, CLOSE, 3).swapaxes(1, 2)
        return crops.reshape(size**2, CLOSE, CLOSE, 3)

    def pixels_of(self, height: float) -> float:
        return height * len(self.picture) / (self.board.size + 1)


def _pitch(board: Board, sort: str, is_direct: bool, is_harsh: bool) -> float:
    """The pixels to a cell. Most pictures are kept legible for the page's smallest print."""
    rng = board.rng
    if sort == "written marks":
        return rng.uniform(32, CELL)
    if board.small_print < 1 and (sort != "app" or rng.random() < 0.7):
        least = LEAST_PRINT * (1 if is_direct else 1.25) / board.small_print
        least = min(max(20, least), 0.85 * board.pitch)
        return rng.triangular(least, least, board.pitch) if rng.random() < 0.55 else board.pitch
    least = 12 if is_harsh else float(np.clip(7 / board.page.detail, 13, 23))
    is_small = rng.random() < (0.45 if sort == "symbols" or board.size > CELLS else 0.2)
    return (
        rng.uniform(least, 24) if is_small and board.page.detail > 0.25 else rng.uniform(24, CELL)
    )


def _photograph(board: Board, sort: str) -> Photo:
    rng, page = board.rng, board.page
    is_direct = rng.random() < (0.78 if page.is_screen else DIRECT.get(sort, 0.3))
    is_harsh = rng.random() < (0.1 if sort in CLASSIC else 0.03)
    is_damaged = board.size == CELLS and not board.sum_boxes and rng.random() < DAMAGED.get(sort, 0)
    damage = accidents.befall(page, rng) if is_damaged else []
    pitch = _pitch(board, sort, is_direct, is_harsh)
    picture = camera.expose(page, damage, pitch / board.pitch, is_direct, is_harsh, rng)
    if rng.random() < (0.3 if is_direct else 0.08):
        # The picture ends close to the grid.
        cut = round(pitch * rng.uniform(0.3, 0.5))
        beyond = pick(rng, (cv2.BORDER_REPLICATE, cv2.BORDER_CONSTANT), (3, 1))
        level, inner = (pick(rng, (0, 128, 255)),) * 3, picture[cut:-cut, cut:-cut]
        picture = np.asarray(cv2.copyMakeBorder(inner, cut, cut, cut, cut, beyond, None, level))
    error = camera.lattice_error(is_direct and rng.random() < 0.75, rng)
    if sort not in CLASSIC and rng.random() < 0.07:
        # Cage outlines and the rims of tiles can pull a lattice far from the lines.
        error = 0.065
    return Photo(board, picture, error, sort in CLASSIC and not is_direct)


def _flat_places(size: int) -> NDArray[np.float32]:
    return camera.samples((size - 1) * PITCH + SIDE, PITCH, (SIDE - PITCH) / 2)


def _cells(photo: Photo, is_specimen: bool) -> Examples:
    board, size = photo.board, photo.board.size
    at, labels = _flat_places(size), board.page.labels
    looks = np.array([label.look or NO_LOOK for label in labels], np.float32)
    if board.has_small_type and board.rng.random() < 0.6:
        (start, end), cell = ENLARGED_SPAN, np.clip(np.floor(at), 0, size - 1)
        at, looks = cell + start + (at - cell) * (end - start), looks / (end - start)
        # The middle of anything else may show no more than blank paper.
        if any(label.kind > Kind.PRINTED for label in labels):
            return {}
    rows = [(each.kind, each.symbol, NO_ROLE if is_specimen else each.role) for each in labels]
    return {
        f"flats {size}": photo.warp(at)[None],
        f"labels {size}": np.array([rows], np.int8),
        f"looks {size}": looks[None],
    }


def _layout(photo: Photo) -> Examples:
    size = photo.board.size
    at = camera.samples((size + 1) * SHEET_PITCH, SHEET_PITCH, SHEET_PITCH / 2)
    found = {f"sheets {size}": photo.warp(at)[None], f"markings {size}": photo.board.markings[None]}
    if size == CELLS:
        found["pages"] = _grey(photo.warp(_flat_places(size))[None])
    return dict(found)


def _grey(pictures: Pixels) -> Pixels:
    tall = pictures.reshape(-1, *pictures.shape[2:])
    return np.asarray(cv2.cvtColor(tall, cv2.COLOR_RGB2GRAY), np.uint8).reshape(pictures.shape[:3])


def _sums(photo: Photo) -> Examples:
    board = photo.board
    if not board.sum_boxes or photo.pixels_of(board.small_print) < 0.95 * LEAST_PRINT:
        return {}
    sums = board.sums.ravel()
    kept = (sums != NO_SUM) | (board.rng.random(len(sums)) < 0.25)
    return {"corners": _grey(photo.close_crops(CORNER_SPAN))[kept], "sums": sums[kept]}


def _marks(photo: Photo) -> Examples:
    """Cells with marks, and some others that hold no digit."""
    board = photo.board
    if photo.pixels_of(min(board.small_print, WRITTEN_MARKS)) < 0.8 * LEAST_PRINT:
        return {}
    marks, roles = np.array([(label.marks, label.role) for label in board.page.labels]).T
    is_bare = (roles == Role.NOTHING) & (board.rng.random(len(roles)) < 0.1)
    kept = (roles == Role.MARKS) & (marks >= 0)
    if not kept.any() and board.rng.random() < 0.7:
        return {}
    kept |= is_bare
    return {"closes": photo.close_crops(MARKS_SPAN)[kept], "marks": marks[kept].astype(np.int16)}


def examples(board: Board, sort: str) -> Examples:
    """Each array has a row for each example that the board gives."""
    photo = _photograph(board, sort)
    found = {} if sort in SPECIMENS else _layout(photo)
    if sort != "other grid":
        found |= _sums(photo) | _marks(photo)
        if sort == "symbols" or sort not in SPECIMENS:
            found |= _cells(photo, sort == "symbols")
    return found
