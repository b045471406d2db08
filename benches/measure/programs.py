"""Opens saved games in real programs, on the X display at hand, and scans their screenshots."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from .games import CELLS, Game, games, report

# Writes a game into a home folder, and gives the command that opens it.
Program = Callable[[Game, Path], list[str]]

# A window that is the same in two screenshots this many seconds apart has been drawn.
PAUSE = 1.5
# A screenshot of fewer bytes shows no grid yet, or only the menu that KSudoku starts with.
LEAST_BYTES = {"solo": 15_000, "gnome-sudoku": 15_000, "ksudoku": 400_000}


def solo(game: Game, home: Path) -> list[str]:
    clues = "".join(f"{game.givens[cell]}_" if cell in game.givens else "a" for cell in CELLS)
    moves = [f"R{cell % 9},{cell // 9},{digit}" for cell, digit in game.entries.items()]
    moves += [f"P{cell % 9},{cell // 9},{mark}" for cell, own in game.marks.items() for mark in own]
    fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        *(("VERSION", "1"), ("GAME", "Solo"), ("PARAMS", "3x3"), ("CPARAMS", "3x3")),
        ("DESC", clues.rstrip("_")),
        *((name, str(len(moves) + 1)) for name in ("NSTATES", "STATEPOS")),
        *(("MOVE", move) for move in moves),
    ]
    (home / "game.sav").write_text("".join(f"{key:8}:{len(text)}:{text}\n" for key, text in fields))
    return ["/usr/games/sgt-solo", str(home / "game.sav")]


def gnome_sudoku(game: Game, home: Path) -> list[str]:
    digits = game.givens | game.entries
    cells = [
        {
            "position": divmod(cell, 9),
            "value": int(digits.get(cell, 0)),
            "fixed": cell in game.givens,
            "earmarks": [int(mark) for mark in game.marks.get(cell, "")],
        }
        for cell in sorted(digits | game.marks)
    ]
    (folder := home / ".local/share/gnome-sudoku").mkdir(parents=True)
    saved = {"difficulty_category": "Medium", "time_elapsed": 60.5, "cells": cells}
    (folder / "savefile").write_text(json.dumps(saved))
    return ["/usr/games/gnome-sudoku"]


def ksudoku(game: Game, home: Path) -> list[str]:
    # It counts cells column by column.
    order = [cell % 9 * 9 + cell // 9 for cell in CELLS]

    def letters(digits: dict[int, str]) -> str:
        return "".join(chr(ord("a") + int(digits[c])) if c in digits else "_" for c in order)

    events = [f'index="{order[cell]}" value="{digit}"' for cell, digit in game.entries.items()]
    for cell, own in game.marks.items():
        markers = "".join("01"[digit in own] for digit in "123456789")
        events.append(f'index="{order[cell]}" markers="{markers}"')
    history = "".join(f"<simple-event {event}/>" for event in events)
    (home / "game.xml").write_text(
        '<!DOCTYPE ksudoku><ksudoku><game had-help="0" msecs-elapsed="60000"><puzzle>'
        '<graph order="9" type="sudoku" specific-type="Plain"/>'
        f"<values>{letters(game.givens)}</values>"
        f"<solution>{letters(dict(enumerate(game.solution)))}</solution>"
        f"</puzzle><history>{history}</history></game></ksudoku>"
    )
    return ["/usr/games/ksudoku", "--qwindowgeometry", "1000x800", str(home / "game.xml")]


PROGRAMS: dict[str, Program] = {"solo": solo, "gnome-sudoku": gnome_sudoku, "ksudoku": ksudoku}


def capture(name: str, game: Game, path: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"HOME": home, "GSETTINGS_BACKEND": "memory"}
        command, last = PROGRAMS[name](game, Path(home)), b""
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
            for _ in range(20):
                time.sleep(PAUSE)
                shot = subprocess.check_output(["import", "-window", "root", "-strip", "png:-"])
                if shot == last and len(shot) > LEAST_BYTES[name]:
                    break
                last = shot
            process.kill()
    path.write_bytes(last)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=25, help="games for each program")
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave or find the pictures")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for offset, name in enumerate(PROGRAMS):
            played = enumerate(games(args.count, args.seed + offset))
            pictures = {
                (args.keep or Path(scratch)) / f"{name}-{n}.png": game for n, game in played
            }
            for path, game in pictures.items():
                if not path.exists():
                    capture(name, game, path)
            report(name, pictures)


if __name__ == "__main__":
    main()
