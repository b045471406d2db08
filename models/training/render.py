"""Writes shards of labelled grids."""

from pathlib import Path

import numpy as np

from . import accidents, camera, foreign, paper, screen
from .hands import Hands
from .page import Look, Page, Rng, pick
from .played import Played
from .shards import write_all

PAGES_PER_SHARD = 500
SHARES = {"printed": 0.61, "hand-drawn": 0.12, "app": 0.22, "played": 0.035, "other": 0.015}
CAGED_SHARE = 0.025
DAMAGED_SHARE = 0.45
NO_LOOK = Look(*[np.nan] * len(Look._fields))


def _any_page(hands: Hands, played: Played, rng: Rng) -> tuple[Page, bool]:
    """A page, and whether it is spared the camera."""
    match pick(rng, list(SHARES), list(SHARES.values())):
        case "printed":
            return paper.printed(hands, rng), rng.random() < 0.08
        case "hand-drawn":
            return paper.hand_drawn(hands, rng), rng.random() < 0.03
        case "app":
            return screen.app(rng), rng.random() < 0.72
        case "played":
            return played.any(rng), rng.random() < 0.6
        case _:
            return foreign.other_puzzle(rng), rng.random() < 0.2


def write_shard(path: Path, hands: Hands, played: Played, seed: int) -> None:
    rng = np.random.default_rng(seed)
    sheets, labels, looks = [], [], []
    for _ in range(PAGES_PER_SHARD):
        page, is_direct = _any_page(hands, played, rng)
        is_caged = rng.random() < CAGED_SHARE
        if is_caged:
            foreign.add_cages(page, rng)
        is_damaged = not is_caged and rng.random() < DAMAGED_SHARE * (0.4 if page.is_screen else 1)
        damage = accidents.befall(page, rng) if is_damaged else []
        picture = camera.photograph(page, damage, is_direct, rng)
        sheets.append(camera.straighten(picture, is_direct, rng))
        labels.append([(label.kind, label.symbol, label.role) for label in page.labels])
        looks.append([label.look or NO_LOOK for label in page.labels])
    unfinished = path.with_name(f"unfinished-{seed}.npz")
    np.savez(
        unfinished,
        sheets=np.stack(sheets),
        labels=np.array(labels, np.int8),
        looks=np.array(looks, np.float32),
    )
    unfinished.rename(path)


if __name__ == "__main__":
    write_all(write_shard, "", __doc__)
