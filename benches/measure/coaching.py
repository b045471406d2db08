"""Coaching from screenshots of pencil marks: python -m benches.measure.coaching FOLDER

Each picture is scanned for a hint, which is checked against the labelled marks. The game is then
played to the end from the marks that were read, by hints alone, and a mark is rubbed out of each
cell in turn. The run fails if a player is blamed falsely, or a step is false or not new.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from .common import Record, labelled, records, solution_of

Marks = dict[str, str]
# No game has more steps: each fills a cell or rubs out a mark.
MOST_STEPS = 81 * 9


def place(cell: str) -> int:
    return (int(cell[1]) - 1) * 9 + int(cell[3]) - 1


def hints(games: list[Record]) -> list[Record]:
    return records("solve", "--reveal", "hint", text="".join(json.dumps(g) + "\n" for g in games))


def is_sound(hint: Record, game: Record, solution: str) -> bool:
    """Whether a hint from full marks is one step that is true, and that has not been made."""
    cell, marks = hint["cell"], game["marks"]
    right, entry = solution[place(cell)], game["entries"][place(cell)]
    if hint["kind"] == "place":
        return entry == "." and str(hint["digit"]) == right and not hint["steps"]
    if hint["kind"] == "fix":
        return entry not in (".", right) or right not in marks.get(cell, right)
    gone = [(e["cell"], str(e["digit"])) for step in hint["steps"] for e in step["eliminations"]]
    is_new = all(digit in marks.get(at, "") for at, digit in gone)
    return len(hint["steps"]) == 1 and is_new and all(solution[place(c)] != d for c, d in gone)


def follow(hint: Record, game: Record) -> Record:
    cell, marks, entries = hint["cell"], dict(game["marks"]), list(game["entries"])
    if hint["technique"] == "lost_mark":
        marks[cell] = "".join(sorted(marks[cell] + str(hint["digit"])))
    elif hint["kind"] != "eliminate":
        entries[place(cell)] = str(hint["digit"] or ".")
        marks.pop(cell, None)
    for gone in (gone for step in hint["steps"] for gone in step["eliminations"]):
        marks[gone["cell"]] = marks.get(gone["cell"], "").replace(str(gone["digit"]), "")
    left = {cell: digits for cell, digits in marks.items() if digits}
    return {**game, "entries": "".join(entries), "marks": left}


def play(game: Record, solution: str, counts: Counter[str]) -> None:
    for _ in range(MOST_STEPS):
        [record] = hints([game])
        if not record["hint"]:
            break
        counts["steps played"] += 1
        if record["notation"] == "full":
            counts["unsound steps"] += not is_sound(record["hint"], game, solution)
        game = follow(record["hint"], game)
    counts["games finished"] += record["finished"]


def rub_out(game: Record, solution: str, counts: Counter[str]) -> None:
    marks: Marks = game["marks"]
    cells = [c for c, m in marks.items() if len(m) > 1 and c not in game["doubtful_marks"]]
    slips = [{**marks, cell: marks[cell].replace(solution[place(cell)], "")} for cell in cells]
    for cell, record in zip(cells, hints([{**game, "marks": m} for m in slips]), strict=True):
        counts["marks rubbed out"] += 1
        counts["of those, found"] += cell in record["mark_mistakes"]


def coach(label: Record, counts: Counter[str]) -> str:
    [truth] = label["grids"]
    [scan] = records("scan", label["path"], "--reveal", "hint")
    grid = next((grid for grid in scan["grids"] if grid["hint"]), None)
    if grid is None:
        return "no hint"
    solution = solution_of(truth["givens"])
    is_lost = {cell: solution[place(cell)] not in m for cell, m in truth["marks"].items()}
    counts["false blames"] += sum(not is_lost.get(cell) for cell in grid["mark_mistakes"])
    if grid["notation"] == "full":
        counts["taken as full"] += 1
        seen = {"entries": truth["entries"] or "." * 81, "marks": truth["marks"]}
        counts["unsound steps"] += not is_sound(grid["hint"], seen, solution)
        game = {field: grid[field] for field in ("givens", "entries", "marks", "doubtful_marks")}
        rub_out(game, solution, counts)
        play({**game, "doubtful_marks": []}, solution, counts)
    return f"{grid['notation']}, {grid['hint']['technique']}"


def main() -> int:
    counts: Counter[str] = Counter()
    for label in labelled(Path(sys.argv[1])):
        print(f"{label['file']}: {coach(label, counts)}")
    for name, count in counts.items():
        print(f"{name:18}{count:6}")
    is_unfinished = counts["games finished"] < max(counts["taken as full"], 1)
    is_missed = counts["of those, found"] < counts["marks rubbed out"]
    return int(is_unfinished or is_missed or counts["false blames"] + counts["unsound steps"] > 0)


if __name__ == "__main__":
    sys.exit(main())
