"""The adapter for LÖVE, in a game that is packed as players get it."""
import pathlib
import shutil
import tempfile
import unittest
import zipfile

from desktop import FOLDER, PATIENCE_SECONDS, Desktop

HERE = pathlib.Path(__file__).resolve().parent
EFFECTS = """
effect box(tints :: []color = [:white], which = 0, half = 1.0, shift = vec2(0, 0), shown = false) do
  space = :pixels
  emitter do particle do
    shape = :square
    once true do signal :born, 3 end
    each do pos = origin + shift; size = half; fg = tints[which]; visible = shown end
  end end
end
effect card do
  space = :pixels
  emitter do particle do size = 32; image.file = "card.png"; image.filter = :pixel end end
end
effect tile do space = :pixels; emitter do particle do size = 8; shape = :sprite end end end
effect lost do space = :pixels; emitter do particle do image.file = "absent.png" end end end
"""


class LoveTest(unittest.TestCase):
    maxDiff = None

    def test_a_packed_game_loads_steers_and_draws(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        game = pathlib.Path(folder.name, "game.love")
        with zipfile.ZipFile(game, "w") as archive:
            archive.write(HERE / "love_main.lua", "main.lua")
            archive.write(FOLDER / "love/conf.lua", "conf.lua")
            archive.write(HERE / "card.png", "fx/card.png")
            archive.writestr("fx/fx.mote", EFFECTS)
            for file in (FOLDER / "love/mote").iterdir():
                if file.suffix in (".lua", ".h"):
                    archive.write(file, f"mote/{file.name}")
                else:
                    shutil.copy(file, folder.name)
        program = Desktop(self, ["love", str(game)], 800, 600).program
        self.assertEqual(program.communicate(timeout=PATIENCE_SECONDS)[0], "all held\n")
        self.assertEqual(program.returncode, 0)


if __name__ == "__main__":
    unittest.main()
