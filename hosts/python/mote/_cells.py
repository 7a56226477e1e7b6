"""Drawing into cells, and reading them."""
from __future__ import annotations

import ctypes as c
import dataclasses
from typing import Any, Iterable, Optional, Union

from . import _structs as s
from ._arrays import Plane, axes_by_order, memory_of, packed_memory, plane_of
from ._handle import Handle
from ._types import TILE_BYTES, Axes, Cell, Color, Console, Drawing, DrawOptions, Font, Rect, Tile
from ._values import array, c_cell, c_rect, clamped, from_rgba, record


def c_draw_options(options: Optional[DrawOptions]) -> Any:
    if options is None:
        return None
    fields = dataclasses.asdict(options)
    lowest, highest = fields.pop("lowest_layer"), fields.pop("highest_layer")
    return c.pointer(s.sized(s.DrawOptions, by_layer=True,
                             lowest_layer=clamped(-2**31 if lowest is None else lowest),
                             highest_layer=clamped(2**31 if highest is None else highest), **fields))


def _tile_planes(tiles: Any, width: Optional[int], height: Optional[int], axes: Optional[Axes],
                 writable: bool) -> tuple[Plane, tuple[int, int, int], int]:
    """The cells, where the glyph, fg and bg are in each, and how many channels a colour has."""
    memory = memory_of(tiles, writable)
    if axes is None and len(memory.shape) >= 2 and width == height:
        axes = axes_by_order(memory)
    fields = getattr(getattr(tiles, "dtype", None), "fields", None) or {}
    if not {"ch", "fg", "bg"} <= set(fields):
        return plane_of(memory, TILE_BYTES, width, height, axes), (0, 4, 8), 4
    (glyph, at_glyph), (fg, at_fg), (bg, at_bg) = (fields[name][:2] for name in ("ch", "fg", "bg"))
    if (glyph.kind not in "iu" or glyph.itemsize != 4 or not glyph.isnative or fg != bg
            or fg.base.itemsize != 1 or fg.shape not in ((3,), (4,))):
        raise ValueError(f"tiles need a 32-bit `ch`, and `fg` and `bg` of 3 or 4 bytes, not {tiles.dtype}")
    return plane_of(memory, memory.item_bytes, width, height, axes), (at_glyph, at_fg, at_bg), fg.itemsize


def _console_axes(console: Console) -> Optional[Axes]:
    memory = memory_of(console.rgba, writable=False)
    return axes_by_order(memory) if console.width == console.height and len(memory.shape) >= 2 else None


def tiles_at(console: Console, cells: Iterable[Cell], camera: Cell = (0, 0)) -> list[Tile]:
    """What a console shows in these cells of the world, for `play(text=...)`. It leaves out any outside."""
    plane, (at_glyph, at_fg, at_bg), _ = _tile_planes(console.rgba, console.width, console.height,
                                                      _console_axes(console), writable=False)
    tiles = []
    for cell in map(c_cell, cells):
        x, y = cell.x - int(camera[0]), cell.y - int(camera[1])
        if 0 <= x < plane.width and 0 <= y < plane.height:
            first = plane.memory.address + x * plane.cell_stride + y * plane.row_stride
            tiles.append(Tile((cell.x, cell.y), chr(s.u32.from_address(first + at_glyph).value),
                              Color(*c.string_at(first + at_fg, 3)), Color(*c.string_at(first + at_bg, 3))))
    return tiles


class Cells(Handle):
    def last_drawing(self) -> Drawing:
        return record(Drawing, self._get("last_drawing"))

    def set_font(self, font: Union[Font, str, Iterable[int]]) -> None:
        """A layout, or the glyph of each of your tiles: a string, or code points such as a tcod CHARMAP."""
        if isinstance(font, Font):
            self._do("set_font", s.sized(s.Font, layout=font))
            return
        glyphs = array(s.u32, map(ord, font) if isinstance(font, str) else font)
        self._do("set_font", s.sized(s.Font, layout=Font.TABLE, glyphs=glyphs, glyph_count=len(glyphs)))

    def stand_in(self, glyph: str) -> str:
        return chr(self._call("stand_in", ord(glyph)))

    def draw_cells(self, tiles: Any, width: Optional[int] = None, height: Optional[int] = None,
                   camera: Cell = (0, 0), *, axes: Optional[Axes] = None,
                   options: Optional[DrawOptions] = None) -> None:
        """Blends in place into a NumPy array with the fields `ch`, `fg` and `bg` and any strides, or into a
        buffer of TILE_BYTES a cell, row by row."""
        layout = _tile_planes(tiles, width, height, axes or self._axes, writable=True)
        self._draw_cells(layout, camera, options)

    def draw_console(self, console: Console, camera: Cell = (0, 0), *,
                     options: Optional[DrawOptions] = None) -> None:
        """Blends into a python-tcod console of either order."""
        self._draw_cells(_tile_planes(console.rgba, console.width, console.height, _console_axes(console),
                                      writable=True), camera, options)

    def _draw_cells(self, layout: tuple[Plane, tuple[int, int, int], int], camera: Cell,
                    options: Optional[DrawOptions]) -> None:
        plane, offsets, channels = layout
        glyph, fg, bg = (s.Plane(plane.memory.address + offset, plane.cell_stride, plane.row_stride)
                         for offset in offsets)
        self._do("draw_cells", s.sized(
            s.CellBuffer, width=clamped(plane.width), height=clamped(plane.height), camera=c_cell(camera),
            without_alpha=channels == 3, glyph=glyph, fg=fg, bg=bg, options=c_draw_options(options)))

    def list_cells(self, area: Rect, options: Optional[DrawOptions] = None) -> list[Tile]:
        cells, count = s.to(s.TouchedCell)(), s.size()
        if options is None:
            self._do("list_cells", c_rect(area), cells, count)
        else:
            self._do("list_cells_with", c_rect(area), c_draw_options(options), cells, count)
        return [Tile((touched.cell.x, touched.cell.y), chr(touched.tile.glyph).strip("\0"),
                     from_rgba(touched.tile.fg), from_rgba(touched.tile.bg))
                for touched in cells[:count.value]]

    def draw_light(self, rgb: Any, area: Rect, options: Optional[DrawOptions] = None) -> None:
        """Fills a buffer of 32-bit floats, such as a NumPy array of shape (height, width, 3)."""
        rect = c_rect(area)
        memory = packed_memory(rgb, rect.width * rect.height * 3 * c.sizeof(s.f32), writable=True)
        if memoryview(rgb).format[-1] != "f" or memory.shape not in ((rect.height, rect.width, 3),
                                                                     (rect.height * rect.width * 3,)):
            raise ValueError(f"light needs 32-bit floats of shape {(rect.height, rect.width, 3)}, "
                             f"not {memoryview(rgb).format!r} of shape {memory.shape}")
        self._do("draw_light", rect, c_draw_options(options), memory.address)
