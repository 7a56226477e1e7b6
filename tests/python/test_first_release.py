"""What the first release's mote.py offered, called as it was then."""
import ctypes
import struct
import unittest
from typing import Any

import mote

SOURCE = """
## Flies.
effect dart(pace = 1.0, tint :: color = :white, mark = "*", on = true,
            lift = vec2(0, 0), wall_rule = :stop) do
  emitter do
    particle do
      pos = pos + lift
      speed = pace
      glyph = pick(mark)
      visible = on
      walls = wall_rule
      each do fg = tint end
      once arrived do signal :impact, area_size + 10 * target_count end
    end
  end
end
"""


class Tile(ctypes.Structure):
    _fields_ = [("ch", ctypes.c_int), ("fg", ctypes.c_uint8 * 4),
                ("bg", ctypes.c_uint8 * 4)]


class Console:
    """Has the memory layout of a tcod.console.Console."""
    width, height = 8, 3

    def __init__(self) -> None:
        self.rgba: Any = (Tile * self.width * self.height)()


class WorldTest(unittest.TestCase):
    def setUp(self) -> None:
        self.world = mote.World(seed=1, particles=2000)
        self.addCleanup(self.world.close)
        self.world.load_source("dart.mote", SOURCE)

    def row(self) -> str:
        tiles = bytearray(8 * mote.TILE_BYTES)
        self.world.draw_cells(tiles, 8, 1)
        return "".join(chr(tile[0] or ord("."))
                       for tile in struct.iter_unpack("=I8x", tiles))

    def test_draws_into_a_console(self) -> None:
        self.world.play("dart", (10, 0), (20, 2), {
            "pace": 2, "tint": mote.Color(1, 2, 3), "mark": "火", "on": True,
            "lift": (0, 2.0), "wall_rule": mote.Atom("ignore")})
        self.world.advance(0.1)
        console = Console()
        self.world.draw_console(console, camera=(10, 0))
        tile = console.rgba[2][4]
        self.assertEqual((chr(tile.ch), tile.fg[:3]), ("火", [1, 2, 3]))
        self.assertEqual(self.world.effects(), {"dart": "Flies."})

    def test_steers(self) -> None:
        dart = self.world.play("dart", (0, 0), (7, 0))
        self.world.prewarm(dart, 4)
        self.assertEqual(self.row(), "....*...")
        self.world.move(dart, (0, 0), (-9, 0))
        self.world.teleport(dart, (0, 0), (-9, 0))
        self.world.set_parameter(dart, "tint", mote.Color(0, 0, 0))
        self.world.set_time_scale(dart, 2)
        self.world.step()
        self.assertEqual(self.row(), "..*.....")
        self.world.set_sight(bytearray(8), 8, 1)
        self.assertEqual(self.row(), "........")
        self.world.kill(dart)
        self.world.stop(dart)
        self.assertFalse(self.world.is_playing(dart))

    def test_reads_walls_in_place_and_reports_events(self) -> None:
        walls = bytearray(8)
        self.world.set_walls(walls, 8, 1)
        self.world.set_bounds(0, 0, 8, 1)
        dart = self.world.play(
            "dart", (0, 0), (7, 0), area=[(1, 1), (2, 2)], targets=[(3, 3)],
            report_cells=True, tag=5)
        walls[3] = 1
        self.world.step()
        first, = self.world.events()
        self.assertEqual((first.kind, first.cell, first.tag, first.instance),
                         (mote.EventKind.REACHED, (1, 0), 5, dart))
        events = self.world.skip(dart)
        signals = [(e.name, e.cell, e.value) for e in events if e.name]
        self.assertEqual(signals, [("impact", (2, 0), 12)])
        self.assertEqual(events[-1].kind, mote.EventKind.FINISHED)

    def test_errors_are_raised(self) -> None:
        with self.assertRaisesRegex(mote.MoteError, "did you mean `dart`"):
            self.world.play("dort", (0, 0), (0, 0))
        with self.assertRaisesRegex(mote.MoteError, "32 bits"):
            self.world.play("dart", (0, 0), (0, 0), {"pace": 2**64})
        with self.assertRaisesRegex(mote.MoteError, "missing.mote"):
            self.world.load_file("missing.mote")
        with self.assertRaisesRegex(ValueError, "96 bytes"):
            self.world.draw_cells(bytearray(95), 8, 1)
        self.world.close()
        with self.assertRaisesRegex(mote.MoteError, "null"):
            self.world.step()
