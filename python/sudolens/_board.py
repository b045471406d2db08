"""A record's grid as a picture, for notebooks."""

import json
from collections.abc import Iterator
from html import escape
from itertools import product
from typing import Any

from . import _core

CELL = 40
INK, PENCIL, ANSWER, FAULT = "#000", "#666", "#1558d6", "#c5221f"
SHADED, DOUBTED, WRONG, HINTED = "#e8e8e8", "#ffe0b2", "#ffcdd2", "#c8e6c9"
STROKES = {
    "diagonals": 'stroke="#bbb"',
    "cages": 'stroke="#444" stroke-dasharray="3 2"',
    "borders": 'stroke="#000" stroke-width="2" stroke-linecap="square"',
}


def board_html(record: dict[str, Any]) -> str:
    record = {"size": 9, "symbols": "123456789", **record}
    board, side = json.loads(_core.board(json.dumps(record))), record["size"] * CELL + 4
    shapes = [*squares(record, board["shaded"]), *lines(board), *digits(record, board["names"])]
    words = "<br>".join(escape(line) for line in caption(record, board["names"]))
    return (
        f'<div><svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
        f'viewBox="-2 -2 {side} {side}" font-family="sans-serif" text-anchor="middle">'
        f"{''.join(shapes)}</svg><p>{words}</p></div>"
    )


def cells(record: dict[str, Any]) -> Iterator[tuple[str, int, int]]:
    """Each cell's name, and the x and y of its top left."""
    for row, column in product(range(record["size"]), repeat=2):
        yield f"r{row + 1}c{column + 1}", column * CELL, row * CELL


def squares(record: dict[str, Any], shaded: list[str]) -> Iterator[str]:
    def listed(*fields: str) -> list[Any]:
        return [each for field in fields for each in record.get(field, ())]

    doubted = listed("doubtful", "doubtful_marks", "doubtful_layout", "unknown")
    doubted += [each["cell"] for each in listed("corrected")]
    wrong = listed("mistakes", "mark_mistakes", "layout_differences")
    wrong += [each["cell"] for each in listed("differences")]
    # Beside a photo the differences are the fault, and their neighbours are innocent.
    if not record.get("differences"):
        wrong += [cell for each in listed("conflicts") for cell in each["cells"]]
    hinted = [record["hint"]["cell"]] if record.get("hint") else []
    layers = [(shaded, SHADED), (doubted, DOUBTED), (hinted, HINTED), (wrong, WRONG)]
    fills = {cell: colour for names, colour in layers for cell in names}
    for cell, x, y in cells(record):
        paint = f'fill="{fills.get(cell, "#fff")}" stroke="#ccc"'
        yield f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" {paint}/>'


def lines(board: dict[str, Any]) -> Iterator[str]:
    for kind, stroke in STROKES.items():
        ends = ([round(at * CELL) for end in segment for at in end] for segment in board[kind])
        path = "".join("M{} {}L{} {}".format(*each) for each in ends)
        yield f'<path d="{path}" fill="none" {stroke}/>'


def digits(record: dict[str, Any], names: list[str]) -> Iterator[str]:
    printed = dict(zip(record["symbols"], names, strict=True))
    sums = {cage["cells"][0]: cage["sum"] for cage in record.get("cages", ())}
    in_photo = {each["cell"]: each["photo"] for each in record.get("differences", ())}
    layers = [("givens", INK), ("entries", PENCIL), ("solution", ANSWER)]
    for index, (cell, x, y) in enumerate(cells(record)):
        held = [(record[field][index], colour) for field, colour in layers if record.get(field)]
        shown = [(printed[symbol], colour) for symbol, colour in held if symbol in printed]
        if shown:
            yield text(x + 20, y + 28, 22, shown[0][1], shown[0][0])
        if marks := record.get("marks", {}).get(cell):
            yield text(x + 20, y + 37, 7, PENCIL, marks)
        if cell in sums:
            yield text(x + 11, y + 13, 9, INK, str(sums[cell]))
        if cell in in_photo:
            yield text(x + 33, y + 12, 12, FAULT, name_of(in_photo[cell], names))


def text(x: int, y: int, size: int, colour: str, words: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{escape(words)}</text>'


def name_of(digit: int | None, names: list[str]) -> str:
    return names[digit - 1] if digit else "·"


def caption(record: dict[str, Any], names: list[str]) -> Iterator[str]:
    yield record.get("verdict") or record.get("status") or record["difficulty"]
    if record.get("orientation", "upright") != "upright":
        yield f"orientation: {record['orientation']}"
    if record.get("hint"):
        yield record["hint"]["because"]
    if record.get("nudge"):
        yield record["nudge"]["text"]
    for each in record.get("differences", ()):
        theirs, ours = name_of(each["text"], names), name_of(each["photo"], names)
        yield f"{each['cell']}: {theirs} in the text, {ours} in the photo"
