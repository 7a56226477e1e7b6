"""The examples that open a window, played with the mouse and keys, each on an X server of its own."""
import unittest

from desktop import DEMOS, HOSTS, Desktop, Pixel, command_of


def is_fiery(pixel: Pixel) -> bool:
    return pixel[0] > 180 and pixel[0] > pixel[2] + 90


def is_green(pixel: Pixel) -> bool:
    return pixel[1] > 150 and pixel[1] > pixel[0] + 50


def is_blue(pixel: Pixel) -> bool:
    return pixel[2] > 90 and pixel[2] > pixel[0] + 40


def is_tan(pixel: Pixel) -> bool:
    return pixel[0] > 100 and pixel[0] > pixel[2] + 40


class WindowTest(unittest.TestCase):
    @unittest.skipUnless("dungeon" in HOSTS, "it was not asked for")
    def test_a_fireball_kills_a_goblin_and_breaks_a_wall(self) -> None:
        desktop = Desktop(self, command_of("dungeon"), 50 * 22, 27 * 22)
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
        self.assertTrue(desktop.wait_until(
            lambda: desktop.count(goblin, is_green) == 0))
        self.assertEqual(desktop.quit(), 0)

    def test_the_torch_follows_the_mouse_and_a_click_bursts(self) -> None:
        for host in DEMOS:
            with self.subTest(host):
                self.play_the_demo(Desktop(self, command_of(host), 800, 600))
            self.doCleanups()

    def play_the_demo(self, desktop: Desktop) -> None:
        self.assertTrue(desktop.wait_until(lambda: desktop.count((380, 260, 40, 50), is_fiery) > 100))
        desktop.do("mousemove", 200, 200)
        self.assertTrue(desktop.wait_until(lambda: desktop.count((180, 160, 40, 50), is_fiery) > 100))

        sky = (240, 150, 100, 100)
        self.assertEqual(desktop.count(sky, is_blue), 0)
        desktop.do("mousedown", 1)  # raylib misses a click that is over within a frame.
        self.assertTrue(desktop.wait_until(lambda: desktop.count(sky, is_blue) > 100))
        self.assertEqual(desktop.quit(), 0)


if __name__ == "__main__":
    unittest.main()
