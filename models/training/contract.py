"""What the model takes and gives. src/recognize holds the other side."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.float32]
Pixels = NDArray[np.uint8]

VERSION = "2"
# A crop's side, and the cell's side within it, in pixels.
SIDE = 32
PITCH = 27
TURNS = 8
SYMBOLS = (*(str(number) for number in range(1, 17)), *"0ABCDEFG")
NO_SYMBOL = -1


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
