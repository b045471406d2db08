"""What layout.onnx takes and gives."""

from enum import IntEnum
from string import ascii_uppercase

SIZES = (4, 6, 8, 9, 12, 16)
# A cell's side in `grid`, in pixels.
GRID_PITCH = 32
# The side of `corner` in pixels, and where it starts and ends, in cells.
CORNER = 64
CORNER_SPAN = (-0.05, 0.67)
# The classes of `sum` are none, 1 to 45, and a number that is turned or has an operator.
NO_SUM, OTHER_SUM, SUMS = 0, 46, 47
CHARACTERS = (*(str(number) for number in range(1, 17)), "0", *ascii_uppercase)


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


class Content(IntEnum):
    EMPTY = 0
    PRINTED = 1
    HANDWRITTEN = 2
    ILLEGIBLE = 3
