from __future__ import annotations

import ctypes as c
import os
from typing import Any, Optional

from . import _structs as s
from ._handle import Handle
from ._types import Result
from ._values import decoded, unsigned


class Recordings(Handle):
    """Snapshots, recordings and replays. A recording that ran out of room comes with a MoteWarning."""

    def take_snapshot(self) -> int:
        snapshot = s.u64()
        self._do("take_snapshot", snapshot)
        return snapshot.value

    def restore_snapshot(self, snapshot: int) -> None:
        self._do("restore_snapshot", snapshot)

    def free_snapshot(self, snapshot: int) -> None:
        self._do("free_snapshot", snapshot)

    def _hand_over(self, name: str, *arguments: Any) -> None:
        if not self._do(name, *arguments, allow=(Result.FULL,)):
            self._warn(self._error())

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        self._hand_over("save_recording", os.fsencode(path))

    def get_recording(self) -> bytes:
        first, count = s.address(), s.size()
        self._hand_over("get_recording", first, count)
        return c.string_at(first, count.value)

    def start_recording(self, keep_seconds: float = 0) -> None:
        self._do("start_recording", keep_seconds)

    def replay_file(self, path: str | os.PathLike[str]) -> None:
        self._do("replay_file", os.fsencode(path))

    def replay(self, recording: bytes) -> None:
        self._do("replay", bytes(recording), len(recording))

    def seek(self, ticks: int) -> None:
        self._do("seek", unsigned(ticks, 64))

    def replay_notice(self) -> Optional[str]:
        notice = self._call("replay_notice")
        return None if notice is None else decoded(notice)

    def end_replay(self) -> None:
        self._do("end_replay")
