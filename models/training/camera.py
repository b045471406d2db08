"""What a camera does to a page, and how cells are then cut from the picture."""

import cv2
import numpy as np

from .contract import MARGIN, SIDE, Pixels, Plane
from .page import CELL, cloud


def _lit(page: Plane, is_harsh: bool, rng: np.random.Generator) -> Plane:
    size = len(page)
    black = rng.uniform(0.03, 0.7 if is_harsh else 0.4)
    light = 1 + cloud(rng, 4, size) * rng.uniform(0, 0.12)
    light += cloud(rng, int(rng.integers(12, 90)), size) * rng.exponential(0.012)
    if rng.random() < 0.25:
        edge = np.clip(cloud(rng, 4, size) * rng.uniform(2, 25), 0, 1)
        light *= 1 - edge * rng.uniform(0.15, 0.6)
    if rng.random() < 0.15:
        crease = np.exp(-np.square(cloud(rng, 3, size) * rng.uniform(10, 50)))
        light *= 1 - crease * rng.uniform(-0.1, 0.25)
    lit = (black + (1 - black) * page) * light
    if rng.random() < 0.1:
        lit += np.clip(cloud(rng, 5, size) - 0.4, 0, 1) * rng.uniform(0.2, 0.7) * (1.1 - lit)
    if rng.random() < 0.06:
        # Moire, from a photographed screen or a halftone.
        at = np.arange(size, dtype=np.float32)
        fx, fy = rng.normal(0, 0.6, 2).tolist()
        lit *= 1 + np.sin(at[None] * fx + at[:, None] * fy) * rng.uniform(0.02, 0.1)
    return np.asarray(lit, np.float32)


def _blurred(page: Plane, strength: float, rng: np.random.Generator) -> Plane:
    """At a strength of 1, the worst blur leaves a digit half a cell high barely legible."""
    choice = rng.random()
    if choice < 0.72:
        sigma = rng.uniform(0.3, 1.2) if choice < 0.4 else rng.uniform(1.2, 3.0) * strength
        return np.asarray(cv2.GaussianBlur(page, (0, 0), sigma), np.float32)
    kernel = np.zeros((17, 17), np.float32)
    if choice < 0.86:
        cv2.circle(kernel, (8, 8), round(rng.uniform(2, 5) * strength), (1,), -1)
    else:
        dx, dy = (round(reach * strength) for reach in rng.uniform(-4.5, 4.5, 2))
        cv2.line(kernel, (8 - dx, 8 - dy), (8 + dx, 8 + dy), (1,))
    return np.asarray(cv2.filter2D(page, -1, kernel / kernel.sum()), np.float32)


def photograph(
    page: Plane, is_screen: bool, detail: float, rng: np.random.Generator
) -> tuple[Pixels, float]:
    """The picture, and its pixels per cell.

    Most pictures are kept legible for digits `detail` cells high. The harsh ones are not, which
    teaches the model when to doubt.
    """
    is_screenshot = is_screen and rng.random() < 0.7
    is_harsh = bool(rng.random() < 0.2)
    if is_screenshot:
        page = page * rng.uniform(0.6, 0.85) + rng.uniform(0.02, 0.15)
    else:
        strength = min(detail, 0.65) * (2.4 if is_harsh else 1.7)
        page = _blurred(_lit(page, is_harsh, rng), strength, rng) * rng.triangular(0.12, 0.8, 1.05)
    smallest = 12 if is_harsh else float(np.clip(7.5 / detail, 13, 23))
    pitch = rng.uniform(smallest, 24) if rng.random() < 0.22 else rng.uniform(24, 48)
    size = round(len(page) * pitch / CELL)
    picture = cv2.resize(page, (size, size), interpolation=cv2.INTER_AREA) * np.float32(255)
    if not is_screenshot:
        grain = rng.standard_normal((size, size), np.float32)
        noise = cv2.GaussianBlur(grain, (0, 0), rng.uniform(0.3, 0.9))
        picture += noise * min(rng.exponential(4.0 if is_harsh else 2.0), 0.07 * picture.mean())
        if rng.random() < 0.35:
            soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2.0))
            picture += (picture - soft) * rng.uniform(0.3, 1.6)
    pixels = np.clip(picture, 0, 255).astype(np.uint8)
    if rng.random() < 0.65:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(25 if is_harsh else 50, 96))]
        jpeg = cv2.imencode(".jpg", pixels, quality)[1]
        pixels = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE), np.uint8)
    return pixels, size / len(page) * CELL


def crop(picture: Pixels, x: float, y: float, pitch: float, rng: np.random.Generator) -> Pixels:
    """The cell centred on (x, y), in cells, cut as imperfectly as a fitted lattice would."""
    error = 0.06 if rng.random() < 0.15 else 0.025
    linear = (np.eye(2) + rng.normal(0, error, (2, 2))) * pitch * (1 + 2 * MARGIN) / SIDE
    centre = (np.array([x, y]) + rng.normal(0, error, 2)) * pitch - 0.5
    matrix = np.column_stack([linear, centre - linear @ np.full(2, (SIDE - 1) / 2)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cell = cv2.warpAffine(picture, matrix, (SIDE, SIDE), None, flags, cv2.BORDER_REPLICATE)
    return np.asarray(cell, np.uint8)
