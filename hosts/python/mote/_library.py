"""Finds the shared library, and declares its functions."""
from __future__ import annotations

import ctypes as c
import ctypes.util
import functools
import os
import pathlib
import sys
from typing import Any

from . import _structs as s
from ._structs import address, f32, f64, flag, i32, size, text, to, u32, u64

# The result, then the arguments.
FREE_FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "version": (text,),
    "result_text": (text, i32),
    "instruction_set_at": (text, size),
    "create": (i32, to(s.Options), to(address)),
    "parse_color": (flag, text, to(u32)),
    "shapes_texture": (address,),
    "make_stock_texture": (i32, address),
    "shader_source": (text, i32),
    "key_number": (i32, text),
}

# The result, then the arguments that follow the world.
WORLD_FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "error": (text,),
    "destroy": (i32,),
    "load_library": (i32,),
    "load_from_library": (i32, to(text), size),
    "load_file": (i32, text),
    "load_source": (i32, text, text, size),
    "unload": (i32, text),
    "add_import_root": (i32, text),
    "get_source": (to(s.Source),),
    "diagnostic_at": (to(s.Diagnostic), size),
    "effect_at": (to(s.Effect), size),
    "parameter_at": (to(s.Parameter), text, size),
    "get_default": (to(s.Value), text, text),
    "find_effect": (to(s.Effect), text),
    "play": (i32, text, s.Vec2, s.Vec2, to(s.PlayOptions), to(u64)),
    "is_playing": (flag, u64),
    "get_effect": (to(s.Effect), u64),
    "get_box": (to(s.Box), u64),
    "get_parameter": (to(s.Value), u64, text),
    "move": (i32, u64, s.Vec2, s.Vec2),
    "teleport": (i32, u64, s.Vec2, s.Vec2),
    "glide": (i32, u64, s.Vec2, s.Vec2, f64),
    "set_pose": (i32, u64, f32, s.Vec2, s.Rgba),
    "set_parameter": (i32, u64, to(s.Parameter)),
    "set_time_scale": (i32, u64, f32),
    "stop": (i32, u64),
    "kill": (i32, u64),
    "kill_all": (i32,),
    "prewarm": (i32, u64, u32),
    "set_bounds": (i32, s.Rect),
    "set_walls": (i32, to(s.Grid)),
    "set_sight": (i32, to(s.Grid)),
    "get_map": (to(s.Map),),
    "advance": (i32, f64),
    "step": (i32,),
    "get_progress": (to(s.Progress),),
    "poll_event": (to(s.Event),),
    "skip": (i32, u64, u32, s.OnEvent, address),
    "get_counts": (to(s.Counts),),
    "get_hash": (i32, to(u64)),
    "get_digest": (to(s.Digest),),
    "last_drawing": (to(s.Drawing),),
    "set_font": (i32, to(s.Font)),
    "stand_in": (u32, u32),
    "draw_cells": (i32, to(s.CellBuffer)),
    "list_cells": (i32, s.Rect, to(to(s.TouchedCell)), to(size)),
    "list_cells_with": (i32, s.Rect, to(s.DrawOptions), to(to(s.TouchedCell)), to(size)),
    "draw_light": (i32, s.Rect, to(s.DrawOptions), address),
    "image_at": (to(s.Image), size),
    "read_image": (i32, text, to(address), to(size)),
    "set_image": (i32, to(s.Image)),
    "draw_pixels": (i32, to(s.Canvas)),
    "draw_vertices": (i32, to(s.Mesh)),
    "define_extern": (i32, to(s.Extern)),
    "call": (i32, text, to(s.Value), size, to(s.Value), size),
    "draw_call_at": (to(s.DrawCall), size),
    "send_input": (i32, to(s.Input)),
    "take_snapshot": (i32, to(u64)),
    "restore_snapshot": (i32, u64),
    "free_snapshot": (i32, u64),
    "save_recording": (i32, text),
    "get_recording": (i32, to(address), to(size)),
    "start_recording": (i32, f64),
    "replay_file": (i32, text),
    "replay": (i32, text, size),
    "seek": (i32, u64),
    "replay_notice": (text,),
    "end_replay": (i32,),
}

# MSVC makes mote.dll, and mingw and Zig make libmote.dll.
_FILE_NAMES = {"win32": ("mote.dll", "libmote.dll"), "darwin": ("libmote.dylib",)}


def find_library(folder: pathlib.Path, platform: str) -> str:
    """That of MOTE_LIBRARY, the one in `folder`, or the system's."""
    if named := os.environ.get("MOTE_LIBRARY"):
        return named
    for name in _FILE_NAMES.get(platform, ("libmote.so",)):
        if (folder / name).is_file():
            return str(folder / name)
    for name in ("mote", "libmote") if platform == "win32" else ("mote",):
        if found := ctypes.util.find_library(name):
            return found
    raise OSError(f"cannot find Mote's shared library: install it, put it in {folder}, or set MOTE_LIBRARY "
                  "to its path")


@functools.cache
def _open() -> c.CDLL:
    return c.CDLL(find_library(pathlib.Path(__file__).parent, sys.platform))


@functools.cache
def _function(name: str) -> Any:
    library = _open()
    if not hasattr(library, "mote_" + name):
        raise OSError(f"{library._name} has no mote_{name}: it is older than this package")
    function = getattr(library, "mote_" + name)
    function.restype, *arguments = FREE_FUNCTIONS.get(name) or WORLD_FUNCTIONS[name]
    function.argtypes = arguments if name in FREE_FUNCTIONS else [address, *arguments]
    return function


def call(name: str, *arguments: Any) -> Any:
    return _function(name)(*arguments)
