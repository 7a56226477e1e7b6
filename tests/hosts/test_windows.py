"""The examples that open a window, each on an X server of its own."""
import os
import pathlib
import struct
import subprocess
import tempfile
import time
import unittest
from typing import Callable

Pixel = tuple[int, int, int]
Box = tuple[int, int, int, int]
PATIENCE_SECONDS = 60


class Desktop:
    """An Xvfb the size of one window, whose pixels can be read."""

    def __init__(self, test: unittest.TestCase, program: str,
                 width: int, height: int) -> None:
        folder = tempfile.TemporaryDirectory()
        test.addCleanup(folder.cleanup)
        self._screen = pathlib.Path(folder.name) / "Xvfb_screen0"
        server = self._start(test, [
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
            "-fbdir", folder.name, "-screen", "0", f"{width}x{height}x24"])
        assert server.stdout is not None
        os.environ.update(DISPLAY=":" + server.stdout.readline().strip(),
                          SDL_VIDEODRIVER="x11")
        self.program = self._start(test, [program])

    @staticmethod
    def _start(test: unittest.TestCase,
               command: list[str]) -> "subprocess.Popen[str]":
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        test.addCleanup(process.communicate)
        test.addCleanup(process.terminate)
        return process

    def count(self, box: Box, matches: Callable[[Pixel], bool]) -> int:
        """The screen is an XWD file: a header, a palette, then BGRX rows."""
        image = self._screen.read_bytes()
        header = struct.unpack_from(">20I", image)
        first, stride = header[0] + 12 * header[19], header[12]
        left, top, width, height = box
        places = (first + y * stride + 4 * x
                  for y in range(top, top + height)
                  for x in range(left, left + width))
        return sum(matches((image[at + 2], image[at + 1], image[at]))
                   for at in places)

    def wait_until(self, condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and self.program.poll() is None:
            if condition():
                return True
            time.sleep(0.02)
        return False

    def do(self, *actions: object) -> None:
        subprocess.run(["xdotool", *map(str, actions)], check=True)

    def quit(self) -> int:
        self.do("key", "q")
        return self.program.wait(PATIENCE_SECONDS)


def is_fiery(pixel: Pixel) -> bool:
    return pixel[0] > 180 and pixel[0] > pixel[2] + 90


def is_green(pixel: Pixel) -> bool:
    return pixel[1] > 150 and pixel[1] > pixel[0] + 50


def is_blue(pixel: Pixel) -> bool:
    return pixel[2] > 90 and pixel[2] > pixel[0] + 40


def is_tan(pixel: Pixel) -> bool:
    return pixel[0] > 100 and pixel[0] > pixel[2] + 40


class WindowTest(unittest.TestCase):
    def test_a_fireball_kills_a_goblin_and_breaks_a_wall(self) -> None:
        desktop = Desktop(self, os.environ["MOTE_DUNGEON"], 50 * 22, 27 * 22)
        goblin, wall = (16 * 22, 9 * 22, 22, 22), (20 * 22, 9 * 22, 22, 22)
        floor = (14 * 22, 7 * 22, 66, 44)
        self.assertTrue(desktop.wait_until(
            lambda: desktop.count(goblin, is_green) > 10))
        self.assertTrue(desktop.wait_until(
            lambda: desktop.count(wall, is_tan) > 200))
        self.assertEqual(desktop.count(floor, is_fiery), 0)

        desktop.do("mousemove", goblin[0] + 9, goblin[1] + 12, "key", "f")
        self.assertTrue(desktop.wait_until(
            lambda: desktop.count(floor, is_tan) > 500))
        self.assertTrue(desktop.wait_until(
            lambda: desktop.count(wall, is_tan) < 60))
        self.assertEqual(desktop.count(goblin, is_green), 0)
        self.assertEqual(desktop.quit(), 0)

    def test_the_flame_follows_the_mouse_and_a_click_bursts(self) -> None:
        desktop = Desktop(self, os.environ["MOTE_SDL2"], 800, 600)
        desktop.do("mousemove", 400, 300)
        self.assertTrue(desktop.wait_until(
            lambda: desktop.count((380, 260, 40, 50), is_fiery) > 100))
        desktop.do("mousemove", 200, 200)
        self.assertTrue(desktop.wait_until(
            lambda: desktop.count((180, 160, 40, 50), is_fiery) > 100))

        sky = (240, 150, 100, 100)
        self.assertEqual(desktop.count(sky, is_blue), 0)
        desktop.do("click", 1)
        self.assertTrue(desktop.wait_until(
            lambda: desktop.count(sky, is_blue) > 100))
        self.assertEqual(desktop.quit(), 0)


if __name__ == "__main__":
    unittest.main()
