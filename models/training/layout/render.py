"""Writes shards of labelled grids, corners and cells."""

from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike

from .. import accidents, camera, paper, screen
from ..contract import NO_SYMBOL, PITCH, SIDE, Kind, Pixels
from ..hands import Hands
from ..page import CELL, CELLS, Rng, pick
from ..played import Played
from ..shards import write_all
from . import foreign, parts, sudoku
from .board import Board
from .contract import CORNER, CORNER_SPAN, GRID_PITCH, NO_SUM, SIZES, Content, Marking
from .sudoku import Rules

# The pages of each sort in a shard.
PAGES = {"sudoku": 340, "colourful": 60, "classic": 70, "foreign": 30, "sums": 150, "symbols": 50}
SIZE_SHARES = (3, 12, 4, 73, 4, 4)
CONTENTS = {
    Kind.PRINTED: Content.PRINTED,
    Kind.HANDWRITTEN: Content.HANDWRITTEN,
    Kind.HIDDEN: Content.ILLEGIBLE,
    Kind.STRUCK: Content.ILLEGIBLE,
}
# The least height, in pixels of the picture, at which a sum is meant to be legible.
LEAST_SUM = 5.5


def _classic(hands: Hands, played: Played, rng: Rng) -> Board:
    """A page such as cells.onnx learns from."""
    board = Board(CELLS, False, rng)
    match pick(rng, ("printed", "hand-drawn", "app", "played"), (10, 3, 5, 2)):
        case "printed":
            board.page = paper.printed(hands, rng)
        case "hand-drawn":
            board.page = paper.hand_drawn(hands, rng)
        case "app":
            board.page = screen.app(rng)
        case _:
            board.page = played.any(rng)
    board.label_borders(Marking.REGION_RIGHT, parts.boxes(CELLS, rng))
    for marking, cells in (
        (Marking.DIAGONAL, parts.diagonals(CELLS)),
        (Marking.WINDOW, parts.windows()),
    ):
        if np.flatnonzero(cells).tolist() in board.page.shaded:
            board.markings[marking] = cells
    return board


def _any_board(sort: str, hands: Hands, played: Played, rng: Rng) -> tuple[Board, float]:
    """A board, and the height of its sums, which is 0 if it has none."""
    if sort == "classic":
        return _classic(hands, played, rng), 0
    size, is_screen = pick(rng, SIZES, SIZE_SHARES), rng.random() < 0.36
    if sort == "foreign":
        foreign.draw(board := Board(pick(rng, SIZES, (1, 3, 3, 6, 1, 0.3)), is_screen, rng), hands)
        return board, 0
    size = {"sums": 6, "symbols": CELLS, "colourful": pick(rng, (4, 6, 6, 8, 9, 9, 9, 9))}.get(
        sort, size
    )
    rules, pitch = Rules.any(size, rng), CELL
    rules.is_specimen, rules.is_colourful = sort in ("sums", "symbols"), sort == "colourful"
    if sort == "sums":
        rules.cages = parts.cages(size, (1,) * 9 + (2,), rng)
        pitch = 96 if rules.sum_height < 0.14 else 64
    elif sort == "symbols":
        rules.cages = None
        rules.has_diagonals |= rng.random() < 0.3
    elif sort == "colourful":
        rules.is_jigsaw |= rules.cages is None and size > 4 and rng.random() < 0.5
    rules.has_unknown &= sort == "sudoku"
    sudoku.draw(board := Board(size, is_screen, rng, pitch), rules, hands)
    return board, 0 if rules.cages is None else rules.sum_height


def _photograph(board: Board, sort: str, sum_height: float, is_direct: bool) -> Pixels:
    rng, page, is_harsh = board.rng, board.page, board.rng.random() < 0.03
    damage_share = {"classic": 0.3, "sudoku": 0.08, "symbols": 0.08}.get(sort, 0)
    is_damaged = board.size == CELLS and not sum_height and rng.random() < damage_share
    damage = accidents.befall(page, rng) if is_damaged else []
    if sum_height:
        least = min(
            max(20, LEAST_SUM * (1 if is_direct else 1.25) / sum_height), 0.85 * board.pitch
        )
        pitch = rng.triangular(least, least, board.pitch) if rng.random() < 0.7 else board.pitch
    else:
        least = float(np.clip(6 / page.detail, 12, 23))
        is_small = rng.random() < (0.45 if sort == "symbols" or board.size > CELLS else 0.2)
        is_small &= page.detail > 0.25
        pitch = rng.uniform(least, 26) if is_small else rng.uniform(26, CELL)
    picture = camera.expose(page, damage, pitch / board.pitch, is_direct, is_harsh, rng)
    if rng.random() < (0.3 if is_direct else 0.08):
        # The picture ends close to the grid.
        cut = round(pitch * rng.uniform(0.3, 0.5))
        beyond = pick(rng, (cv2.BORDER_REPLICATE, cv2.BORDER_CONSTANT), (3, 1))
        level = (pick(rng, (0, 128, 255)),) * 3
        inner = picture[cut:-cut, cut:-cut]
        picture = np.asarray(
            cv2.copyMakeBorder(inner, cut, cut, cut, cut, beyond, None, level), np.uint8
        )
    return picture


def _examples(board: Board, sort: str, sum_height: float) -> dict[str, ArrayLike]:
    """Each array has a row for each example that the board gives."""
    rng, size = board.rng, board.size
    is_direct = rng.random() < (0.8 if board.page.is_screen else 0.1 if sort == "classic" else 0.3)
    picture = _photograph(board, sort, sum_height, is_direct)
    error = camera.lattice_error(is_direct and rng.random() < 0.6, rng)
    if rng.random() < 0.07:
        # Cage outlines and the rims of tiles can pull a lattice far from the lines.
        error = 0.065
    found: dict[str, ArrayLike] = {}

    def warp(source: Pixels, at: ArrayLike, error: float = error) -> Pixels:
        places = np.asarray(at, np.float32)
        return camera.warp(source, size, places, error, sort == "classic" and not is_direct, rng)

    def crops(source: Pixels, at: ArrayLike, error: float = error) -> Pixels:
        sheet = warp(source, np.add.outer(np.arange(size), at).ravel(), error)
        side = len(sheet) // size
        return (
            sheet.reshape(size, side, size, side, -1)
            .swapaxes(1, 2)
            .reshape(size**2, side, side, -1)
        )

    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)
    if sort not in ("sums", "symbols"):
        at = camera.samples((size + 1) * GRID_PITCH, GRID_PITCH, GRID_PITCH / 2)
        found |= {
            f"grids {size}": warp(picture, at)[None],
            f"markings {size}": board.markings[None],
        }
        if size == CELLS:
            found["pages"] = warp(grey, camera.samples(camera.SHEET, PITCH, (SIDE - PITCH) / 2))[
                None
            ]
    if sum_height * len(picture) / (size + 1) >= LEAST_SUM * (0.9 if sort == "sums" else 1.2):
        sums = board.sums.ravel()
        kept = (sums != NO_SUM) | (rng.random(size**2) < 0.25)
        corners = crops(grey, np.linspace(*CORNER_SPAN, 2 * CORNER + 1)[1::2], min(error, 0.035))
        found |= {"corners": corners[kept], "sums": sums[kept]}
    if sort not in ("sums", "foreign"):
        labels = np.array(
            [
                (label.symbol, CONTENTS.get(label.kind, Content.EMPTY))
                for label in board.page.labels
            ],
            np.int8,
        )
        labels[labels[:, 1] == Content.EMPTY, 0] = NO_SYMBOL
        is_plain = (labels[:, 1] <= Content.PRINTED) & (sort != "symbols")
        share = np.where(labels[:, 1] == Content.EMPTY, 0.13, 0.35 if size <= CELLS else 0.5)
        kept = rng.random(size**2) < np.where(is_plain, share, 0.9)
        cells = crops(picture, camera.samples(SIDE, PITCH, (SIDE - PITCH) / 2))
        found |= {"cells": cells[kept], "labels": labels[kept]}
    return found


def write_shard(path: Path, hands: Hands, played: Played, seed: int) -> None:
    rng, arrays = np.random.default_rng([seed, 1]), defaultdict(list)
    for sort, count in PAGES.items():
        for _ in range(count):
            board, sum_height = _any_board(sort, hands, played, rng)
            for name, rows in _examples(board, sort, sum_height).items():
                arrays[name].append(rows)
    unfinished = path.with_name(f"unfinished-{seed}.npz")
    np.savez(
        unfinished,
        allow_pickle=False,
        **{name: np.concatenate(rows) for name, rows in arrays.items()},
    )
    unfinished.rename(path)


if __name__ == "__main__":
    write_all(write_shard, "layout-", __doc__)
