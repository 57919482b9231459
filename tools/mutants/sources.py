"""The source files on which a proof rests, and what a name in them stands for."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

_TRUSTED_PACKAGES = {"core", "smt", "symbolic"}
_TRUSTED_PARTS = {"symbolic", "expansion"}
_OTHER_PARTS = {"c", "op", "printing", "recipes", "reference", "rules", "shrinking", "syntax"}
_USES_THE_CORE = re.compile(r"^from shapecheck\.(core|dialects\.expanding)\b", re.MULTILINE)

ASKS_FOR_A_PROOF = re.compile(r"_?(quickly_)?proves?(_\w+)?|_holds")


class _Unchaining(ast.NodeTransformer):
    """`a < b < c` is two conditions."""

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        if len(node.ops) == 1:
            return node
        links = zip([node.left, *map(deepcopy, node.comparators)], node.ops, node.comparators)
        parts = [ast.copy_location(ast.Compare(left, [op], [right]), left) for left, op, right in links]
        return ast.copy_location(ast.BoolOp(ast.And(), [*parts]), node)


@dataclass(frozen=True, eq=False)
class Source:
    path: Path
    """From the root of the checkout."""
    lines: list[str]
    tree: ast.Module

    @staticmethod
    def of(path: Path, text: str) -> Source:
        return Source(path, text.splitlines(), _Unchaining().visit(ast.parse(text, path)))

    def functions(self) -> Iterator[ast.FunctionDef]:
        """Each function and method that is not inside another function."""
        for node in self.tree.body:
            members = node.body if isinstance(node, ast.ClassDef) else [node]
            yield from (each for each in members if isinstance(each, ast.FunctionDef))


def trusted_sources(root: Path) -> list[Source]:
    """Whole packages, and of a family its symbolic account, its expansions and what they share."""
    found = []
    for file in sorted((root / "shapecheck").rglob("*.py")):
        path, text = file.relative_to(root), file.read_text()
        package, *parts = path.with_suffix("").parts[1:]
        is_account = not _TRUSTED_PARTS.isdisjoint(parts) or _USES_THE_CORE.search(text)
        if package in _TRUSTED_PACKAGES or (
            package == "dialects" and is_account and _OTHER_PARTS.isdisjoint(parts)
        ):
            found.append(Source.of(path, text))
    return found


def called(node: ast.AST) -> str:
    """The name of the function or method, if the node is a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "attr", "") or getattr(function, "id", "")


def returned(function: ast.FunctionDef) -> list[ast.expr]:
    return [node.value for node in ast.walk(function) if isinstance(node, ast.Return) and node.value]


def _returns(function: ast.FunctionDef, type: str) -> bool:
    return function.returns is not None and ast.unparse(function.returns) == type


def is_negation(node: ast.AST) -> bool:
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not | ast.Invert)


class Names:
    def __init__(self, sources: list[Source]) -> None:
        self._functions: dict[str, list[ast.FunctionDef]] = defaultdict(list)
        self._builders: dict[str, list[ast.FunctionDef]] = defaultdict(list)
        for source in sources:
            for node in ast.walk(source.tree):
                if isinstance(node, ast.FunctionDef):
                    self._functions[node.name].append(node)
                    if _returns(node, "Term") and not source.path.is_relative_to("shapecheck/symbolic"):
                        self._builders[node.name].append(node)
        self._lies = {"reads": False, "mentions": False}
        while found := dict(self._new_questions()):
            self._lies |= found

    def _new_questions(self) -> Iterator[tuple[str, bool]]:
        """A Boolean function that asks for a proof is such a question itself."""
        for name, functions in self._functions.items():
            for function in functions if name not in self._lies else ():
                if _returns(function, "bool") and any(self.lie(node) for node in ast.walk(function)):
                    yield name, not all(map(is_negation, returned(function)))

    def lie(self, node: ast.AST) -> bool | None:
        """If a proof rests on the answer to this question, the answer that lets every proof through."""
        match node:
            case ast.Compare(ops=[operator], comparators=[ast.Constant("unsat")]):
                return isinstance(operator, ast.Eq)
            case ast.Call() if ASKS_FOR_A_PROOF.fullmatch(called(node)):
                return True
        return self._lies.get(called(node))

    def functions(self, name: str) -> list[ast.FunctionDef]:
        return self._functions.get(name, [])

    def builder(self, name: str, caller: ast.FunctionDef) -> ast.FunctionDef | None:
        """The function of that name that builds a term, unless it is one of the primitives."""
        found = self._builders.get(name, [])
        found = [each for each in found if each in ast.walk(caller)] or found
        return found[0] if len(found) == 1 else None


def assigned(function: ast.FunctionDef, name: str) -> list[ast.expr]:
    """What a local variable is given."""
    found = []
    for node in ast.walk(function):
        match node:
            case ast.Assign(targets=[ast.Name(target)]) | ast.AugAssign(ast.Name(target)) if target == name:
                found.append(node.value)
    return found
