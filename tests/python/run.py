"""Runs the tests of this folder, and fails unless they have called every function of mote.h."""
import pathlib
import sys
import unittest
from typing import Any

import header
from mote import _library


def main() -> int:
    called: set[str] = set()
    declare = _library._function

    def noted(name: str) -> Any:
        called.add("mote_" + name)
        return declare(name)

    _library._function = noted
    tests = unittest.defaultTestLoader.discover(str(pathlib.Path(__file__).parent))
    passed = unittest.TextTestRunner(warnings="error").run(tests).wasSuccessful()
    missed = sorted(set(header.functions()) - called)
    if missed:
        print("no test calls these through the package:", *missed, file=sys.stderr)
    return 0 if passed and not missed else 1


if __name__ == "__main__":
    sys.exit(main())
