"""Glyphs from Debian's font packages."""

import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .contract import Plane

PACKAGE_LIST = Path(__file__).with_name("fonts.txt")
# Faces that hold symbols, ornaments or boxed digits where the digits should be.
NOT_TEXT = ("math", "initials", "_i.", "_k.", "keyboard", "hairline", "chorus", "-ex.")
SLANTED = ("italic", "oblique", "i.otf", "it.otf", "56f", "76f")
LETTERS = "ACDEFHKMNPRUVWXYaemnrwk#%&?"

Face = dict[str, Plane]


def tight(ink: Plane) -> Plane:
    """The smallest box that holds the ink."""
    rows, columns = np.nonzero(ink > 0.15)
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].copy()


def _face(path: str) -> Face | None:
    font = ImageFont.truetype(path, 72)
    face: Face = {}
    for character in "0123456789" + LETTERS:
        canvas = Image.new("L", (150, 150))
        ImageDraw.Draw(canvas).text((30, 20), character, fill=255, font=font)
        if canvas.getbbox() is None:
            return None
        face[character] = tight(np.asarray(canvas, dtype=np.float32) / np.float32(255))
    lacks_digits = np.array_equal(face["2"], face["3"])
    return None if lacks_digits else face


def _weight(name: str) -> int:
    """Few puzzles are set in italics, and most in something like Helvetica."""
    if any(word in name for word in SLANTED):
        return 1
    return 30 if any(word in name for word in ("heros", "liberationsans")) else 6


def families(style: str) -> list[list[Face]]:
    """The usable faces of each package that fonts.txt lists as `print` or `hand`."""
    found = []
    for line in PACKAGE_LIST.read_text().splitlines():
        package, listed_style = line.split()
        if listed_style != style:
            continue
        files = subprocess.check_output(["dpkg", "-L", package], text=True).splitlines()
        faces = []
        for path in sorted(f for f in files if f.endswith((".ttf", ".otf"))):
            name = Path(path).name.lower()
            if not any(word in name for word in NOT_TEXT) and (face := _face(path)):
                faces += [face] * _weight(name)
        found.append(faces)
    return [faces for faces in found if faces]
