"""Layers, light, fonts, pixels, triangles, quads and images."""
import math
import struct

import numpy as np

import mote
from support import WorldCase

SCENE = """
effect stain() do emitter do particle do lifetime = 9; layer = -1; glyph = "╱" end end end
effect lamp() do emitter do particle do lifetime = 9; glyph = "*"; light.color = :red end end end
effect picture() do
  space = :pixels
  emitter do particle do lifetime = 9; size = 4; image.file = "a.png" end end
end
"""


class DrawingTest(WorldCase):
    def setUp(self) -> None:
        self.world = self.new_world(reader={"a.png": b"any bytes"}.get)
        self.world.load_source("scene.mote", SCENE)

    def show(self, effect: str, origin: mote.Point) -> int:
        instance = self.world.play(effect, origin, origin)
        self.world.step()
        return instance

    def glyphs(self, **options: int) -> str:
        tiles = self.world.list_cells((0, 0, 9, 9), mote.DrawOptions(**options))
        return "".join(tile.glyph for tile in tiles)

    def test_layers_and_instances(self) -> None:
        stain = self.show("stain", (1, 1))
        self.show("lamp", (5, 5))
        drawn = [self.glyphs(highest_layer=-1), self.glyphs(lowest_layer=0), self.glyphs(instance=stain)]
        self.assertEqual(drawn, ["╱", "*", "╱"])
        self.assertEqual(self.world.last_drawing().left_out, 0)

    def test_fonts(self) -> None:
        self.show("stain", (1, 1))
        for font in (mote.Font.CP437, "ab/", [47, 48]):
            self.world.set_font(font)
            self.assertEqual((self.glyphs(), self.world.stand_in("╱")), ("/", "/"))

    def test_light_alone(self) -> None:
        self.show("lamp", (6, 2))
        light = np.empty((5, 9, 3), np.float32)
        self.world.draw_light(light, (0, 0, 9, 5))
        self.assertEqual(np.unravel_index(light.argmax(), light.shape), (2, 6, 0))
        with self.assertRaisesRegex(ValueError, r"\(9, 5, 3\)"):
            self.world.draw_light(np.empty((9, 5, 3), np.float32), (0, 0, 9, 5))

    def test_pixels_and_the_pose(self) -> None:
        dot = self.show("dot", (8, 8))
        self.world.set_pose(dot, math.pi / 2, tint=(128, 255, 255))
        screen = np.zeros((20, 30, 4), np.uint8)
        self.world.draw_pixels(screen[:, 5:25])
        self.assertEqual((screen[12, 13].tolist(), screen[8, 17].tolist()), ([128, 0, 0, 255], [0, 0, 0, 0]))

    def test_glyphs_in_pixels(self) -> None:
        self.show("stain", (0, 0))
        screen = np.zeros((8, 8, 4), np.uint8)
        self.world.draw_pixels(screen, scale=(8, 8), glyph_bitmap=lambda _, w, h: b"\xff" * (w * h))
        self.assertEqual(screen[4, 4].tolist(), [255] * 4)
        with self.assertRaisesRegex(ValueError, "bytes"):
            self.world.draw_pixels(screen, scale=(8, 8), glyph_bitmap=lambda *_: b"")

    def test_triangles_and_quads(self) -> None:
        self.show("dot", (8, 8))
        mesh = mote.Mesh(4)
        self.world.draw_vertices(mesh, camera=(2, 0))
        self.assertEqual(mesh.runs, [mote.Run(0, 6, mote.Blend.ALPHA, mote.Texture.SHAPES)])
        xs = [x for x, *_ in struct.iter_unpack("2f4B2f", mesh.vertices)]
        self.assertEqual((sum(xs) / 4, set(mesh.indices)), (10, {0, 1, 2, 3}))
        mesh = mote.Mesh(4, quads=True)
        self.world.draw_vertices(mesh)
        self.assertEqual((struct.unpack("2f24x", mesh.quads), mesh.batches[0].quad_count), ((12, 8), 1))
        self.assertEqual((len(mote.shapes_texture()), len(mote.make_stock_texture())),
                         (4 * mote.SHAPES_SIDE**2, 4 * mote.STOCK_SIDE**2))
        self.assertIn("main", mote.shader_source(mote.Shader.QUADS))

    def test_an_atlas_that_is_filled_as_it_goes(self) -> None:
        self.show("stain", (1, 1))
        asked: list[str] = []
        self.world.draw_vertices(mote.Mesh(4), glyphs=(4, 4),
                                 tile_of_glyph=lambda glyph, _: asked.append(glyph) or 0)
        self.assertEqual(asked, ["╱"])

    def test_images(self) -> None:
        wanted, = self.world.images()
        self.assertEqual(self.world.read_image(wanted.path), b"any bytes")
        self.world.set_image(wanted.path, 2, 2, np.full((2, 2, 4), (0, 255, 0, 255), np.uint8), tag=9)
        self.assertEqual(self.world.images(), [mote.Image(wanted.path, 2, 2, 9)])
        self.show("picture", (4, 4))
        screen = bytearray(8 * 8 * 4)
        self.world.draw_pixels(screen, 8, 8)
        self.assertEqual(screen[4 * 36:4 * 37], b"\0\xff\0\xff")
