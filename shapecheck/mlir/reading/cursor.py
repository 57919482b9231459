"""A position in the tokens of MLIR text."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import NoReturn, TypeVar

from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.mlir.reading.limits import MAX_DIGITS, MAX_NESTING

_Item = TypeVar("_Item")

STRING = r'"(?:[^"\\\n\v\f]++|\\(?:["nt\\]|[0-9A-Fa-f]{2}))*+"'
UNCHECKED_STRING = r'"(?>[^"]*+(?<!\\)|(?:[^"\\]++|\\.)*+)"'
"""The second choice alone would do, but the first passes over weights several times as fast."""
COMMENT = r"//[^\n]*"
CHUNK_MARKER = r"// -----(?!-)"
_LOCATION = re.compile(r'\s*(?:["#/]|unknown|fused|callsite)')
CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_BRACKET = re.compile(rf"{STRING}|{COMMENT}|->|[][(){{}}<>]")
_SHOWN_PAST_ERROR = 200
_LONG_LITERAL = 4096


class Kind(Enum):
    BARE_IDENT = auto()
    PERCENT_IDENT = auto()
    FILE_METADATA_BEGIN = auto()
    PUNCTUATION = auto()
    FLOAT_LIT = auto()
    INTEGER_LIT = auto()
    STRING_LIT = auto()
    AT_IDENT = auto()
    HASH_IDENT = auto()
    CARET_IDENT = auto()
    EXCLAMATION_IDENT = auto()
    EOF = auto()
    UNREADABLE = auto()


_NAME = r"[A-Za-z_][\w$.]*"
_SUFFIX = r"(?:\d+|[A-Za-z$._-][\w$.-]*)"
_SPELLINGS = {
    Kind.BARE_IDENT: _NAME,
    Kind.PERCENT_IDENT: f"%{_SUFFIX}",
    Kind.FILE_METADATA_BEGIN: r"\{-#",
    Kind.PUNCTUATION: r"->|#-\}|\.\.\.|[][(){}<>:,=+*/?|-]",
    Kind.FLOAT_LIT: r"\d++\.\d*(?:[eE][+-]?\d+)?",
    Kind.INTEGER_LIT: r"0x[0-9A-Fa-f]+|\d+",
    Kind.STRING_LIT: STRING,
    Kind.AT_IDENT: f"@(?:{_NAME}|{STRING})",
    Kind.HASH_IDENT: f"#{_SUFFIX}",
    Kind.CARET_IDENT: rf"\^{_SUFFIX}",
    Kind.EXCLAMATION_IDENT: f"!{_SUFFIX}",
    Kind.EOF: r"\Z",
    Kind.UNREADABLE: ".",
}
"""The first that matches is taken."""
_KINDS = tuple(_SPELLINGS)
_UNREADABLE = _KINDS.index(Kind.UNREADABLE) + 1
_TOKEN = re.compile(rf"(?:\s+|{COMMENT})*+(?:({')|('.join(_SPELLINGS.values())}))", re.ASCII)
_ESCAPE = re.compile(rb'\\(?:(["nt\\])|(..))')


class Cursor:
    """`token`, `kind` and `start` describe the next token; `end` is where the last one ended."""

    def __init__(
        self, text: str, file: str, llvm: int | None = None, origins: Sequence[Location] = ()
    ) -> None:
        self.text = text
        self.llvm = llvm
        """The release that the text is meant for, if that is known."""
        self._file, self._origins = file, origins
        self._line_starts = [0, *(newline.end() for newline in re.finditer("\n", text))]
        self._depth = 0
        self.token, self.kind, self.start, self.end = "", Kind.EOF, 0, 0
        self.advance()

    def advance(self) -> str:
        passed = self.token
        self.end = self.start + len(passed)
        found = _TOKEN.match(self.text, self.end)
        assert found
        group = found.lastindex or 0
        self.kind = _KINDS[group - 1]
        self.token = found[group]
        self.start = found.start(group)
        if group == _UNREADABLE:
            self.fail(_unreadable(self.text[self.start : self.start + 2]))
        return passed

    def seek(self, position: int) -> None:
        self.token, self.start = "", position
        self.advance()

    def accept(self, token: str) -> bool:
        found = self.token == token
        if found:
            self.advance()
        return found

    def expect(self, *tokens: str) -> None:
        for token in tokens:
            if self.token != token:
                self.missing(f"'{token}'")
            self.advance()

    def take(self, kind: Kind, description: str) -> str:
        if self.kind is not kind:
            self.missing(description)
        return self.advance()

    @property
    def at_string(self) -> bool:
        return self.kind is Kind.STRING_LIT

    def integer(self) -> int:
        """One that fits in 64 bits."""
        start, sign = self.start, -1 if self.accept("-") else 1
        digits = self.take(Kind.INTEGER_LIT, "an integer")
        if len(digits) <= MAX_DIGITS:
            value = sign * int(digits, 16 if digits.startswith("0x") else 10)
            if -(2**63) <= value < 2**63:
                return value
        self.fail("this is not a 64-bit integer", start)

    def integer_attribute(self) -> int:
        """MLIR takes `-0` for a position in a custom form, but not where it reads an attribute."""
        start, is_negative = self.start, self.token == "-"
        value = self.integer()
        if is_negative and value == 0:
            self.fail("an integer attribute cannot be -0", start)
        return value

    def separated(self, item: Callable[[], _Item]) -> list[_Item]:
        items = [item()]
        while self.accept(","):
            items.append(item())
        return items

    def bracketed(self, opener: str, item: Callable[[], _Item]) -> list[_Item]:
        self.expect(opener)
        items = [] if self.token == CLOSERS[opener] else self.separated(item)
        self.expect(CLOSERS[opener])
        return items

    def skip_brackets(self, opener: str) -> str:
        """Passes over text in any syntax, up to the matching bracket, and returns what was inside."""
        if self.token != opener:
            self.missing(f"'{opener}'")
        start = self.start
        end, is_closed = brackets_end(self.text, start)
        if not is_closed:
            self.fail(f"this '{self.text[end]}' has no matching bracket", end)
        self.seek(end)
        return self.text[start + 1 : end - 1]

    def skip_elements(self) -> str:
        """As `skip_brackets("<")`, with no look at each character of a long list or string."""
        end = self.text.find(">", self.start)
        if self.token == "<" and end - self.start > _LONG_LITERAL:
            inside = self.text[self.start + 1 : end]
            is_string = inside[0] == '"' and inside.find('"', 1) == len(inside) - 1 and "\n" not in inside
            is_list = inside[0] + inside[-1] == "[]" and not any(mark in inside for mark in '"/<(){}')
            if (is_string and "\\" not in inside) or (is_list and inside.count("[") == inside.count("]")):
                self.seek(end + 1)
                return inside
        return self.skip_brackets("<")

    def skip_location(self) -> None:
        start = self.start
        if self.accept("loc") and not _LOCATION.match(self.skip_brackets("(")):
            self.fail("this is not a location", start)

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth == MAX_NESTING:
            self.fail(f"the nesting is deeper than the limit of {MAX_NESTING}")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def location(self, position: int) -> Location:
        line = bisect_right(self._line_starts, position)
        if self._origins:
            return self._origins[line - 1]
        return Location(self._file, line, position - self._line_starts[line - 1] + 1)

    def line_before(self, position: int) -> str:
        return self.text[self._line_starts[bisect_right(self._line_starts, position) - 1] : position]

    def missing(self, description: str) -> NoReturn:
        if self.kind is Kind.EOF:
            self.fail(f"expected {description}, but the text ends", self.end)
        self.fail(f"expected {description}, found {self.token[:40]!r}")

    def fail(self, cause: str, position: int | None = None) -> NoReturn:
        position = self.start if position is None else position
        rest = self.text[position : position + _SHOWN_PAST_ERROR].partition("\n")[0]
        raise InputError(cause, self.location(position), self.line_before(position) + rest) from None


def brackets_end(text: str, start: int) -> tuple[int, bool]:
    """The position past the bracket that closes the one at `start`; or, with False, that of a stray one."""
    openers = [start]
    for found in _BRACKET.finditer(text, start + 1):
        mark, innermost = text[found.start()], text[openers[-1]]
        # Within other brackets, `<` and `>` may be comparisons.
        if mark in '"/-' or (mark in "<>" and innermost != "<"):
            continue
        if mark in CLOSERS:
            openers.append(found.start())
        elif mark != CLOSERS[innermost]:
            break
        else:
            openers.pop()
            if not openers:
                return found.end(), True
    return openers[-1], False


def unquoted(token: str) -> str:
    """The content of a string literal. Any other token stays as it is."""
    if not token.startswith('"'):
        return token
    return _ESCAPE.sub(_escaped, token[1:-1].encode()).decode("utf-8", "backslashreplace")


def _escaped(escape: re.Match[bytes]) -> bytes:
    letter, digits = escape.groups()
    return bytes([int(digits, 16)]) if digits else {b"n": b"\n", b"t": b"\t"}.get(letter, letter)


def _unreadable(text: str) -> str:
    character = text[0]
    if text.startswith(('"', '@"')):
        return "this string is not closed, or has an unknown escape"
    if character in "\ufffd\0":
        return "this is not UTF-8 text"
    return f"expected a name after '{character}'" if character in "@#!^%" else f"unexpected {character!r}"
