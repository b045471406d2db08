"""Fails if accuracy on the real photos, or on the known puzzles, falls below what was reached."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from .common import labelled, records

# By folder, the fewest grids that must be read exactly, and solved. No answer may be wrong.
# Most in the larger folders have one to spare, since processors round differently.
FLOORS = {
    "everyday": (90, 92),
    "fresh": (27, 25),
    "marks": (14, 14),
    "newspaper": (159, 159),
    "large": (4, 4),
    "wild": (104, 105),
    "pasted": (78, 78),
    "invalid": (17, 0),
}
# By category of photos/variants, the fewest pictures that must be solved.
VARIANT_FLOORS = {
    "diagonal": 3,
    "jigsaw": 12,
    "killer": 18,
    "large": 7,
    "samurai": 2,
    "small": 6,
    "windoku": 2,
}
# The share of the cells with pencil marks in photos/marks whose marks must be exact.
MARKS_FLOOR = 0.95
STATUS_BY_COUNT = {"0": ("no_solution", "conflict"), "1": ("solved",)}


def photo_faults(photos: Path) -> list[str]:
    faults = []
    for folder, (least_exact, least_solved) in FLOORS.items():
        total: Counter[str] = Counter()
        for row in records("eval", photos / folder):
            total.update({key: row[key] for key in ("exact", "solved", "wrong")})
        print(folder, dict(total))
        if total["exact"] < least_exact or total["solved"] < least_solved or total["wrong"]:
            faults.append(f"{folder}: needs {least_exact} exact, {least_solved} solved, 0 wrong")
    return faults


def false_finds(photos: Path) -> list[str]:
    """A negative holds no 9x9 sudoku, though it may hold one of another size."""
    labels = [label for folder in FLOORS for label in labelled(photos / folder)]
    scans = records("scan", *(label["path"] for label in labels if label["category"] == "negative"))
    found = (scan for scan in scans if any(grid["size"] == 9 for grid in scan["grids"]))
    return [f"{scan['source']}: a grid was found where there is none" for scan in found]


def mark_faults(folder: Path) -> list[str]:
    labels, exact, faults = labelled(folder), [], []
    for label, scan in zip(labels, records("scan", *(x["path"] for x in labels)), strict=True):
        grid, truth = (scan["grids"] or [{}])[0], label["grids"][0]["marks"]
        read = grid.get("marks", {})
        exact += [read.get(cell) == marks for cell, marks in truth.items()]
        if any(read.get(cell) != truth.get(cell) for cell in grid.get("mark_mistakes", [])):
            faults.append(f"marks: {label['file']} is blamed for marks that were misread")
    print(f"marks: {sum(exact)} of {len(exact)} cells exact")
    return faults + ["marks: too few cells are exact"] * (sum(exact) < MARKS_FLOOR * len(exact))


def variant_faults(folder: Path) -> list[str]:
    labels, faults = labelled(folder), []
    scans = records("scan", *(label["path"] for label in labels))
    solved: Counter[str] = Counter()
    for label, scan in zip(labels, scans, strict=True):
        truth = {grid["solution"] for grid in label["grids"]}
        answers = {grid["solution"] for grid in scan["grids"] if grid["kind"] == "puzzle"} - {None}
        solved[label["category"]] += bool(truth) and truth <= answers
        if answers - truth - set(label.get("also_right", [])) and not label.get("partly_labelled"):
            faults.append(f"variants: the answer to {label['file']} is wrong")
    print("variants", dict(solved))
    short = [kind for kind, least in VARIANT_FLOORS.items() if solved[kind] < least]
    return faults + [f"variants: {kind} needs {VARIANT_FLOORS[kind]} solved" for kind in short]


def puzzle_faults(puzzles: Path) -> list[str]:
    faults = []
    cases, known = puzzles / "validity.jsonl", puzzles / "known_answers.txt"
    expected = [json.loads(line)["valid"] for line in cases.read_text().splitlines()]
    if [record["valid"] for record in records("check", "--rules-only", cases)] != expected:
        faults.append("a validity case is wrong")
    for solver in ("fast", "exact-cover", "csp", "mip"):
        results = records("solve", "--solver", solver, known)
        for line, result in zip(known.read_text().splitlines(), results, strict=True):
            _, count, solution, *_ = *line.split(":"), None
            statuses = STATUS_BY_COUNT.get(str(count), ("multiple_solutions",))
            if result["status"] not in statuses or result["solution"] != solution:
                faults.append(f"{solver} is wrong on {line}")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds photos/ and puzzles/")
    data = parser.parse_args().data
    faults = photo_faults(data / "photos") + variant_faults(data / "photos" / "variants")
    faults += false_finds(data / "photos") + mark_faults(data / "photos" / "marks")
    faults += puzzle_faults(data / "puzzles")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
