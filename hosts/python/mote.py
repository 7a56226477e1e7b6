"""Mote's effects for Python roguelikes, through ctypes. Copy this file.

It finds the shared library by the variable MOTE_LIBRARY, or where the system
keeps libraries. Each method is the C function of the same name in mote.h.
"""
from __future__ import annotations

import ctypes as c
import ctypes.util
import enum
import functools
import os
from dataclasses import dataclass
from typing import Any, Iterator, Mapping, Protocol, Sequence, Union

Point = tuple[float, float]
Cell = tuple[int, int]

TILE_BYTES = 12  # A 32-bit code point, then fg and bg as r, g, b, a.


@dataclass(frozen=True)
class Color:
    r: int
    g: int
    b: int
    a: int = 255


@dataclass(frozen=True)
class Atom:
    name: str


Value = Union[bool, int, float, str, Point, Color, Atom]


class EventKind(enum.Enum):
    SIGNAL = 0
    FINISHED = 1
    REACHED = 2


@dataclass(frozen=True)
class Event:
    kind: EventKind
    instance: int
    tag: int
    tick: int
    name: str
    position: Point
    cell: Cell
    value: float


class Console(Protocol):
    """What is needed of a tcod.console.Console, version 12.3 or later."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    @property
    def rgba(self) -> Any: ...


class MoteError(Exception):
    """`code` is one of the results in mote.h."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


def _struct(**fields: Any) -> Any:
    return type("Struct", (c.Structure,), {"_fields_": list(fields.items())})


_u32, _i32, _u64, _size = c.c_uint32, c.c_int32, c.c_uint64, c.c_size_t
_pointer, _text = c.c_void_p, c.c_char_p
_Vec2 = _struct(x=c.c_float, y=c.c_float)
_Cell = _struct(x=_i32, y=_i32)
_Rect = _struct(x=_i32, y=_i32, width=_i32, height=_i32)
_Options = _struct(
    size=_size, seed=_u32, interpolate=c.c_bool, catch_up_seconds=c.c_double,
    particles=_u32, other_capacities=_u32 * 7, source_bytes=_size,
    import_depth=_u32, nesting=_u32, script_steps=_u64, call_depth=_u32,
    script_memory=_size * 4, recording_bytes=_size, replay_bytes=_size,
    replay_work=_u64, allocator=_pointer * 3, threads=_u32,
    tasks=_pointer * 2, print=_pointer * 2)
_Value = _struct(type=_i32, integer=c.c_int64, x=c.c_double, y=c.c_double,
                 text=_text)
_Parameter = _struct(name=_text, value=_Value)
_Effect = _struct(name=_text, description=_text)
_PlayOptions = _struct(
    size=_size, parameters=c.POINTER(_Parameter), parameter_count=_size,
    area=c.POINTER(_Cell), area_count=_size, targets=c.POINTER(_Vec2),
    target_count=_size, seed=_u32, report_cells=c.c_bool, tag=_u64)
_Grid = _struct(size=_size, first=_pointer, width=_i32, height=_i32,
                cell_stride=_size, row_stride=_size)
_Event = _struct(kind=_i32, tick=_i32, instance=_u64, tag=_u64, name=_text,
                 position=_Vec2, cell=_Cell, value=c.c_float)
_Buffer = _struct(size=_size, width=_i32, height=_i32, tiles=_pointer,
                  camera=_Cell, without_alpha=c.c_bool, planes=_pointer * 9)
_OnEvent = c.CFUNCTYPE(None, _pointer, c.POINTER(_Event))

# The result, then the arguments that follow the world.
_FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "create": (_i32, _pointer),
    "destroy": (_i32,),
    "error": (_text,),
    "load_library": (_i32,),
    "load_file": (_i32, _text),
    "load_source": (_i32, _text, _text, _size),
    "effect_at": (c.POINTER(_Effect), _size),
    "play": (_i32, _text, _Vec2, _Vec2, _pointer, _pointer),
    "is_playing": (c.c_bool, _u64),
    "move": (_i32, _u64, _Vec2, _Vec2),
    "teleport": (_i32, _u64, _Vec2, _Vec2),
    "set_parameter": (_i32, _u64, _pointer),
    "set_time_scale": (_i32, _u64, c.c_float),
    "stop": (_i32, _u64),
    "kill": (_i32, _u64),
    "prewarm": (_i32, _u64, _u32),
    "set_bounds": (_i32, _Rect),
    "set_walls": (_i32, _pointer),
    "set_sight": (_i32, _pointer),
    "advance": (_i32, c.c_double),
    "step": (_i32,),
    "poll_event": (c.POINTER(_Event),),
    "skip": (_i32, _u64, _u32, _OnEvent, _pointer),
    "draw_cells": (_i32, _pointer),
}
_STALE_HANDLE, _TICK_LIMIT = 8, 10


@functools.cache
def _library() -> c.CDLL:
    path = os.environ.get("MOTE_LIBRARY") or ctypes.util.find_library("mote")
    if path is None:
        raise OSError("cannot find Mote's shared library: install it, or set "
                      "MOTE_LIBRARY to its path")
    library = c.CDLL(path)
    for name, (result, *arguments) in _FUNCTIONS.items():
        function = getattr(library, "mote_" + name)
        function.restype = result
        function.argtypes = [_pointer, *arguments]
    library.mote_result_text.restype = _text
    return library


def _parameter(name: str, value: Value) -> Any:
    if isinstance(value, bool):
        fields = _Value(3, value)
    elif isinstance(value, int):
        # ctypes would wrap it round; this way Mote refuses it.
        fields = _Value(1, max(-2**62, min(value, 2**62)))
    elif isinstance(value, float):
        fields = _Value(2, x=value)
    elif isinstance(value, Color):
        channels = bytes((value.r, value.g, value.b, value.a))
        fields = _Value(4, int.from_bytes(channels, "big"))
    elif isinstance(value, Atom):
        fields = _Value(6, text=value.name.encode())
    elif isinstance(value, str):
        fields = _Value(7, text=value.encode())
    else:
        fields = _Value(5, 0, *value)
    return _Parameter(name.encode(), fields)


def _event(event: Any) -> Event:
    return Event(EventKind(event.kind), event.instance, event.tag, event.tick,
                 event.name.decode(), (event.position.x, event.position.y),
                 (event.cell.x, event.cell.y), event.value)


def _array(kind: Any, items: Sequence[Any]) -> Any:
    return (kind * len(items))(*items)


def _bytes_of(buffer: Any, size: int) -> Any:
    """The buffer's own memory, which cannot move while the result lives."""
    # An [x, y] array in Fortran order has the same bytes as its transpose.
    if not memoryview(buffer).c_contiguous:
        buffer = buffer.T
    if memoryview(buffer).nbytes != size:
        raise ValueError(f"the buffer must have {size} bytes")
    return (c.c_char * size).from_buffer(buffer)


class World:
    """Failures raise MoteError. Steering an ended instance does nothing."""

    def __init__(self, seed: int = 0, particles: int = 0) -> None:
        self._world = _pointer()
        self._grids: dict[str, Any] = {}
        options = _Options(c.sizeof(_Options), seed, particles=particles)
        code = _library().mote_create(c.byref(options), c.byref(self._world))
        if code:
            raise MoteError(code, _library().mote_result_text(code).decode())

    def close(self) -> None:
        if self._world:
            self._call("destroy")
            self._world = _pointer()

    def __enter__(self) -> World:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.close()

    def _call(self, name: str, *arguments: Any) -> Any:
        return getattr(_library(), "mote_" + name)(self._world, *arguments)

    def _do(self, name: str, *arguments: Any) -> None:
        code = self._call(name, *arguments)
        if code not in (0, _STALE_HANDLE, _TICK_LIMIT):
            raise MoteError(code, self._call("error").decode())

    def load_library(self) -> None:
        self._do("load_library")

    def load_file(self, path: str | os.PathLike[str]) -> None:
        self._do("load_file", os.fsencode(path))

    def load_source(self, name: str, text: str) -> None:
        source = text.encode()
        self._do("load_source", name.encode(), source, len(source))

    def effects(self) -> dict[str, str]:
        """The description of each effect, by its name."""
        found: dict[str, str] = {}
        while effect := self._call("effect_at", len(found)):
            found[effect[0].name.decode()] = effect[0].description.decode()
        return found

    def play(self, effect: str, origin: Point, target: Point,
             parameters: Mapping[str, Value] | None = None, *,
             area: Sequence[Cell] = (), targets: Sequence[Point] = (),
             seed: int = 0, report_cells: bool = False, tag: int = 0) -> int:
        """Returns the instance."""
        given = [_parameter(*pair) for pair in (parameters or {}).items()]
        options = _PlayOptions(
            c.sizeof(_PlayOptions), _array(_Parameter, given), len(given),
            _array(_Cell, [_Cell(*cell) for cell in area]), len(area),
            _array(_Vec2, [_Vec2(*point) for point in targets]), len(targets),
            seed, report_cells, tag)
        instance = _u64()
        self._do("play", effect.encode(), _Vec2(*origin), _Vec2(*target),
                 c.byref(options), c.byref(instance))
        return instance.value

    def is_playing(self, instance: int) -> bool:
        return bool(self._call("is_playing", instance))

    def move(self, instance: int, origin: Point, target: Point) -> None:
        self._do("move", instance, _Vec2(*origin), _Vec2(*target))

    def teleport(self, instance: int, origin: Point, target: Point) -> None:
        self._do("teleport", instance, _Vec2(*origin), _Vec2(*target))

    def set_parameter(self, instance: int, name: str, value: Value) -> None:
        self._do("set_parameter", instance, c.byref(_parameter(name, value)))

    def set_time_scale(self, instance: int, scale: float) -> None:
        self._do("set_time_scale", instance, scale)

    def stop(self, instance: int) -> None:
        self._do("stop", instance)

    def kill(self, instance: int) -> None:
        self._do("kill", instance)

    def prewarm(self, instance: int, ticks: int) -> None:
        self._do("prewarm", instance, max(ticks, 0))

    def set_bounds(self, x: int, y: int, width: int, height: int) -> None:
        self._do("set_bounds", _Rect(x, y, width, height))

    def set_walls(self, cells: Any, width: int, height: int) -> None:
        """Reads `cells` in place: a bytearray, row by row, or a NumPy array
        of bools, [y, x] or in Fortran order [x, y]. None means no walls."""
        self._set_grid("set_walls", cells, width, height)

    def set_sight(self, cells: Any, width: int, height: int) -> None:
        """As for walls. None means that all is seen."""
        self._set_grid("set_sight", cells, width, height)

    def _set_grid(self, setter: str, cells: Any, width: int,
                  height: int) -> None:
        memory = grid = None
        if cells is not None:
            memory = _bytes_of(cells, width * height)
            grid = c.byref(
                _Grid(c.sizeof(_Grid), c.addressof(memory), width, height))
        self._do(setter, grid)
        self._grids[setter] = memory

    def advance(self, seconds: float) -> None:
        self._do("advance", seconds)

    def step(self) -> None:
        self._do("step")

    def events(self) -> Iterator[Event]:
        """Those that you have not had yet."""
        while event := self._call("poll_event"):
            yield _event(event[0])

    def skip(self, instance: int, tick_limit: int = 10_000) -> list[Event]:
        """Runs it to its end at once, and returns every event."""
        events: list[Event] = []
        keep = _OnEvent(lambda _, event: events.append(_event(event[0])))
        self._do("skip", instance, max(tick_limit, 0), keep, None)
        return events

    def draw_cells(self, tiles: Any, width: int, height: int,
                   camera: Cell = (0, 0)) -> None:
        """Blends into a writable buffer of TILE_BYTES a cell, row by row."""
        memory = _bytes_of(tiles, width * height * TILE_BYTES)
        self._do("draw_cells", c.byref(_Buffer(
            c.sizeof(_Buffer), width, height, c.addressof(memory),
            _Cell(*camera))))

    def draw_console(self, console: Console, camera: Cell = (0, 0)) -> None:
        """Blends into a python-tcod console of either order."""
        self.draw_cells(console.rgba, console.width, console.height, camera)
