from __future__ import annotations

import os
from typing import Any, Optional

from . import _structs as s
from ._handle import Handle
from ._types import Diagnostic, Effect, Severity, Source
from ._values import array, decoded, from_c_value, record


class Loading(Handle):
    """Sources, and the effects that they bring. A load's warnings are shown as MoteWarning."""

    def _load(self, name: str, *arguments: Any) -> None:
        self._do(name, *arguments)
        messages: list[str] = []
        for diagnostic in self.diagnostics():
            before = messages.pop() if messages and diagnostic.severity == Severity.NOTE else ""
            messages.append(before + diagnostic.text)
        for message in messages:
            self._warn(message.rstrip())

    def load_library(self) -> None:
        self._load("load_library")

    def load_from_library(self, *effects: str) -> None:
        names = array(s.text, (effect.encode() for effect in effects))
        self._load("load_from_library", names, len(names))

    def load_file(self, path: str | os.PathLike[str]) -> None:
        self._load("load_file", os.fsencode(path))

    def load_source(self, name: str, text: str) -> None:
        source = text.encode()
        self._load("load_source", name.encode(), source, len(source))

    def unload(self, name: str | os.PathLike[str]) -> None:
        self._do("unload", os.fsencode(name))

    def add_import_root(self, folder: str | os.PathLike[str]) -> None:
        self._do("add_import_root", os.fsencode(folder))

    def get_source(self) -> Optional[Source]:
        """What the last load found."""
        if not (answer := self._call("get_source")):
            return None
        source = answer[0]
        return record(Source, source, files=tuple(map(os.fsdecode, source.files[:source.file_count])),
                      effects=tuple(map(decoded, source.effects[:source.effect_count])))

    def diagnostics(self) -> list[Diagnostic]:
        """Those of the last load or script fault."""
        return [record(Diagnostic, found, severity=Severity(found.severity))
                for found in self._each("diagnostic_at")]

    def effects(self) -> dict[str, str]:
        """The description of each effect, by its name."""
        return {decoded(effect.name): decoded(effect.description) for effect in self._each("effect_at")}

    def find_effect(self, name: str) -> Optional[Effect]:
        found = self._call("find_effect", name.encode())
        return record(Effect, found[0]) if found else None

    def parameters(self, effect: str) -> dict[str, Any]:
        """The default of each, by its name."""
        name = effect.encode()
        return {decoded(parameter.name): from_c_value(self._call("get_default", name, parameter.name)[0])
                for parameter in self._each("parameter_at", name)}
