"""Between NumPy's arrays and the library's pixels."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import UsageError
from ._library import Pixels

SAMPLE_TYPES = [np.dtype(kind) for kind in (np.uint8, np.uint16, np.float32)]


def sample_type(dtype: DTypeLike) -> np.dtype[Any]:
    """The one in which the library handles this."""
    own = np.dtype(np.float32) if np.dtype(dtype).kind == "f" else np.dtype(dtype).newbyteorder("=")
    if own not in SAMPLE_TYPES:
        raise UsageError(f"samples are uint8, uint16 or floats, not {np.dtype(dtype)}")
    return own


def as_picture(values: ArrayLike) -> NDArray[Any]:
    array = np.asarray(values)
    if array.ndim not in (2, 3) or array.size == 0 or np.atleast_3d(array).shape[2] > 4:
        raise UsageError(
            f"a picture has rows, columns and up to 4 channels, not the shape {array.shape}"
        )
    return np.ascontiguousarray(array, sample_type(array.dtype))


def as_mask(values: ArrayLike) -> NDArray[np.float32]:
    array = np.asarray(values)
    if array.ndim != 2 or array.size == 0:
        raise UsageError(f"a mask has rows and columns, not the shape {array.shape}")
    white = np.iinfo(array.dtype).max if array.dtype in SAMPLE_TYPES[:2] else 1
    return np.ascontiguousarray(np.nan_to_num(array / white).clip(0, 1), np.float32)


def pixels_of(array: NDArray[Any]) -> Pixels:
    """For a contiguous array, which must outlive the result."""
    height, width, channels = np.atleast_3d(array).shape
    return Pixels(
        data=array.ctypes.data,
        type=SAMPLE_TYPES.index(array.dtype),
        channels=channels,
        width=width,
        height=height,
        stride=width * channels * array.itemsize,
    )


class _View:
    def __init__(self, pixels: Pixels, owner: object) -> None:
        dtype = SAMPLE_TYPES[pixels.type]
        rank = 2 if pixels.channels == 1 else 3
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (pixels.data, True),
            "typestr": dtype.str,
            "shape": (pixels.height, pixels.width, pixels.channels)[:rank],
            "strides": (pixels.stride, pixels.channels * dtype.itemsize, dtype.itemsize)[:rank],
        }


def view_of(pixels: Pixels, owner: object) -> NDArray[Any]:
    """Read-only, and without a copy. It keeps the owner alive."""
    return np.asarray(_View(pixels, owner))
