"""Puzzles without their pictures: as arrays, lists or text."""

import json
import os
import pathlib
import re
import secrets
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from . import _core
from ._errors import PuzzleError
from ._pictures import UNNAMED, Bytes, Picture, SupportsArray, name_of
from ._records import Checked, Comparison, Generated, Json, Solved
from ._scanning import Reveal, Scan, scan

Puzzle: TypeAlias = str | Bytes | os.PathLike[str] | SupportsArray | Iterable[Any]
Difficulty: TypeAlias = Literal["easy", "medium", "hard", "expert", "extreme"]

EMPTY_LIST = b"[]"


class Text(NamedTuple):
    data: bytes
    name: str
    rules: str
    lenient: bool


def text_of(puzzle: Any, rules: str, lenient: bool) -> Text:
    """Whatever is not text goes as JSON, so that the library's one reader judges it."""
    name = UNNAMED
    if isinstance(puzzle, os.PathLike):
        name, puzzle = name_of(puzzle), pathlib.Path(puzzle).read_bytes()
    elif hasattr(puzzle, "read"):
        puzzle = puzzle.read()
    elif not is_text(puzzle):
        puzzle = json.dumps(plain(puzzle), default=plain)
    data = puzzle.encode(errors="replace") if isinstance(puzzle, str) else bytes(puzzle)
    return Text(data, name, rules, lenient)


def is_text(puzzle: object) -> bool:
    return isinstance(puzzle, str | Bytes | os.PathLike) or hasattr(puzzle, "read")


def plain(thing: Any) -> Any:
    if isinstance(thing, Mapping):
        return dict(thing)
    if isinstance(thing, list | tuple | Iterator):
        return list(thing)
    if not hasattr(thing, "__array__"):
        raise TypeError(f"a puzzle is an array, nested lists or text, not {type(thing).__name__}")
    # A masked array stays one, so that its masked cells are empty.
    array = np.asanyarray(thing)
    if array.dtype.kind not in "iufUO":
        raise TypeError(f"a puzzle's dtype is one of numbers or strings, not {array.dtype}")
    return array.tolist()


def explained(message: str, puzzle: Any) -> str:
    """The reader's message, for one who never saw the JSON or meant a file."""
    if isinstance(puzzle, str) and os.path.isfile(puzzle):
        return f"a string is a puzzle's text; to read the file {puzzle}, pass a pathlib.Path"
    if is_text(puzzle):
        return message
    shape = f"an array of shape {tuple(puzzle.shape)}: " if hasattr(puzzle, "shape") else ""
    return shape + re.sub(r"^line \d+, column \d+: ", "", message)


def only(records: list[str], puzzle: Puzzle) -> Json:
    parsed: list[Json] = [json.loads(record) for record in records]
    for record in parsed:
        if error := record["error"]:
            raise PuzzleError(explained(error["message"], puzzle), error["code"])
    if len(parsed) != 1:
        raise PuzzleError(
            f"it holds {len(parsed)} grids, and one was expected; "
            "solve_many and check_many take several",
            "usage",
        )
    return parsed[0]


def solve(
    puzzle: Puzzle,
    *,
    reveal: Reveal = "solution",
    rate: bool = False,
    explain: bool = False,
    rules: str = "auto",
    lenient: bool = False,
) -> Solved:
    """Solves one puzzle, or gives a hint. Having no solution, or several, is no error.

    puzzle: an array or nested lists with 0 for nothing, text in any format that the command
        reads, a `pathlib.Path` or open file of such text, or a record such as a scan's grid.
    reveal: "hint" fills `hint` and "nudge" fills `nudge`, in place of `solution`.
    rate: fill `rating`, `difficulty` and `hardest`, for a classic puzzle.
    explain: fill `steps` with every step to the solution.
    rules: "auto", "classic", or any of diagonal, windoku, jigsaw and killer joined by commas.
    lenient: take a stray character for a cell that could not be read.

    Raises PuzzleError unless it is one grid that can be read without guessing.
    """
    return Solved(only(_core.solve(text_of(puzzle, rules, lenient), reveal, rate, explain), puzzle))


def solve_many(
    puzzles: Puzzle,
    *,
    reveal: Reveal = "solution",
    rate: bool = False,
    explain: bool = False,
    rules: str = "auto",
    lenient: bool = False,
) -> list[Solved]:
    """`solve` for each grid of a text or a list. One that cannot be read has the status "error"."""
    text = text_of(puzzles, rules, lenient)
    records = [] if text.data == EMPTY_LIST else _core.solve(text, reveal, rate, explain)
    return [Solved(json.loads(record)) for record in records]


def check(
    puzzle: Puzzle, *, rules_only: bool = False, rules: str = "auto", lenient: bool = False
) -> Checked:
    """Says whether one grid is a proper puzzle and, if not, where it is wrong.

    With `rules_only` it is not solved. The other arguments and the errors are those of `solve`.
    """
    return Checked(only(_core.check(text_of(puzzle, rules, lenient), rules_only), puzzle))


def check_many(
    puzzles: Puzzle, *, rules_only: bool = False, rules: str = "auto", lenient: bool = False
) -> list[Checked]:
    """`check` for each grid of a text or a list. One that cannot be read has the status "error"."""
    text = text_of(puzzles, rules, lenient)
    records = [] if text.data == EMPTY_LIST else _core.check(text, rules_only)
    return [Checked(json.loads(record)) for record in records]


def compare(
    reading: Puzzle,
    picture: Picture | Scan,
    *,
    bgr: bool = False,
    page: int | None = None,
    rules: str = "auto",
    lenient: bool = False,
) -> Comparison:
    """Compares another reader's grid with the grid of the picture that is most like it.

    reading: a puzzle as for `solve`, or an OCR engine's boxes.
    picture: as for `scan`, or a scan, which spares reading the picture again.

    The other arguments and the errors are those of `scan` and `solve`.
    """
    text = text_of(reading, rules, lenient)
    if not isinstance(picture, Scan):
        picture = scan(picture, bgr=bgr, page=page, rules=rules)
    origin = picture._origin
    return Comparison(only(_core.compare(text, origin.native or origin.open()[0]), reading))


def generate(difficulty: Difficulty = "medium", *, seed: int | None = None) -> Generated:
    """Makes a classic puzzle with one solution. The same seed gives the same puzzle."""
    if seed is None:
        seed = secrets.randbits(32)
    if not 0 <= seed < 2**64:
        raise ValueError(f"a seed is from 0 to 2**64 - 1, not {seed}")
    return Generated(json.loads(_core.generate(difficulty, seed)))
