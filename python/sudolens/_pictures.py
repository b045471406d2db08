"""Whatever the user holds as a picture, in a form that can be opened again and pickled."""

import errno
import io
import os
import sys
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np

from . import _core
from ._errors import PictureError

# The library's limit for a file. It is checked here so that no larger array is copied.
MAX_PIXELS = 300_000_000
EXIF_ORIENTATION = 0x0112
UNNAMED = "-"


class SupportsArray(Protocol):
    def __array__(self) -> Any: ...


class SupportsArrayInterface(Protocol):
    @property
    def __array_interface__(self) -> Any: ...


class SupportsRead(Protocol):
    def read(self) -> bytes: ...


Path: TypeAlias = str | os.PathLike[str]
Bytes: TypeAlias = bytes | bytearray | memoryview
Picture: TypeAlias = Path | Bytes | SupportsRead | SupportsArray | SupportsArrayInterface


@dataclass(frozen=True)
class File:
    """Only its path is kept, so that the results of a long batch stay small."""

    path: str
    stamp: tuple[int, int]

    def open(self) -> _core.Source:
        if stamp_of(self.path) != self.stamp:
            raise PictureError(f"{self.path} has changed since it was scanned", "unreadable")
        return _core.Source.from_path(self.path)


@dataclass(frozen=True)
class Encoded:
    data: bytes

    def open(self) -> _core.Source:
        return _core.Source.from_bytes(self.data)


@dataclass(frozen=True)
class Pixels:
    """A copy, since a camera writes its next frame into the same array."""

    data: bytes
    shape: tuple[int, int, int]
    bgr: bool

    def open(self) -> _core.Source:
        return _core.Source.from_pixels(self.data, self.shape, self.bgr)


Kept: TypeAlias = File | Encoded | Pixels


def name_of(source: object) -> str:
    """What a record calls it."""
    if not isinstance(source, str | os.PathLike):
        return UNNAMED
    return os.fsencode(source).decode(errors="backslashreplace")


def stamp_of(path: str) -> tuple[int, int]:
    if os.path.isdir(path):
        raise IsADirectoryError(errno.EISDIR, "a folder, where a file was expected", path)
    status = os.stat(path)
    return status.st_size, status.st_mtime_ns


def is_one_picture(thing: Any) -> bool:
    """As opposed to a collection of them, such as a stack of frames."""
    if isinstance(thing, np.ndarray):
        return thing.ndim == 2 or (thing.ndim == 3 and thing.shape[2] <= 4)
    return (
        isinstance(thing, str | os.PathLike | Bytes) or hasattr(thing, "read") or is_pillow(thing)
    )


def is_pillow(thing: object) -> bool:
    pillow = sys.modules.get("PIL.Image")
    return pillow is not None and isinstance(thing, pillow.Image)


def keep(picture: Any, bgr: bool) -> Kept:
    if isinstance(picture, str | os.PathLike):
        path = os.fsdecode(picture)
        return File(os.path.join(os.getcwd(), path), stamp_of(path))
    if isinstance(picture, Bytes):
        return Encoded(bytes(picture))
    if is_pillow(picture):
        return pixels_of(pillow_array(picture), bgr=False)
    if hasattr(picture, "__array__") or hasattr(picture, "__array_interface__"):
        return pixels_of(np.asarray(picture), bgr)
    if isinstance(picture, io.TextIOBase):
        raise TypeError('a picture\'s file must be opened as binary, with "rb"')
    if hasattr(picture, "read"):
        return Encoded(bytes(picture.read()))
    raise TypeError(
        "a picture is a path, a file's bytes, a Pillow image or an array, "
        f"not {type(picture).__name__}"
    )


def pillow_array(image: Any) -> np.ndarray[Any, Any]:
    """As the image's own file would be read: upright, and with its transparency."""
    from PIL import ImageOps

    if image.getexif().get(EXIF_ORIENTATION, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):
        return (np.asarray(image) >> 8).astype(np.uint8)
    if image.has_transparency_data:
        image = image.convert("RGBA")
    # Converting 32-bit levels would clip them, so they are left to be refused.
    elif image.mode not in ("L", "RGB", "I", "F"):
        image = image.convert("RGB")
    return np.asarray(image)


def pixels_of(array: np.ndarray[Any, Any], bgr: bool) -> Pixels:
    if array.dtype != np.uint8:
        raise TypeError(f"a picture's dtype is uint8, with levels up to 255, not {array.dtype}")
    shape = (*array.shape, 1) if array.ndim == 2 else array.shape
    if len(shape) != 3 or shape[2] not in (1, 3, 4) or array.size == 0:
        raise PictureError(
            "a picture's shape is (height, width), or (height, width, channels) with 1, 3 or 4 "
            f"channels, and has no 0; not {array.shape}",
            "unsupported_format",
        )
    height, width, channels = shape
    if height * width > MAX_PIXELS:
        limit = f"{MAX_PIXELS // 10**6} megapixels"
        raise PictureError(f"too large: the shape {array.shape} is over {limit}", "too_large")
    # The usual view `frame[..., ::-1]` is far quicker to copy as it is stored.
    if channels == 3 and array.strides[2] < 0:
        array, bgr = array[..., ::-1], not bgr
    return Pixels(array.tobytes(), (height, width, channels), bgr)
