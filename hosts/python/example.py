"""Plays a library effect in the terminal. Usage: example.py [EFFECT]

The tiles here have the layout of a python-tcod console's. With that package,
draw with `world.draw_console(console)`.
"""
import struct
import sys
import time

import mote

WIDTH, HEIGHT = 41, 17
FRAME_SECONDS = 1 / 20
TILE = struct.Struct("=I4B4B")
FLOOR = TILE.pack(ord("."), 90, 90, 90, 255, 0, 0, 0, 255)


def show(tiles: bytearray) -> None:
    cells = [
        "\x1b[38;2;{1};{2};{3};48;2;{5};{6};{7}m{0:c}".format(*tile)
        for tile in TILE.iter_unpack(tiles)
    ]
    for y in range(HEIGHT):
        print("".join(cells[y * WIDTH:(y + 1) * WIDTH]) + "\x1b[m")


def play(world: mote.World, effect: str) -> None:
    instance = world.play(effect, origin=(20, 8), target=(26, 8))
    frames = 0
    while world.is_playing(instance):
        if frames > 0:
            print(f"\x1b[{HEIGHT}A", end="")
        frames += 1
        if frames == 60:
            world.stop(instance)
        world.advance(FRAME_SECONDS)
        tiles = bytearray(FLOOR * (WIDTH * HEIGHT))
        world.draw_cells(tiles, WIDTH, HEIGHT)
        show(tiles)
        time.sleep(FRAME_SECONDS)
    print(f"{effect} took {frames} frames")


if __name__ == "__main__":
    try:
        with mote.World() as effects:
            effects.load_library()
            play(effects, sys.argv[1] if len(sys.argv) > 1 else "explosion")
    except (mote.MoteError, OSError) as error:
        sys.exit(str(error))
