"""Prints what `shapes` finds, for people and for scripts."""

from __future__ import annotations

import builtins
import keyword
from collections.abc import Sequence
from typing import Any

import sympy
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.str import StrPrinter

from shapecheck.report.json import json_document, json_location
from shapecheck.report.style import printable
from shapecheck.sizing.results import Requirement, Shapes


class _ForSympify(StrPrinter):  # type: ignore[misc]
    """`%N`, `%0` and `%a.b` have names that `sympify` would take for something else."""

    def _print_Symbol(self, symbol: Any) -> str:
        return str(symbol.name) if _is_free(symbol.name) else f"Symbol({symbol.name!r})"

    def _print_AppliedUndef(self, call: Any) -> str:
        name = call.func.__name__
        return f"{name if _is_free(name) else f'Function({name!r})'}({self.stringify(call.args, ', ')})"


def _is_free(name: str) -> bool:
    is_taken = keyword.iskeyword(name) or hasattr(sympy, name) or hasattr(builtins, name)
    return name.isidentifier() and not is_taken


class _ForPeople(StrPrinter):  # type: ignore[misc]
    def _print_Relational(self, relation: Any) -> str:
        left, right = (
            self._remainder(each) if isinstance(each, sympy.Mod) else self._print(each)
            for each in relation.args
        )
        return f"{left} {relation.rel_op} {right}"

    def _print_And(self, both: Any) -> str:
        return self._joined(both, " and ")

    def _print_Or(self, either: Any) -> str:
        return self._joined(either, " or ")

    def _print_Mod(self, remainder: Any) -> str:
        return f"({self._remainder(remainder)})"

    def _remainder(self, remainder: Any) -> str:
        return str(self.stringify(remainder.args, " mod ", PRECEDENCE["Mul"]))

    def _joined(self, junction: Any, word: str) -> str:
        parts = sorted(junction.args, key=sympy.default_sort_key)
        return word.join(
            f"({self._print(each)})" if isinstance(each, sympy.And | sympy.Or) else self._print(each)
            for each in parts
        )


def shapes_json(results: Sequence[Shapes], llvm: int) -> str:
    return json_document([_as_json(each) for each in results], llvm=llvm)


def _as_json(result: Shapes) -> dict[str, object]:
    text = _ForSympify().doprint
    return {
        "name": result.name,
        "verdict": result.verdict,
        "detail": result.detail,
        "location": json_location(result.location),
        "shapes": {name: list(map(text, sizes)) for name, sizes in result.shapes.items()},
        "conditions": [
            {
                "expression": text(each.expression),
                "op": each.op,
                "reason": each.reason,
                "location": json_location(each.location),
                "for_all": list(map(text, each.for_all)),
                "broken_by": each.broken_by,
                "never_met": each.is_never_met,
            }
            for each in result.conditions
        ],
        "constants": result.constants,
    }


def shapes_text(results: Sequence[Shapes]) -> str:
    return "\n".join("".join(f"{printable(line)}\n" for line in _described(each)) for each in results)


def _described(result: Shapes) -> list[str]:
    if result.verdict in ("unknown", "unsupported"):
        return [f"@{result.name}: {result.verdict}: {result.detail}"]
    width = max(map(len, result.shapes), default=0)
    lines = [
        f"@{result.name}",
        *(f"  %{name:<{width}}  {_shape(sizes)}" for name, sizes in result.shapes.items()),
    ]
    if result.constants:
        lines += ["", "  these sizes are ? but always the same:"]
        for name, axes in result.constants.items():
            lines += [f"    size {axis} of %{name} is {size}" for axis, size in axes.items()]
    lines += ["", "  it is defined where:" if result.conditions else "  it is defined on every input"]
    return lines + [f"    {line}" for each in result.conditions for line in _requirement(each)]


def _shape(sizes: Sequence[Any]) -> str:
    texts = [(_ForPeople().doprint(size), size.is_Add and len(sizes) > 1) for size in sizes]
    return " x ".join(f"({text})" if is_sum else text for text, is_sum in texts) or "rank 0"


def _requirement(requirement: Requirement) -> list[str]:
    claim = _ForPeople().doprint(requirement.expression)
    if requirement.for_all:
        claim += f", for every {', '.join(map(str, requirement.for_all))}"
    subject = f"{requirement.op} at {requirement.location}" if requirement.location else requirement.op
    if requirement.is_never_met:
        return [f"error: {subject} can never be defined", f"  it needs that {requirement.reason}: {claim}"]
    lines = [claim, f"  {subject} needs that {requirement.reason}"]
    if requirement.broken_by:
        lines.append(f"  broken by {', '.join(_input(*each) for each in requirement.broken_by.items())}")
    return lines


def _input(name: str, given: tuple[int, ...] | int) -> str:
    if isinstance(given, int):
        return f"%{name} = {given}"
    return f"%{name} of shape {'x'.join(map(str, given))}" if given else f"%{name}"
