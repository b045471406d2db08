"""Games in progress that hold one wrong entry, and how a scan of each is scored."""

import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from .common import Record, records

CELLS = range(81)


def are_peers(a: int, b: int) -> bool:
    return a // 9 == b // 9 or a % 9 == b % 9 or (a // 27, a % 9 // 3) == (b // 27, b % 9 // 3)


def name(cell: int) -> str:
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


@dataclass
class Game:
    solution: str
    givens: dict[int, str]
    entries: dict[int, str]
    wrong: int
    marks: dict[int, str]


def _played(puzzle: str, solution: str, rng: random.Random) -> Game:
    givens = {cell: digit for cell, digit in enumerate(puzzle) if digit != "."}
    free = rng.sample([cell for cell in CELLS if cell not in givens], 81 - len(givens))
    # Easy puzzles have clues to spare.
    for _ in range(rng.choice((0, 0, 4, 10))):
        cell = free.pop()
        givens[cell] = solution[cell]
    count = rng.randint(1, 3) if rng.random() < 0.2 else rng.randint(4, len(free))
    entries, wrong = {cell: solution[cell] for cell in free[:count]}, free[0]

    def allowed(cell: int) -> set[str]:
        placed = (givens | entries).items()
        return set("123456789") - {d for at, d in placed if at != cell and are_peers(at, cell)}

    # Most slips break no rule that shows.
    quiet = sorted(allowed(wrong) - {solution[wrong]}) if rng.random() < 0.7 else []
    entries[wrong] = rng.choice(quiet or sorted(set("123456789") - {solution[wrong]}))
    noted = free[count:][: rng.choice((0, 0, 6, 81))]
    marks = {cell: "".join(sorted(allowed(cell))) for cell in noted if allowed(cell)}
    return Game(solution, givens, entries, wrong, marks)


def games(count: int, seed: int) -> list[Game]:
    rng = random.Random(seed)
    puzzles = records("generate", "--count", count, "--seed", seed)
    solved = records("solve", "-", text="\n".join(puzzle["givens"] for puzzle in puzzles))
    pairs = zip(puzzles, solved, strict=True)
    return [_played(puzzle["givens"], answer["solution"], rng) for puzzle, answer in pairs]


def outcome(game: Game, scan: Record) -> Counter[str]:
    tally = Counter(games=1, noted=len(game.marks))
    for grid in scan["grids"][:1]:
        mistakes, marks = set(grid["mistakes"]), grid.get("marks", {})
        tally["wrong"] += grid["solution"] not in (None, game.solution)
        tally["blamed"] += bool(mistakes - {name(game.wrong)})
        tally["found"] += name(game.wrong) in mistakes
        tally["roles"] += {c for c in CELLS if grid["givens"][c : c + 1] != "."} == set(game.givens)
        tally["marks"] += sum(marks.get(name(cell)) == own for cell, own in game.marks.items())
    return tally


def report(title: str, pictures: dict[Path, Game]) -> None:
    total: Counter[str] = Counter()
    for (path, game), scan in zip(pictures.items(), records("scan", *pictures), strict=True):
        total.update(tally := outcome(game, scan))
        if tally["wrong"] or tally["blamed"] or not tally["found"]:
            print(f"    {path.name}", [grid["status"] for grid in scan["grids"]], dict(+tally))
    print(
        f"{title}: of {total['games']} games, {total['wrong']} wrong, {total['blamed']} blamed",
        f"falsely, the mistake found in {total['found']}, the givens exact in {total['roles']};",
        f"marks exact in {total['marks']} of {total['noted']} cells",
    )
