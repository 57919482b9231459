"""Loads the package with a switch at every mutant, in memory, so that one process can be any of them."""

from __future__ import annotations

import ast
import mmap
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from tools.mutants.sites import Mutant

WOULD_DIFFER, WOULD_FLIP = 1, 2
"""A term that is not yet known to hold would differ. A condition that plainly fails would flip."""

_NAME = "__switches__"


class Switches:
    def __init__(self, count: int) -> None:
        self.active: int | None = None
        self.effects = mmap.mmap(-1, count + 1)
        """What each mutant would have done so far. It is shared with forked processes."""
        self._strongest = 0

    def _note(self, number: int, effect: int) -> None:
        self.effects[number] = max(self.effects[number], effect)
        self._strongest = max(self._strongest, effect)

    def value(self, number: int, forced: bool, value: object) -> object:
        if isinstance(value, Iterator):  # of answers, each of which is a condition
            return (self.value(number, forced, each) for each in value)
        if type(value).__name__ == "Term":
            truth = sys.modules[type(value).__module__].truth
            replacement, differs, flips = (
                truth(forced),
                value is not truth(forced),
                value is truth(not forced),
            )
        else:
            replacement, differs, flips = forced, bool(value) != forced, True
        if differs:
            self._note(number, WOULD_FLIP if flips else WOULD_DIFFER)
        return replacement if number == self.active else value

    def runs(self, number: int) -> bool:
        self._note(number, WOULD_DIFFER)
        return number != self.active

    def call(self, number: int, helper: Callable[[], object]) -> None:
        """Leaving out a helper matters as much as the conditions that it states, or as its refusal."""
        outer, self._strongest = self._strongest, 0
        try:
            if number != self.active:
                helper()
        except Exception:
            self._note(number, WOULD_FLIP)
            raise
        finally:
            self._note(number, self._strongest)
            self._strongest = max(outer, self._strongest)


class _Wiring(ast.NodeTransformer):
    def __init__(self, mutants: Sequence[Mutant]) -> None:
        self._sites = {mutant.node: (number, mutant) for number, mutant in enumerate(mutants)}

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node, ast.expr | ast.stmt) or node not in self._sites:
            return node
        number, mutant = self._sites[node]

        def switch(method: str, *arguments: ast.expr) -> ast.expr:
            function = ast.Attribute(ast.Name(_NAME, ast.Load()), method, ast.Load())
            return ast.Call(function, [ast.Constant(number), *arguments], [])

        wired: ast.AST
        if isinstance(node, ast.expr):
            wired = switch("value", ast.Constant(mutant.value), node)
        elif isinstance(node, ast.Expr) and mutant.kind != "obligation":
            wired = ast.Expr(
                switch("call", ast.Lambda(ast.arguments([], [], None, [], [], None, []), node.value))
            )
        else:
            wired = ast.If(switch("runs"), [node], [])
        return ast.copy_location(wired, node)


def install(root: Path, mutants: Sequence[Mutant]) -> Switches:
    """Imports all of shapecheck, so that each fork starts warm. This rewrites the mutants' syntax trees."""
    switches, wiring = Switches(len(mutants)), _Wiring(mutants)
    trees = {str(root / mutant.source.path): mutant.source.tree for mutant in mutants}

    class Loader(SourceFileLoader):
        def get_code(self, fullname: str) -> CodeType:
            wiring.visit(trees[self.path])
            return compile(ast.fix_missing_locations(trees[self.path]), self.path, "exec", dont_inherit=True)

        def exec_module(self, module: ModuleType) -> None:
            setattr(module, _NAME, switches)
            super().exec_module(module)

    class Finder(MetaPathFinder):
        def find_spec(
            self, name: str, path: Sequence[str] | None, target: object = None
        ) -> ModuleSpec | None:
            spec = PathFinder.find_spec(name, path)
            if spec is None or spec.origin not in trees:
                return None
            spec.loader = Loader(name, spec.origin)
            return spec

    sys.path.insert(0, str(root))
    sys.meta_path.insert(0, Finder())
    for file in sorted((root / "shapecheck").rglob("*.py")):
        if file.stem != "__main__":
            import_module(".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"))
    import_module("sympy.polys.rings")
    return switches
