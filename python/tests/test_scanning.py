"""Scans, their crops, batches and videos."""

import itertools
import pickle
import shutil
import signal
import sys
import threading

import cv2
import numpy as np
import pandas as pd
import pytest
import sudolens


@pytest.mark.parametrize(
    ("sample", "options", "flags"),
    [
        ("played", {}, []),
        ("played", {"reveal": "hint", "rate": True}, ["--reveal", "hint", "--rate"]),
        ("page", {"reveal": "none", "correct": False}, ["--reveal", "none", "--no-correct"]),
        ("variants/killer", {}, []),
        ("variants/6x6", {"rules": "classic"}, ["--rules", "classic"]),
    ],
)
def test_a_record_equals_the_commands(sample, options, flags, command):
    path = f"samples/{sample}.jpg"
    assert [sudolens.scan(path, **options).to_dict()] == command("scan", path, *flags)


def test_digits_are_arrays(rgb, label):
    [grid] = sudolens.scan(rgb).grids
    assert (grid.givens.dtype, grid.givens.shape) == (np.uint8, (9, 9))
    assert "".join(map(str, grid.givens.flat)) == label["givens"].replace(".", "0")
    assert not grid.entries.any()
    assert sudolens.scan(rgb, reveal="none").grids[0].solution is None

    [large] = sudolens.scan("samples/variants/16x16.jpg").grids
    assert sorted(large.solution[0]) == list(range(1, 17))
    assert np.array_equal(sudolens.solve(large.givens).solution, large.solution)
    assert large.cells(8).shape == (16, 16, 8, 8)


def test_corners_say_where_a_grid_is(rgb, label):
    corners = np.array(sudolens.scan(rgb).grids[0].corners)
    assert sudolens.scan(rgb, corners=corners).grids[0]["givens"] == label["givens"]


def test_cells_stay_on_a_curled_and_turned_page(rgb):
    y, x = np.indices(rgb.shape[:2], np.float32)
    curled = cv2.remap(rgb, x, y + 14 * np.sin(x / 110), cv2.INTER_LINEAR)
    [flat], [grid] = sudolens.scan(rgb).grids, sudolens.scan(np.rot90(curled)).grids
    cells = grid.cells()
    assert (cells.dtype, cells.shape) == (np.uint8, (9, 9, 28, 28))
    contrast = cells[..., 6:-6, 6:-6].std(axis=(2, 3))
    assert contrast[grid.givens > 0].min() > contrast[grid.givens == 0].max()
    for one, other in zip(cells[grid.givens > 0], flat.cells()[flat.givens > 0], strict=True):
        assert np.corrcoef(one[4:-4, 4:-4].flat, other[4:-4, 4:-4].flat)[0, 1] > 0.6


def test_cells_have_a_size_and_a_colour(rgb):
    rgb[..., 2] //= 2
    [grid] = sudolens.scan(rgb).grids
    red, _, blue = grid.cells(12, colour=True).reshape(9 * 9 * 12 * 12, 3).mean(axis=0)
    assert red > 1.5 * blue
    with pytest.raises(ValueError, match="1 to 256"):
        grid.cells(0)


def test_cells_never_come_from_another_picture(rgb, tmp_path):
    [grid] = sudolens.scan(rgb).grids
    before = grid.cells()
    rgb[:] = 0
    assert np.array_equal(grid.cells(), before)

    path = shutil.copy("samples/newspaper.jpg", tmp_path)
    [grid] = sudolens.scan(path).grids
    shutil.copy("samples/played.jpg", path)
    with pytest.raises(sudolens.PictureError, match="has changed"):
        grid.cells()


def test_results_pickle_and_tabulate(rgb, label):
    for scan in sudolens.scan(rgb), sudolens.scan("samples/page.jpg"):
        copy, grid = pickle.loads(pickle.dumps((scan, scan.grids[-1])))
        assert copy == scan
        assert np.array_equal(copy.overlay(), scan.overlay())
        assert np.array_equal(grid.cells(), scan.grids[-1].cells())
    assert list(pd.DataFrame(scan.grids)["kind"]) == ["puzzle", "puzzle", "answer_key"]
    assert list(pd.DataFrame([scan])["source"]) == ["samples/page.jpg"]


def test_the_overlay_shows_only_what_is_revealed(rgb):
    assert np.array_equal(sudolens.scan(rgb, reveal="none").overlay(), rgb)
    scan = sudolens.scan(rgb)
    assert not np.array_equal(scan.overlay(), rgb)
    assert np.array_equal(scan.overlay(bgr=True)[..., ::-1], scan.overlay())
    preview = cv2.imdecode(np.frombuffer(scan._repr_png_(), np.uint8), cv2.IMREAD_COLOR)
    assert np.array_equal(preview, scan.overlay(bgr=True))


def test_a_document_has_pages(book, command):
    pages = list(sudolens.scan_many(book))
    assert [page.to_dict() for page in pages] == command("scan", book)
    assert [len(page.grids) for page in pages] == [1, 1]
    assert sudolens.scan(book, page=2) == pages[1]
    assert sudolens.compare(pages[1].grids[0].givens, book, page=2)["photo_page"] == 2
    with pytest.raises(sudolens.PictureError, match="2 pages"):
        sudolens.scan(book)


def test_a_batch_keeps_its_order_past_bad_files(command):
    paths = ["samples/page.jpg", "missing.jpg", "README.md", "samples/newspaper.jpg"]
    scans = list(sudolens.scan_many(paths, jobs=3))
    assert [scan.status for scan in scans] == ["ok", "error", "error", "ok"]
    assert [scan.to_dict() for scan in scans] == command("scan", *paths)
    assert scans[1]._repr_png_() is None


def test_a_batch_takes_a_stack_or_one_array(rgb):
    assert [scan.status for scan in sudolens.scan_many(np.stack([rgb, 0 * rgb]))] == [
        "ok",
        "no_grid",
    ]
    assert [scan.status for scan in sudolens.scan_many(rgb)] == ["ok"]


def test_an_endless_batch_can_be_interrupted(rgb, ctrl_c):
    taken = itertools.count()
    with pytest.raises(KeyboardInterrupt):
        for _ in sudolens.scan_many((rgb for _ in taken), jobs=2):
            signal.raise_signal(ctrl_c)
    assert next(taken) <= 6


def test_the_lock_is_released(rgb):
    scanner, events = sudolens._core.Scanner("auto", "none", False, True), []
    source = sudolens._core.Source.from_pixels(rgb.tobytes(), rgb.shape, False)

    def work():
        for _ in range(500):
            if not events:
                scanner.scan(source, "-", None, None)
        events.append("worker")

    # With no forced switches, this thread runs again only once the worker lets go or ends.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=work)
        worker.start()
        events.append("caller")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["caller", "worker"]


def test_a_tracker_follows_a_moving_page(rgb, label):
    tracker = sudolens.Tracker()
    scans = [tracker.update(np.roll(rgb, 3 * step, axis=1)) for step in range(5)]
    assert [scan.frame for scan in scans] == [1, 2, 3, 4, 5]
    first, last = scans[0].grids[0], scans[-1].grids[0]
    assert last["solution"] == label["solution"]
    assert np.allclose(np.subtract(last.corners, first.corners), [12, 0], atol=3)
    assert last.cells().shape == (9, 9, 28, 28)
    copy = pickle.loads(pickle.dumps(last))
    assert copy == last
    with pytest.raises(sudolens.Error, match="no picture"):
        copy.cells()
