"""A world's making and its end."""
from __future__ import annotations

import ctypes as c
import itertools
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Callable, Optional

from . import _structs as s
from ._cells import Cells
from ._handle import guarded
from ._library import call
from ._loading import Loading
from ._map import Maps
from ._pictures import Pictures
from ._playing import Playing
from ._recordings import Recordings
from ._scripts import Scripts
from ._types import Axes, MoteError, Result
from ._values import decoded, unsigned

Reader = Callable[[str], Optional[bytes]]


def version() -> str:
    """That of the shared library."""
    return decoded(call("version"))


def instruction_sets() -> list[str]:
    """Those that this processor runs, best first."""
    names = (call("instruction_set_at", index) for index in itertools.count())
    return [decoded(name) for name in itertools.takewhile(bool, names)]


def _c_reader(reader: Reader, raised: list[BaseException]) -> Any:
    last: list[bytes] = []

    def read(_: Any, path: bytes, first: Any, count: Any) -> bool:
        try:
            found = reader(os.fsdecode(path))
        except (FileNotFoundError, KeyError):
            found = None
        last[:] = [bytes(found or b"")]
        first[0], count[0] = c.cast(c.c_char_p(last[0]), c.c_void_p), len(last[0])
        return found is not None

    return s.Reader(s.Read(guarded(read, raised, False)))


def _c_print(show: Callable[[str], object], raised: list[BaseException]) -> Any:
    return s.Print(guarded(lambda _, line, size: show(decoded(c.string_at(line, size))), raised))


def _c_tasks(threads: int, raised: list[BaseException]) -> Any:
    pool = ThreadPoolExecutor(threads)

    def run(_: Any, task: Any, context: int, count: int) -> None:
        # Mote goes on when this returns, so not even Ctrl-C may end it early.
        for future in [pool.submit(task, context, index) for index in range(count)]:
            while not future.done():
                guarded(future.result, raised)()

    return s.Tasks(threads, s.RunTasks(guarded(run, raised)))


class World(Loading, Playing, Maps, Cells, Pictures, Scripts, Recordings):
    """Each method is the C function of the same name in mote.h, and each option a field of mote_options.
    Failures raise MoteError. Steering an ended instance does nothing.

    `axes` says how all of your arrays of cells are indexed. `reader` gives a file's bytes, as ZipFile.read
    does, and `print` gets each line that a script prints."""

    def __init__(self, seed: int = 0, particles: int = 0, *, axes: Optional[Axes] = None,
                 interpolate: bool = False, catch_up_seconds: float = 0, work: int = 0, instances: int = 0,
                 emitters: int = 0, events: int = 0, area_cells: int = 0, reached_cells: int = 0,
                 listed_cells: int = 0, draw_calls: int = 0, source_bytes: int = 0, import_depth: int = 0,
                 nesting: int = 0, script_steps: int = 0, call_depth: int = 0, stack_bytes: int = 0,
                 frame_bytes: int = 0, script_bytes: int = 0, persistent_bytes: int = 0,
                 recording_bytes: int = 0, record_later: bool = False, replay_bytes: int = 0,
                 replay_work: int = 0, without_scripts: bool = False, instruction_set: Optional[str] = None,
                 threads: int = 1, reader: Optional[Reader] = None,
                 print: Optional[Callable[[str], object]] = None) -> None:
        super().__init__()
        self._axes = axes
        options = s.sized(s.Options, seed=seed, interpolate=interpolate, catch_up_seconds=catch_up_seconds,
                          record_later=record_later, without_scripts=without_scripts,
                          instruction_set=instruction_set.encode() if instruction_set else None)
        amounts = dict(
            particles=particles, work=work, instances=instances, emitters=emitters, events=events,
            area_cells=area_cells, reached_cells=reached_cells, listed_cells=listed_cells,
            draw_calls=draw_calls, source_bytes=source_bytes, import_depth=import_depth, nesting=nesting,
            script_steps=script_steps, call_depth=call_depth, stack_bytes=stack_bytes,
            frame_bytes=frame_bytes, script_bytes=script_bytes, persistent_bytes=persistent_bytes,
            recording_bytes=recording_bytes, replay_bytes=replay_bytes, replay_work=replay_work)
        for name, amount in amounts.items():
            if unsigned(amount, 8 * getattr(s.Options, name).size) != amount:
                raise MoteError(Result.BAD_ARGUMENT, f"`{name}` cannot be {amount}")
            setattr(options, name, amount)
        if threads > 1:
            options.tasks = _c_tasks(threads, self._raised)
        if reader is not None:
            options.reader = _c_reader(reader, self._raised)
        if print is not None:
            options.print = _c_print(print, self._raised)
        self._kept["options"] = options
        if code := call("create", options, self._world):
            raise MoteError(Result(code), decoded(call("result_text", code)))

    def close(self) -> None:
        if self._world:
            self._do("destroy")
            self._world = c.c_void_p()
            self._kept.clear()

    def __enter__(self) -> World:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        if hasattr(self, "_world"):
            self.close()
