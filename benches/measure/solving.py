"""The fast solver against the `sudoku` crate, and each solver's worst case."""

import argparse
import random
import tempfile
from pathlib import Path

from .common import BINARY, cost_of, least_cpu

PEER = "benches/peer/target/release/peer"
# Lists are repeated to about this many lines, fewer where each takes long.
LINES = {"forum": 5_000, "magictour": 30_000}
USUAL_LINES = 200_000


def scattered(rng: random.Random) -> str:
    """Digits at random that break no rule. Most such grids have no solution, or very many."""
    cells = ["."] * 81
    for cell in rng.sample(range(81), rng.randrange(10, 32)):
        row, column = divmod(cell, 9)
        seen = {
            digit
            for other, digit in enumerate(cells)
            if other // 9 == row
            or other % 9 == column
            or (other // 27, other % 9 // 3) == (row // 3, column // 3)
        }
        cells[cell] = rng.choice(sorted(set("123456789") - seen) or ["."])
    return "".join(cells)


def slowest_cases(folder: Path) -> None:
    rng = random.Random(0)
    known = [line[:81] for line in (folder / "known_answers.txt").read_text().splitlines()]
    grids = known + [scattered(rng) for _ in range(200)]
    for solver in ("fast", "exact-cover", "csp", "mip"):
        costs = [cost_of([BINARY, "solve", "--solver", solver, grid]) for grid in grids]
        worst = max(cost.cpu_seconds for cost in costs)
        print(f"{solver}: at most {worst * 1e3:.0f} ms on {len(grids)} grids, with start-up")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path, help="a folder of lists, a puzzle a line")
    folder = parser.parse_args().puzzles
    print(f"{'puzzles per CPU second':34}{'sudolens':>10}{'crate':>10}{'ratio':>8}")
    with tempfile.NamedTemporaryFile("w") as scratch:
        longer = Path(scratch.name)
        for path in sorted(set(folder.glob("*.txt")) - {folder / "known_answers.txt"}):
            lines = path.read_text().splitlines()
            lines *= max(1, LINES.get(path.stem.split("_")[0], USUAL_LINES) // len(lines))
            longer.write_text("\n".join(lines))
            ours = len(lines) / least_cpu([BINARY, "solve", "-j", "1", "--format", "line", longer])
            theirs = len(lines) / least_cpu([PEER, longer])
            print(f"{path.stem:34}{ours:10.0f}{theirs:10.0f}{ours / theirs:8.2f}")

        lines = (folder / "17_clue.txt").read_text().splitlines()
        longer.write_text("\n".join((lines * (1_000_000 // len(lines) + 1))[:1_000_000]))
        cost = cost_of([BINARY, "solve", "--format", "line", longer])
        print(f"a million on all cores: {cost.wall_seconds:.1f} s, {cost.peak_megabytes:.0f} MB")
    slowest_cases(folder)


if __name__ == "__main__":
    main()
