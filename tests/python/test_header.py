"""The package declares all of mote.h, as the C compiler lays it out."""
import ctypes
import os
import pathlib
import subprocess
import tempfile
import unittest
from unittest import mock

import header
import mote
from mote import _library, _structs


class HeaderTest(unittest.TestCase):
    def test_functions(self) -> None:
        declared = {"mote_" + name: len(row) - 1 for name, row in _library.FREE_FUNCTIONS.items()}
        declared |= {"mote_" + name: len(row) for name, row in _library.WORLD_FUNCTIONS.items()}
        self.assertEqual(declared, header.functions())

    def test_structs(self) -> None:
        self.assertEqual({name: [field for field, _ in kind._fields_] for name, kind in _structs.ALL.items()},
                         header.structs())
        claims = ["#include <mote/mote.h>"]
        for name, kind in _structs.ALL.items():
            claims.append(f'_Static_assert(sizeof({name}) == {ctypes.sizeof(kind)}, "{name}");')
            for field, _ in kind._fields_:
                place = getattr(kind, field)
                claims.append(f"_Static_assert(offsetof({name}, {field}) == {place.offset} && "
                              f'sizeof((({name}*)0)->{field}) == {place.size}, "{name}.{field}");')
        subprocess.run([os.environ.get("CC", "cc"), "-fsyntax-only", f"-I{header.ROOT}/include", "-xc", "-"],
                       input="\n".join(claims), text=True, check=True)

    def test_constants(self) -> None:
        prefixes = {mote.Result: "", mote.Type: "", mote.Severity: "SEVERITY_", mote.EventKind: "EVENT_",
                    mote.Light: "LIGHT_", mote.Font: "FONT_", mote.Blend: "BLEND_", mote.Texture: "TEXTURE_",
                    mote.Shader: "SHADER_", mote.Input: "INPUT_"}
        named = {prefix + member.name: member.value for kind, prefix in prefixes.items() for member in kind}
        named |= {name: getattr(mote, name) for name in ("USUAL_WORK", "SHAPES_SIDE", "STOCK_SIDE")}
        self.assertEqual(named, {name: value for name, value in header.constants().items()
                                 if not name.startswith("MOST_")})
        self.assertEqual([mote.TILE_BYTES, mote.VERTEX_BYTES, mote.QUAD_BYTES],
                         [ctypes.sizeof(kind) for kind in (_structs.Tile, _structs.Vertex, _structs.Quad)])

    def test_finds_the_library_by_each_of_its_names(self) -> None:
        for platform, name in (("win32", "mote.dll"), ("win32", "libmote.dll"), ("darwin", "libmote.dylib"),
                               ("linux", "libmote.so")):
            with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, MOTE_LIBRARY=""):
                library = pathlib.Path(folder, name)
                library.touch()
                self.assertEqual(_library.find_library(library.parent, platform), str(library))
        with mock.patch.dict(os.environ, MOTE_LIBRARY=""):
            with mock.patch("ctypes.util.find_library", {"libmote": "C:/bin/libmote.dll"}.get):
                self.assertEqual(_library.find_library(header.ROOT, "win32"), "C:/bin/libmote.dll")
                with self.assertRaisesRegex(OSError, "MOTE_LIBRARY"):
                    _library.find_library(header.ROOT, "linux")
