from __future__ import annotations

from typing import Any, Callable, Iterable, Iterator, Mapping, Optional

from . import _structs as s
from ._handle import Handle, guarded
from ._types import (Cell, ColorLike, Counts, Digest, Effect, Event, EventKind, Point, Progress, Result, Tile,
                     Type, Value)
from ._values import array, c_cell, c_point, c_rgba, c_value, from_c_value, record, unsigned


def _parameter(name: str, value: Value, known: Any, kept: list[Any]) -> Any:
    return s.Parameter(name.encode(), c_value(value, known[0].type if known else Type.VOID, kept))


def _text_cell(tile: Tile) -> Any:
    return s.TextCell(c_cell(tile.cell), ord(tile.glyph or " "), c_rgba(tile.fg), c_rgba(tile.bg))


def _event(event: Any) -> Event:
    return record(Event, event, kind=EventKind(event.kind), position=(event.position.x, event.position.y),
                  cell=(event.cell.x, event.cell.y))


class Playing(Handle):
    """Instances, time and events."""

    def play(self, effect: str, origin: Point, target: Point,
             parameters: Optional[Mapping[str, Value]] = None, *, area: Iterable[Cell] = (),
             targets: Iterable[Point] = (), path: Iterable[Cell] = (), text: Iterable[Tile] = (),
             seed: int = 0, has_seed: bool = False, report_cells: bool = False, follows_reloads: bool = False,
             tag: int = 0) -> int:
        """Returns the instance. For `text`, see `tiles_at`."""
        name = effect.encode()
        kept: list[Any] = []
        given = array(s.Parameter, (
            _parameter(key, value, self._call("get_default", name, key.encode()), kept)
            for key, value in (parameters or {}).items()))
        cells, line = array(s.Cell, map(c_cell, area)), array(s.Cell, map(c_cell, path))
        points, tiles = array(s.Vec2, map(c_point, targets)), array(s.TextCell, map(_text_cell, text))
        options = s.sized(
            s.PlayOptions, parameters=given, parameter_count=len(given), area=cells, area_count=len(cells),
            targets=points, target_count=len(points), path=line, path_count=len(line), text=tiles,
            text_count=len(tiles), seed=seed, has_seed=has_seed, report_cells=report_cells,
            follows_reloads=follows_reloads, tag=tag)
        instance = s.u64()
        self._do("play", name, c_point(origin), c_point(target), options, instance)
        return instance.value

    def is_playing(self, instance: int) -> bool:
        return bool(self._call("is_playing", instance))

    def get_effect(self, instance: int) -> Optional[Effect]:
        found = self._call("get_effect", instance)
        return record(Effect, found[0]) if found else None

    def get_box(self, instance: int) -> Optional[tuple[Point, Point]]:
        """The least and the greatest corner of what is drawn of it."""
        box = self._call("get_box", instance)
        return ((box[0].min.x, box[0].min.y), (box[0].max.x, box[0].max.y)) if box else None

    def get_parameter(self, instance: int, name: str) -> Any:
        value = self._call("get_parameter", instance, name.encode())
        return from_c_value(value[0]) if value else None

    def _steer(self, name: str, instance: int, *arguments: Any) -> bool:
        return self._do(name, instance, *arguments, allow=(Result.STALE_HANDLE, Result.TICK_LIMIT))

    def move(self, instance: int, origin: Point, target: Point) -> None:
        self._steer("move", instance, c_point(origin), c_point(target))

    def teleport(self, instance: int, origin: Point, target: Point) -> None:
        self._steer("teleport", instance, c_point(origin), c_point(target))

    def glide(self, instance: int, origin: Point, target: Point, seconds: float) -> None:
        self._steer("glide", instance, c_point(origin), c_point(target), seconds)

    def set_pose(self, instance: int, rotation: float = 0, scale: Point = (1, 1),
                 tint: ColorLike = "white") -> None:
        self._steer("set_pose", instance, rotation, c_point(scale), c_rgba(tint))

    def set_parameter(self, instance: int, name: str, value: Value) -> None:
        kept: list[Any] = []
        if self.is_playing(instance) or not self._world:
            known = self._call("get_parameter", instance, name.encode())
            self._steer("set_parameter", instance, _parameter(name, value, known, kept))

    def set_time_scale(self, instance: int, scale: float) -> None:
        self._steer("set_time_scale", instance, scale)

    def stop(self, instance: int) -> None:
        self._steer("stop", instance)

    def kill(self, instance: int) -> None:
        self._steer("kill", instance)

    def kill_all(self) -> None:
        self._do("kill_all")

    def prewarm(self, instance: int, ticks: int) -> bool:
        """False if it was not playing, or `work` ran out first."""
        return self._steer("prewarm", instance, unsigned(ticks))

    def advance(self, seconds: float) -> bool:
        """False once a replay has ended."""
        return self._do("advance", seconds, allow=(Result.REPLAY_ENDED,))

    def step(self) -> bool:
        """False once a replay has ended."""
        return self._do("step", allow=(Result.REPLAY_ENDED,))

    def events(self) -> Iterator[Event]:
        """Those that you have not had yet."""
        while event := self._call("poll_event"):
            yield _event(event[0])

    def skip(self, instance: int, tick_limit: int = 10_000,
             on_event: Optional[Callable[[Event], object]] = None) -> list[Event]:
        """Runs it to its end at once, and returns every event. `on_event` gets each as it happens."""
        events: list[Event] = []

        def keep(_: Any, event: Any) -> None:
            events.append(_event(event[0]))
            if on_event is not None and not self._raised:
                on_event(events[-1])

        self._steer("skip", instance, unsigned(tick_limit), s.OnEvent(guarded(keep, self._raised)), None)
        return events

    def get_progress(self) -> Progress:
        progress = self._get("get_progress")
        return record(Progress, progress, next_tick=progress.next_tick if progress.next_tick >= 0 else None)

    def get_counts(self) -> Counts:
        return record(Counts, self._get("get_counts"))

    def get_hash(self) -> int:
        bits = s.u64()
        self._do("get_hash", bits)
        return bits.value

    def get_digest(self) -> Digest:
        return record(Digest, self._get("get_digest"))
