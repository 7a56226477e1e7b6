"""python-tcod's layouts, and a world with effects that are easy to follow."""
import unittest
from typing import Any

import numpy as np

import mote

RGBA = np.dtype([("ch", np.intc), ("fg", "4u1"), ("bg", "4u1")])
RGB = np.dtype({"names": ["ch", "fg", "bg"], "formats": [np.intc, "3u1", "3u1"], "offsets": [0, 4, 8],
                "itemsize": 12})
GRAPHIC = np.dtype([("ch", np.int32), ("fg", "3B"), ("bg", "3B")])
MAP_TILE = np.dtype([("walkable", bool), ("transparent", bool), ("dark", GRAPHIC)])

SOURCE = """
## Flies.
effect dart(pace = 1.0, tint :: color = :white, wall_rule = :stop, amount = 1, on = true,
            lift = vec2(0, 0)) do
  emitter do
    count = amount
    particle do
      pos = pos + lift
      speed = pace
      glyph = "*"
      visible = on
      walls = wall_rule
      each do fg = tint end
      once arrived do signal :impact end
    end
  end
end

effect dot() do
  space = :pixels
  emitter do particle do
    lifetime = forever; attached = true; pos += vec2(4, 0); size = 2; shape = :square; fg = :red
  end end
end
"""


class Console:
    """Holds its tiles as a tcod.console.Console does: row by row, and transposed for order="F"."""

    def __init__(self, width: int, height: int, order: str = "C") -> None:
        self.width, self.height = width, height
        self.tiles = np.zeros((height, width), RGBA)
        self.rgba: Any = self.tiles.T if order == "F" else self.tiles
        self.rgb: Any = self.rgba.view(RGB)


class WorldCase(unittest.TestCase):
    def setUp(self) -> None:
        self.world = self.new_world()

    def new_world(self, **options: Any) -> mote.World:
        world = mote.World(**options)
        self.addCleanup(world.close)
        world.load_source("effects.mote", SOURCE)
        return world

    def impact(self, origin: Any, target: Any) -> mote.Cell:
        events = self.world.skip(self.world.play("dart", origin, target))
        return next(event.cell for event in events if event.name == "impact")
