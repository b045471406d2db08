"""Which cells hold givens and entries, and in which alphabet."""

from dataclasses import dataclass

import numpy as np

from .contract import SYMBOLS
from .page import CELLS, Rng, pick, some

# Classic, 16 by 16 in numbers, hexadecimal, and digits with letters.
ALPHABETS = (SYMBOLS[:9], SYMBOLS[:16], SYMBOLS[:9] + SYMBOLS[16:23], SYMBOLS[:9] + SYMBOLS[17:24])
ALPHABET_SHARES = (0.955, 0.021, 0.012, 0.012)


@dataclass
class Puzzle:
    givens: list[int]
    entries: list[int]
    empty: list[int]
    alphabet: tuple[str, ...]

    @classmethod
    def any(cls, rng: Rng, played_share: float) -> "Puzzle":
        count = rng.triangular(17, 28, 44) if rng.random() < 0.93 else rng.uniform(40, 62)
        scores = rng.random((CELLS, CELLS))
        # Most published puzzles look the same upside down, and a few in a mirror.
        scores = scores + pick(
            rng, (scores[::-1, ::-1], scores[:, ::-1], scores), (0.5, 0.04, 0.46)
        )
        is_given = (scores <= np.sort(scores, axis=None)[int(count)]).ravel()
        free = np.flatnonzero(~is_given).tolist()
        progress = (int(rng.integers(1, 4)), rng.uniform(3, len(free)), len(free) - 1, len(free))
        filled = pick(rng, progress, (0.15, 0.47, 0.1, 0.28)) * (rng.random() < played_share)
        entries = some(rng, free, filled)
        empty = [cell for cell in free if cell not in entries]
        alphabet = pick(rng, ALPHABETS, ALPHABET_SHARES)
        return cls(np.flatnonzero(is_given).tolist(), entries, empty, alphabet)
