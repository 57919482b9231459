"""The C under runtime/ and in the families, cut down to what a program uses.

Those files hold one definition in each paragraph, and define a name before they use it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from importlib import resources
from importlib.resources.abc import Traversable

from shapecheck.ir.registry import families

OF_FAMILIES = "runtime.h"
"""Stands for the file of this name in every family."""

_NOT_CODE = re.compile(r'/\*.*?\*/|"(?:\\.|[^"\\])*"', re.S)
_DEFINED = re.compile(
    r"""\#define\ (\w+)
      | (?:typedef|static)\ (?:struct|union).*\}\ (\w+);\Z
      | (?:typedef|static)\ [^(;=]*?\(?\*?(\w+)(?:\)?\((?!\*)|;)""",
    re.S | re.X,
)


def used_by(code: str, files: Iterable[str]) -> str:
    """The includes, and the definitions that `code` needs, directly or not."""
    text = "\n".join(path.read_text() for file in files for path in _paths(file))
    needed = _words(code)
    includes, definitions = [], []
    for paragraph in reversed(re.split(r"\n\n(?=\S)", text.strip())):
        if paragraph.startswith("#include"):
            includes.append(paragraph)
        elif _defined_by(paragraph) & needed:
            definitions.append(paragraph)
            needed |= _words(paragraph)
    return "\n\n".join(["\n".join(reversed(includes)), *reversed(definitions)])


def _paths(file: str) -> list[Traversable]:
    if file != OF_FAMILIES:
        return [resources.files("shapecheck.kernel") / "runtime" / file]
    return [path for family in families() if (path := resources.files(family) / file).is_file()]


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", _NOT_CODE.sub(" ", code)))


def _defined_by(paragraph: str) -> set[str]:
    code = _NOT_CODE.sub(" ", paragraph)
    if "enum {" in code:
        return set(re.findall(r"[A-Za-z_]\w*", code)) - {"typedef", "enum"}
    found = _DEFINED.search(code)
    assert found and found.lastindex, paragraph
    return {found[found.lastindex]}
