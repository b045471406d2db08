"""The fast solver against the `sudoku` crate, with parsing, printing and the uniqueness check."""

import argparse
import tempfile
from pathlib import Path

from .common import BINARY, cost_of, least_cpu

PEER = "benches/peer/target/release/peer"
# Lists are repeated to about this many lines, fewer where each takes long.
LINES = {"forum": 5_000, "magictour": 30_000}
USUAL_LINES = 200_000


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


if __name__ == "__main__":
    main()
