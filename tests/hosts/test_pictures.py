"""One frame of picture.mote in each host, against that frame from `mote render`, which MOTE_TOOL names."""
import os
import pathlib
import struct
import subprocess
import tempfile
import time
import unittest
import zlib

from desktop import DEMOS, Desktop, command_of

SOURCE = pathlib.Path(__file__).resolve().with_name("picture.mote")
TICK = 11
PANELS = ["alpha", "add", "premultiplied", "multiply", "screen", "shapes", "smooth image", "pixel frames",
          "stock images", "ribbon of an emitter", "ribbon of a past", "streaks"]
SIDE, COLUMNS = 100, 4
CARD = (200, 150, 400, 300)

# In each panel, of 255. The command smooths edges that a graphics card leaves hard.
MOST_MEAN_DIFFERENCE = 2.5
LARGE_DIFFERENCE = 32
MOST_SHARE_OF_LARGE = 0.02


def paeth(left: int, up: int, corner: int) -> int:
    return min((left, up, corner), key=lambda value: abs(left + up - corner - value))


def rows_of_png(png: bytes) -> list[bytearray]:
    """It must be RGB of 8 bits, as the command writes."""
    width, height = struct.unpack_from(">II", png, 16)
    packed, at = b"", 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        packed += png[at + 8:at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    filtered, stride = zlib.decompress(packed), 3 * width + 1
    rows = [bytearray(stride + 2)]
    for y in range(height):
        method, above = filtered[y * stride], rows[-1]
        row = bytearray(3) + filtered[y * stride + 1:(y + 1) * stride]
        for x in range(3, len(row)):
            left, up = row[x - 3], above[x]
            guess = paeth(left, up, above[x - 3]) if method == 4 else (0, left, up, (left + up) // 2)[method]
            row[x] = (row[x] + guess) & 255
        rows.append(row)
    return [row[3:] for row in rows[1:]]


def rendered() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        sheet = pathlib.Path(folder, "sheet.png")
        subprocess.run([os.environ["MOTE_TOOL"], "render", f"{SOURCE}:picture", "-o", sheet, "--scale", "1",
                        "--size", "800x600", "--origin", "400,300", "--crop", "{},{},{}x{}".format(*CARD),
                        "--from", str(TICK), "--ticks", str(TICK + 1)], check=True, stdout=subprocess.DEVNULL)
        rows = rows_of_png(sheet.read_bytes())
    margin = (len(rows[0]) - 3 * CARD[2]) // 2
    return b"".join(row[margin:-margin] for row in rows[-CARD[3] - margin // 3:-margin // 3])


def panel_of(card: bytes, number: int) -> bytes:
    first = 3 * (number // COLUMNS * SIDE * CARD[2] + number % COLUMNS * SIDE)
    return b"".join(card[first + 3 * CARD[2] * y:][:3 * SIDE] for y in range(SIDE))


def difference(a: bytes, b: bytes) -> tuple[float, float]:
    gaps = [abs(x - y) for x, y in zip(a, b, strict=True)]
    return sum(gaps) / len(gaps), sum(gap > LARGE_DIFFERENCE for gap in gaps) / len(gaps)


def is_close(mean: float, share: float) -> bool:
    return mean <= MOST_MEAN_DIFFERENCE and share <= MOST_SHARE_OF_LARGE


class PictureTest(unittest.TestCase):
    expected: bytes

    @classmethod
    def setUpClass(cls) -> None:
        cls.expected = rendered()

    def photograph(self, host: str, **environment: str) -> bytes:
        desktop = Desktop(self, [*command_of(host), str(SOURCE), "picture", str(TICK)], 800, 600,
                          **environment)

        def is_drawn() -> bool:
            before = desktop.rgb(CARD)
            time.sleep(0.05)
            return any(before[:3]) and any(before[-3:]) and before == desktop.rgb(CARD)

        self.assertTrue(desktop.wait_until(is_drawn))
        picture = bytes(desktop.rgb(CARD))
        self.doCleanups()
        return picture

    def test_each_host_matches_the_command(self) -> None:
        for host in DEMOS:
            picture = self.photograph(host)
            gaps = [difference(panel_of(picture, i), panel_of(self.expected, i)) for i in range(len(PANELS))]
            print(f"{host}: in the worst panel, a mean of {max(gap[0] for gap in gaps):.2f}, "
                  f"and {max(gap[1] for gap in gaps):.2%} large")
            for name, gap in zip(PANELS, gaps):
                with self.subTest(host=host, panel=name):
                    self.assertTrue(is_close(*gap), gap)

    def test_sdl_in_software_still_has_the_plain_blends(self) -> None:
        for host in {"sdl2", "sdl3"}.intersection(DEMOS):
            picture = self.photograph(host, SDL_RENDER_DRIVER="software")
            for i in (PANELS.index("alpha"), PANELS.index("add")):
                mean, _ = difference(panel_of(picture, i), panel_of(self.expected, i))
                self.assertLess(mean, 2 * MOST_MEAN_DIFFERENCE, f"{host}: {PANELS[i]}")

    def test_the_tolerance_tells_any_two_panels_apart_and_each_from_its_backdrop(self) -> None:
        panels = [panel_of(self.expected, i) for i in range(len(PANELS))]
        for i, panel in enumerate(panels):
            for other in [*panels[:i], panel[:3] * SIDE * SIDE]:
                self.assertFalse(is_close(*difference(panel, other)), PANELS[i])


if __name__ == "__main__":
    unittest.main()
