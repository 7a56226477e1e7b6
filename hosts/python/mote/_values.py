"""Python's and NumPy's values, to and from those of C."""
from __future__ import annotations

import ctypes as c
import dataclasses
import operator
from typing import Any, Iterable, TypeVar

from . import _structs as s
from ._library import call
from ._types import Atom, Color, ColorLike, Type

Record = TypeVar("Record")

_LIST_ITEMS: dict[int, Any] = {Type.INT_LIST: s.i32, Type.FLOAT_LIST: s.f32, Type.COLOR_LIST: s.u32}


def decoded(text: bytes) -> str:
    return text.decode(errors="replace")


def record(kind: type[Record], struct: Any, /, **converted: Any) -> Record:
    """A dataclass with the struct's fields of the same names."""
    any_kind: Any = kind
    for field in dataclasses.fields(any_kind):
        if field.name not in converted:
            value = getattr(struct, field.name)
            converted[field.name] = decoded(value) if isinstance(value, bytes) else value
    return kind(**converted)


def array(kind: Any, items: Iterable[Any]) -> Any:
    listed = list(items)
    return (kind * len(listed))(*listed)


def clamped(number: Any, bits: int = 32) -> int:
    """ctypes would wrap a large number round to one that Mote takes. This way Mote refuses it."""
    return max(-(1 << bits - 1), min(operator.index(number), (1 << bits - 1) - 1))


def unsigned(number: Any, bits: int = 32) -> int:
    return max(0, min(operator.index(number), (1 << bits) - 1))


def c_cell(cell: Any) -> Any:
    x, y = cell
    return s.Cell(clamped(x), clamped(y))


def c_point(point: Any) -> Any:
    x, y = point
    return s.Vec2(x, y)


def c_rect(rect: Any) -> Any:
    x, y, width, height = map(clamped, rect)
    return s.Rect(x, y, width, height)


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def color_bits(color: ColorLike) -> int:
    """As 0xRRGGBBAA."""
    given = _plain(color)
    if isinstance(given, (Atom, str)):
        name = given.name if isinstance(given, Atom) else given
        bits = s.u32()
        if not call("parse_color", name.lower().encode(), bits):
            raise ValueError(f'{name!r} is neither the name of a colour nor "#rrggbb"')
        return bits.value
    if isinstance(given, int) and not isinstance(given, bool):
        # 0x00ff00ff could be green or magenta, so a number never has alpha.
        if not 0 <= given <= 0xffffff:
            raise ValueError(f"{given:#x} is not 0xRRGGBB; for alpha, give (r, g, b, a)")
        return given << 8 | 0xff
    channels: Any = dataclasses.astuple(given) if isinstance(given, Color) else given
    if not hasattr(channels, "__len__") or len(channels) not in (3, 4):
        raise TypeError(f'{given!r} is not a colour: give (r, g, b), 0xRRGGBB or a name such as "red"')
    if not all(0 <= operator.index(channel) <= 255 for channel in channels):
        raise ValueError(f"the channels of {given!r} must be from 0 to 255")
    return int.from_bytes(bytes([*channels, 255][:4]), "big")


def c_rgba(color: ColorLike) -> Any:
    return s.Rgba(*color_bits(color).to_bytes(4, "big"))


def from_rgba(color: Any) -> Color:
    return Color(color.r, color.g, color.b, color.a)


def _pointing_at(kind: int, memory: Any, count: int, kept: list[Any]) -> Any:
    kept.append(memory)
    return s.Value(kind, count, text=c.addressof(memory))


def _is_one_color(value: Any) -> bool:
    return not isinstance(value, (list, tuple)) or (
        isinstance(value, tuple) and all(isinstance(_plain(item), int) for item in value))


def _c_list(value: Any, wanted: int, kept: list[Any]) -> Any:
    if wanted == Type.COLOR_LIST:
        items = [color_bits(color) for color in ([value] if _is_one_color(value) else value)]
    else:
        items = list(value) if isinstance(value, (list, tuple, range)) else [value]
        if wanted == Type.INT_LIST and any(clamped(item) != item for item in items):
            raise ValueError("the items of a list must fit in 32 bits")
    return _pointing_at(wanted, array(_LIST_ITEMS[wanted], items), len(items), kept)


def c_value(value: Any, wanted: int, kept: list[Any]) -> Any:
    """`wanted` settles what a number, tuple or string means. `kept` gets what the result points at."""
    value = _plain(value)
    if wanted in _LIST_ITEMS:
        return _c_list(value, wanted, kept)
    if wanted == Type.COLOR or isinstance(value, Color):
        return s.Value(Type.COLOR, color_bits(value))
    if isinstance(value, bool):
        return s.Value(Type.BOOL, value)
    if isinstance(value, int):
        return s.Value(Type.INT, clamped(value, 64))
    if isinstance(value, (Atom, str)):
        text = value.name if isinstance(value, Atom) else value
        kind = Type.ATOM if isinstance(value, Atom) or wanted == Type.ATOM else Type.TEXT
        return _pointing_at(kind, c.create_string_buffer(text.encode()), 0, kept)
    if hasattr(value, "__float__"):
        return s.Value(Type.FLOAT, x=float(value))
    items = tuple(value) if isinstance(value, Iterable) else ()
    if len(items) == 2:
        return s.Value(Type.VEC2, 0, *items)
    if len(items) in (3, 4):
        return s.Value(Type.COLOR, color_bits(items))
    raise TypeError(f"Mote has no value like {value!r}")


def from_c_value(value: Any) -> Any:
    if value.type in _LIST_ITEMS:
        items = list((_LIST_ITEMS[value.type] * value.integer).from_address(value.text))
        return [_color_of(bits) for bits in items] if value.type == Type.COLOR_LIST else items
    if value.type in (Type.ATOM, Type.TEXT):
        text = decoded(c.string_at(value.text))
        return Atom(text) if value.type == Type.ATOM else text
    if value.type == Type.COLOR:
        return _color_of(value.integer)
    plain = {Type.INT: value.integer, Type.FLOAT: value.x, Type.BOOL: bool(value.integer),
             Type.VEC2: (value.x, value.y)}
    return plain.get(value.type)


def _color_of(bits: int) -> Color:
    return Color(*bits.to_bytes(4, "big"))
