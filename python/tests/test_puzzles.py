"""Puzzles without pictures, and comparisons with them."""

import io
import json
import pickle
from xml.etree import ElementTree

import cv2
import numpy as np
import pandas as pd
import pytest
import sudolens

SAMPLE = "samples/newspaper.jpg"


@pytest.fixture
def givens(label):
    return np.array([int(each) for each in label["givens"].replace(".", "0")]).reshape(9, 9)


FORMS = {
    "array": lambda givens: givens,
    "flat": np.ravel,
    "floats": lambda givens: np.where(givens, givens, np.nan),
    "lists": np.ndarray.tolist,
    "rows": list,
    "strings": lambda givens: givens.astype(str),
    "printed": str,
    "frame": pd.DataFrame,
    "csv": lambda givens: pd.DataFrame(givens).to_csv(header=False, index=False).encode("utf-16"),
    "masked": lambda givens: np.ma.masked_equal(np.where(givens, givens, 99), 99),
    "file": lambda givens: io.StringIO(str(givens)),
    "record": lambda givens: {"puzzle": givens},
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_solved(form, givens, label):
    solved = sudolens.solve(FORMS[form](givens))
    assert np.array_equal(solved.givens, givens)
    assert solved["solution"] == label["solution"]


def test_records_equal_the_commands(label, command, tmp_path):
    text, wrong = label["givens"], label["givens"].replace("3", "8", 1)
    assert [sudolens.check(wrong)] == command("check", text=wrong)
    assert [sudolens.check(text, rules_only=True)] == command("check", "--rules-only", text=text)
    assert [sudolens.solve(text, reveal="hint")] == command("solve", "--reveal=hint", text=text)
    explained = sudolens.solve(text, rate=True, explain=True)
    assert [explained] == command("solve", "--rate", "--explain", text=text)
    assert [sudolens.compare(wrong, SAMPLE)] == command("check", "--against", SAMPLE, text=wrong)
    made = sudolens.generate("hard", seed=7)
    assert [made] == command("generate", "--difficulty=hard", "--seed=7")

    path = tmp_path / "list.txt"
    path.write_text(f"{text}\n{text[:-1]}\n{wrong}\n" * 7)
    assert sudolens.check_many(path) == command("check", path)
    assert sudolens.solve_many(path) == command("solve", path)


def test_a_scanned_grid_keeps_its_rules_and_entries():
    for name in "variants/killer", "variants/jigsaw", "played":
        [grid] = sudolens.scan(f"samples/{name}.jpg").grids
        solved = sudolens.solve(grid)
        assert (solved.status, solved.rules, solved.cages) == ("solved", grid.rules, grid.cages)
        assert (solved["solution"], solved["entries"]) == (grid["solution"], grid["entries"])


def test_many_keep_their_places(givens, label):
    puzzles = [givens, "no puzzle", label["givens"], givens[:8]]
    assert [each.status for each in sudolens.check_many(iter(puzzles))] == ["solved", "error"] * 2
    assert sudolens.solve_many([]) == sudolens.check_many([]) == []


def test_a_samurai_is_five_grids():
    grids = sudolens.scan("samples/variants/samurai.jpg").grids
    solved = sudolens.solve_many(grids)
    assert [each.status for each in solved] == ["solved"] * 5
    assert [each["solution"] for each in solved] == [grid["solution"] for grid in grids]


def test_marks_and_doubts_come_through(label):
    record = {"givens": label["givens"], "marks": {"r1c1": "14"}}
    assert sudolens.solve(record).marks == {"r1c1": "14"}
    doubted = sudolens.solve({**record, "status": "uncertain"})
    assert (doubted.status, doubted.solution) == ("uncertain", None)


def changed(givens, value):
    return np.where(np.arange(81).reshape(9, 9) == 2, value, givens)


@pytest.mark.parametrize(
    ("spoil", "error", "cause"),
    [
        (
            lambda givens: givens[:, :8],
            sudolens.PuzzleError,
            r"^an array of shape \(9, 8\): 9 rows",
        ),
        (lambda givens: changed(givens, 10), sudolens.PuzzleError, "10"),
        (lambda givens: changed(givens, 259), sudolens.PuzzleError, "259"),
        (lambda givens: changed(givens, -3), sudolens.PuzzleError, "-3"),
        (lambda givens: changed(givens, 2.5), sudolens.PuzzleError, r"2\.5"),
        (lambda givens: np.stack([givens, givens]), sudolens.PuzzleError, "2 grids"),
        (lambda givens: "README.md", sudolens.PuzzleError, "pass a pathlib.Path"),
        (lambda givens: "", sudolens.PuzzleError, "no "),
        (lambda givens: givens > 0, TypeError, "bool"),
        (lambda givens: None, TypeError, "NoneType"),
        (lambda givens: {1, 2}, TypeError, "set"),
    ],
)
def test_a_bad_puzzle_is_named(spoil, error, cause, givens):
    with pytest.raises(error, match=cause):
        sudolens.solve(spoil(givens))


def test_bad_options_are_named(givens):
    with pytest.raises(ValueError, match="explain"):
        sudolens.solve(givens, reveal="hint", explain=True)
    with pytest.raises(ValueError, match="easy, medium"):
        sudolens.generate("fiendish")
    with pytest.raises(ValueError, match="seed"):
        sudolens.generate(seed=-1)


def test_a_comparison_names_the_cell(givens, rgb):
    scan = sudolens.scan(rgb, reveal="none")
    assert sudolens.compare(givens, scan).verdict == "agrees"
    assert sudolens.compare(givens.T, scan).orientation == "transposed"
    assert sudolens.compare(givens, 0 * rgb).photo_status == "no_grid"
    comparison = pickle.loads(pickle.dumps(sudolens.compare(changed(givens, 8), scan)))
    assert comparison.verdict == "differs"
    rows = pd.DataFrame(comparison.differences)[["cell", "text", "photo"]]
    assert rows.to_numpy().tolist() == [["r1c3", 8, 3]]

    page = ElementTree.fromstring(comparison._repr_html_().replace("<br>", "<br/>"))
    tinted = [each for each in page.findall(".//{*}rect") if each.get("fill") != "#fff"]
    assert [(each.get("x"), each.get("y")) for each in tinted] == [("80", "0")]
    assert "r1c3: 8 in the text, 3 in the photo" in "".join(page.itertext())


def test_an_engines_boxes_are_compared(givens):
    scan = sudolens.scan(SAMPLE)
    square = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]])
    warp = cv2.getPerspectiveTransform(9 * square, np.float32(scan.grids[0].corners))

    def box(row, column):
        return np.int32(
            cv2.perspectiveTransform((square / 2 + 0.25 + (column, row))[None], warp)[0]
        )

    boxes = [(box(*at), str(givens[*at]), np.float64(0.9)) for at in np.argwhere(givens)]
    assert np.array_equal(sudolens.compare(boxes, scan).givens, givens)


def test_a_board_shows_its_digits_and_sums():
    def texts(result):
        page = ElementTree.fromstring(result._repr_html_())
        return [each.text for each in page.findall(".//{*}text")]

    made = sudolens.generate("easy", seed=1)
    assert "".join(texts(made)) == made["givens"].replace(".", "")
    killer = {"size": 4, "cages": [{"sum": 7, "cells": ["r1c1", "r1c2"]}], "rules": ["killer"]}
    assert texts(sudolens.check(json.dumps(killer))) == ["7"]
