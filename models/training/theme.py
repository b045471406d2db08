"""The colours of apps."""

import numpy as np
from numpy.typing import NDArray

from .page import Rng, hue, pick

Colour = NDArray[np.float64]

LUMA = np.array([0.299, 0.587, 0.114])
# The least mean difference of the channels at which a theme leaves a digit legible.
LEGIBLE = 0.22


def mixed(base: Colour, other: Colour, share: float) -> Colour:
    return base + (other - base) * share


def legible(colour: Colour, behind: Colour, least: float = LEGIBLE) -> Colour:
    """The colour, or black or white where it would not show."""
    shows = np.abs(colour - behind).mean() > least
    return colour if shows else np.full(3, float(behind @ LUMA < 0.55))


def any_accent(rng: Rng) -> Colour:
    blue = np.array([rng.uniform(0, 0.3), rng.uniform(0.1, 0.65), 1])
    return blue if rng.random() < 0.55 else hue(rng)


def ground_and_ink(rng: Rng) -> tuple[Colour, Colour]:
    tint = any_accent(rng)
    light = 1 - (1 - hue(rng)) * pick(rng, (0, rng.uniform(0, 0.12), rng.uniform(0, 0.35)))
    dark = rng.uniform(0, 0.22) + tint * pick(rng, (0, rng.uniform(0, 0.3)))
    theme = pick(rng, ("light", "dark", "coloured"), (0.6, 0.33, 0.07))
    if theme == "coloured":
        return mixed(np.full(3, 0.4), tint * 0.7, rng.uniform(0.3, 1)), np.ones(3)
    if theme == "dark":
        return dark + pick(rng, (0, rng.uniform(0, 0.12))), light * rng.uniform(0.7, 1)
    slate = rng.uniform(0.1, 0.25) + tint * rng.uniform(0.1, 0.3)
    return light, pick(rng, (dark, slate, tint * rng.uniform(0.4, 0.8)), (0.76, 0.19, 0.05))
