"""A counterexample, for people."""

from __future__ import annotations

import re
from collections.abc import Sequence

from shapecheck.dialects.elements.op import Extract
from shapecheck.ir import Function
from shapecheck.report.grids import draw_difference, draw_tensor
from shapecheck.report.style import paint, printable, printable_lines
from shapecheck.results import Counterexample, Grids, Observed

SHAPES_ONLY = "These tensors are too large to allocate: only their shapes and one element were replayed."
_WEIGHTS = re.compile(r'dense<(?:"[^>]*+|[^>]{50000,}+)>')
_MARKS = {
    "invalid-ir": "invalid",
    "undefined-behavior": "undefined on these inputs",
    "shape": "has the wrong shape",
    "value": "has a wrong element",
}


def mlir_text(function: Function, llvm: int) -> str:
    from shapecheck.mlir.printer import print_function

    return print_function(function, llvm=llvm).rstrip("\n") + "\n"


def shown_text(function: Function, llvm: int) -> str:
    """Without its weights, which would fill the screen."""
    return _WEIGHTS.sub("dense_resource<__elided__>", mlir_text(function, llvm))


def describe_counterexample(
    found: Counterexample, llvm: int, colour: bool, omitted: Sequence[str] = ()
) -> list[str]:
    sections = {
        "before": printable_lines(shown_text(found.before, llvm)),
        "after": _with_fault_marked(printable_lines(shown_text(found.after, llvm)), found, colour),
        "inputs": _table(found.arguments, found.contents if elements_matter(found) else {})
        + ([f"vscale = {found.vscale}"] if found.vscale else []),
        "values in before": _table(found.before_values, {}),
        "values in after": _table(found.after_values, {}),
    }
    if found.grids:
        title = f"{window_text(found.grids)}, with [ ] where they differ"
        sections[title] = draw_difference(found.grids, colour)
    lines = [SHAPES_ONLY] if found.shapes_only else []
    for title, body in sections.items():
        if body and title not in omitted:
            lines += ["", paint(f"{title}:", "bold", colour), *(f"  {line}".rstrip() for line in body)]
    return lines


def _with_fault_marked(lines: list[str], found: Counterexample, colour: bool) -> list[str]:
    """The mark is a comment, so that the program can still be copied from the screen."""
    from shapecheck.mlir.printer import value_names

    op = found.culprit
    if op is None or not op.results or op not in found.after.body.walk():
        return lines
    name = re.escape(value_names(found.after)[op.results[0]].partition("#")[0])
    marked = []
    for line in lines:
        marked.append(line)
        if start := re.match(rf"( +)%{name}(?::\d+|, .*?)? = ", line):
            marked.append(start[1] + paint(f"// ^ {_MARKS[found.kind]}", "red", colour))
    return marked


def elements_matter(found: Counterexample) -> bool:
    ops = (op for function in (found.before, found.after) for op in function.body.walk())
    if found.kind == "shape":
        return any(isinstance(op, Extract) for op in ops)
    return found.kind != "invalid-ir"


def window_text(grids: Grids) -> str:
    part = "" if grids.window == grids.shape else "part of "
    return f"{part}{grids.subject or f'result {grids.result}'}, of {_shape(grids.shape)}"


def _table(values: Sequence[Observed], contents: dict[str, tuple[str, ...]]) -> list[str]:
    name_width = max((len(value.name) for value in values), default=0)
    type_width = max((len(value.type) for value in values), default=0)
    lines = []
    for value in values:
        lines.append(
            printable(f"%{value.name:<{name_width}} : {value.type:<{type_width}}  {held_text(value)}")
        )
        if value.shape is not None and value.name in contents:
            lines += [f"    {row}" for row in draw_tensor(value.shape, contents[value.name])]
    return lines


def held_text(value: Observed) -> str:
    if value.shape is not None:
        return _shape(value.shape)
    return "" if value.value is None else f"= {value.value}"


def _shape(shape: Sequence[int]) -> str:
    return f"shape {'x'.join(map(str, shape))}" if shape else "rank 0"
