"""Digits drawn as pen strokes, in American and European forms that the data sets lack."""

import numpy as np
from numpy.typing import NDArray

from .page import Rng

# Each pair of figures is x and y on a 0-9 box. A curve runs through the points of a stroke;
# "|" lifts the pen or turns a sharp corner.
FORMS = {
    1: ["50 59", "50 55 49", "23 50|50 59", "05 33 60|60 69", "08 34 50|50 65 79",
        "22 50|50 59|19 99", "31 50|50 59", "14 42 60|60 55 49", "08 24 50|50 75 99"],
    2: ["12 40 71 73 46 09|09 99", "02 30 70 84 38 09 07 37 69 98", "11 50 72 55 19|19 48 98",
        "10 80|80 19|19 99", "22 11 40 82 65 18 29 47 79 99", "13 21 50 71 64 29|29 69 88",
        "01 40 81 75 39 18 37 68", "11 50 82 66 39 28 47 98", "02 40 81 65 29|29 68",
        "21 60 82 57 19 08 36 78", "01 50 71 46 28 49 88"],
    3: ["11 40 71 63 34|34 75 87 59 08", "10 80|80 34|34 75 87 59 18",
        "12 30 70 72 44|44 84 97 69 29 07", "20 60 72 44|44 76 68 19"],
    4: ["60 06|06 96|60 69", "20 13 05|05 95|70 79", "30 06|06 96|63 69",
        "10 14 35 74|70 75 79", "50 23 06 26 96|64 59", "69 60|60 06|06 95", "40 07|07 97|55 59"],
    5: ["20 14|14 53 86 68 39 08|20 90", "80 20|20 24|24 64 87 59 18",
        "90 40 22 34 75 77 49 08", "30 23|23 65 77 49 18|31 90", "20 14|14 54 76 58 19|20 80"],
    6: ["70 31 15 28 59 87 65 35 17", "50 23 17 39 78 76 55 37 49", "81 50 22 16 39 78 86 54 16",
        "60 24 17 49 87 75 26"],
    7: ["00 90|90 39", "00 80|80 49|25 85", "02 00|00 90|90 64 49", "11 40 80|80 55 39|15 95",
        "12 10|10 80|80 59|35 85", "01 31 80|80 65 69", "10 41 80|80 39|24 84",
        "00 50 71 64 49|05 96"],
    8: ["71 40 11 34 76 78 49 18 26 63 71", "40 12 44 72 40|44 17 49 87 44",
        "80 30 12 45 77 49 17 45 81", "61 30 22 55 68 39 17 44 72 60",
        "50 21 34 57 39 17 54 90", "60 31 44 67 49 27 44 71 60"],
    9: ["71 40 11 13 44 72|70 79", "71 40 11 13 44 72|71 76 59 18", "81 50 12 24 54 81|81 49",
        "72 54 24 12 40 71 85 68 39 08", "60 21 03 25 63 70|70 65 69", "70 30 12 34 73|71 87 69 29",
        "61 31 14 35 72|71 76 49 08", "80 40 12 23 62 80|80 55 39", "71 30 02 24 72|70 74 69"],
}  # fmt: skip


def _curve(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """A Catmull-Rom spline through the points."""
    padded = np.vstack([points[:1], points, points[-1:]])
    a, b, c, d = (padded[i : len(padded) - 3 + i, None] for i in range(4))
    t = np.linspace(0, 1, 7)[None, :, None]
    spline = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.asarray(spline).reshape(-1, 2)


def paths(form: str, rng: Rng) -> list[NDArray[np.float64]]:
    """One fresh instance of a form."""
    # Jitter belongs to the point, so strokes that share one still meet.
    jitter = rng.normal(0, rng.uniform(0.2, 0.5), (10, 10, 2))
    size = np.array([rng.uniform(0.5, 0.85), 1.0])
    strokes = []
    for stroke in form.split("|"):
        cells = [(int(pair[0]), int(pair[1])) for pair in stroke.split()]
        points = np.array([np.array(cell) + jitter[cell] for cell in cells])
        strokes.append(_curve(points + rng.normal(0, 0.12, 2)) * size)
    return strokes
