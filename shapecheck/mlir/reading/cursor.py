"""A position in xDSL's stream of MLIR tokens.

xDSL's parser classes are not used: importing them loads its builtin dialect, which alone takes longer
than reading a small file, and they simplify affine maps.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Input
from xdsl.utils.mlir_lexer import MLIRLexer, StringLiteral
from xdsl.utils.mlir_lexer import MLIRTokenKind as Kind

from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.mlir.reading.limits import MAX_DIGITS, MAX_NESTING

__all__ = ["CHUNK_MARKER", "CLOSERS", "COMMENT", "STRING", "Cursor", "Kind", "brackets_end", "unquoted"]

_Item = TypeVar("_Item")

STRING = r'"(?:[^"\\\n\v\f]++|\\(?:["nt\\]|[0-9A-Fa-f]{2}))*+"'
COMMENT = r"//[^\n]*"
CHUNK_MARKER = r"// -----(?!-)"
CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_BRACKET = re.compile(rf"{STRING}|{COMMENT}|->|[][(){{}}<>]")
_SHOWN_PAST_ERROR = 200


class _Lexer(MLIRLexer):
    # xDSL's own pattern takes exponential time on a string that is not closed.
    _unescaped_characters_regex = re.compile(STRING)


class Cursor:
    """`token`, `kind` and `start` describe the next token; `end` is where the last one ended."""

    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self._file = file
        self._lexer = _Lexer(Input(text, file))
        self._line_starts = [0, *(newline.end() for newline in re.finditer("\n", text))]
        self._depth = 0
        self.token, self.kind, self.start, self.end = "", Kind.EOF, 0, 0
        self.advance()

    def advance(self) -> str:
        passed, self.end = self.token, self._lexer.pos
        try:
            token = self._lexer.lex()
        except ParseError as error:
            self.fail(_unreadable(self.text[error.span.start]), error.span.start)
        self.kind, self.start = token.kind, token.span.start
        self.token = self.text[self.start : token.span.end]
        return passed

    def seek(self, position: int) -> None:
        self._lexer.pos = position
        self.advance()

    def accept(self, token: str) -> bool:
        found = self.token == token
        if found:
            self.advance()
        return found

    def expect(self, *tokens: str) -> None:
        for token in tokens:
            if not self.accept(token):
                self.missing(f"'{token}'")

    def take(self, kind: Kind, description: str) -> str:
        if self.kind is not kind:
            self.missing(description)
        return self.advance()

    @property
    def at_string(self) -> bool:
        return self.kind in (Kind.STRING_LIT, Kind.BYTES_LIT)

    def integer(self) -> int:
        """One that fits in 64 bits."""
        start, sign = self.start, -1 if self.accept("-") else 1
        digits = self.take(Kind.INTEGER_LIT, "an integer")
        if digits.isascii() and len(digits) <= MAX_DIGITS:
            value = sign * int(digits, 16 if digits.startswith("0x") else 10)
            if -(2**63) <= value < 2**63:
                return value
        self.fail("this is not a 64-bit integer", start)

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

    def skip_location(self) -> None:
        if self.accept("loc"):
            self.skip_brackets("(")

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
        return Location(self._file, line, position - self._line_starts[line - 1] + 1)

    def line_before(self, position: int) -> str:
        return self.text[self._line_starts[bisect_right(self._line_starts, position) - 1] : position]

    def missing(self, description: str) -> NoReturn:
        if self.kind is Kind.EOF:
            self.fail(f"expected {description}, but the text ends", min(self.end, len(self.text)))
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
    if "\\" not in token:
        return token[1:-1]
    return StringLiteral(0, len(token), Input(token, "")).bytes_contents.decode("utf-8", "backslashreplace")


def _unreadable(character: str) -> str:
    if character == '"':
        return "this string is not closed, or has an unknown escape"
    if character in "\ufffd\0":
        return "this is not UTF-8 text"
    return f"expected a name after '{character}'" if character in "@#!^%" else f"unexpected {character!r}"
