"""What mote.h declares."""
import pathlib
import re

ROOT = pathlib.Path(__file__).parents[2]
TEXT = re.sub(r"/\*.*?\*/", "", (ROOT / "include/mote/mote.h").read_text(encoding="utf-8"), flags=re.DOTALL)


def functions() -> dict[str, int]:
    """How many arguments each takes."""
    found = re.findall(r"^MOTE_API [^(]*?(mote_\w+)\((.*?)\);", TEXT, re.MULTILINE | re.DOTALL)
    return {name: 0 if arguments == "void" else re.sub(r"\(.*?\)", "", arguments).count(",") + 1
            for name, arguments in found}


def structs() -> dict[str, list[str]]:
    """The names of the fields of each."""
    found = {}
    for name, body in re.findall(r"typedef struct (mote_\w+) \{(.*?)\}", TEXT, re.DOTALL):
        body = re.sub(r"\(\*(\w+)\)\([^;]*", r" \1", body)
        found[name] = re.findall(r"(\w+)(?:\[\d+\])?\s*[,;]", body)
    return found


def constants() -> dict[str, int]:
    return {name: int(value) for name, value in re.findall(r"MOTE_(\w+) = (\d+)", TEXT)}
