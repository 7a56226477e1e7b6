"""Arrays and numbers as python-tcod and its tutorial make them."""
import gc
from typing import Any

import numpy as np

import mote
from support import GRAPHIC, MAP_TILE, Console, WorldCase


class GridTest(WorldCase):
    def assert_wall_at_5_1(self) -> None:
        self.assertEqual(self.impact((0, 1), (7, 1)), (4, 1))
        self.assertEqual(self.impact((1, 0), (1, 7)), (1, 7))

    def test_either_indexing_in_either_order(self) -> None:
        for order in "CF":
            for shape, wall in (((9, 8), (5, 1)), ((8, 9), (1, 5))):
                with self.subTest(order=order, shape=shape):
                    walls = np.zeros(shape, bool, order=order)
                    self.world.set_walls(walls, 9, 8)
                    walls[wall] = True
                    self.assert_wall_at_5_1()

    def test_a_square_needs_its_axes_to_be_said(self) -> None:
        walls = np.zeros((8, 8), bool)
        walls[5, 1] = True
        with self.assertWarnsRegex(mote.MoteWarning, r"\(8, 8\).*\[y, x\]") as caught:
            self.world.set_walls(walls, 8, 8)
        self.assertEqual(caught.filename, __file__)
        self.world.set_walls(walls, axes="xy")
        self.assert_wall_at_5_1()
        self.world.set_walls(np.asfortranarray(walls), 8, 8)
        gc.collect()
        self.assert_wall_at_5_1()
        self.world = self.new_world(axes="xy")
        self.world.set_walls(walls)
        self.assert_wall_at_5_1()

    def test_what_cannot_be_read_names_its_shape(self) -> None:
        walls = np.zeros((9, 8), bool)
        for wrong in (lambda: self.world.set_walls(walls), lambda: self.world.set_walls(walls, 12, 6),
                      lambda: self.world.set_walls(walls, 9, 8, axes="yx"),
                      lambda: self.world.set_walls(walls[::-1], 9, 8),
                      lambda: self.world.set_walls(walls.astype(np.int32), 9, 8),
                      lambda: self.world.set_sight(np.broadcast_to(True, (9, 8)), 9, 8)):
            with self.assertRaisesRegex(ValueError, r"\(9, 8\)"):
                wrong()

    def test_a_field_is_read_in_place(self) -> None:
        tiles = np.ones((9, 8), MAP_TILE, order="F")
        self.world.set_walls(tiles["transparent"], 9, 8, inverted=True)
        self.assertEqual(self.impact((0, 1), (7, 1)), (7, 1))
        tiles["transparent"][5, 1] = False
        self.assert_wall_at_5_1()
        walls = self.world.get_map().walls
        self.assertEqual(walls, mote.Grid(9, 8, bytes(14) + b"\1" + bytes(57)))

    def test_a_slice_is_read_in_place(self) -> None:
        level = np.zeros((40, 50), np.uint8)
        window = level[10:26:2, 20:29]
        window.flags.writeable = False
        self.world.set_walls(window, 9, 8)
        level[12, 25] = 200
        self.assert_wall_at_5_1()

    def test_a_field_of_view_is_read_in_place(self) -> None:
        fov = np.zeros((9, 8), [("transparent", bool), ("walkable", bool), ("fov", bool)])["fov"]
        self.world.set_sight(fov, 9, 8)
        self.world.prewarm(self.world.play("dart", (0, 1), (7, 1)), 5)
        self.assertEqual(self.world.list_cells((0, 0, 9, 8)), [])
        fov[5, 1] = True
        self.assertEqual([tile.cell for tile in self.world.list_cells((0, 0, 9, 8))], [(5, 1)])

    def test_corners_can_be_open(self) -> None:
        walls = np.array([[0, 1, 0], [1, 0, 0]], bool)
        self.world.set_walls(walls, axes="yx")
        self.assertEqual(self.impact((0, 0), (1, 1)), (0, 0))
        self.world.set_walls(walls, axes="yx", open_corners=True)
        self.assertEqual(self.impact((0, 0), (1, 1)), (1, 1))


class TilesTest(WorldCase):
    def setUp(self) -> None:
        super().setUp()
        self.world.prewarm(self.world.play("dart", (0, 1), (7, 1), {"tint": (1, 2, 3)}), 5)

    def assert_dart_at(self, tiles: Any, place: tuple[int, int]) -> None:
        self.assertEqual(np.argwhere(tiles["ch"]).tolist(), [list(place)])
        self.assertEqual((chr(tiles["ch"][place]), tiles["fg"][place][:3].tolist()), ("*", [1, 2, 3]))

    def test_consoles(self) -> None:
        for height in (3, 8):
            for order, place in (("C", (1, 5)), ("F", (5, 1))):
                console = Console(8, height, order)
                self.world.draw_console(console)
                self.assert_dart_at(console.rgba, place)
                self.assertEqual(mote.tiles_at(console, [(15, 1), (99, 0)], camera=(10, 0)),
                                 [mote.Tile((15, 1), "*", mote.Color(1, 2, 3), mote.Color(0, 0, 0))])
                console = Console(8, height, order)
                self.world.draw_cells(console.rgb, 8, height)
                self.assert_dart_at(console.rgb, place)

    def test_a_view_of_packed_tiles(self) -> None:
        tiles = np.zeros((20, 10), GRAPHIC, order="F")
        self.world.draw_cells(tiles[4:12, 6:3:-1], 8, 3)
        self.assert_dart_at(tiles, (9, 5))

    def test_what_cannot_be_written_is_refused(self) -> None:
        with self.assertRaisesRegex(ValueError, "32-bit `ch`"):
            self.world.draw_cells(np.zeros((3, 8), [("ch", "u1"), ("fg", "3B"), ("bg", "3B")]), 8, 3)
        with self.assertRaisesRegex(ValueError, r"\(3, 8\)"):
            self.world.draw_cells(Console(8, 3).rgba, 8, 4)
        with self.assertRaisesRegex(TypeError, "read-only"):
            self.world.draw_cells(np.frombuffer(bytes(240), GRAPHIC), 8, 3)


class ValuesTest(WorldCase):
    def given(self, name: str, value: Any) -> Any:
        played = self.world.play("dart", (0, 0), (9, 0), {name: value})
        steered = self.world.play("dart", (0, 0), (9, 0))
        self.world.set_parameter(steered, name, value)
        self.assertEqual(self.world.get_parameter(played, name), self.world.get_parameter(steered, name))
        return self.world.get_parameter(played, name)

    def test_numbers(self) -> None:
        self.assertEqual(self.given("amount", np.int64(3)), 3)
        self.assertEqual(self.given("pace", np.float32(1.5)), 1.5)
        self.assertEqual(self.given("pace", np.uint8(2)), 2)
        self.assertIs(self.given("on", np.False_), False)
        self.assertEqual(self.given("lift", np.array([1, 2])), (1, 2))
        self.assertEqual(self.given("wall_rule", "ignore"), mote.Atom("ignore"))

    def test_colours(self) -> None:
        for red in ((255, 0, 0), [255, 0, 0, 255], 0xff0000, "red", "#FF0000", mote.Atom("red"),
                    np.array([255, 0, 0], np.uint8), (np.uint8(255), 0, 0), np.int32(0xff0000)):
            self.assertEqual(self.given("tint", red), mote.Color(255, 0, 0))
        for wrong in ("rad", 0xff000080, -1, (256, 0, 0), (1, 2), 0.5, True):
            with self.assertRaises((ValueError, TypeError)):
                self.given("tint", wrong)

    def test_points_and_cells(self) -> None:
        self.assertEqual(self.impact(np.array([0, 1]), (np.int64(3), np.float32(1))), (3, 1))
        dart = self.world.play("dart", (0, 0), (1, 1), area=np.argwhere(np.ones((2, 2))), tag=np.int64(4))
        self.assertEqual(self.world.skip(np.uint64(dart), np.int64(99))[-1].tag, 4)
        with self.assertRaisesRegex(mote.MoteError, "500,000"):
            self.world.play("dart", (0, 0), (1, 1), path=[(2**32 + 1, 0)])

    def test_lists(self) -> None:
        self.world.load_source("lists.mote", """
            effect lists(colors :: []color = [:red, :blue], sizes :: []float = [1.0]) do
              emitter do particle do lifetime = 9; glyph = "*"; fg = pick(colors); size = pick(sizes) end end
            end""")
        red, blue = mote.Color(255, 0, 0), mote.Color(0, 0, 255)
        self.assertEqual(self.world.parameters("lists"), {"colors": [red, blue], "sizes": [1]})
        instance = self.world.play("lists", (0, 0), (0, 0), {"sizes": np.arange(3)})
        self.assertEqual(self.world.get_parameter(instance, "sizes"), [0, 1, 2])
        for given, colors in (((0, 0, 255), [blue]), ("red", [red]),
                              ([0xff, "red", (0, 0, 255)], [blue, red, blue]),
                              (np.array([[255, 0, 0], [0, 0, 255]]), [red, blue])):
            self.world.set_parameter(instance, "colors", given)
            self.assertEqual(self.world.get_parameter(instance, "colors"), colors)
