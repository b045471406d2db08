"""How often `check` finds one look-alike digit swapped into real puzzles."""

import argparse
import random
import time
from pathlib import Path

from .common import labelled, records

LOOKALIKES = ["17", "38", "56", "68", "89", "49", "27", "35", "58", "39", "14"]
TRIALS_PER_PUZZLE = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="holds wild/")
    labels, rng = labelled(parser.parse_args().photos / "wild"), random.Random(0)
    trials = []
    for givens in (grid["givens"] for label in labels for grid in label["grids"]):
        swaps = [
            (cell, pair.replace(digit, ""))
            for cell, digit in enumerate(givens)
            for pair in LOOKALIKES
            if digit in pair
        ]
        for cell, misread in rng.sample(swaps, TRIALS_PER_PUZZLE):
            name = f"r{cell // 9 + 1}c{cell % 9 + 1}"
            trials.append((name, givens[:cell] + misread + givens[cell + 1 :]))
    start = time.perf_counter()
    results = records("check", "-j", 1, text="\n".join(grid for _, grid in trials))
    print(f"{(time.perf_counter() - start) / len(trials) * 1e3:.2f} ms a puzzle")
    for status in ("conflict", "no_solution"):
        hits = [
            cell in [suspect["cell"] for suspect in result["suspects"][:3]]
            for (cell, _), result in zip(trials, results, strict=True)
            if result["status"] == status
        ]
        print(f"{status}: among the first three in {sum(hits)} of {len(hits)}")


if __name__ == "__main__":
    main()
