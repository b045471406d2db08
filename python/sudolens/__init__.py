"""Finds sudoku puzzles in pictures, reads them and solves them.

    scan = sudolens.scan("photo.jpg")
    for grid in scan.grids:
        print(grid.status, grid.givens, grid.solution)

Every result is the JSON record of the `sudolens` command, as a read-only mapping.
"""

from ._core import __version__
from ._errors import Error, PictureError, PuzzleError
from ._pictures import Picture
from ._puzzles import Puzzle, check, check_many, compare, generate, solve, solve_many
from ._records import Checked, Comparison, Generated, Solved
from ._scanning import Grid, Reveal, Scan, Tracker, scan, scan_many

__all__ = [
    "Checked",
    "Comparison",
    "Error",
    "Generated",
    "Grid",
    "Picture",
    "PictureError",
    "Puzzle",
    "PuzzleError",
    "Reveal",
    "Scan",
    "Solved",
    "Tracker",
    "__version__",
    "check",
    "check_many",
    "compare",
    "generate",
    "scan",
    "scan_many",
    "solve",
    "solve_many",
]
