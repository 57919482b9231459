"""The code that a rule rests on, so that editing one rule leaves the others' results standing."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from importlib.util import resolve_name
from itertools import accumulate
from pathlib import Path
from types import CodeType

from shapecheck.records import frozen

_UNCHANGING = frozenset({"shapecheck", "z3", "numpy", "sympy", *sys.stdlib_module_names})
_FINDS_CODE_BY_NAME = frozenset({"globals", "eval", "exec", "__import__", "importlib", "runpy"})


@frozen
class Sources:
    file: str
    text: bytes
    imported: tuple[bytes, ...]
    is_complete: bool
    """False if what it imports may run code that is not listed here."""

    def behind(self, code: CodeType) -> tuple[object, ...] | None:
        """Without comments, layout, and the other rules. None if it may run code that is not listed."""
        statements = ast.parse(self.text).body
        own = code.co_firstlineno if code.co_filename == self.file else 0
        rules = {
            each.name: each for each in statements if isinstance(each, ast.FunctionDef) and _is_rule(each)
        }
        others = {
            name: each
            for name, each in rules.items()
            if not _first_line(each) <= own <= (each.end_lineno or 0)
        }
        kept = [each for each in statements if each not in others.values() and not _is_variant(each, rules)]
        for statement in kept:
            kept += [
                others.pop(node.id)
                for node in ast.walk(statement)
                if isinstance(node, ast.Name) and node.id in others
            ]
        if not self.is_complete or any(_hides_code(ast.unparse(each)) for each in kept):
            return None
        return (*map(ast.dump, kept), *self.imported)


def sources_of(file: Path, text: bytes) -> Sources:
    """Just after the file has run, while what it imported is loaded."""
    texts: dict[str, bytes] = {}
    pending = [("", text)]
    for package, source in pending:
        for name in _imported_names(source, package):
            module = sys.modules.get(name)
            path = getattr(module, "__file__", None)
            if path and name not in texts and name.partition(".")[0] not in _UNCHANGING:
                texts[name] = Path(path).read_bytes()
                pending += [(getattr(module, "__package__", ""), texts[name])] * path.endswith(".py")
    return Sources(
        str(file), text, tuple(texts.values()), not any(_hides_code(source) for _, source in pending[1:])
    )


def _imported_names(source: bytes, package: str) -> Iterator[str]:
    """With their parent packages, and with each name that may be a submodule."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base = (
                resolve_name("." * node.level + (node.module or ""), package or ".")
                if isinstance(node, ast.ImportFrom)
                else ""
            )
            for alias in node.names:
                yield from accumulate(filter(None, f"{base}.{alias.name}".split(".")), "{}.{}".format)


def _first_line(function: ast.FunctionDef) -> int:
    return min(each.lineno for each in function.decorator_list)


def _is_rule(function: ast.FunctionDef) -> bool:
    calls = [ast.unparse(each.func) for each in function.decorator_list if isinstance(each, ast.Call)]
    return calls in (["rule"], ["shapecheck.rule"]) and len(function.decorator_list) == 1


def _is_variant(statement: ast.stmt, rules: dict[str, ast.FunctionDef]) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "variant"))):
            return name in rules
    return False


def _hides_code(source: bytes | str) -> bool:
    """Whether it may run code that neither its names nor its top-level imports lead to."""
    return any(map(_is_hidden_route, ast.walk(ast.parse(source))))


def _is_hidden_route(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef():
            return any(isinstance(each, ast.Import | ast.ImportFrom) for each in ast.walk(node))
        case ast.Name(name) | ast.alias(name) | ast.ImportFrom(str(name)):
            return name.partition(".")[0] in _FINDS_CODE_BY_NAME
    return False
