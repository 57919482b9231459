"""The one error that users see."""

from __future__ import annotations

import linecache

from shapecheck.ir import Location


class InputError(Exception):
    """Bad usage or unreadable input. The command line prints it and exits with status 2."""

    def __init__(self, cause: str, location: Location | None = None, source_line: str | None = None) -> None:
        super().__init__(cause, location, source_line)
        self.cause = cause
        self.location = location
        self.source_line = source_line

    def __str__(self) -> str:
        return f"{self.location}: {self.cause}" if self.location else self.cause


def error_in_users_code(
    error: BaseException, location: Location | None, *, is_worded: bool, context: str = ""
) -> InputError:
    """For what a rule file or a plug-in raised. One that `is_worded` for users goes without its class."""
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        cause, location = error.msg, Location(error.filename, error.lineno, error.offset)
    kind = "" if is_worded else f"{type(error).__name__}: "
    line = linecache.getline(location.file, location.line or 0).rstrip() if location else ""
    return InputError(f"{kind}{cause}{context}", location, line or None)
