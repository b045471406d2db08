"""What the model takes and gives. src/recognize holds the other side."""

from enum import IntEnum
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.float32]
Pixels = NDArray[np.uint8]

VERSION = "3"
SIZES = (4, 6, 8, 9, 12, 16)
# A crop's side, and the cell's side within it, in pixels.
SIDE = 32
PITCH = 27
# A cell's side in `sheet`, in pixels.
SHEET_PITCH = 32
# The side of a crop of small print, in pixels.
CLOSE = 64
# Where those crops start and end in their cell, and the part that an enlarged grid shows of it.
CORNER_SPAN = (-0.05, 0.67)
MARKS_SPAN = (-0.04, 1.04)
ENLARGED_SPAN = (0.22, 0.78)
TURNS = 8
SYMBOLS = (*(str(number) for number in range(1, 17)), "0", *ascii_uppercase)
NO_SYMBOL = -1
# The classes of `sum` are none, 1 to 45, and a number that is turned or has an operator.
NO_SUM, OTHER_SUM, SUMS = 0, 46, 47
MARKS = 9


class Kind(IntEnum):
    """What a cell shows, judged by itself."""

    BLANK = 0
    PRINTED = 1
    HANDWRITTEN = 2
    MARKS = 3
    OTHER = 4
    HIDDEN = 5
    STRUCK = 6
    RUBBED = 7


class Role(IntEnum):
    """What a cell means to the puzzle, judged by the whole grid."""

    GIVEN = 0
    ENTRY = 1
    MARKS = 2
    NOTHING = 3
    UNKNOWN = 4


class Marking(IntEnum):
    """What the page shows at a cell. Any number of these may hold."""

    REGION_RIGHT = 0
    REGION_BELOW = 1
    CAGE_RIGHT = 2
    CAGE_BELOW = 3
    CAGED = 4
    SUM = 5
    DIAGONAL = 6
    WINDOW = 7
    UNKNOWN = 8
    FOREIGN = 9
