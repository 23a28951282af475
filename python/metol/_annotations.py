"""A photo's stars, labels, texts and keywords. Each is read anew, and stored at once."""

import ctypes
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import _library
from ._edit import read_sidecar
from ._errors import InputError, UsageError
from ._library import Owned, bytes_of, checked, decode, encode, lib, read_texts, take_text, texts_of
from ._running import gate

_LABELS = {decode(lib.mt_label_name(1 << bit)): 1 << bit for bit in range(5)}


def find_sidecar(photo: Path, version: int) -> Path | None:
    with gate.passing():
        found = take_text(lib.mt_sidecar_find_version(encode(photo), version))
    return Path(found) if found else None


class _Text:
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, photo: "Annotated", owner: type) -> str:
        return decode(getattr(photo._annotations(), self._name)) if photo else ""

    def __set__(self, photo: "Annotated", value: str) -> None:
        photo._annotate(**{self._name: encode(value)})


class Annotated:
    """The part of a photo that is noted about it."""

    path: Path | None
    version: int
    _handle: Owned
    _is_annotated = False  # since its edit was read

    title = _Text()
    description = _Text()
    creator = _Text()
    rights = _Text()
    version_name = _Text()

    def _file(self) -> bytes:
        if self.path is None:
            raise UsageError("the photo has no file, and so no sidecar")
        return encode(self.path)

    def _sidecar(self) -> bytes | None:
        return read_sidecar(find_sidecar(self.path, self.version) if self.path else None)

    def _annotations(self) -> Any:
        with gate.passing():
            file = lib.glue_metadata(self._handle)
            address = lib.mt_annotations_read(bytes_of(self._sidecar() or None), file)
        found = Owned(address, "mt_annotations_free").as_struct(_library.Annotations)
        if found.is_damaged:
            raise InputError(f"the sidecar of '{self.path}' is damaged")
        return found

    def _annotate(self, **members: Any) -> None:
        change = _library.AnnotationChange(**members)
        with gate.passing():
            checked(lib.mt_annotate, self._file(), self.version, ctypes.byref(change))
        self._is_annotated = True

    @property
    def stars(self) -> int:
        """0 to 5, or -1 for a reject."""
        return int(self._annotations().rating)

    @stars.setter
    def stars(self, value: int) -> None:
        self._annotate(sets_rating=True, rating=value)

    @property
    def labels(self) -> frozenset[str]:
        """Of red, yellow, green, blue and purple."""
        bits = self._annotations().labels
        return frozenset(name for name, bit in _LABELS.items() if bits & bit)

    @labels.setter
    def labels(self, value: Iterable[str]) -> None:
        names = {value} if isinstance(value, str) else set(value)
        if unknown := names - set(_LABELS):
            raise UsageError(f"the labels are {', '.join(_LABELS)}, not {unknown.pop()!r}")
        bits = sum(_LABELS[name] for name in names)
        self._annotate(add_labels=bits, remove_labels=sum(_LABELS.values()))

    @property
    def keywords(self) -> frozenset[str]:
        """Bars part their levels, as in "places|France"."""
        found = self._annotations()
        return frozenset(read_texts(found.keywords))

    @keywords.setter
    def keywords(self, value: Iterable[str]) -> None:
        words = [value] if isinstance(value, str) else list(value)
        if any("," in word for word in words):
            raise UsageError("a keyword cannot have a comma, since darktable would split it there")
        self._annotate(add_keywords=texts_of(words), remove_keywords=texts_of(self.keywords))
