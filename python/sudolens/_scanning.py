"""Pictures, documents and frames to scans."""

import json
import operator
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._errors import Error, PictureError
from ._pictures import UNNAMED, Kept, Picture, is_one_picture, keep, name_of
from ._records import Array, Field, Json, Played, Record

Reveal: TypeAlias = Literal["solution", "hint", "nudge", "mistakes", "none"]

MAX_CELL_PIXELS = 256
PREVIEW_PIXELS = 900


class Options(NamedTuple):
    rules: str = "auto"
    reveal: str = "solution"
    rate: bool = False
    correct: bool = True


@dataclass(frozen=True)
class Job:
    """All that a scan is made from."""

    picture: Kept
    name: str
    options: Options
    page: int | None = None
    corners: list[list[float]] | None = None

    def run(self, source: _core.Source) -> _core.Scan:
        return _core.Scanner(*self.options).scan(source, self.name, self.page, self.corners)


class Origin:
    """The way from a record back to its pixels. Once unpickled, it has to scan them again."""

    def __init__(self, record: Json, job: Job | None, native: _core.Scan | None) -> None:
        self.record, self.job, self.native = record, job, native

    def __reduce__(self) -> tuple[Any, ...]:
        # A tracked frame's reading rests on the frames before it, so it cannot be made again.
        return Origin, (self.record, None if "frame" in self.record else self.job, None)

    def open(self) -> tuple[_core.Scan, _core.Source]:
        if self.job is None:
            raise Error("a failed scan, or a pickled one of a Tracker, has no picture", "usage")
        source = self.job.picture.open()
        if self.native is None:
            native = self.job.run(source)
            if readings(json.loads(native.record())) != readings(self.record):
                raise Error("the picture no longer reads as it did; scan it again", "usage")
            self.native = native
        return self.native, source


def readings(record: Json) -> list[tuple[str, str]]:
    return [(grid["givens"], grid["entries"]) for grid in record["grids"]]


class Grid(Played):
    """One grid of a scan. `solution` is None unless `status` is "solved" and it is revealed."""

    kind = Field[str]()
    number = Field[int]()
    corners = Field[list[list[float]]]()
    mirrored = Field[bool]()
    caption = Field[str | None]()
    confidence = Field[list[float]]()
    corrected = Field[list[Json]]()
    doubtful = Field[list[str]]()
    corrected_layout = Field[list[Json]]()
    doubtful_layout = Field[list[str]]()
    doubtful_marks = Field[list[str]]()
    alternatives = Field[list[Json]]()

    def __init__(self, fields: Json, origin: Origin) -> None:
        super().__init__(fields)
        self._origin = origin

    def cells(self, size: int = 28, *, colour: bool = False) -> Array:
        """Each cell, upright and `size` pixels square, indexed by row and column.

        They are cut along the grid's own lines, so they follow a bent page. They are grey, or
        with `colour` have a last axis of red, green and blue.
        """
        if not 1 <= operator.index(size) <= MAX_CELL_PIXELS:
            raise ValueError(f"a cell's size is 1 to {MAX_CELL_PIXELS} pixels, not {size}")
        native, source = self._origin.open()
        flat = np.frombuffer(native.straighten(source, self.number, size, colour), np.uint8)
        channels = (3,) if colour else ()
        return flat.reshape(self.size, size, self.size, size, *channels).swapaxes(1, 2).copy()


class Scan(Record):
    """The record of one picture, page or frame. `status` is "ok", "no_grid" or "error"."""

    source = Field[str]()
    page = Field[int | None]()
    frame = Field[int | None]()
    width = Field[int | None]()
    height = Field[int | None]()
    status = Field[str]()
    error = Field[Json | None]()

    def __init__(self, record: str, job: Job | None, native: _core.Scan | None) -> None:
        super().__init__(json.loads(record))
        self._origin = Origin(self._fields, job, native)

    def __repr__(self) -> str:
        return f"<sudolens.Scan source={self.source!r} status={self.status!r} grids={self.grids}>"

    @cached_property
    def grids(self) -> list[Grid]:
        """Puzzles in reading order, then answer keys."""
        return [Grid(fields, self._origin) for fields in self["grids"]]

    def overlay(self, *, bgr: bool = False) -> Array:
        """The picture with the answer drawn on it, in RGB or else BGR."""
        native, source = self._origin.open()
        pixels, width = native.overlay(source)
        image = np.frombuffer(pixels, np.uint8).reshape(-1, width, 3)
        return image[..., ::-1].copy() if bgr else image

    def _repr_png_(self) -> bytes | None:
        try:
            native, source = self._origin.open()
        except (Error, OSError):
            return None
        return native.preview(source, PREVIEW_PIXELS)


def scanned(job: Job, source: _core.Source) -> Scan:
    native = job.run(source)
    return Scan(native.record(), job, native)


def scan(
    picture: Picture,
    *,
    bgr: bool = False,
    page: int | None = None,
    corners: ArrayLike | None = None,
    rules: str = "auto",
    reveal: Reveal = "solution",
    rate: bool = False,
    correct: bool = True,
) -> Scan:
    """Finds, reads and solves every grid in a picture. Finding none is no error.

    picture: a path, a file's bytes, an open file, a Pillow image, or a grey, RGB or RGBA array.
    bgr: an array's channels are blue first, as OpenCV's are.
    page: which page of a PDF or TIFF, from 1. `scan_many` takes them all.
    corners: the x and y of a grid's four outer corners, if it is not found without them.
    rules: "auto", "classic", or any of diagonal, windoku, jigsaw and killer joined by commas.
    reveal: how much of the answer is shown.
    rate: say how hard each solved classic puzzle is.
    correct: let the rules overrule a doubtful cell, which is then listed in `corrected`.

    Raises PictureError for a bad file or shape, TypeError for a wrong type or dtype, and OSError
    for a file that cannot be opened.
    """
    job = Job(keep(picture, bgr), name_of(picture), Options(rules, reveal, rate, correct))
    try:
        source = job.picture.open()
        return scanned(replace(job, page=page_of(source, page), corners=listed(corners)), source)
    except PictureError as error:
        if job.name == UNNAMED:
            raise
        raise PictureError(f"{job.name}: {error}", error.code) from None


def page_of(source: _core.Source, page: int | None) -> int | None:
    """As a record has it: None for a single picture."""
    count = source.pages or 1
    if page is None and count > 1:
        raise PictureError(f"it has {count} pages; pass page=N, or use scan_many", "usage")
    if page is not None and not 1 <= page <= count:
        raise PictureError(f"there is no page {page}; they go from 1 to {count}", "usage")
    return source.pages and (page or 1)


def listed(corners: ArrayLike | None) -> list[list[float]] | None:
    if corners is None:
        return None
    points = np.asarray(corners, float)
    if points.size != 8:
        raise ValueError(f"corners are four pairs of x and y, not of the shape {points.shape}")
    return points.reshape(4, 2).tolist()


def scan_many(
    pictures: Iterable[Picture] | Picture,
    *,
    jobs: int | None = None,
    bgr: bool = False,
    rules: str = "auto",
    reveal: Reveal = "solution",
    rate: bool = False,
    correct: bool = True,
) -> Generator[Scan, None, None]:
    """Yields a scan of each picture, and of each page of a document, in order.

    It works on `jobs` threads, by default one for each core, and only a little ahead of the
    caller, so Ctrl-C or leaving the loop stops it. A picture that cannot be read gives a scan with
    the status "error". The other arguments are those of `scan`.
    """
    options = Options(rules, reveal, rate, correct)
    scanner = _core.Scanner(*options)
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs is at least 1, not {jobs}")

    def failed(name: str, page: int | None, error: PictureError | OSError) -> Scan:
        code, message = getattr(error, "code", "unreadable"), str(error)
        if isinstance(error, FileNotFoundError):
            code, message = "not_found", "no such file"
        return Scan(scanner.failure(name, page, code, message), None, None)

    def attempt(job: Job, source: _core.Source) -> Scan:
        try:
            return scanned(job, source)
        except (PictureError, OSError) as error:
            return failed(job.name, job.page, error)

    def tasks(pictures: Any) -> Iterator[Callable[[], Scan]]:
        for picture in [pictures] if is_one_picture(pictures) else pictures:
            try:
                job = Job(keep(picture, bgr), name_of(picture), options)
                source = job.picture.open()
            except (PictureError, OSError) as error:
                yield partial(failed, name_of(picture), None, error)
                continue
            pages = range(1, source.pages + 1) if source.pages else [None]
            yield from (partial(attempt, replace(job, page=page), source) for page in pages)

    return in_order(tasks(pictures), jobs or cores())


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def in_order(tasks: Iterator[Callable[[], Scan]], jobs: int) -> Generator[Scan, None, None]:
    pool, waiting = ThreadPoolExecutor(jobs), deque[Future[Scan]]()
    try:
        for task in tasks:
            waiting.append(pool.submit(task))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class Tracker:
    """Follows the grids of a video from frame to frame, which is quicker and steadier than `scan`.

    The arguments are those of `scan`.
    """

    def __init__(self, *, rules: str = "auto", reveal: Reveal = "solution") -> None:
        self._options = Options(rules, reveal)
        self._native = _core.Tracker(_core.Scanner(*self._options))

    def update(self, frame: Picture, *, bgr: bool = False) -> Scan:
        """Takes the next frame, and returns what is known of the grids in it."""
        job = Job(keep(frame, bgr), name_of(frame), self._options)
        source = job.picture.open()
        page_of(source, None)
        native = self._native.update(source, job.name)
        return Scan(native.record(), job, native)
