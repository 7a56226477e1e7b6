"""The one way into a C world, and back out through its callbacks."""
from __future__ import annotations

import ctypes as c
import itertools
import warnings
from typing import Any, Callable, Iterator, Optional

from ._library import call
from ._types import Axes, MoteError, MoteWarning, Result
from ._values import decoded


def guarded(function: Callable[..., Any], raised: list[BaseException], fallback: Any = None) -> Any:
    """An exception cannot pass through C, so it waits in `raised` until the call returns."""
    def callback(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except BaseException as error:
            raised.append(error)
            return fallback
    return callback


class Handle:
    def __init__(self) -> None:
        self._world = c.c_void_p()
        self._axes: Optional[Axes] = None
        self._kept: dict[str, Any] = {}  # What C has pointers to.
        self._raised: list[BaseException] = []

    def _call(self, name: str, *arguments: Any) -> Any:
        answer = call(name, self._world, *arguments)
        if self._raised:
            first = self._raised[0]
            self._raised.clear()
            raise first
        return answer

    def _error(self) -> str:
        return decoded(self._call("error"))

    def _do(self, name: str, *arguments: Any, allow: tuple[Result, ...] = ()) -> bool:
        """False for a result that is allowed, but is not OK."""
        code = self._call(name, *arguments)
        if code != Result.OK and code not in allow:
            raise MoteError(Result(code), self._error())
        return bool(code == Result.OK)

    def _get(self, name: str) -> Any:
        """For a function whose null is a failure."""
        if answer := self._call(name):
            return answer[0]
        raise MoteError(Result.NOT_NOW if self._world else Result.BAD_ARGUMENT, self._error())

    def _each(self, name: str, *arguments: Any) -> Iterator[Any]:
        """Each lasts only until the next."""
        for index in itertools.count():
            if not (answer := self._call(name, *arguments, index)):
                return
            yield answer[0]

    @staticmethod
    def _warn(message: str) -> None:
        """For a method's helper: the warning points at the line that called the method."""
        warnings.warn(message, MoteWarning, stacklevel=4)
