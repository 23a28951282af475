"""Modules and their fields, as their parameter tables describe them."""

import ctypes
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _library
from ._errors import UnsupportedError, UsageError
from ._library import checked, decode, encode, lib, take_texts
from ._running import Context, Settings, gate

_KINDS = [float, int, int, str]  # by mt_param_type
_SWITCH, _NO_EFFECT = 1, 4  # of mt_param_flags


@dataclass(frozen=True)
class Field:
    """`type` is that of one value. A field whose `count` is above 1 is a tuple of them."""

    name: str
    label: str
    type: type
    count: int
    unit: str
    range: tuple[float, float]
    choices: tuple[str, ...]

    def parse(self, text: str) -> Any:
        if self.type is str and not self.choices:
            return text
        convert: Any = "on".__eq__ if self.type is bool else self.type
        values = tuple(map(convert, text.split(",")))
        return values if self.count > 1 else values[0]


@dataclass(frozen=True)
class ModuleInfo:
    name: str
    label: str
    purpose: str
    fields: Mapping[str, Field]


def as_text(value: Any) -> str:
    """A value as the library takes it."""
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(as_text, value))
    return str(value)


def _rows(table: Any) -> Iterable[Any]:
    rows = (table[i] for i in itertools.count()) if table else ()
    return itertools.takewhile(lambda row: row.name is not None, rows)


def _field_of(row: Any) -> Field:
    choices = tuple(decode(choice.name) for choice in _rows(row.choices) if not choice.missing)
    return Field(
        name=decode(row.name),
        label=decode(row.label),
        type=bool if row.flags & _SWITCH else str if choices else _KINDS[row.type],
        count=lib.mt_param_count(ctypes.byref(row)),
        unit=decode(row.unit),
        range=(row.range[0], row.range[1]),
        choices=choices,
    )


def info_at(address: int) -> ModuleInfo:
    table = _library.ModuleInfo.from_address(address)
    rows = (row for row in _rows(table.params) if not row.flags & _NO_EFFECT)
    fields = {field.name: field for field in map(_field_of, rows)}
    return ModuleInfo(decode(table.name), decode(table.label), decode(table.purpose), fields)


def modules() -> list[str]:
    """The names of all installed modules, plugins among them, in the order in which they run."""
    with Context(Settings()).in_use() as context:
        return take_texts(lib.mt_context_list_modules(context))


def describe(module: str) -> ModuleInfo:
    """A module's purpose and fields."""
    with Context(Settings()).in_use() as context:
        try:
            return info_at(checked(lib.mt_context_module, context, encode(module)))
        except UnsupportedError as error:
            raise UsageError(*error.args) from None


def styles() -> list[str]:
    """The names of Metol's styles and darktable's."""
    with gate.passing():
        return take_texts(lib.mt_list_styles())
