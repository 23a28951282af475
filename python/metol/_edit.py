"""An edit, and its modules' fields as attributes."""

import ctypes
import itertools
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from . import _library, _masks
from ._arrays import as_mask
from ._errors import UnsupportedError, UsageError
from ._library import (
    Owned,
    bytes_of,
    checked,
    decode,
    encode,
    lib,
    take_bytes,
    take_text,
    take_texts,
    texts_of,
)
from ._running import Context, run
from ._tables import ModuleInfo, as_text, info_at


class _UnknownModuleError(UsageError, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


def read_sidecar(path: Path | None) -> bytes | None:
    is_there = path is not None and path.exists()
    return take_bytes(checked(lib.mt_sidecar_file, encode(path or ""))) if is_there else None


class Edit:
    """Which modules run, with which settings. A photo has one.

    `edit["exposure"]` is a module's first instance, and `edit["exposure:1"]` or
    `edit["exposure:sky"]` another. Iterating gives those that are on.
    """

    def __init__(self, context: Context, photo: Owned, address: int, home: Path | None) -> None:
        self._context = context
        self._photo = photo
        self._handle = Owned(address, "mt_edit_free", context.handle, photo)
        self._home = home
        self._seen = read_sidecar(home)
        self._drafts: list[_masks.Drafts] = []

    def _call(self, function: Any, *arguments: str | int) -> Any:
        with self._context.in_use():
            encoded = (encode(value) if isinstance(value, str) else value for value in arguments)
            return checked(function, self._handle, *encoded)

    def _copy_into(self, context: Owned) -> Owned:
        with self._context.in_use():
            address = lib.mt_edit_copy(self._handle, context)
        return Owned(address, "mt_edit_free", context, self._photo)

    def _compose(self, sidecar: bytes | None) -> bytes:
        with self._context.in_use():
            return take_bytes(checked(lib.mt_sidecar_compose, self._handle, bytes_of(sidecar)))

    @contextmanager
    def _whole_or_not_at_all(self) -> Iterator[None]:
        with self._context.in_use() as context:
            before = self._copy_into(context)
            try:
                yield
            except BaseException:
                self._handle = before
                raise

    def _instances(self) -> dict[str, bool]:
        """By their addresses, whether they are on."""
        with self._context.in_use():
            owned = Owned(lib.mt_edit_list_instances(self._handle), "g_ptr_array_unref")
            array = owned.as_struct(_library.PointerArray)
            listed = (_library.Instance.from_address(array.pdata[i]) for i in range(array.len))
            return {decode(one.address): bool(one.enabled) for one in listed if one.info}

    def __getitem__(self, address: str) -> "Module":
        try:
            with self._context.in_use():
                return Module(self, address, info_at(self._call(lib.mt_edit_module_at, address)))
        except (UsageError, UnsupportedError) as error:
            raise _UnknownModuleError(*error.args) from None

    def __iter__(self) -> Iterator["Module"]:
        return iter([self[address] for address, is_on in self._instances().items() if is_on])

    def __contains__(self, address: str) -> bool:
        with self._context.in_use():
            return bool(lib.mt_edit_is_enabled(self._handle, encode(address)))

    def __repr__(self) -> str:
        return f"<metol.Edit: {' '.join(module.address.removesuffix(':0') for module in self)}>"

    def _unused_address(self, module: str, first: int) -> str:
        taken = self._instances()
        addresses = (f"{module}:{number}" for number in itertools.count(first))
        return next(address for address in addresses if address not in taken)

    def add(self, module: str, /, **fields: Any) -> "Module":
        """Makes a further instance of a module, with these values."""
        with self._whole_or_not_at_all():
            added = self[self._unused_address(module, 1)]
            added.update(**fields)
        return added

    def apply_style(
        self,
        style: str | os.PathLike[str],
        *,
        modules: Iterable[str] | None = None,
        replace: bool = False,
    ) -> None:
        """Takes a style by its name or path, as the editor does. See `paste` for the rest."""
        with self._whole_or_not_at_all():
            arguments = encode(style), texts_of(modules), replace
            checked(lib.mt_edit_apply_style_chosen, self._handle, *arguments)

    def save_style(self, name: str, *, modules: Iterable[str] | None = None) -> None:
        with self._context.in_use():
            checked(lib.mt_edit_save_style_chosen, self._handle, encode(name), texts_of(modules))

    def paste(
        self, other: "Edit", *, modules: Iterable[str] | None = None, replace: bool = False
    ) -> None:
        """Takes these modules from another edit, or all but those that suit only its own photo.

        With `replace`, this edit's other modules go back to the default edit's.
        """
        source = other._copy_into(self._context.handle)
        with self._context.in_use():
            lib.mt_edit_paste_chosen(self._handle, source, texts_of(modules), replace)
            self._drafts += other._drafts

    def to_json(self) -> str:
        with self._context.in_use():
            return take_text(lib.mt_edit_to_json(self._handle)) or ""

    def save(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Stores the edit in the photo's sidecar, or in another. darktable reads it.

        What other programs have saved since the photo was opened is kept.
        """
        target = Path(path) if path is not None else self._home
        if target is None:
            raise UsageError("the photo has no file, so its sidecar needs a path")
        with self._context.in_use():
            self._keep_masks(target)
            seen = self._seen if target.absolute() == self._home else read_sidecar(target)
            checked(lib.mt_edit_save_since, self._handle, encode(target), bytes_of(seen))
        return target

    def _keep_masks(self, sidecar: Path) -> None:
        for source in self:
            if source.info.name == _masks.MODULE and _masks.is_draft(source["path"]):
                source["path"] = _masks.keep(Path(source["path"], source["file"]), sidecar)

    def _store_mask(self, values: ArrayLike) -> tuple[Path, str]:
        mask, sensor = as_mask(values), _library.Sensor()
        lib.glue_sensor(self._photo, ctypes.byref(sensor))
        cut = self["rawprepare"]
        margins = [cut[side] * cut.enabled for side in ("left", "top", "right", "bottom")]

        def follow_geometry(_: object) -> Any:
            plain = Owned(lib.mt_export_preset_new(), "mt_export_preset_free")
            arguments = self._context.handle, self._photo, self._handle, plain
            pipe = Owned(checked(lib.mt_pipe_new_for_export, *arguments), "mt_pipe_free")
            size = sensor.pixels.width, sensor.pixels.height
            try:
                return _masks.to_sensor(mask, pipe, size, margins)
            finally:
                pipe.free()

        self._drafts = self._drafts or [_masks.Drafts()]
        return self._drafts[0].folder, self._drafts[0].add(run(follow_geometry))


class Fields:
    """A table of fields, as attributes and as items. Setting one switches its module on."""

    info: ModuleInfo
    address: str
    _edit: Edit
    _prefix: str

    def __init__(self, edit: Edit, address: str, info: ModuleInfo, prefix: str = "") -> None:
        vars(self).update(_edit=edit, address=address, info=info, _prefix=prefix)

    def __getitem__(self, name: str) -> Any:
        text = take_text(self._edit._call(lib.mt_edit_get, self.address, self._prefix + name))
        field = self.info.fields.get(name.partition("[")[0])
        value = field.parse(text or "") if field else text
        return value[0] if "[" in name and isinstance(value, tuple) else value

    def __setitem__(self, name: str, value: Any) -> None:
        self._edit._call(lib.mt_edit_set, self.address, self._prefix + name, as_text(value))

    def _check(self, name: str) -> None:
        if name not in self.info.fields:
            known = ", ".join(self.info.fields)
            raise AttributeError(f"{self.info.name} has no field '{name}'; it has {known}")

    def __getattr__(self, name: str) -> Any:
        if "info" not in vars(self):
            raise AttributeError(name)
        self._check(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(getattr(type(self), name, None), property):
            object.__setattr__(self, name, value)
        else:
            self._check(name)
            self[name] = value

    def __iter__(self) -> Iterator[str]:
        return iter(self.info.fields)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        values = ", ".join(
            f"{name}={self[name]!r}" for name in self if self.info.fields[name].count <= 4
        )
        return f"<metol.{type(self).__name__} {self.address}: {values}>"

    def update(self, /, **fields: Any) -> None:
        """Sets all of these fields, or none, and switches the module on."""
        with self._edit._whole_or_not_at_all():
            self._edit._call(lib.mt_edit_enable, self.address, True)
            for name, value in fields.items():
                self[name] = value


class Module(Fields):
    """An instance of a module in an edit. `info` describes its fields."""

    @property
    def enabled(self) -> bool:
        return self.address in self._edit

    @enabled.setter
    def enabled(self, value: bool) -> None:
        self._edit._call(lib.mt_edit_enable, self.address, bool(value))

    @property
    def blend(self) -> Fields:
        """How its output is laid over its input."""
        return Fields(self._edit, self.address, info_at(lib.mt_blend_info()), "blend.")

    @property
    def presets(self) -> list[str]:
        with self._edit._context.in_use():
            table = self._edit._call(lib.mt_edit_module_at, self.address)
            own = take_texts(checked(lib.mt_module_list_user_presets, table))
            return own + take_texts(lib.mt_module_list_presets(table))

    def apply_preset(self, name: str) -> None:
        self._edit._call(lib.mt_edit_apply_preset, self.address, name)

    def reset(self) -> None:
        """To the defaults, without blending."""
        self._edit._call(lib.mt_edit_reset, self.address)

    def set_mask(self, mask: ArrayLike) -> None:
        """Limits the module to where the mask is, and switches it on.

        The mask lies over the picture as it is now rendered, at any size, and then stays with the
        photo through later crops and turns. Its samples are bools, floats from 0 to 1, uint8 or
        uint16.
        """
        edit, blend = self._edit, self.blend
        with edit._whole_or_not_at_all():
            folder, name = edit._store_mask(mask)
            source = f"{_masks.MODULE}:{blend.raster_mask_instance}"
            if blend.raster_mask_source != _masks.MODULE or not _masks.is_draft(edit[source].path):
                source = edit._unused_address(_masks.MODULE, 1)
            edit[source].update(path=folder, file=name)
            blend.update(
                mask_mode="raster",
                raster_mask_source=_masks.MODULE,
                raster_mask_instance=source.partition(":")[2],
                raster_mask_id=0,
            )
