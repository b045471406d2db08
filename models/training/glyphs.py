"""Every source of printed and handwritten shapes, behind one sampler."""

from pathlib import Path

import cv2
import numpy as np
from skimage.morphology import skeletonize

from . import fonts, strokes
from .contract import Pixels, Plane

# Share of handwritten digits from each source.
HAND_SOURCES = {"mnist": 0.56, "bhmsds": 0.1, "optdigits": 0.03, "fonts": 0.07, "strokes": 0.24}


class Glyphs:
    """`held_out` selects the tenth of each data set that training never sees."""

    def __init__(self, data: Path, held_out: bool) -> None:
        self.print_families = fonts.families("print")
        self.hand_families = fonts.families("hand")
        self.scanned: dict[str, list[Pixels]] = {}
        for name in ("mnist", "bhmsds", "optdigits"):
            archive = np.load(data / "digits" / f"{name}.npz")
            images, labels = archive["images"], archive["labels"]
            images = images * np.uint8(255) if images.max() == 1 else images
            group = archive["writer"] if "writer" in archive else np.arange(len(labels))
            chosen = (group % 10 == 0) == held_out
            self.scanned[name] = [images[chosen & (labels == digit)] for digit in range(10)]

    def face(self, rng: np.random.Generator) -> fonts.Face:
        """A print face. Families with many designs come up more often."""
        weights = np.sqrt([len(family) for family in self.print_families])
        family = self.print_families[rng.choice(len(weights), p=weights / weights.sum())]
        return family[rng.integers(len(family))]

    def handwritten(self, digit: int, rng: np.random.Generator) -> Plane:
        source = rng.choice(list(HAND_SOURCES), p=list(HAND_SOURCES.values()))
        if source == "strokes":
            return strokes.draw(digit, rng)
        if source == "fonts":
            family = self.hand_families[rng.integers(len(self.hand_families))]
            return family[rng.integers(len(family))][str(digit)]
        pool = self.scanned[source][digit]
        scan = pool[rng.integers(len(pool))]
        large = cv2.resize(scan, (64, 64), interpolation=cv2.INTER_CUBIC).astype(np.float32)
        ink = np.asarray(large / large.max(), np.float32)
        keep_stroke = source != "optdigits" and rng.random() < 0.55
        return fonts.tight(ink if keep_stroke else _with_thin_pen(ink, rng))


def _with_thin_pen(ink: Plane, rng: np.random.Generator) -> Plane:
    """The data sets' strokes are far thicker than a ballpoint's, so retrace their spine."""
    spine = skeletonize(ink > 0.5).astype(np.float32)  # type: ignore[no-untyped-call]
    line = cv2.GaussianBlur(spine, (0, 0), rng.uniform(0.9, 1.9))
    return np.asarray(np.clip(line / line.max() * 1.9 - 0.2, 0, 1), np.float32)
