from __future__ import annotations

import ctypes as c
from typing import Any, Callable, Iterable, Union

from . import _structs as s
from ._handle import Handle, guarded
from ._library import call
from ._types import DrawCall, Input, Type, Value
from ._values import array, c_value, clamped, decoded, from_c_value, from_rgba

_MOST_RESULTS = 16


def key_number(name: str) -> int:
    """Of a key such as "left", "space", "a" or "f1", or -1."""
    return int(call("key_number", name.encode()))


class Scripts(Handle):
    def define_extern(self, name: str, function: Callable[..., Any], parameters: Iterable[Type] = (),
                      result: Type = Type.VOID) -> None:
        """What `function` raises is a fault in the script, and is raised again by the call that ran it."""
        kept: list[Any] = []

        def answer(_: Any, arguments: Any, answered: Any) -> bool:
            value = function(*map(from_c_value, arguments[:len(types)]))
            kept.clear()
            if result != Type.VOID:
                answered[0] = c_value(float(value) if result == Type.FLOAT else value, result, kept)
            return True

        types = array(s.i32, parameters)
        callback = s.ExternFunction(guarded(answer, self._raised, False))
        self._do("define_extern", s.sized(s.Extern, name=name.encode(), function=callback, result=result,
                                          parameters=types, parameter_count=len(types)))
        self._kept["extern " + name] = callback

    def call(self, function: str, *arguments: Value) -> Any:
        """Returns None, the result, or a tuple of the results."""
        kept: list[Any] = []
        given = array(s.Value, (c_value(argument, Type.VOID, kept) for argument in arguments))
        results = (s.Value * _MOST_RESULTS)()
        self._do("call", function.encode(), given, len(given), results, len(results))
        values = tuple(from_c_value(value) for value in results if value.type != Type.VOID)
        return values[0] if len(values) == 1 else values or None

    def draw_calls(self) -> list[DrawCall]:
        """What the script drew in its last tick."""
        return [DrawCall(decoded(drawn.name), tuple(drawn.arguments[:drawn.argument_count]),
                         from_rgba(drawn.color), decoded(c.string_at(drawn.text, drawn.text_bytes)))
                for drawn in self._each("draw_call_at")]

    def send_input(self, control: Input, number: Union[int, str] = 0, x: float = 0, y: float = 0,
                   gamepad: int = 0) -> None:
        """A key may go by its name: `send_input(Input.KEY, "space", True)`."""
        number = key_number(number) if isinstance(number, str) else clamped(number)
        self._do("send_input", s.sized(s.Input, control=control, number=number, x=x, y=y,
                                       gamepad=clamped(gamepad)))
