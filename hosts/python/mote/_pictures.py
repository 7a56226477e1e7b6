"""Drawing as pixels, triangles and quads, and the images that those use."""
from __future__ import annotations

import ctypes as c
from typing import Any, Callable, Optional

from . import _structs as s
from ._arrays import memory_of, packed_memory, plane_of
from ._cells import c_draw_options
from ._handle import Handle, guarded
from ._library import call
from ._types import (QUAD_BYTES, SHAPES_SIDE, STOCK_SIDE, VERTEX_BYTES, Batch, Blend, DrawOptions, Image,
                     MoteError, Point, Result, Run, Shader, Texture)
from ._values import c_point, clamped, decoded, record

_PIXEL_BYTES = 4


def shapes_texture() -> bytes:
    """SHAPES_SIDE rows of as many pixels, each r, g, b, a."""
    return c.string_at(call("shapes_texture"), SHAPES_SIDE * SHAPES_SIDE * _PIXEL_BYTES)


def make_stock_texture() -> bytes:
    """STOCK_SIDE rows of as many pixels, each r, g, b, a, premultiplied."""
    pixels = c.create_string_buffer(STOCK_SIDE * STOCK_SIDE * _PIXEL_BYTES)
    if code := call("make_stock_texture", pixels):
        raise MoteError(Result(code), decoded(call("result_text", code)))
    return pixels.raw


def shader_source(shader: Shader) -> str:
    return decoded(call("shader_source", Shader(shader)))


class Mesh:
    """Room for so many shapes, which `World.draw_vertices` fills. It lists `runs` or, if asked, `batches`;
    with `quads` it lists batches, and each particle is one quad. The views last until it is next filled."""

    def __init__(self, shapes: int = 16384, runs: int = 1024, *, batches: bool = False,
                 quads: bool = False) -> None:
        self._vertices = (s.Vertex * (4 * shapes))()
        self._indices = (s.i32 * (6 * shapes))()
        self._quads = (s.Quad * (shapes if quads else 0))()
        self._mesh = s.sized(s.Mesh, vertices=self._vertices, indices=self._indices, vertex_room=4 * shapes,
                             index_room=6 * shapes, run_room=runs)
        if batches or quads:
            self._mesh.batches = (s.Batch * runs)()
        else:
            self._mesh.runs = (s.Run * runs)()
        if quads:
            self._mesh.quads, self._mesh.quad_room = self._quads, shapes

    @property
    def vertices(self) -> memoryview:
        """VERTEX_BYTES each: x and y as floats, r, g, b and a as bytes, then u and v as floats."""
        return memoryview(self._vertices).cast("B")[:self._mesh.vertex_count * VERTEX_BYTES]

    @property
    def indices(self) -> memoryview:
        return memoryview(self._indices).cast("B").cast("i")[:self._mesh.index_count]

    @property
    def quads(self) -> memoryview:
        """QUAD_BYTES each, as mote_quad has them."""
        size = self._mesh.quad_count * QUAD_BYTES
        return memoryview(self._quads).cast("B")[:size] if size else memoryview(b"")

    @property
    def runs(self) -> list[Run]:
        return self._listed(Run, self._mesh.runs)

    @property
    def batches(self) -> list[Batch]:
        return self._listed(Batch, self._mesh.batches)

    @property
    def dropped(self) -> int:
        return int(self._mesh.dropped)

    def _listed(self, kind: Any, items: Any) -> list[Any]:
        return [record(kind, item, blend=Blend(item.blend), texture=Texture(item.texture))
                for item in (items[:self._mesh.run_count] if items else ())]


class Pictures(Handle):
    def images(self) -> list[Image]:
        """Those that the loaded effects name."""
        return [record(Image, image) for image in self._each("image_at")]

    def read_image(self, path: str) -> bytes:
        first, count = s.address(), s.size()
        self._do("read_image", path.encode(), first, count)
        return c.string_at(first, count.value)

    def set_image(self, path: str, width: int, height: int, pixels: Any = None, tag: int = 0) -> None:
        """`pixels` are r, g, b, a, row by row. Only `draw_pixels` needs them."""
        size = width * height * _PIXEL_BYTES
        memory = None if pixels is None else packed_memory(pixels, size, writable=False)
        self._do("set_image", s.sized(
            s.Image, path=path.encode(), width=clamped(width), height=clamped(height),
            pixels=memory.address if memory else None, tag=tag))

    def draw_pixels(self, pixels: Any, width: Optional[int] = None, height: Optional[int] = None,
                    camera: Point = (0, 0), scale: Point = (1, 1), *,
                    glyph_bitmap: Optional[Callable[[str, int, int], Optional[bytes]]] = None,
                    options: Optional[DrawOptions] = None) -> None:
        """Blends into rows of r, g, b, a: a buffer, or a NumPy array of shape (height, width, 4).
        `glyph_bitmap(glyph, width, height)` gives that many bytes of coverage, row by row, or None."""
        plane = plane_of(memory_of(pixels, writable=True), _PIXEL_BYTES, width, height, "yx")
        if plane.cell_stride != _PIXEL_BYTES or plane.row_stride < 0 or plane.row_stride % _PIXEL_BYTES:
            raise ValueError(f"in this array of shape {plane.memory.shape}, a row's pixels are not together")
        canvas = s.sized(s.Canvas, pixels=plane.memory.address, width=clamped(plane.width),
                         height=clamped(plane.height), row_pixels=plane.row_stride // _PIXEL_BYTES,
                         camera=c_point(camera), scale=c_point(scale), options=c_draw_options(options))

        def bitmap_for_c(_: Any, glyph: int, box_width: int, box_height: int) -> Optional[int]:
            bitmap = glyph_bitmap(chr(glyph), box_width, box_height) if glyph_bitmap else None
            if bitmap is None:
                return None
            memory = self._kept["bitmap"] = packed_memory(bitmap, box_width * box_height, writable=False)
            return memory.address

        if glyph_bitmap is not None:
            canvas.glyph_bitmap = s.GlyphBitmap(guarded(bitmap_for_c, self._raised))
        self._do("draw_pixels", canvas)

    def draw_vertices(self, mesh: Mesh, camera: Point = (0, 0), scale: Point = (1, 1),
                      screen: Point = (0, 0), *, sprites: tuple[int, int] = (0, 0),
                      glyphs: tuple[int, int] = (0, 0),
                      tile_of_glyph: Optional[Callable[[str, bool], int]] = None,
                      options: Optional[DrawOptions] = None) -> None:
        """`sprites` and `glyphs` are the columns and rows of your atlases."""
        def tile_for_c(_: Any, glyph: int, narrow: bool) -> int:
            return clamped(tile_of_glyph(chr(glyph), narrow)) if tile_of_glyph else -1

        raw = mesh._mesh
        raw.camera, raw.scale, raw.screen = c_point(camera), c_point(scale), c_point(screen)
        raw.sprites, raw.glyphs = s.Atlas(*map(clamped, sprites)), s.Atlas(*map(clamped, glyphs))
        raw.options = c_draw_options(options)
        raw.tile_of_glyph = s.TileOfGlyph()
        if tile_of_glyph is not None:
            raw.tile_of_glyph = s.TileOfGlyph(guarded(tile_for_c, self._raised, -1))
        self._do("draw_vertices", raw)
