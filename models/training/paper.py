"""Puzzles on paper: printed or drawn by hand, played or not, and answer keys."""

from dataclasses import replace

import numpy as np

from . import fonts, ruling
from .contract import Kind, Plane, Role
from .fonts import Type
from .hands import Hands
from .page import (
    BORDER,
    CELLS,
    Page,
    Rng,
    blurred,
    cloud,
    digit,
    hue,
    layer,
    middle,
    paint,
    pick,
    some,
    stamp,
)
from .puzzle import Puzzle
from .writing import YELLOW, Pen, Writer

EVERY_CELL = range(CELLS**2)


def tint(rng: Rng) -> np.ndarray:
    colour = hue(rng) if rng.random() < 0.4 else np.array([1, 0.8, 0.2])
    return 1 - (1 - colour) * min(rng.exponential(0.08), 0.45)


def blank(rng: Rng) -> Page:
    page = Page.of_colour(tint(rng))
    if rng.random() < 0.15:
        grid = page.pixels[:, BORDER:-BORDER, BORDER:-BORDER].copy()
        page.pixels *= rng.uniform(0.2, 0.9) * (1 - rng.random() * hue(rng))[:, None, None]
        page.pixels[:, BORDER:-BORDER, BORDER:-BORDER] = grid
    return page


def press(page: Page, ink: Plane, colour: np.ndarray, softness: float, rng: Rng) -> None:
    ink *= 1 - np.abs(cloud(rng, 110)) * np.float32(rng.uniform(0, 0.14))
    paint(page.pixels, blurred(ink, softness), colour)


def printers_ink(rng: Rng) -> np.ndarray:
    if rng.random() < 0.13:
        return hue(rng) * rng.uniform(0.35, 0.9) * (1, 0.6, 1) + 0.05
    return np.full(3, rng.uniform(0, 0.5 if rng.random() < 0.3 else 0.15))


def _shade(page: Page, puzzle: Puzzle, rng: Rng) -> None:
    for _ in range(pick(rng, (0, 1, 2), (0.68, 0.28, 0.04))):
        shade = 1 - rng.uniform(0.08, 0.45) * (1 - hue(rng) * pick(rng, (0, rng.random())))
        cells = puzzle.givens if rng.random() < 0.15 else ruling.decoration(rng).tolist()
        page.shaded.append(cells)
        for cell in cells:
            page.window(cell)[:] *= shade[:, None, None]


def show_through(page: Page, front: Type, contrast: float, rng: Rng) -> None:
    """Print on the back of the sheet, which is mirrored, or on the next sheet, which is not."""
    back = replace(front if rng.random() < 0.6 else Type.any(rng))
    is_text, is_mirrored = rng.random() < 0.22, rng.random() < 0.7
    ink, (dx, dy) = layer(), rng.normal(0, pick(rng, (0.04, 0.1, 0.25)), 2)
    if is_text:
        back = replace(back, height=rng.uniform(0.2, 0.9))
    for cell in some(rng, EVERY_CELL, rng.uniform(18, 81 if is_text else 42)):
        text = pick(rng, fonts.LETTERS) if is_text else digit(rng)
        x, y = middle(cell)
        stamp(ink, back.scaled(text), x + dx, y + dy)
    if rng.random() < 0.4:
        ink = np.maximum(ink, np.roll(ruling.printed(rng), rng.integers(-14, 15, 2), (0, 1)))
    strength = rng.uniform(0.03, 0.16) if rng.random() < 0.4 else rng.uniform(0.16, 0.5)
    ink = blurred(ink[:, ::-1] if is_mirrored else ink, rng.uniform(0.5, 1.8))
    page.pixels *= 1 - ink * np.float32(strength * contrast * (0.6 if is_text else 1))


def _typeset(
    page: Page, ink: Plane, type_: Type, cells: list[int], role: Role, puzzle: Puzzle, rng: Rng
) -> None:
    for cell in cells:
        text = pick(rng, puzzle.alphabet)
        page.label(cell, Kind.PRINTED, role, text, type_.set(ink, text, cell, rng))
    page.detail = min(page.detail, type_.height)


def _print(page: Page, puzzle: Puzzle, type_: Type, colour: np.ndarray, rng: Rng) -> None:
    softness = rng.triangular(0.2, 0.3, 1.3 if rng.random() < 0.8 else 4.2 * type_.height)
    lines, givens = ruling.printed(rng), puzzle.givens
    for _ in range(rng.integers(10)):
        along, out = rng.uniform(0, CELLS), pick(rng, (-0.35, CELLS + 0.35))
        stamp(lines, type_.scaled(pick(rng, fonts.LETTERS)), *rng.permutation([along, out]))
    if rng.random() < 0.04:
        # Some papers print their givens in two colours.
        second, chosen = layer(), set(ruling.decoration(rng)) | set(some(rng, givens, 6))
        _typeset(page, second, type_, [c for c in givens if c in chosen], Role.GIVEN, puzzle, rng)
        press(page, second, hue(rng) * 0.7, softness, rng)
        givens = [cell for cell in givens if cell not in chosen]
    if rng.random() < 0.2:
        press(page, lines, printers_ink(rng), softness, rng)
        lines = layer()
    _typeset(page, lines, type_, givens, Role.GIVEN, puzzle, rng)
    press(page, lines, colour, softness, rng)


def play(
    page: Page, entries: list[int], empty: list[int], hands: Hands, pen: Pen, rng: Rng
) -> None:
    """One or two people enter digits, make notes and change their minds."""
    writers = [Writer(page, hands.any(rng), pen, rng)]
    if rng.random() < 0.25:
        other_pen = Pen.pencil(rng, darkest=0.55) if rng.random() < 0.5 else Pen.ink(rng)
        if rng.random() < 0.12:
            other_pen = Pen(rng.normal(YELLOW, 0.04), 1, rng.uniform(0.05, 0.1), 0.03)
        writers.append(Writer(page, hands.any(rng), other_pen, rng))
        if rng.random() < 0.7:
            writers[1].hand, writers[1].height = writers[0].hand, writers[0].height
    first, last = writers[0], writers[-1]
    second_share, slip_share = rng.uniform(0.06, 0.5), pick(rng, (0, 0.05, 0.25), (0.58, 0.3, 0.12))
    ghost_share = pick(rng, (0, 0.04, 0.15, 0.6), (0.45, 0.36, 0.15, 0.04))
    for cell in entries:
        writer = last if rng.random() < second_share else first
        if rng.random() < slip_share:
            if rng.random() < 0.3:
                writer.overwrite(cell)
            else:
                writer.strike_out(cell, is_replaced=rng.random() < 0.45)
        elif rng.random() < ghost_share / 2:
            writer.rub_out(cell)
        else:
            writer.write(cell)
    for cell in some(rng, entries + empty, ghost_share * len(entries + empty) / 2):
        first.rub_out(cell)
    if rng.random() < 0.45 or not entries:
        noter, share = pick(rng, writers), rng.random() ** 2
        for cell in some(rng, empty, 1 + share * len(empty)):
            noter.mark(cell)
        for cell in some(rng, entries, pick(rng, (0, share)) * len(entries)):
            noter.mark(cell)
    for cell in some(rng, EVERY_CELL, rng.exponential(3.5)):
        first.stray(cell)
    for writer in writers:
        writer.finish()


def printed(hands: Hands, rng: Rng) -> Page:
    page, puzzle = blank(rng), Puzzle.any(rng, played_share=0.74)
    imitates_hand = puzzle.alphabet[-1] == "9" and rng.random() < 0.07
    type_ = Type.any(rng, "hand" if imitates_hand else "print")
    colour = printers_ink(rng)
    _shade(page, puzzle, rng)
    if rng.random() < 0.34:
        show_through(page, type_, 1 - colour.min(), rng)
    use = pick(rng, ("play", "key", "grey key", "typed"), (0.87, 0.05, 0.03, 0.05))
    if use == "key":
        puzzle.givens = list(EVERY_CELL)
    _print(page, puzzle, type_, colour, rng)
    for cell in page.cells(Kind.PRINTED) if imitates_hand else []:
        page.labels[cell].kind = Kind.HANDWRITTEN
    if use == "grey key":
        light = pick(rng, fonts.weights_of(type_.face)[:3])
        answers, lighter = layer(), replace(type_, face=pick(rng, (light, type_.face)), spread=0)
        _typeset(page, answers, lighter, puzzle.entries + puzzle.empty, Role.GIVEN, puzzle, rng)
        press(page, answers, colour + (1 - colour) * rng.uniform(0.15, 0.6), 0.4, rng)
    elif use == "typed":
        answers = layer()
        _typeset(page, answers, Type.any(rng), puzzle.entries, Role.ENTRY, puzzle, rng)
        press(page, answers, Pen.ink(rng).colour, 0.3, rng)
    elif use == "play" and (puzzle.entries or rng.random() < 0.12):
        play(page, puzzle.entries, puzzle.empty, hands, Pen.any(rng), rng)
    return page


def noted(hands: Hands, rng: Rng) -> Page:
    """Handwritten marks in every cell, by a different writer in each band."""
    page = blank(rng)
    press(page, ruling.printed(rng), printers_ink(rng), 0.4, rng)
    for band in np.split(np.array(EVERY_CELL), 3):
        writer = Writer(page, hands.any(rng), Pen.any(rng), rng)
        for cell in band.tolist():
            writer.mark(cell)
        writer.finish()
    page.detail = 0.3
    return page


def hand_drawn(hands: Hands, rng: Rng) -> Page:
    """A puzzle copied out by hand, on its own lines or into a printed grid."""
    page, puzzle = blank(rng), Puzzle.any(rng, played_share=0.5)
    pen = Pen.ink(rng) if rng.random() < 0.8 else Pen.pencil(rng)
    copyist = Writer(page, hands.any(rng), pen, rng)
    if rng.random() < 0.35:
        press(page, ruling.printed(rng), printers_ink(rng), 0.4, rng)
    else:
        if rng.random() < 0.45:
            paint(page.pixels, ruling.exercise_book(rng), (0.2, 0.25, rng.uniform(0.25, 0.7)))
        ruling.by_hand(copyist.ink, pen.width * rng.uniform(0.7, 1.2), rng)
    if rng.random() < 0.1:
        show_through(page, Type.any(rng, "hand"), 0.6 * pen.opacity, rng)
    # Entries in the clues' own hand and pen cannot be told from them, and so count as givens.
    other_pen = Pen.any(rng)
    contrast = np.abs((1 - pen.colour) * pen.opacity - (1 - other_pen.colour) * other_pen.opacity)
    is_one_pen = contrast.max() < 0.25 or other_pen.opacity > pen.opacity + 0.2
    for cell in puzzle.givens + (puzzle.entries if is_one_pen else []):
        copyist.write(cell, Role.GIVEN)
    if puzzle.entries and not is_one_pen:
        play(page, puzzle.entries, puzzle.empty, hands, other_pen, rng)
    else:
        for cell in some(rng, puzzle.empty, pick(rng, (0, 1, 2), (7, 2, 1))):
            pick(rng, (copyist.rub_out, copyist.stray))(cell)
        for cell in some(rng, puzzle.empty, rng.uniform(1, 25) * (rng.random() < 0.1)):
            copyist.mark(cell)
        for cell in some(rng, puzzle.empty, rng.random() < 0.12):
            copyist.strike_out(cell, is_replaced=False)
    copyist.finish()
    return page
