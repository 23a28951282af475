"""Metol develops raw photos with darktable's edits.

>>> photo = metol.open("photo.nef")
>>> photo.edit["exposure"].exposure += 0.5
>>> pixels = photo.render(width=2048)
"""

from ._edit import Edit, Fields, Module
from ._errors import (
    DeviceError,
    Error,
    InputError,
    LimitError,
    MetolWarning,
    OutputError,
    UnsupportedError,
    UsageError,
)
from ._library import lib as _lib
from ._photo import Metadata, Mosaic, Photo, apply, open
from ._tables import Field, ModuleInfo, describe, modules, styles

__version__: str = _lib.mt_version().decode()

__all__ = [
    "DeviceError",
    "Edit",
    "Error",
    "Field",
    "Fields",
    "InputError",
    "LimitError",
    "Metadata",
    "MetolWarning",
    "Module",
    "ModuleInfo",
    "Mosaic",
    "OutputError",
    "Photo",
    "UnsupportedError",
    "UsageError",
    "apply",
    "describe",
    "modules",
    "open",
    "styles",
]
