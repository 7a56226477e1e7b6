"""Mote's particle effects for Python, through ctypes. Start from `World`.

Install it with pip, or copy this folder beside your game. It takes the shared library that MOTE_LIBRARY
names, the one in this folder, or the system's.
"""
from ._cells import tiles_at
from ._pictures import Mesh, make_stock_texture, shader_source, shapes_texture
from ._scripts import key_number
from ._types import (QUAD_BYTES, SHAPES_SIDE, STOCK_SIDE, TILE_BYTES, USUAL_WORK, VERTEX_BYTES, Atom, Axes,
                     Batch, Blend, Cell, Color, ColorLike, Console, Counts, Diagnostic, Digest, DrawCall,
                     Drawing, DrawOptions, Effect, Event, EventKind, Font, Grid, Image, Input, Light, Map,
                     MoteError, MoteWarning, Point, Progress, Rect, Result, Run, Severity, Shader, Source,
                     Texture, Tile, Type, Value)
from ._world import World, instruction_sets, version

__all__ = [
    "QUAD_BYTES", "SHAPES_SIDE", "STOCK_SIDE", "TILE_BYTES", "USUAL_WORK", "VERTEX_BYTES", "Atom", "Axes",
    "Batch", "Blend", "Cell", "Color", "ColorLike", "Console", "Counts", "Diagnostic", "Digest", "DrawCall",
    "DrawOptions", "Drawing", "Effect", "Event", "EventKind", "Font", "Grid", "Image", "Input", "Light",
    "Map", "Mesh", "MoteError", "MoteWarning", "Point", "Progress", "Rect", "Result", "Run", "Severity",
    "Shader", "Source", "Texture", "Tile", "Type", "Value", "World", "instruction_sets", "key_number",
    "make_stock_texture", "shader_source", "shapes_texture", "tiles_at", "version",
]
