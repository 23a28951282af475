"""A photo: opening it, rendering it and exporting it."""

import ctypes
import os
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _library
from ._annotations import Annotated, find_sidecar
from ._arrays import as_picture, pixels_of, sample_type, view_of
from ._edit import Edit
from ._errors import UsageError
from ._library import Owned, bytes_of, checked, decode, encode, lib, read_texts, take_text
from ._running import Context, Progress, Settings, borrowed_context, gate, run
from ._tables import as_text

Result = TypeVar("Result")
FilePath = str | os.PathLike[str]
Source: TypeAlias = FilePath | bytes | BinaryIO | NDArray[Any]

_REFERENCE_WHITE = 203  # cd/m²


@dataclass(frozen=True)
class Metadata:
    """What the file does not say is empty, 0 or None. The size is upright, before any edit."""

    make: str
    model: str
    lens: str
    iso: float
    aperture: float
    exposure_time: float  # s
    exposure_bias: float  # EV
    focal_length: float  # mm
    taken: datetime | None  # by the camera's clock
    width: int
    height: int
    is_raw: bool


@dataclass(frozen=True, eq=False)
class Mosaic:
    """A raw's samples, as the sensor gave them. The arrays of samples are read-only."""

    values: NDArray[Any]  # the whole sensor; with channels if the camera has demosaiced it
    visible: NDArray[Any]  # the part that holds the picture
    origin: tuple[int, int]  # that part's first row and column
    pattern: NDArray[np.uint8] | None  # from the corner of `values`: 0 is red, 1 green and 2 blue
    black: NDArray[np.int32]  # for 2 x 2 sites, from the same corner
    white: int
    white_balance: tuple[float, ...]  # as shot, with green at 1
    xyz_to_camera: NDArray[np.float64]  # under D65; zeros if it is not known


def _preset_with(name: str | None, keys: Mapping[str, Any]) -> Owned:
    address = (
        checked(lib.mt_export_preset_load, encode(name)) if name else lib.mt_export_preset_new()
    )
    preset = Owned(address, "mt_export_preset_free")
    for key, value in keys.items():
        text = str(value).lower() if isinstance(value, bool) else as_text(value)
        if value is not None:
            checked(lib.mt_export_preset_set, preset, encode(key.replace("_", "-")), encode(text))
    return preset


def _box(width: int | None, height: int | None) -> dict[str, str]:
    return {"size": f"{width or 0}x{height or 0}"} if width or height else {}


def _versions_of(path: Path) -> list[int]:
    with gate.passing():
        owned = Owned(lib.mt_photo_files_read(encode(path)), "mt_photo_files_free")
    files = owned.as_struct(_library.PhotoFiles)
    return list(files.versions[: files.version_count])


class Photo(Annotated):
    """A decoded photo with one version's edit. `metol.open` makes it.

    Any threads may use it at once, and it can be pickled.
    """

    edit: Edit

    def __init__(self, source: Path | bytes | NDArray[Any], settings: Settings) -> None:
        self._source = source
        self._settings = settings
        self.path = source if isinstance(source, Path) else None

        def decode_source(context: Owned) -> Owned:
            if isinstance(source, Path):
                address = checked(lib.mt_photo_open, context, encode(source))
            elif isinstance(source, bytes):
                address = checked(lib.mt_photo_open_bytes, context, bytes_of(source), b"the bytes")
            else:
                address = checked(lib.mt_photo_new, context, ctypes.byref(pixels_of(source)), None)
            return Owned(address, "mt_photo_free")

        with borrowed_context(settings) as context:
            self._handle = run(lambda _: decode_source(context))

    def __setattr__(self, name: str, value: Any) -> None:
        """A misspelt annotation would otherwise be taken, and never stored."""
        if name[0] != "_" and name not in ("path", "version", "edit") and name not in dir(Photo):
            known = ", ".join(key for key in vars(Annotated) if key[0] != "_")
            raise AttributeError(f"a photo has no '{name}'; it has {known}")
        super().__setattr__(name, value)

    def _take_edit(self, version: int, make: Any, *arguments: Any) -> "Photo":
        self.version = version
        context = Context(self._settings)
        with context.in_use() as handle:
            home = take_text(lib.mt_sidecar_path(self._file(), version)) if self.path else None
            address = checked(make, handle, self._handle, *arguments)
            self.edit = Edit(context, self._handle, address, Path(home) if home else None)
        return self

    def _load_edit(self, version: int | None, sidecar: FilePath | None) -> "Photo":
        if version is None:
            has_first = not self.path or find_sidecar(self.path, 0)
            version = 0 if has_first else self.versions[0]
        elif version not in self.versions:
            raise UsageError(f"'{self.path}' has no version {version}")
        found = sidecar or (find_sidecar(self.path, version) if self.path else None)
        if found:
            return self._take_edit(version, lib.mt_edit_load, encode(found))
        return self._take_edit(version, lib.mt_edit_new)

    def __reduce__(self) -> tuple[Any, ...]:
        state = self.edit._compose(self._sidecar())
        return _unpickle, (self._source, self._settings, self.version, state)

    def __repr__(self) -> str:
        info = self.metadata
        return (
            f"<metol.Photo {self.path.name + ' ' if self.path else ''}{info.width} x {info.height}>"
        )

    def _repr_jpeg_(self) -> bytes:
        return self.encode("jpg", size=1024, quality=90, draft=True, profile="srgb", omit="all")

    # ---- What the file holds ----

    @property
    def metadata(self) -> Metadata:
        info = _library.PhotoInfo.from_address(lib.mt_photo_get_info(self._handle))
        with gate.passing():
            taken = take_text(lib.g_date_time_format(info.taken, b"%FT%T")) if info.taken else None
        return Metadata(
            make=decode(info.make),
            model=decode(info.model),
            lens=decode(info.lens),
            iso=info.iso,
            aperture=info.aperture,
            exposure_time=info.exposure_time,
            exposure_bias=info.exposure_bias,
            focal_length=info.focal_length,
            taken=datetime.fromisoformat(taken.rjust(19, "0")) if taken else None,
            width=info.width,
            height=info.height,
            is_raw=bool(info.is_raw),
        )

    def tag(self, key: str) -> str | None:
        """One of the file's tags by Exiv2's key, such as "Exif.Image.Artist" or "Xmp.dc.title"."""
        with gate.passing():
            return take_text(lib.mt_metadata_get_text(lib.glue_metadata(self._handle), encode(key)))

    @property
    def mosaic(self) -> Mosaic:
        if not self.metadata.is_raw:
            raise UsageError("only a raw has a mosaic")
        sensor = _library.Sensor()
        lib.glue_sensor(self._handle, ctypes.byref(sensor))
        values = view_of(sensor.pixels, self._handle)
        (x, y, width, height), period = sensor.visible, sensor.period
        return Mosaic(
            values=values,
            visible=values[y : y + height, x : x + width],
            origin=(y, x),
            pattern=np.array(sensor.pattern).astype(np.uint8)[:period, :period] if period else None,
            black=np.array(sensor.black, np.int32).reshape(2, 2),
            white=sensor.white,
            white_balance=tuple(sensor.balance),
            xyz_to_camera=np.array(sensor.xyz_to_camera),
        )

    # ---- Versions ----

    @property
    def versions(self) -> list[int]:
        """The numbers of all its versions, which darktable calls duplicates."""
        return _versions_of(self.path) if self.path else [0]

    def open_version(self, version: int) -> "Photo":
        """Another of them, without decoding the photo again."""
        other = Photo.__new__(Photo)
        vars(other).update(vars(self))
        return other._load_edit(version, None)

    def add_version(self, name: str = "") -> "Photo":
        """Stores the edit, as it is now, as a new version. Returns that."""
        with gate.passing():
            self.edit._keep_masks(Path(decode(self._file())))
            state = bytes_of(self.edit._compose(self._sidecar()))
            number = checked(lib.mt_sidecar_add_version, self._file(), state, encode(name))
        return self.open_version(number)

    def remove_version(self, version: int) -> None:
        """Deletes its sidecar."""
        with gate.passing():
            checked(lib.mt_sidecar_remove_version, self._file(), version)

    # ---- Pictures ----

    def _with_pipe(
        self,
        use: Callable[[Owned, Owned], Result],
        keys: Mapping[str, Any],
        progress: Progress | None,
        preset_name: str | None = None,
        peak: float = 1,
    ) -> Result:
        def work(watch: _library.Watch) -> Result:
            arguments = context, self._handle, edit, preset
            pipe = Owned(checked(lib.mt_pipe_new_for_export, *arguments), "mt_pipe_free", context)
            try:
                lib.glue_watch(pipe, ctypes.byref(watch))
                return use(pipe, preset)
            finally:
                pipe.free()  # while the context is still this thread's

        with borrowed_context(self._settings) as context:
            preset = _preset_with(preset_name, keys)
            edit = self.edit._copy_into(context)
            if self._is_annotated:
                state = bytes_of(self.edit._compose(self._sidecar()))
                address = checked(lib.mt_edit_parse, context, self._handle, state, b"the edit")
                edit = Owned(address, "mt_edit_free", context, self._handle)
            checked(lib.mt_edit_override_peak, edit, peak)
            return run(work, progress)

    def _pixels(
        self, dtype: DTypeLike, keys: Mapping[str, Any], progress: Progress | None, peak: float = 1
    ) -> NDArray[Any]:
        def fill(pipe: Owned, _: Owned) -> NDArray[Any]:
            width, height, channels = sides = [ctypes.c_int() for _ in range(3)]
            lib.mt_pipe_get_size(pipe, *map(ctypes.byref, sides))
            array = np.empty((height.value, width.value, channels.value), sample_type(dtype))
            checked(lib.mt_pipe_render, pipe, ctypes.byref(pixels_of(array)))
            return array

        return self._with_pipe(fill, keys, progress, peak=peak).astype(dtype, copy=False)

    def render(
        self,
        width: int | None = None,
        height: int | None = None,
        *,
        dtype: DTypeLike = np.uint8,
        profile: FilePath | None = "srgb",
        hdr: bool = False,
        hdr_peak: float = 1000,
        progress: Progress | None = None,
        **options: Any,
    ) -> NDArray[Any]:
        """The picture, by row, column and channel, fitted into `width` and `height`.

        `profile` is a name such as "lin_rec2020", an ICC file, or None for the edit's own. With
        `hdr`, floats go above 1. `progress` gets the share that is done, and cancels by raising.
        `options` are keys of an export preset, such as `draft=True` or `sharpen="low"`.
        """
        if hdr and np.dtype(dtype).kind != "f":
            raise UsageError("HDR needs floats as the dtype")
        keys = {**_box(width, height), "profile": profile, **options}
        return self._pixels(dtype, keys, progress, hdr_peak / _REFERENCE_WHITE if hdr else 1)

    def _check_replaceable(self, target: Path) -> None:
        """Neither the photo nor the JPEG that the camera took with it."""
        if self.path is None or not target.exists():
            return
        with gate.passing():
            owned = Owned(lib.mt_photo_files_read(self._file()), "mt_photo_files_free")
            companions = read_texts(owned.as_struct(_library.PhotoFiles).companions)
            metadata = Owned(lib.mt_metadata_read(encode(target), None), "mt_metadata_free")
            camera = take_text(lib.mt_metadata_get_text(metadata, b"Exif.Image.Make"))
            software = take_text(lib.mt_metadata_get_text(metadata, b"Exif.Image.Software")) or ""
        is_from_camera = camera and not software.startswith("Metol")
        if target.samefile(self.path) or (is_from_camera and any(map(target.samefile, companions))):
            raise FileExistsError(f"'{target}' is an original; overwrite=True would replace it")

    def export(
        self,
        path: FilePath,
        width: int | None = None,
        height: int | None = None,
        *,
        preset: str | None = None,
        overwrite: bool | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> Path:
        """Writes the picture with its metadata, in the format that the extension names.

        `options` are keys of an export preset, such as `quality=90` or `hdr=True`, and come before
        those of the stored `preset`. An existing file is replaced, unless it is the photo or its
        camera's JPEG. With `overwrite=False` it is kept, and the result names NAME_01.
        """
        if overwrite is None:
            self._check_replaceable(Path(path))

        def write(pipe: Owned, settings: Owned) -> Path:
            written = ctypes.c_void_p()
            checked(lib.glue_export, pipe, encode(path), settings, ctypes.byref(written))
            return Path(take_text(written.value) or "")

        keys = {**_box(width, height), **options, "overwrite": overwrite is not False}
        return self._with_pipe(write, keys, progress, preset)

    def encode(self, extension: str, **options: Any) -> bytes:
        """The file that `export` would write, for an extension such as "jpg"."""
        with tempfile.TemporaryDirectory() as folder:
            return self.export(Path(folder, f"picture.{extension}"), **options).read_bytes()


def _unpickle(source: Any, settings: Settings, version: int, state: bytes) -> Photo:
    return Photo(source, settings)._take_edit(
        version, lib.mt_edit_parse, bytes_of(state), b"the edit"
    )


def open(
    source: Source,
    sidecar: FilePath | None = None,
    *,
    version: int | None = None,
    device: str = "cpu",
    threads: int = 0,
    memory: int = 0,
    allow_missing: bool = False,
) -> Photo:
    """Decodes a raw or a picture, from a path, a file's contents, a stream or an array.

    Its edit is that of `sidecar`, or of the sidecar beside it, or else darktable's default one. The
    other arguments are like the options of metol-cli; `memory` is in MB.
    """
    taken: Path | bytes | NDArray[Any]
    if isinstance(source, str | os.PathLike):
        taken = Path(source).absolute()
    elif isinstance(source, bytes | bytearray | memoryview):
        taken = bytes(source)
    else:
        taken = as_picture(source).copy() if isinstance(source, np.ndarray) else source.read()
    settings = Settings(device, threads, memory, allow_missing)
    return Photo(taken, settings)._load_edit(version, sidecar)


def apply(
    array: ArrayLike, module: str, /, *, mask: ArrayLike | None = None, **fields: Any
) -> NDArray[Any]:
    """Runs one module on an array's own values, with these fields, and only within any `mask`.

    The result has the array's type and channels. Whole numbers count as sRGB, and floats as linear.
    """
    values = np.asarray(array)
    photo = Photo(as_picture(values), Settings())._take_edit(0, lib.mt_edit_new_bare)
    if mask is not None:
        photo.edit[module].set_mask(mask)
    photo.edit[module].update(**fields)
    result = photo._pixels(values.dtype, {}, None)
    return result[..., 0] if values.ndim == 2 else result
