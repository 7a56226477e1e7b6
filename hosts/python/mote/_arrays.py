"""Where the cells of a NumPy array or a buffer lie in memory. NumPy itself is not needed."""
from __future__ import annotations

import ctypes as c
import math
import warnings
from dataclasses import dataclass
from typing import Any, Optional

from ._types import Axes, MoteWarning


@dataclass(frozen=True)
class Memory:
    owner: Any  # While this lives, the memory cannot move.
    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    item_bytes: int

    @property
    def bytes(self) -> int:
        return math.prod(self.shape) * self.item_bytes

    def is_packed(self, fortran: bool = False) -> bool:
        expected = self.item_bytes
        for side, stride in list(zip(self.shape, self.strides))[::1 if fortran else -1]:
            if side > 1 and stride != expected:
                return False
            expected *= side
        return True


@dataclass(frozen=True)
class Plane:
    memory: Memory
    width: int
    height: int
    cell_stride: int
    row_stride: int


def _packed_strides(shape: tuple[int, ...], item_bytes: int) -> tuple[int, ...]:
    return tuple(math.prod(shape[axis + 1:]) * item_bytes for axis in range(len(shape)))


def memory_of(array: Any, writable: bool) -> Memory:
    if interface := getattr(array, "__array_interface__", None):
        if isinstance(interface["data"], tuple):
            address, read_only = interface["data"]
            if writable and read_only:
                raise TypeError("the array is read-only")
            shape, item_bytes = interface["shape"], int(interface["typestr"][2:] or c.sizeof(c.c_void_p))
            strides = interface.get("strides") or _packed_strides(shape, item_bytes)
            return Memory(array, address, shape, strides, item_bytes)
    if isinstance(array, bytes) and not writable:
        return Memory(array, c.cast(c.c_char_p(array), c.c_void_p).value or 0, (len(array),), (1,), 1)
    view = memoryview(array)
    held = (c.c_char * view.nbytes).from_buffer(array)
    shape = view.shape or ()
    return Memory(held, c.addressof(held), shape, _packed_strides(shape, view.itemsize), view.itemsize)


def packed_memory(array: Any, size: int, writable: bool) -> Memory:
    memory = memory_of(array, writable)
    if memory.bytes != size:
        raise ValueError(f"the buffer must have {size} bytes, but has {memory.bytes}")
    if not memory.is_packed():
        raise ValueError(f"the array of shape {memory.shape} must be contiguous, in C order")
    return memory


def axes_by_order(memory: Memory) -> Axes:
    """As python-tcod has it: [x, y] in Fortran order, and [y, x] in C order."""
    return "xy" if abs(memory.strides[0]) < abs(memory.strides[1]) else "yx"


def _axes_by_shape(memory: Memory, width: Optional[int], height: Optional[int]) -> Axes:
    if width is None or height is None:
        raise ValueError(f"an array of shape {memory.shape} could be indexed either way: give its width and "
                         'height, or axes="xy" or "yx"')
    if width != height:
        return "xy" if memory.shape[:2] == (width, height) else "yx"
    if axes_by_order(memory) == "yx" and memory.shape[:2] == (width, height) and width > 1:
        warnings.warn(f'this array of shape {memory.shape} is taken to be [y, x]; say axes="yx" or "xy"',
                      MoteWarning, stacklevel=5)
    return axes_by_order(memory)


def plane_of(memory: Memory, cell_bytes: int, width: Optional[int], height: Optional[int],
             axes: Optional[Axes]) -> Plane:
    """The first two axes are the cells', unless the memory is a plain run of them, row by row."""
    if axes not in (None, "xy", "yx"):
        raise ValueError(f'axes must be "xy" or "yx", not {axes!r}')
    if len(memory.shape) < 2 or math.prod(memory.shape[2:]) * memory.item_bytes != cell_bytes:
        return _flat_plane(memory, cell_bytes, width, height)
    if not Memory(None, 0, memory.shape[2:], memory.strides[2:], memory.item_bytes).is_packed():
        raise ValueError(f"in this array of shape {memory.shape}, the bytes of one cell are not together")
    x, y = (0, 1) if (axes or _axes_by_shape(memory, width, height)) == "xy" else (1, 0)
    plane = Plane(memory, memory.shape[x], memory.shape[y], memory.strides[x], memory.strides[y])
    if width not in (None, plane.width) or height not in (None, plane.height):
        raise ValueError(f"an array of shape {memory.shape} is not {width} wide and {height} high"
                         + (f" when it is indexed [{axes[0]}, {axes[1]}]" if axes else ""))
    if (plane.cell_stride == 0 and plane.width > 1) or (plane.row_stride == 0 and plane.height > 1):
        raise ValueError(f"this array of shape {memory.shape} is broadcast; copy it")
    return plane


def _flat_plane(memory: Memory, cell_bytes: int, width: Optional[int], height: Optional[int]) -> Plane:
    found = f"shape {memory.shape} and items of {memory.item_bytes} bytes"
    if width is None or height is None:
        raise ValueError(f"a cell takes {cell_bytes} bytes, so a buffer of {found} needs a width and height")
    if memory.bytes != width * height * cell_bytes:
        raise ValueError(f"the buffer must have {width * height * cell_bytes} bytes, {cell_bytes} to a cell, "
                         f"but has {found}")
    if len(memory.shape) == 1 and memory.item_bytes == cell_bytes:
        return Plane(memory, width, height, memory.strides[0], memory.strides[0] * width)
    if not memory.is_packed() and not memory.is_packed(fortran=True):
        raise ValueError(f"a buffer of {found} must be contiguous")
    return Plane(memory, width, height, cell_bytes, cell_bytes * width)
