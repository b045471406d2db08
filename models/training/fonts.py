"""Typefaces from Debian's font packages, and type set in them."""

import subprocess
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .contract import Plane
from .page import CELL, Look, Rng, middle, pick, resized, stamp

PACKAGE_LIST = Path(__file__).with_name("fonts.txt")
# Faces that hold symbols, ornaments or boxed digits where the digits should be.
NOT_TEXT = ("math", "initials", "_i.", "_k.", "keyboard", "hairline", "chorus", "-ex.")
SLANTED = ("italic", "oblique", "i.otf", "it.otf", "56f", "76f")
# Characters that resemble no digit.
LETTERS = "HKMNPRUVWXYaemnrwk#%&?"


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 72)


@cache
def glyph(path: Path, text: str) -> Plane:
    """Coverage, trimmed at the sides, and about the middle of the face's 8 above and below."""
    font = _font(path)
    _, top, _, bottom = font.getbbox("8")
    canvas = Image.new("L", (60 + 70 * len(text), 120))
    ImageDraw.Draw(canvas).text((30, 60 - (top + bottom) / 2), text, fill=255, font=font)
    left, upper, right, lower = canvas.getbbox() or (0, 59, 1, 61)
    reach = max(60 - upper, lower - 60)
    return np.asarray(canvas, np.float32)[60 - reach : 60 + reach, left:right] / np.float32(255)


def _spaced(glyphs: list[Plane], gap: int) -> Plane:
    height = max(map(len, glyphs))
    padded = [np.pad(ink, (((height - len(ink)) // 2,) * 2, (0, gap))) for ink in glyphs]
    return np.hstack(padded)[:, : -gap or None]


@cache
def _stroke(path: Path) -> float:
    """The mean width of the face's strokes, as a share of its height."""
    eight = np.pad(glyph(path, "8"), 1)
    outline = np.hypot(*np.gradient(eight)).sum()
    return float(2 * eight.sum() / outline / len(eight))


def _popularity(path: Path) -> int:
    """Few puzzles are set in italics, and most in something like Helvetica."""
    name = path.name.lower()
    if any(word in name for word in SLANTED):
        return 1
    return 40 if any(word in name for word in ("heros", "liberationsans")) else 8


@cache
def _packages(style: str) -> list[list[Path]]:
    """The faces of each package that fonts.txt lists as `print` or `hand`, by popularity."""
    found = []
    for package, listed in map(str.split, PACKAGE_LIST.read_text().splitlines()):
        if listed != style:
            continue
        files = subprocess.check_output(["dpkg", "-L", package], text=True).splitlines()
        faces = []
        for path in sorted(Path(file) for file in files if file.endswith((".ttf", ".otf"))):
            is_text = not any(word in path.name.lower() for word in NOT_TEXT)
            if is_text and not np.array_equal(glyph(path, "2"), glyph(path, "3")):
                faces += [path] * _popularity(path)
        found.append(faces)
    return [faces for faces in found if faces]


def any_face(rng: Rng, style: str = "print") -> Path:
    """Packages with many designs come up more often."""
    packages = _packages(style)
    return pick(rng, pick(rng, packages, [len(faces) ** 0.4 for faces in packages]))


@cache
def weights_of(face: Path) -> list[Path]:
    """The upright faces of the same family, from the lightest to the boldest."""
    faces = {path for package in _packages("print") for path in package if _popularity(path) > 1}
    family = _font(face).getname()[0]
    siblings = {path for path in faces if _font(path).getname()[0] == family}
    return sorted(siblings or {face}, key=lambda path: (_stroke(path), path))


@dataclass
class Type:
    """One face at one size, as all the givens of a puzzle share."""

    face: Path
    height: float
    stretch: float = 1.0
    offset: tuple[float, float] = (0.0, 0.0)
    # Spreading ink narrows the gaps that tell 3, 6, 8 and 9 apart. In pixels of `glyph`.
    spread: int = 0
    # Some faces that we lack, such as Gill Sans, draw 1 as a bare stem.
    has_bare_one: bool = False
    # How far digits stray from their usual place, as in a table filled in with a word processor.
    scatter: float = 0.006
    # Anything wider is condensed.
    widest: float = 0.86
    # The gap between the digits of a number, in pixels of `glyph`, if it is not the face's own.
    gap: int | None = None
    _scaled: dict[str, Plane] = field(default_factory=dict, init=False)

    @classmethod
    def any(cls, rng: Rng, style: str = "print") -> "Type":
        height = rng.triangular(0.25, 0.55, 0.82)
        shift = 0.1 if rng.random() < 0.06 else 0.025
        room = (0.92 - height) / 2
        x, y = np.clip(rng.normal(0, (shift, shift + 0.02)), -room, room)
        spread = int(rng.integers(1, 5)) if rng.random() < 0.2 else 0
        stretch = float(np.exp(rng.normal(-0.02, 0.1)))
        has_bare_one, scatter = rng.random() < 0.08, pick(rng, (0.006, 0.02, 0.06), (20, 3, 1))
        return cls(any_face(rng, style), height, stretch, (x, y), spread, has_bare_one, scatter)

    def scaled(self, text: str) -> Plane:
        if text not in self._scaled:
            ink, full = glyph(self.face, text), len(glyph(self.face, "8"))
            if text == "1" and self.has_bare_one:
                ink = np.ones((full, round(1.15 * full * _stroke(self.face)) + 1), np.float32)
            if self.gap is not None and len(text) > 1 and text.isdigit():
                ink = _spaced([glyph(self.face, digit) for digit in text], self.gap)
            if self.spread:
                kernel = np.ones((self.spread + 1,) * 2, np.uint8)
                ink = np.asarray(cv2.dilate(np.pad(ink, self.spread), kernel), np.float32)
            scale = self.height * CELL / full
            width = min(ink.shape[1] * scale * self.stretch, self.widest * CELL)
            self._scaled[text] = resized(ink, width, len(ink) * scale)
        return self._scaled[text]

    def set(self, target: Plane, text: str, cell: int, rng: Rng) -> Look:
        x, y = middle(cell)
        dx, dy = np.clip(rng.normal(self.offset, self.scatter), -0.3, 0.3)
        stamp(target, self.scaled(text), x + dx, y + dy)
        return self.look(dx, dy)

    def look(self, dx: float, dy: float) -> Look:
        full, width = glyph(self.face, "8").shape
        stroke = (_stroke(self.face) + self.spread / full) * self.height
        return Look(self.height, self.height * self.stretch * width / full, stroke, dx, dy)
