"""libmetol through ctypes: its structs, its functions, and GLib's ways of passing things."""

import ctypes
import errno
import os
from collections.abc import Iterable
from ctypes import POINTER, Structure, c_char_p, c_double, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path
from typing import Any

from . import _errors

_PATH = str(Path(__file__).parent / "lib/libmetol-python.so")
lib = ctypes.CDLL(_PATH)  # its calls release the GIL
_holding = ctypes.PyDLL(_PATH)  # and these do not, so no fork comes in the middle of one

LogFunction = ctypes.CFUNCTYPE(None, c_int, c_char_p, c_void_p)
Texts = POINTER(c_char_p)


def _members(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


# ---- Structs. Those that only the library allocates end with the last member that is used. ----


class GError(Structure):
    _fields_ = (("domain", c_uint), ("code", c_int), ("message", c_char_p))


class PointerArray(Structure):
    _fields_ = (("pdata", POINTER(c_void_p)), ("len", c_uint))


class Settings(Structure):
    _fields_ = (
        *_members(c_char_p, "device vectors"),
        *_members(c_int, "threads memory_mb tile_size allow_missing"),
        ("log", LogFunction),
        ("log_data", c_void_p),
        ("log_topics", c_int),
        ("conf", Texts),
        ("config_dir", c_char_p),
        ("automatic_presets", c_int),
        ("reserved", c_void_p * 7),
    )


class Pixels(Structure):
    _fields_ = (
        ("data", c_void_p),
        *_members(c_int, "type channels x y width height"),
        ("stride", c_size_t),
    )


class Choice(Structure):
    _fields_ = (
        ("name", c_char_p),
        *_members(c_int, "value missing"),
        ("label", c_char_p),
        ("is_offered", c_void_p),
    )


class Param(Structure):
    _fields_ = (
        ("name", c_char_p),
        *_members(c_size_t, "offset size"),
        ("type", c_int),
        *_members(c_char_p, "label unit"),
        ("initial", c_double * 4),
        *_members(c_double * 2, "range slider"),
        ("choices", POINTER(Choice)),
        ("flags", c_int),
        ("stride", c_size_t),
        ("shown_factor", c_double),
        ("shown_unit", c_char_p),
    )


class ModuleInfo(Structure):
    _fields_ = (
        *_members(c_char_p, "name label purpose"),
        ("version", c_int),
        ("params_size", c_size_t),
        ("params", POINTER(Param)),
    )


class Instance(Structure):
    _fields_ = (
        *_members(c_char_p, "address module label"),
        ("number", c_int),
        ("info", POINTER(ModuleInfo)),
        ("enabled", c_int),
    )


class PhotoInfo(Structure):
    _fields_ = (
        *_members(c_char_p, "make model lens"),
        *_members(c_double, "iso aperture exposure_time exposure_bias focal_length"),
        ("taken", c_void_p),
        *_members(c_int, "width height is_raw"),
    )


class PhotoFiles(Structure):
    _fields_ = (
        *_members(c_char_p, "path raw"),
        ("versions", POINTER(c_int)),
        ("version_count", c_int),
        ("companions", Texts),
    )


class Annotations(Structure):
    _fields_ = (
        *_members(c_int, "rating labels"),
        *_members(c_char_p, "title description creator rights version_name"),
        ("keywords", Texts),
        ("edit_digest", c_char_p),
        *_members(c_int, "is_edited is_damaged"),
    )


class AnnotationChange(Structure):
    _fields_ = (
        *_members(c_int, "sets_rating rating add_labels remove_labels"),
        *_members(c_char_p, "title description creator rights version_name"),
        *_members(Texts, "add_keywords remove_keywords"),
        ("reserved", c_void_p * 8),
    )


class Watch(Structure):
    """Of glue.c, like the next."""

    _fields_ = _members(c_int, "millionths is_cancelled")


class Sensor(Structure):
    _fields_ = (
        ("pixels", Pixels),
        ("visible", c_int * 4),
        ("period", c_int),
        ("pattern", c_int * 6 * 6),
        ("black", c_int * 4),
        ("white", c_int),
        ("balance", c_double * 3),
        ("xyz_to_camera", c_double * 3 * 3),
    )


# ---- Functions: the result and then the arguments. The last p of most is for a GError. ----

_TYPES = {"v": None, "p": c_void_p, "s": c_char_p, "i": c_int, "z": c_size_t, "d": c_double}
_SIGNATURES = {
    "g_bytes_new": "p sz",
    "g_bytes_get_data": "p pp",
    "g_date_time_format": "p ps",
    "g_file_error_from_errno": "i i",
    "g_file_error_quark": "i ",
    "glue_export": "i psppp",
    "glue_mask_to_sensor": "v pppp",
    "glue_metadata": "p p",
    "glue_sensor": "v pp",
    "glue_watch": "v pp",
    "mt_annotate": "i sipp",
    "mt_annotations_read": "p pp",
    "mt_blend_info": "p ",
    "mt_context_list_modules": "p p",
    "mt_context_module": "p psp",
    "mt_context_new": "p pp",
    "mt_edit_apply_preset": "i pssp",
    "mt_edit_apply_style_chosen": "i pspip",
    "mt_edit_copy": "p pp",
    "mt_edit_enable": "i psip",
    "mt_edit_get": "p pssp",
    "mt_edit_is_enabled": "i ps",
    "mt_edit_list_instances": "p p",
    "mt_edit_load": "p ppsp",
    "mt_edit_module_at": "p psp",
    "mt_edit_new": "p ppp",
    "mt_edit_new_bare": "p ppp",
    "mt_edit_override_peak": "i pdp",
    "mt_edit_parse": "p pppsp",
    "mt_edit_paste_chosen": "v pppi",
    "mt_edit_reset": "i psp",
    "mt_edit_save_since": "i pspp",
    "mt_edit_save_style_chosen": "i pspp",
    "mt_edit_set": "i psssp",
    "mt_edit_to_json": "p p",
    "mt_error_quark": "i ",
    "mt_export_preset_load": "p sp",
    "mt_export_preset_new": "p ",
    "mt_export_preset_set": "i pssp",
    "mt_label_name": "s i",
    "mt_list_styles": "p ",
    "mt_metadata_get_text": "p ps",
    "mt_metadata_read": "p sp",
    "mt_module_list_presets": "p p",
    "mt_module_list_user_presets": "p pp",
    "mt_param_count": "i p",
    "mt_photo_files_read": "p s",
    "mt_photo_get_info": "p p",
    "mt_photo_new": "p pppp",
    "mt_photo_open": "p psp",
    "mt_photo_open_bytes": "p ppsp",
    "mt_pipe_get_size": "v pppp",
    "mt_pipe_new_for_export": "p ppppp",
    "mt_pipe_render": "i ppp",
    "mt_sidecar_add_version": "i spsp",
    "mt_sidecar_compose": "p ppp",
    "mt_sidecar_file": "p sp",
    "mt_sidecar_find_version": "p si",
    "mt_sidecar_path": "p si",
    "mt_sidecar_remove_version": "i sip",
    "mt_version": "s ",
}
for _name, _signature in _SIGNATURES.items():
    getattr(lib, _name).restype = _TYPES[_signature[0]]
    getattr(lib, _name).argtypes = [_TYPES[letter] for letter in _signature[2:]]


class Owned:
    """A pointer that is freed with this object, and before the objects that it `needs`."""

    def __init__(self, address: int | None, free: str, *needs: object) -> None:
        self._as_parameter_ = c_void_p(address)
        self._free = getattr(_holding, free)
        self._needs = needs

    def free(self) -> None:
        if self._as_parameter_:
            self._free(self._as_parameter_)
            self._as_parameter_.value = None

    __del__ = free

    def __reduce__(self) -> Any:
        raise TypeError("a pointer cannot be copied or pickled")

    def as_struct(self, kind: Any) -> Any:
        struct = kind.from_address(self._as_parameter_.value)
        struct.owner = self
        return struct


# ---- Errors ----

_OWN_ERRORS = [
    _errors.UsageError,
    _errors.InputError,
    _errors.UnsupportedError,
    _errors.LimitError,
    _errors.OutputError,
    _errors.DeviceError,
]
_ERRNOS = {lib.g_file_error_from_errno(number): number for number in sorted(errno.errorcode)}
_ERRNOS[lib.g_file_error_from_errno(0)] = errno.EIO  # GLib's code for all that it has no name for


def checked(function: Any, *arguments: Any) -> Any:
    """Calls a function whose last argument is a GError, and raises that."""
    address = c_void_p()
    result = function(*arguments, ctypes.byref(address))
    if not address:
        return result
    error = Owned(address.value, "g_error_free").as_struct(GError)
    message = error.message.decode(errors="replace")
    if error.domain == lib.g_file_error_quark():
        raise OSError(_ERRNOS[error.code], message)
    is_known = error.domain == lib.mt_error_quark() and error.code < len(_OWN_ERRORS)
    raise (_OWN_ERRORS[error.code] if is_known else _errors.Error)(message)


# ---- Texts and bytes ----


def encode(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fspath(text).encode("utf-8", "surrogateescape")
    if b"\0" in encoded:
        raise _errors.UsageError(f"{text!r} has a null character")
    return encoded


def decode(text: bytes | None) -> str:
    return (text or b"").decode("utf-8", "surrogateescape")


def take_text(address: int | None) -> str | None:
    owned = Owned(address, "g_free")
    return decode(ctypes.string_at(owned._as_parameter_)) if address else None


def read_texts(texts: Any) -> list[str]:
    found: list[str] = []
    while texts[len(found)] is not None:
        found.append(decode(texts[len(found)]))
    return found


def take_texts(address: int) -> list[str]:
    owned = Owned(address, "g_strfreev")
    return read_texts(ctypes.cast(owned._as_parameter_, Texts))


def texts_of(texts: Iterable[str] | None) -> Any:
    """A list that ends with NULL. A lone text is a list of one."""
    if texts is None:
        return None
    encoded = [encode(text) for text in ([texts] if isinstance(texts, str) else texts)]
    return (c_char_p * (len(encoded) + 1))(*encoded, None)


def bytes_of(contents: bytes | None) -> Owned:
    address = lib.g_bytes_new(contents, len(contents)) if contents is not None else None
    return Owned(address, "g_bytes_unref")


def take_bytes(address: int) -> bytes:
    owned, size = Owned(address, "g_bytes_unref"), c_size_t()
    data = lib.g_bytes_get_data(owned, ctypes.byref(size))
    return ctypes.string_at(data, size.value) if data else b""
