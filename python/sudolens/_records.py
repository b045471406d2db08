"""The command's records, as mappings with attributes."""

import copy
from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ._board import board_html

Json: TypeAlias = dict[str, Any]
Array: TypeAlias = NDArray[np.uint8]
T = TypeVar("T")


class Field(Generic[T]):
    """The record's field of this name, or None if the record leaves it out."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, record: "Record | None", owner: type) -> T:
        return cast(T, self if record is None else self.read(record))

    def read(self, record: "Record") -> Any:
        return record.get(self.name)


class Digits(Field[T]):
    """The same for a grid: a square array of digits from 1, with 0 for nothing."""

    def read(self, record: "Record") -> Array | None:
        spelt = record.get(self.name)
        if spelt is None:
            return None
        symbols = record.get("symbols", "123456789")
        digits = np.array([symbols.find(symbol) + 1 for symbol in spelt], np.uint8)
        return digits.reshape(len(symbols), len(symbols))


class Record(Mapping[str, Any]):
    """A read-only mapping, so a list of them is the rows of a `pandas.DataFrame`."""

    _SHOWN: tuple[str, ...] = ("status", "givens")

    def __init__(self, fields: Json) -> None:
        self._fields = fields

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __repr__(self) -> str:
        fields = " ".join(f"{name}={self.get(name)!r}" for name in self._SHOWN)
        return f"<sudolens.{type(self).__name__} {fields}>"

    def to_dict(self) -> Json:
        """The record as the command prints it in JSON."""
        return copy.deepcopy(self._fields)


class Board(Record):
    """A record of one grid, which a notebook shows as its board."""

    givens = Digits[Array]()

    def _repr_html_(self) -> str | None:
        return board_html(self._fields) if self.get("givens") else None


class Judged(Board):
    """What the records of `scan`, `check` and `solve` all say of a grid."""

    status = Field[str]()
    size = Field[int]()
    symbols = Field[str]()
    rules = Field[list[str]]()
    regions = Field[str]()
    cages = Field[list[Json]]()
    marks = Field[dict[str, str]]()
    conflicts = Field[list[Json]]()


class Played(Judged):
    """What `scan` and `solve` say of its answer, and of the player's work."""

    entries = Digits[Array]()
    solution = Digits[Array | None]()
    mistakes = Field[list[str]]()
    mark_mistakes = Field[list[str]]()
    finished = Field[bool]()
    hint = Field[Json | None]()
    nudge = Field[Json | None]()
    rating = Field[float | None]()
    difficulty = Field[str | None]()
    hardest = Field[str | None]()


class Written(Judged):
    """What `check` and `solve` say of its text."""

    name = Field[str | None]()
    valid = Field[bool | None]()
    unknown = Field[list[str]]()
    unchecked_rules = Field[list[str]]()
    answer_mistakes = Field[list[str] | None]()
    error = Field[Json | None]()


class Solved(Played, Written):
    """The record of `solve`. `solution` is None unless `status` is "solved" and it is revealed."""

    steps = Field[list[Json] | None]()


class Checked(Written):
    """The record of `check`. `status` is "solved" if the grid has exactly one solution."""

    suspects = Field[list[Json]]()
    undetermined = Field[list[str]]()


class Comparison(Checked):
    """The record of `check --against`: the `verdict`, and the `differences` cell by cell."""

    _SHOWN = ("verdict", "differences")

    verdict = Field[str]()
    differences = Field[list[Json]]()
    layout_differences = Field[list[str]]()
    orientation = Field[str]()
    photo_grid = Field[int | None]()
    photo_status = Field[str]()


class Generated(Board):
    """The record of `generate`."""

    _SHOWN = ("difficulty", "seed", "givens")

    seed = Field[int]()
    rating = Field[float]()
    difficulty = Field[str]()
    hardest = Field[str]()
