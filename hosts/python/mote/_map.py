from __future__ import annotations

import ctypes as c
from typing import Any, Optional

from . import _structs as s
from ._arrays import memory_of, plane_of
from ._handle import Handle
from ._types import Axes, Grid, Map
from ._values import c_rect, clamped


def _copy_of(pointer: Any) -> Optional[Grid]:
    if not pointer:
        return None
    grid = pointer[0]
    row_bytes = max(0, (grid.width - 1) * grid.cell_stride + 1)
    rows = (c.string_at(grid.first + y * grid.row_stride, row_bytes)[::grid.cell_stride]
            for y in range(grid.height))
    return Grid(grid.width, grid.height,
                b"".join(rows).translate(bytes((byte != 0) != grid.inverted for byte in range(256))))


class Maps(Handle):
    """The game's bounds, walls and sight."""

    def set_bounds(self, x: int, y: int, width: int, height: int) -> None:
        self._do("set_bounds", c_rect((x, y, width, height)))

    def set_walls(self, cells: Any, width: Optional[int] = None, height: Optional[int] = None, *,
                  axes: Optional[Axes] = None, inverted: bool = False, open_corners: bool = False) -> None:
        """Reads `cells` in place: a buffer of bytes, row by row, or a NumPy array of bools or bytes with any
        strides. With `inverted` it can be your `transparent` or `walkable`. None means no walls."""
        self._set_grid("set_walls", cells, width, height, axes, inverted=inverted, open_corners=open_corners)

    def set_sight(self, cells: Any, width: Optional[int] = None, height: Optional[int] = None, *,
                  axes: Optional[Axes] = None, inverted: bool = False) -> None:
        """As for walls. None means that all is seen."""
        self._set_grid("set_sight", cells, width, height, axes, inverted=inverted)

    def _set_grid(self, setter: str, cells: Any, width: Optional[int], height: Optional[int],
                  axes: Optional[Axes], **flags: bool) -> None:
        plane = grid = None
        if cells is not None:
            memory = memory_of(cells, writable=False)
            if memory.item_bytes != 1:
                raise ValueError(f"a grid has one byte for each cell, but this one of shape {memory.shape} "
                                 f"has items of {memory.item_bytes} bytes; give it bools")
            plane = plane_of(memory, 1, width, height, axes or self._axes)
            if min(plane.cell_stride, plane.row_stride) < 0:
                raise ValueError(f"this array of shape {memory.shape} runs backwards in memory; copy it")
            grid = s.sized(
                s.Grid, first=memory.address, width=clamped(plane.width), height=clamped(plane.height),
                cell_stride=plane.cell_stride, row_stride=plane.row_stride, **flags)
        self._do(setter, grid)
        self._kept[setter] = plane

    def get_map(self) -> Map:
        found = self._get("get_map")
        bounds = found.bounds
        return Map((bounds.x, bounds.y, bounds.width, bounds.height),
                   _copy_of(found.walls), _copy_of(found.sight))
