"""What a camera does to a page, and how the grid is then straightened."""

import cv2
import numpy as np

from .accidents import Accident
from .contract import Pixels, Plane
from .page import BORDER, CELL, Page, Rng, blurred, cloud, pick, resized


def _ramp(size: int, rng: Rng, square_share: float = 0.0) -> Plane:
    """The signed distance, in cells, from a line across the page."""
    angle = np.pi / 2 * rng.integers(4) if rng.random() < square_share else rng.uniform(0, 7)
    at = np.linspace(-5, 5, size, dtype=np.float32)
    return at * np.float32(np.cos(angle)) + at[:, None] * np.float32(np.sin(angle))


def _light(pixels: Plane, is_screen: bool, is_harsh: bool, rng: Rng) -> None:
    size = pixels.shape[1]
    black = np.float32(rng.uniform(0.2, 0.6) if is_harsh else rng.triangular(0, 0.05, 0.42))
    light = 1 + cloud(rng, 4, size) * rng.uniform(0, 0.13)
    light += cloud(rng, int(rng.integers(20, 130)), size) * min(rng.exponential(0.01), 0.04)
    if rng.random() < 0.2 and not is_screen:
        edge = (
            cloud(rng, 4, size) * 3 if rng.random() < 0.6 else _ramp(size, rng) + rng.normal(0, 2)
        )
        light *= 1 - np.clip(edge * np.exp(rng.uniform(-1, 2.5)), 0, 1) * rng.uniform(0.12, 0.65)
    if rng.random() < 0.2 and not is_screen:
        # A gutter at one side, or a soft fold.
        distance = _ramp(size, rng, 0.8) - pick(rng, (rng.uniform(4.2, 5), rng.uniform(-4, 4)))
        light *= 1 - np.exp(-np.abs(distance) * rng.uniform(1, 8)) * rng.uniform(-0.1, 0.5)
    if rng.random() < (0.5 if is_screen else 0.03):
        moire = _ramp(size, rng) * rng.uniform(4, 45) + cloud(rng, 3, size) * rng.uniform(0, 12)
        light *= 1 + np.sin(moire) * rng.uniform(0.02, 0.13)
    pixels *= 1 - black
    pixels += black
    pixels *= light
    if rng.random() < 0.14:
        sheen = np.clip(cloud(rng, 5, size) - 0.3, 0, 1) * rng.uniform(0.2, 0.7)
        pixels += sheen * (1.1 - pixels)
    lamp = np.exp(rng.normal(0, 0.09) * np.array([1, 0, -1.3]) + rng.normal(0, 0.03, 3))
    exposure = rng.triangular(0.2, 0.9, 1.12)
    pixels *= (lamp / lamp.max() * exposure).astype(np.float32)[:, None, None]
    for plane in pixels[::2] if rng.random() < 0.4 else []:
        plane *= 1 + cloud(rng, 4, size) * rng.uniform(0, 0.07)


def _defocus(pixels: Plane, strength: float, rng: Rng) -> None:
    """At a strength of 1, the worst blur is 3 pixels."""
    choice, size = rng.random(), pixels.shape[1]
    if choice < 0.78:
        sigma = rng.uniform(0.3, 1.2) if choice < 0.45 else rng.uniform(1.2, 3.0)
        soft = np.stack([blurred(plane, max(0.3, sigma * strength)) for plane in pixels])
    else:
        kernel = np.zeros((13, 13), np.float32)
        if choice < 0.88:
            cv2.circle(kernel, (6, 6), round(rng.uniform(2, 5) * strength), (1,), -1)
        else:
            dx, dy = (round(reach * strength) for reach in rng.uniform(-4.5, 4.5, 2))
            cv2.line(kernel, (6 - dx, 6 - dy), (6 + dx, 6 + dy), (1,))
        soft = np.stack([cv2.filter2D(plane, -1, kernel / kernel.sum()) for plane in pixels])
    # Part of a tilted page is in focus.
    share = np.clip(_ramp(size, rng) / 8 + 0.7, 0, 1) if rng.random() < 0.25 else np.float32(1)
    pixels += (soft - pixels) * share


def _sensor(pixels: Plane, is_harsh: bool, rng: Rng) -> None:
    size = pixels.shape[1]
    level = min(rng.exponential(0.022 if is_harsh else 0.008), 0.1 * float(pixels[1].mean()))
    pixels += blurred(rng.standard_normal((size, size), np.float32), rng.uniform(0.3, 0.9)) * level
    for plane in pixels[::2] if rng.random() < 0.5 else []:
        plane += cloud(rng, size // int(rng.integers(2, 7)), size) * level * rng.random()
    if rng.random() < 0.35:
        pixels += (pixels[1] - blurred(pixels[1], rng.uniform(0.8, 2))) * rng.uniform(0.3, 1.6)
    if rng.random() < 0.35:
        grey = pixels.mean(axis=0)
        pixels += (grey - pixels) * pick(rng, (1.0, rng.uniform(-0.3, 0.7)), (1, 3))


def _stored(pixels: Plane, least_quality: int, rng: Rng) -> Pixels:
    picture = cv2.merge([cv2.convertScaleAbs(np.maximum(plane, 0), alpha=255) for plane in pixels])
    if rng.random() < 0.7:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(least_quality, 96))]
        jpeg = cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), quality)[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB), np.uint8)
    return np.asarray(picture, np.uint8)


def expose(
    page: Page, accidents: list[Accident], scale: float, is_direct: bool, is_harsh: bool, rng: Rng
) -> Pixels:
    """The picture at `scale` times the page's size, in RGB.

    A direct one, such as a screenshot, has been through no lens. A harsh one may be illegible,
    which teaches the networks when to doubt.
    """
    size = round(page.pixels.shape[1] * scale)
    pixels = np.stack([resized(plane, size, size) for plane in page.pixels])
    # What lies above the page can be in sharper focus than the page.
    before = len(accidents) if rng.random() < 0.55 else 0
    for accident in accidents[:before]:
        accident.draw(pixels)
    if not is_direct:
        _light(pixels, page.is_screen, is_harsh, rng)
        _defocus(pixels, min(page.detail, 0.65) * (2.4 if is_harsh else 1.8) * scale, rng)
        _sensor(pixels, is_harsh, rng)
    for accident in accidents[before:]:
        accident.draw(pixels)
    return _stored(pixels, 20 if is_harsh else 50, rng)


def lattice_error(is_direct: bool, rng: Rng) -> float:
    """The spread of a fitted lattice about the true one, in cells."""
    return pick(rng, (0.008, 0.02, 0.045), (0.8, 0.17, 0.03) if is_direct else (0.35, 0.5, 0.15))


def samples(count: int, pitch: float, margin: float) -> Plane:
    """The places, in cells, of a row of pixels that starts `margin` pixels before the grid."""
    return ((np.arange(count) + 0.5 - margin) / pitch).astype(np.float32)


def warp(picture: Pixels, cells: int, at: Plane, error: float, may_bend: bool, rng: Rng) -> Pixels:
    """Samples a picture of a grid `cells` wide at the places `at`, both across and down."""
    maps = []
    for _ in range(2):
        places = at + cloud(rng, int(rng.integers(3, 11)), len(at)) * error
        places += rng.normal(0, error / 2)
        if rng.random() < 0.18 and may_bend:
            # The border bends away from the lattice, or is mistaken for its neighbour.
            bend = cloud(rng, 3, len(at)) * 0.09 + rng.triangular(-0.15, 0, 0.45)
            inwards, sign = pick(rng, ((at, -1), (cells - at, 1)))
            places += np.clip(1 - inwards, 0, 1) * sign * np.clip(bend, -0.22, 0.45)
        maps.append((places + BORDER / CELL) * np.float32(len(picture) / (cells + 1)) - 0.5)
    sheet = cv2.remap(picture, maps[0], maps[1].T, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return np.asarray(sheet, np.uint8)
