"""Turns what goes wrong in a rule file into one message at the author's own line."""

from __future__ import annotations

import sysconfig
import traceback
from collections.abc import Iterable
from types import FrameType

from shapecheck.errors import InputError, error_in_users_code
from shapecheck.ir import Location
from shapecheck.symbolic.vectors import AxisError

_LIBRARIES = (sysconfig.get_path("stdlib"), "<")


class Misuse(Exception):
    """The rule API was used in a way that has no meaning. The argument says what to do instead."""


def _authors_line(frames: Iterable[tuple[FrameType, int]]) -> Location | None:
    """The first of the frames that is in a rule file, or in a file that one imports."""
    for frame, line in frames:
        file, module = frame.f_code.co_filename, str(frame.f_globals.get("__name__"))
        is_library = file.startswith(_LIBRARIES) and "site-packages" not in file
        if not is_library and module.partition(".")[0] != "shapecheck":
            return Location(file, line)
    return None


def callers_line() -> Location | None:
    return _authors_line(traceback.walk_stack(None))


def as_input_error(error: BaseException, fallback: Location | None, context: str = "") -> InputError:
    location = _authors_line(reversed(list(traceback.walk_tb(error.__traceback__)))) or fallback
    return error_in_users_code(
        error, location, is_worded=isinstance(error, Misuse | AxisError), context=context
    )
