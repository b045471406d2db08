"""Whatever holds a picture gives the same grid, or an error that names the cause."""

import io
import pickle
from pathlib import Path

import numpy as np
import pytest
import sudolens
from PIL import Image

SAMPLE = Path("samples/newspaper.jpg")


def with_alpha(rgb):
    return np.dstack([rgb, np.full(rgb.shape[:2], 255, np.uint8)])


FORMS = {
    "str": lambda rgb: str(SAMPLE),
    "path": lambda rgb: SAMPLE,
    "bytes": lambda rgb: SAMPLE.read_bytes(),
    "memoryview": lambda rgb: memoryview(SAMPLE.read_bytes()),
    "file": lambda rgb: io.BytesIO(SAMPLE.read_bytes()),
    "pillow": lambda rgb: Image.open(SAMPLE),
    "palette": lambda rgb: Image.fromarray(rgb).quantize(64),
    "cmyk": lambda rgb: Image.fromarray(rgb).convert("CMYK"),
    "16 bits": lambda rgb: Image.fromarray(rgb[..., 1].astype(np.uint16) * 257),
    "grey": lambda rgb: rgb[..., 1],
    "one channel": lambda rgb: rgb[..., 1:2],
}

LAYOUTS = {
    "bgr": lambda rgb: (rgb[..., ::-1].copy(), True),
    "a view as bgr": lambda rgb: (rgb[..., ::-1], True),
    "a view of bgr": lambda rgb: (rgb[..., ::-1].copy()[..., ::-1], False),
    "rgba": lambda rgb: (with_alpha(rgb), False),
    "bgra": lambda rgb: (with_alpha(rgb[..., ::-1]), True),
    "fortran": lambda rgb: (np.asfortranarray(rgb), False),
    "strided": lambda rgb: (rgb.repeat(2, axis=1)[:, ::2], False),
    "bottom up": lambda rgb: (rgb[::-1].copy()[::-1], False),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read(form, rgb, label):
    [grid] = sudolens.scan(FORMS[form](rgb)).grids
    assert (grid["givens"], grid["solution"]) == (label["givens"], label["solution"])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_pixels(layout, rgb):
    array, bgr = LAYOUTS[layout](rgb)
    scan, plain = sudolens.scan(array, bgr=bgr), sudolens.scan(rgb)
    assert scan == plain
    assert np.array_equal(scan.overlay(), plain.overlay())


def test_a_pillow_image_is_turned_as_its_file_is(rgb, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(rgb)).save(tmp_path / "turned.jpg", exif=exif, quality=95)
    scan = sudolens.scan(Image.open(tmp_path / "turned.jpg"))
    assert (scan.height, scan.width) == rgb.shape[:2]
    corners = sudolens.scan(tmp_path / "turned.jpg").grids[0].corners
    assert np.allclose(scan.grids[0].corners, corners, atol=2)


@pytest.mark.parametrize("shape", [(1, 1), (1, 500, 3), (500, 2, 4), (64, 64)])
def test_no_grid_is_no_error(shape):
    scan = sudolens.scan(np.zeros(shape, np.uint8))
    assert (scan.status, scan.grids) == ("no_grid", [])


@pytest.mark.parametrize(
    ("picture", "error", "cause"),
    [
        (None, TypeError, "not NoneType"),
        (np.zeros((9, 9)), TypeError, "float64"),
        (Image.new("F", (9, 9)), TypeError, "float32"),
        (np.zeros(9, np.uint8), sudolens.PictureError, r"\(9,\)"),
        (np.zeros((3, 90, 90), np.uint8), sudolens.PictureError, r"\(3, 90, 90\)"),
        (np.zeros((0, 9, 3), np.uint8), sudolens.PictureError, r"\(0, 9, 3\)"),
        (np.broadcast_to(np.uint8(0), (10**6, 10**6)), sudolens.PictureError, "too large"),
        (io.StringIO(), TypeError, "binary"),
        (b"", sudolens.PictureError, "empty"),
        (b"\x89PNG\r\n\x1a\n and no more", sudolens.PictureError, "damaged"),
        ("README.md", sudolens.PictureError, "^README.md: "),
        ("missing.jpg", FileNotFoundError, "missing.jpg"),
        ("samples", IsADirectoryError, "samples"),
    ],
)
def test_a_bad_picture_is_named(picture, error, cause):
    with pytest.raises(error, match=cause) as caught:
        sudolens.scan(picture)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "chess"}, "rules are auto"),
        ({"reveal": "all"}, "nudge"),
        ({"page": 0}, "no page 0"),
        ({"corners": [1, 2]}, "four pairs"),
        ({"corners": np.full((4, 2), np.nan)}, "corners must"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        sudolens.scan(SAMPLE, **options)


def test_a_panic_is_an_ordinary_exception():
    native, source = sudolens.scan(SAMPLE)._origin.open()
    with pytest.raises(sudolens.Error, match="a fault in sudolens") as caught:
        native.straighten(source, 99, 28, False)
    assert caught.value.code == "internal"
