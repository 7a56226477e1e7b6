"""Loading, asking, scripts, snapshots and recordings."""
import io
import pathlib
import re
import tempfile
import zipfile

import header
import mote
from support import SOURCE, Console, WorldCase

SCRIPT = """
extern fn scold(name: string, times: int) -> string
@x = 0.0
def on_tick(dt :: float) do if key_down(:space) do @x += 1 end end
def on_draw() do draw_text("hi", @x, 2, 10, :red) end
def greet(name :: string) do print(scold(name, 2)); 7 end
"""


class LoadingTest(WorldCase):
    def test_the_library_says_what_it_is(self) -> None:
        self.assertEqual(mote.version(), ".".join(re.findall(r"MOTE_VERSION_\w+ (\d+)", header.TEXT)))
        self.assertEqual(mote.instruction_sets()[-1], "scalar")
        with self.assertRaisesRegex(mote.MoteError, "out of range"):
            mote.World(instruction_set="abacus")
        with self.assertRaisesRegex(mote.MoteError, "`events` cannot be -1"):
            mote.World(events=-1)

    def test_warnings_are_shown_at_the_callers_line(self) -> None:
        with self.assertWarnsRegex(mote.MoteWarning, r"a\.mote:1:\d+: warning: .*`lifetime`") as caught:
            self.world.load_source("a.mote",
                                   "effect a() do emitter do particle do lifetime = rand() end end end")
        self.assertEqual(caught.filename, __file__)

    def test_loads_a_part_of_the_library(self) -> None:
        self.world.load_from_library("bolt", "arrow")
        self.assertEqual({"bolt", "arrow", "fog"} & set(self.world.effects()), {"bolt", "arrow"})
        with self.assertRaisesRegex(mote.MoteError, "`fog`"):
            self.world.load_from_library("fogg")

    def test_errors_have_diagnostics(self) -> None:
        with self.assertRaises(mote.MoteError) as caught:
            self.world.load_source("bad.mote", "\neffect (")
        self.assertEqual(caught.exception.code, mote.Result.COMPILE_ERROR)
        first = self.world.diagnostics()[0]
        self.assertEqual((first.severity, first.file, first.line), (mote.Severity.ERROR, "bad.mote", 2))

    def test_reads_from_an_archive_and_unloads(self) -> None:
        with zipfile.ZipFile(io.BytesIO(), "w") as archive:
            archive.writestr("fx/main.mote", 'import "../parts/darts"\neffect quick = dart(pace: 3.0)\n')
            archive.writestr("parts/darts.mote", SOURCE)
            world = self.new_world(reader=archive.read)
            world.add_import_root(".")
            world.load_file("fx/main.mote")
            source = world.get_source()
            self.assertEqual((source.files[0], source.effects[-1]), ("fx/main.mote", "quick"))
            self.assertEqual(world.parameters("quick")["pace"], 3)
            self.assertEqual(world.find_effect("quick").file, "fx/main.mote")
            world.unload("fx/main.mote")
            self.assertIsNone(world.find_effect("quick"))
            with self.assertRaisesRegex(mote.MoteError, "nothing.mote"):
                world.load_file("nothing.mote")

    def test_the_samples_in_the_manual(self) -> None:
        page = (header.ROOT / "docs/python.md").read_text(encoding="utf-8")
        console = Console(80, 50, order="F")
        names = {"console": console}
        for sample in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
            exec(sample, names)
        self.assertTrue(console.rgba["ch"].any())


class PlayingTest(WorldCase):
    def test_asks_and_steers(self) -> None:
        dot = self.world.play("dot", (0, 0), (0, 0), follows_reloads=True)
        self.world.step()
        self.assertTrue(self.world.get_effect(dot).in_pixels)
        self.world.glide(dot, (10, 0), (10, 0), 0.5)
        self.world.advance(0.25)
        self.world.advance(0.25)
        (left, _), (right, _) = self.world.get_box(dot)
        self.assertAlmostEqual((left + right) / 2, 14, 3)
        digest = self.world.get_digest()
        self.assertEqual(digest, mote.Digest(self.world.get_hash(), 1, False, True))
        self.assertGreater(self.world.get_progress().next_tick, 0.5)
        self.world.kill_all()
        self.assertEqual((self.world.get_counts().instances, self.world.get_box(dot)), (0, None))

    def test_a_seed_of_zero(self) -> None:
        self.world.load_source("a.mote", 'effect a() do emitter do particle do signal :n, rand() end end end')
        values = [{self.world.skip(self.world.play("a", (0, 0), (0, 0), has_seed=has_seed), 3)[0].value
                   for _ in range(3)} for has_seed in (True, False)]
        self.assertEqual(list(map(len, values)), [1, 3])

    def test_takes_a_path_and_text(self) -> None:
        self.world.load_source("a.mote", """effect a() do emitter do particle do
            lifetime = 3; pos = path_cell(1); glyph = text_glyph(0); fg = text_fg(0) end end end""")
        self.world.play("a", (0, 0), (0, 0), path=[(1, 0), (2, 1)], text=[mote.Tile((0, 0), "g", "lime")])
        self.world.step()
        tile, = self.world.list_cells((0, 0, 9, 9))
        self.assertEqual((tile.cell, tile.glyph, tile.fg), ((2, 1), "g", mote.Color(0, 255, 0)))

    def test_an_effect_that_overspends_is_named(self) -> None:
        world = self.new_world(work=1000)
        dart = world.play("dart", (0, 0), (9, 0), {"amount": 10_000})
        world.step()
        self.assertIn((mote.EventKind.OVERSPENT, dart, "dart"),
                      [(event.kind, event.instance, event.name) for event in world.events()])

    def test_threads_change_nothing(self) -> None:
        hashes = set()
        for threads in (1, 3):
            world = self.new_world(threads=threads, particles=200_000)
            world.play("dart", (0, 0), (70, 9), {"amount": 200_000})
            world.advance(0.1)
            hashes.add(world.get_hash())
        self.assertEqual(len(hashes), 1)

    def test_what_a_listener_raises_comes_out(self) -> None:
        with self.assertRaises(ZeroDivisionError):
            self.world.skip(self.world.play("dart", (0, 0), (2, 0)), on_event=lambda _: 1 / 0)
        self.assertTrue(self.world.step())


class ScriptTest(WorldCase):
    def test_calls_go_both_ways(self) -> None:
        lines: list[str] = []
        world = self.new_world(print=lines.append)
        world.define_extern("scold", lambda name, times: name[0] * times, [mote.Type.TEXT, mote.Type.INT],
                            mote.Type.TEXT)
        world.load_source("script.mote", SCRIPT)
        self.assertEqual((world.call("greet", "émile"), lines), (7, ["éé"]))
        with self.assertRaises(IndexError):
            world.call("greet", "")
        world.send_input(mote.Input.KEY, "space", True)
        world.advance(2 / 60)
        self.assertEqual(world.draw_calls(), [mote.DrawCall("text", (2, 2, 10), mote.Color(255, 0, 0), "hi")])


class RecordingTest(WorldCase):
    def test_snapshots(self) -> None:
        self.world.play("dart", (0, 0), (9, 0))
        self.world.step()
        snapshot, before = self.world.take_snapshot(), self.world.get_hash()
        self.world.step()
        self.world.restore_snapshot(snapshot)
        self.assertEqual(self.world.get_hash(), before)
        self.world.free_snapshot(snapshot)
        with self.assertRaisesRegex(mote.MoteError, "no such snapshot"):
            self.world.restore_snapshot(snapshot)

    def test_records_from_mid_play_and_replays(self) -> None:
        world = self.new_world(recording_bytes=1 << 20, record_later=True)
        world.play("dart", (0, 0), (30, 0))
        world.advance(0.2)
        world.start_recording()
        world.advance(0.2)
        self.world.replay(world.get_recording())
        while self.world.step():
            pass
        self.assertEqual((self.world.get_hash(), self.world.replay_notice()), (world.get_hash(), None))
        with tempfile.TemporaryDirectory() as folder:
            world.save_recording(pathlib.Path(folder, "a.moterec"))
            self.world.replay_file(pathlib.Path(folder, "a.moterec"))
        self.world.seek(2**70)
        self.assertEqual(self.world.get_hash(), world.get_hash())
        self.world.end_replay()
        self.assertEqual(self.world.get_counts().particles, 0)
