"""The code that a rule rests on, so that editing one rule leaves the others' results standing."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.util import resolve_name
from itertools import accumulate
from pathlib import Path
from types import CodeType

_LIBRARIES = frozenset({"z3", "numpy", "sympy", *sys.stdlib_module_names})
_FINDS_CODE_BY_NAME = frozenset({"globals", "eval", "exec", "__import__", "importlib", "runpy"})
_INERT = (ast.Constant, ast.Name, ast.Load, ast.Tuple, ast.List, ast.keyword, ast.arguments, ast.arg)


@dataclass(frozen=True, eq=False)
class _Code:
    """A piece of a rule file, without comments and layout."""

    text: str
    names: frozenset[str]
    hides_code: bool

    @staticmethod
    def of(node: ast.AST) -> _Code:
        names = frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
        return _Code(ast.dump(node), names, _hides_code(node))


@dataclass(frozen=True, eq=False)
class _RuleFunction:
    name: str
    lines: range
    code: _Code


@dataclass(frozen=True)
class Sources:
    file: str
    pieces: tuple[_Code | _RuleFunction, ...]
    """In order. Each `_Code` runs when the file is loaded, and so bears on all its rules."""
    imported: tuple[bytes, ...]
    is_complete: bool
    """False if what it imports may run code that is not listed here."""

    def behind(self, code: CodeType) -> tuple[object, ...] | None:
        """Without the other rules, unless it names them. None if it may run code that is not listed."""
        own = code.co_firstlineno if code.co_filename == self.file else 0
        functions = [each for each in self.pieces if isinstance(each, _RuleFunction)]
        needed = [each for each in self.pieces if isinstance(each, _Code)]
        needed += [each.code for each in functions if own in each.lines]
        for piece in needed:
            named = (each.code for each in functions if each.name in piece.names)
            needed += [each for each in named if each not in needed]
        if not self.is_complete or any(each.hides_code for each in needed):
            return None
        in_order = (each if isinstance(each, _Code) else each.code for each in self.pieces)
        return (*(each.text for each in in_order if each in needed), *self.imported)


def sources_of(file: Path, text: bytes) -> Sources:
    """Just after the file has run, while what it imported is loaded."""
    texts: dict[str, bytes] = {}
    tree = ast.parse(text)
    pending = [("", tree)]
    for package, source in pending:
        for name in _imported_names(source, package):
            module = sys.modules.get(name)
            path = getattr(module, "__file__", None)
            if path and name not in texts and _may_change(name, file.resolve().parent):
                texts[name] = Path(path).read_bytes()
                if path.endswith(".py"):
                    pending.append((getattr(module, "__package__", ""), ast.parse(texts[name])))
    is_complete = not any(_hides_code(source) for _, source in pending[1:])
    return Sources(str(file), tuple(_pieces(tree)), tuple(texts.values()), is_complete)


def _may_change(module: str, folder: Path) -> bool:
    top = module.partition(".")[0]
    is_shadowed = (folder / f"{top}.py").exists() or (folder / top).is_dir()
    return top != "shapecheck" and (top not in _LIBRARIES or is_shadowed)


def _pieces(tree: ast.Module) -> Iterator[_Code | _RuleFunction]:
    """Of a declaration, the other rules get only the parts that may do more than declare."""
    decorators = _spellings_of_rule(tree)
    rules = set()
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name=name, decorator_list=[ast.Call() as call]) if (
                ast.unparse(call.func) in decorators
            ):
                rules.add(name)
                yield from _with_effects([*call.args, *call.keywords, statement.args, statement.returns])
                lines = range(call.lineno, (statement.end_lineno or 0) + 1)
                yield _RuleFunction(name, lines, _Code.of(statement))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "variant")) as call) if name in rules:
                yield from _with_effects([*call.args, *call.keywords])
            case _:
                yield _Code.of(statement)


def _spellings_of_rule(tree: ast.Module) -> set[str]:
    """A decorator of the user's own may keep the function for any purpose, whatever it is called."""
    imports = (each for each in tree.body if isinstance(each, ast.ImportFrom) and each.module == "shapecheck")
    ours = {alias for each in imports for alias in each.names if alias.name in ("rule", "*")}
    is_ours = all(node in ours for node in ast.walk(tree) if _bound_name(node) in ("rule", "*"))
    return {"shapecheck.rule", "rule"} if is_ours else {"shapecheck.rule"}


def _bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
            return name
        case ast.alias(name, other_name):
            return other_name or name
    return None


def _with_effects(nodes: Iterable[ast.AST | None]) -> Iterator[_Code]:
    for node in filter(None, nodes):
        if not all(isinstance(each, _INERT) for each in ast.walk(node)):
            yield _Code.of(node)


def _imported_names(source: ast.Module, package: str) -> Iterator[str]:
    """With their parent packages, and with each name that may be a submodule."""
    for node in ast.walk(source):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base = (
                resolve_name("." * node.level + (node.module or ""), package or ".")
                if isinstance(node, ast.ImportFrom)
                else ""
            )
            for alias in node.names:
                yield from accumulate(filter(None, f"{base}.{alias.name}".split(".")), "{}.{}".format)


def _hides_code(source: ast.AST) -> bool:
    """Whether it may run code that neither its names nor its top-level imports lead to."""
    return any(map(_is_hidden_route, ast.walk(source)))


def _is_hidden_route(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef():
            return any(isinstance(each, ast.Import | ast.ImportFrom) for each in ast.walk(node))
        case ast.Name(name) | ast.alias(name) | ast.ImportFrom(str(name)):
            return name.partition(".")[0] in _FINDS_CODE_BY_NAME
    return False
