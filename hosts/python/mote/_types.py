"""What a world takes and gives. mote.h describes each field."""
from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import Any, Literal, Optional, Protocol, Sequence, SupportsFloat, SupportsIndex, Union

Point = tuple[float, float]
Cell = tuple[int, int]
Rect = tuple[int, int, int, int]  # x, y, width, height.
Axes = Literal["xy", "yx"]  # How an array is indexed.

TILE_BYTES = 12  # A 32-bit code point, then fg and bg as r, g, b, a.
VERTEX_BYTES = 20
QUAD_BYTES = 32
SHAPES_SIDE = 64
STOCK_SIDE = 512
USUAL_WORK = 1_000_000_000


@dataclass(frozen=True)
class Color:
    r: int
    g: int
    b: int
    a: int = 255


@dataclass(frozen=True)
class Atom:
    name: str


# (255, 0, 0), (255, 0, 0, 128), 0xff0000, "red" or "#ff000080".
ColorLike = Union[Color, Atom, str, SupportsIndex, Sequence[SupportsIndex]]
Value = Union[bool, int, float, str, Point, Color, Atom, SupportsFloat, Sequence[Any]]

Result = enum.IntEnum("Result", (
    "OK", "BAD_ARGUMENT", "OUT_OF_MEMORY", "FILE_ERROR", "COMPILE_ERROR", "SCRIPT_FAULT", "UNKNOWN_NAME",
    "WRONG_TYPE", "STALE_HANDLE", "FULL", "TICK_LIMIT", "NOT_NOW", "REPLAY_ENDED", "RECORDING_DAMAGED",
    "RECORDING_TOO_NEW", "RECORDING_TOO_LARGE", "REPLAY_DIVERGED", "EXCEPTION"), start=0)
Type = enum.IntEnum("Type", (
    "VOID", "INT", "FLOAT", "BOOL", "COLOR", "VEC2", "ATOM", "TEXT", "INT_LIST", "FLOAT_LIST", "COLOR_LIST"),
    start=0)
Severity = enum.IntEnum("Severity", ("ERROR", "WARNING", "NOTE"), start=0)
Light = enum.IntEnum("Light", ("WITH_LAYER_0", "OFF", "ONLY"), start=0)
Font = enum.IntEnum("Font", ("UNICODE", "ASCII", "CP437", "TCOD", "TABLE"), start=0)
Blend = enum.IntEnum("Blend", ("ALPHA", "ADD", "PREMULTIPLIED", "MULTIPLY", "SCREEN"), start=0)
Texture = enum.IntEnum("Texture", ("SHAPES", "SPRITES", "GLYPHS", "STOCK", "IMAGE"), start=0)
Shader = enum.IntEnum("Shader", ("TRIANGLES", "QUADS", "FRAGMENT"), start=0)
Input = enum.IntEnum("Input", (
    "KEY", "MOUSE_BUTTON", "MOUSE", "GAMEPAD", "GAMEPAD_BUTTON", "GAMEPAD_AXIS", "FOCUS", "SCREEN"), start=0)


class EventKind(enum.Enum):
    SIGNAL = 0
    FINISHED = 1
    REACHED = 2
    OVERSPENT = 3


class MoteError(Exception):
    """`code` is a Result."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


class MoteWarning(UserWarning):
    """The compiler's warnings, and whatever else works but may not be what you meant."""


class Console(Protocol):
    """What is needed of a tcod.console.Console, version 12.3 or later."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    @property
    def rgba(self) -> Any: ...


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


@dataclass(frozen=True)
class Diagnostic:
    severity: Severity
    line: int
    column: int
    length: int
    file: str
    message: str
    source_line: str
    hint: str
    text: str
    code: str = ""


@dataclass(frozen=True)
class Source:
    files: tuple[str, ...]
    effects: tuple[str, ...]
    has_script: bool
    runs_itself: bool


@dataclass(frozen=True)
class Effect:
    name: str
    description: str
    tick_rate: int
    in_pixels: bool
    looping: bool
    file: str
    source: str
    imported: bool
    takes_path: bool
    takes_area: bool
    takes_text: bool


@dataclass(frozen=True)
class Tile:
    """What one cell shows. In a list of cells, an empty glyph keeps yours."""
    cell: Cell
    glyph: str
    fg: ColorLike = Color(255, 255, 255)
    bg: ColorLike = Color(0, 0, 0)


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    cells: bytes  # A copy, row by row: 1 where it is set.


@dataclass(frozen=True)
class Map:
    bounds: Rect
    walls: Optional[Grid]
    sight: Optional[Grid]


@dataclass(frozen=True)
class Progress:
    seconds: float
    next_tick: Optional[float]
    script_runs: bool
    script_animates: bool
    particle_ticks: int
    work: int
    dropped: int


@dataclass(frozen=True)
class Counts:
    particles: int
    emitters: int
    instances: int
    ticks: int
    dropped_particles: int
    dropped_emitters: int
    dropped_events: int
    dropped_draw_calls: int
    dropped_listed_cells: int
    replay_ticks: int


@dataclass(frozen=True)
class Digest:
    hash: int
    drawn: int
    in_cells: bool
    in_pixels: bool


@dataclass(frozen=True)
class DrawOptions:
    """Layers are included at both ends, and None leaves that end open."""
    lowest_layer: Optional[int] = None
    highest_layer: Optional[int] = None
    instance: int = 0
    light: Light = Light.WITH_LAYER_0
    whole_pixels: bool = False
    without_text: bool = False
    without_script: bool = False


@dataclass(frozen=True)
class Drawing:
    work: int
    left_out: int
    instance: int
    effect: str


@dataclass(frozen=True)
class Image:
    path: str
    width: int
    height: int
    tag: int


@dataclass(frozen=True)
class Run:
    first_index: int
    index_count: int
    blend: Blend
    texture: Texture


@dataclass(frozen=True)
class Batch:
    image: int
    first_index: int
    index_count: int
    first_vertex: int
    vertex_count: int
    first_quad: int
    quad_count: int
    blend: Blend
    texture: Texture
    pixel_art: bool


@dataclass(frozen=True)
class DrawCall:
    name: str
    arguments: tuple[float, ...]
    color: Color
    text: str
