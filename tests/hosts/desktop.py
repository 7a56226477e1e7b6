"""What the tests of the examples that open a window share.

MOTE_HOSTS names the examples to test, and MOTE_HOSTS_FOLDER is where they were built.
"""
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
HOSTS = os.environ["MOTE_HOSTS"].split(",")
DEMOS = [host for host in HOSTS if host != "dungeon"]
FOLDER = pathlib.Path(os.environ["MOTE_HOSTS_FOLDER"])


def command_of(host: str) -> list[str]:
    return ["love", str(FOLDER / "love")] if host == "love" else [str(FOLDER / f"mote_{host}")]


class Desktop:
    """An Xvfb the size of one window, whose pixels can be read."""

    def __init__(self, test: unittest.TestCase, command: list[str], width: int, height: int,
                 **environment: str) -> None:
        folder = tempfile.TemporaryDirectory()
        test.addCleanup(folder.cleanup)
        self._screen = pathlib.Path(folder.name) / "Xvfb_screen0"
        self._environment = {**os.environ, "SDL_VIDEODRIVER": "x11", "XDG_DATA_HOME": folder.name,
                             **environment}
        server = self._start(test, ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor",
                                    "-fbdir", folder.name, "-screen", "0", f"{width}x{height}x24"])
        assert server.stdout is not None
        self._environment["DISPLAY"] = ":" + server.stdout.readline().strip()
        self.program = self._start(test, command)

    def _start(self, test: unittest.TestCase, command: list[str]) -> "subprocess.Popen[str]":
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=self._environment)
        test.addCleanup(process.wait)
        test.addCleanup(process.terminate)
        assert process.stdout is not None
        test.addCleanup(process.stdout.close)
        return process

    def rgb(self, box: Box) -> bytearray:
        """The screen is an XWD file: a header, a palette, then BGRX rows."""
        image = self._screen.read_bytes()
        header = struct.unpack_from(">20I", image)
        first, stride = header[0] + 12 * header[19], header[12]
        left, top, width, height = box
        starts = (first + y * stride + 4 * left for y in range(top, top + height))
        bgrx = b"".join(image[start:start + 4 * width] for start in starts)
        rgb = bytearray(3 * width * height)
        rgb[0::3], rgb[1::3], rgb[2::3] = bgrx[2::4], bgrx[1::4], bgrx[0::4]
        return rgb

    def count(self, box: Box, matches: Callable[[Pixel], bool]) -> int:
        rgb = self.rgb(box)
        return sum(map(matches, zip(rgb[0::3], rgb[1::3], rgb[2::3])))

    def wait_until(self, condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline and self.program.poll() is None:
            if condition():
                return True
            time.sleep(0.02)
        return False

    def do(self, *actions: object) -> None:
        subprocess.run(["xdotool", *map(str, actions)], check=True, env=self._environment)

    def quit(self) -> int:
        self.do("key", "q")
        return self.program.wait(PATIENCE_SECONDS)
