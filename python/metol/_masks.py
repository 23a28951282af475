"""Arrays as masks. Each becomes a file for the module rasterfile, which darktable has too."""

import ctypes
import hashlib
import os
import shutil
import tempfile
import weakref
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ._arrays import pixels_of
from ._library import Owned, lib

MODULE = "rasterfile"
FOLDER = ".masks"  # beside a sidecar; hidden, since its files would pass for photos


def to_sensor(
    mask: NDArray[np.float32], pipe: Owned, sensor: tuple[int, int], margins: list[int]
) -> NDArray[np.float32]:
    """From the picture of an unscaled pipe to the sensor within its margins, as densely."""
    sides = [ctypes.c_int() for _ in range(3)]
    lib.mt_pipe_get_size(pipe, *map(ctypes.byref, sides))
    scale = min(max(mask.shape[1] / sides[0].value, mask.shape[0] / sides[1].value), 1)
    (width, height), (left, top, right, bottom) = sensor, margins
    shape = [max(round(side * scale), 1) for side in (height - top - bottom, width - left - right)]
    stored = np.empty(shape, np.float32)
    frame = (ctypes.c_double * 4)(
        left / width, top / height, 1 - right / width, 1 - bottom / height
    )
    lib.glue_mask_to_sensor(
        pipe, ctypes.byref(pixels_of(mask)), frame, ctypes.byref(pixels_of(stored))
    )
    return stored


def _remove(folder: Path, maker: int) -> None:
    if os.getpid() == maker:  # and not a child that has inherited it
        shutil.rmtree(folder, ignore_errors=True)


class Drafts:
    """The files of masks that have not been saved."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="metol-masks-"))
        weakref.finalize(self, _remove, self.folder, os.getpid())

    def add(self, mask: NDArray[np.float32]) -> str:
        header = f"Pf\n{mask.shape[1]} {mask.shape[0]}\n-1.0\n".encode()
        contents = header + mask[::-1].astype("<f4").tobytes()
        name = f"{hashlib.sha256(contents).hexdigest()[:24]}.pfm"
        (self.folder / name).write_bytes(contents)
        return name


def is_draft(folder: str) -> bool:
    return Path(folder).name.startswith("metol-masks-")


def keep(draft: Path, sidecar: Path) -> Path:
    """Returns the folder in which the mask now lies."""
    folder = sidecar.absolute().parent / FOLDER
    folder.mkdir(exist_ok=True)
    partial = folder / f"{draft.name}.{os.getpid()}"
    shutil.copyfile(draft, partial)
    partial.replace(folder / draft.name)
    return folder
