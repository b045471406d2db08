"""Draws games in the styles of apps, with code that training does not share, and scans them."""

import argparse
import colorsys
import random
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from .games import CELLS, Game, are_peers, games, report

Colour = tuple[int, ...]

FONTS = Path("/usr/share/fonts/truetype")
# Regular and bold.
FAMILIES = [
    ("dejavu/DejaVuSans.ttf", "dejavu/DejaVuSans-Bold.ttf"),
    ("dejavu/DejaVuSerif.ttf", "dejavu/DejaVuSerif-Bold.ttf"),
    ("freefont/FreeSans.ttf", "freefont/FreeSansBold.ttf"),
    ("freefont/FreeSerif.ttf", "freefont/FreeSerifBold.ttf"),
]
# How an app tells its givens.
CUES = ("colour", "fill", "weight", "paler", "darker")


@cache
def font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / file, size)


def blend(a: Colour, b: Colour, share: float) -> Colour:
    return tuple(min(max(round(x + (y - x) * share), 0), 255) for x, y in zip(a, b, strict=True))


def tone(rng: random.Random, lightness: float, saturation: float) -> Colour:
    return tuple(round(255 * x) for x in colorsys.hls_to_rgb(rng.random(), lightness, saturation))


@dataclass
class Theme:
    cue: str
    ground: Colour
    accent: Colour
    # Of entries, and then of givens.
    inks: tuple[Colour, Colour]
    fills: tuple[Colour, Colour]
    faces: tuple[str, str]

    @classmethod
    def any(cls, rng: random.Random) -> "Theme":
        cue, is_dark, (regular, bold) = rng.choice(CUES), rng.random() < 0.4, rng.choice(FAMILIES)
        lightness = rng.uniform(0.08, 0.28) if is_dark else rng.uniform(0.93, 1)
        ground = tone(rng, lightness, rng.choice((0, 0.2, 0.5)))
        ink = tone(rng, rng.uniform(0.86, 1) if is_dark else rng.uniform(0, 0.2), rng.random() / 2)
        accent, pale = tone(rng, 0.68 if is_dark else 0.4, 0.75), blend(ink, ground, 0.38)
        step = rng.uniform(0.06, 0.16) * rng.choice(
            (1, -1) if lightness > 0.17 and is_dark else (1,)
        )
        inks = {"colour": (accent, ink), "paler": (ink, pale), "darker": (pale, ink)}
        return cls(
            cue,
            ground,
            accent,
            inks.get(cue, (ink, ink)),
            (ground, blend(ground, ink, step) if cue == "fill" else ground),
            (regular, bold if cue == "weight" else regular),
        )


def screenshot(game: Game, theme: Theme, rng: random.Random) -> Image.Image:
    pitch, left, top = rng.randint(44, 100), rng.randint(6, 40), rng.randint(10, 160)
    picture = Image.new("RGB", (9 * pitch + 2 * left, 9 * pitch + 2 * top), theme.ground)
    pen, digits = ImageDraw.Draw(picture), game.givens | game.entries
    size, is_centred = round(pitch * rng.uniform(0.5, 0.8)), rng.random() < 0.25
    selected = rng.choice((None, game.wrong, rng.choice(CELLS)))
    shows_peers, shows_twins, shows_error = (rng.random() < share for share in (0.6, 0.5, 0.15))
    for cell in CELLS:
        x, y, is_given = left + cell % 9 * pitch, top + cell // 9 * pitch, cell in game.givens
        fill, ink = theme.fills[is_given], theme.inks[is_given]
        if selected is not None:
            is_twin = shows_twins and cell in digits and digits[cell] == digits.get(selected)
            is_peer = shows_peers and are_peers(cell, selected)
            fill = blend(fill, theme.accent, 0.3 if is_twin or cell == selected else 0.12 * is_peer)
        pen.rectangle((x, y, x + pitch, y + pitch), fill)
        middle = x + pitch / 2, y + pitch / 2
        if cell in digits:
            ink = (225, 60, 60) if shows_error and cell == game.wrong else ink
            pen.text(middle, digits[cell], ink, font(theme.faces[is_given], size), "mm")
        marks, small = game.marks.get(cell, ""), round(min(0.3 * pitch, 0.45 * size))
        if marks and is_centred:
            fitted = font(theme.faces[0], min(small, round(1.35 * pitch / len(marks))))
            pen.text(middle, marks, theme.inks[0], fitted, "mm")
        for mark in "" if is_centred else marks:
            down, across = divmod(int(mark) - 1, 3)
            place = x + pitch * (0.2 + 0.3 * across), y + pitch * (0.2 + 0.3 * down)
            pen.text(place, mark, theme.inks[0], font(theme.faces[0], small), "mm")
    thin, thick = (blend(theme.ground, theme.inks[1], rng.uniform(x, x + 0.3)) for x in (0.25, 0.6))
    bold = rng.randint(2, 4)
    for line in sorted(range(10), key=lambda line: line % 3 == 0):
        colour, width = (thin, 1 + pitch // 80) if line % 3 else (thick, bold)
        x, y = left + line * pitch, top + line * pitch
        pen.line((x, top, x, top + 9 * pitch), colour, width)
        pen.line((left, y, left + 9 * pitch, y), colour, width)
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the pictures")
    args = parser.parse_args()
    rng, pictures = random.Random(args.seed), {}
    with tempfile.TemporaryDirectory() as scratch:
        for number, game in enumerate(games(args.count, args.seed)):
            theme, ending = Theme.any(rng), rng.choice(("png", "png", "jpg"))
            path = (args.keep or Path(scratch)) / f"{number}-{theme.cue}.{ending}"
            screenshot(game, theme, rng).save(path, quality=88, compress_level=1)
            pictures[path] = game
        report("drawn screenshots", pictures)


if __name__ == "__main__":
    main()
