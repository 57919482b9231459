"""The one error that users see."""

from __future__ import annotations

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
