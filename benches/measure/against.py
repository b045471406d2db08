"""Plants one wrong digit in half the labels of a folder, and counts what `check --against` says."""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from .common import labelled, records


def misread(givens: str, rng: random.Random) -> tuple[str, str]:
    """The grid with one clue changed, and the name of that cell."""
    index = rng.choice([index for index, mark in enumerate(givens) if mark != "."])
    digit = rng.choice([digit for digit in "123456789" if digit != givens[index]])
    return givens[:index] + digit + givens[index + 1 :], f"r{index // 9 + 1}c{index % 9 + 1}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    rows = [
        {"file": label["file"], "grid": grid["givens"]}
        for label in labelled(args.folder)
        for grid in label["grids"]
    ]
    planted = {}
    for index in rng.sample(range(len(rows)), len(rows) // 2):
        rows[index]["grid"], planted[index] = misread(rows[index]["grid"], rng)

    counts: Counter[str] = Counter()
    checked = records("check", "--against", args.folder, text=json.dumps(rows))
    for index, record in enumerate(checked):
        cells = [difference["cell"] for difference in record["differences"]]
        named = ", with the cell named" if planted.get(index) in cells else ""
        counts[f"{'wrong' if index in planted else 'right'} text {record['verdict']}{named}"] += 1
    for outcome, count in sorted(counts.items()):
        print(f"{count:5} {outcome}")


if __name__ == "__main__":
    main()
