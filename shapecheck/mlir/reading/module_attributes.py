"""What the attributes of a module, or of another container, mean for the functions in it."""

from __future__ import annotations

import re
from dataclasses import replace

from shapecheck import ir
from shapecheck.mlir.reading.attributes import Attributes
from shapecheck.mlir.reading.functions import check_visibility
from shapecheck.mlir.reading.promises import is_data_layout, promises_in
from shapecheck.mlir.reading.statement import Rejected
from shapecheck.mlir.reading.unchecked import MODULE, on_op

_OWN = ("sym_name", "sym_visibility")
_OTHER_INDEX_WIDTH = re.compile(r"(?:^|[<,])\s*(?:index\s*[=,]\s*+(?!64\b)|[#!][\w$-]++(?![.<]))")
"""An alias in the place of an entry or of its key may hide one."""


def in_module(
    function: ir.Function, op_name: str, attributes: Attributes, location: ir.Location, unchecked: set[str]
) -> ir.Function:
    body = function.body
    if any(is_data_layout(each) and _OTHER_INDEX_WIDTH.search(each.body) for each in attributes.values()):
        reason = "its data layout may give index a width other than 64 bits"
        values = tuple(map(ir.Value, function.result_types))
        op = ir.Unsupported(results=values, spelling=op_name, location=location, reason=reason)
        return replace(function, body=ir.Block(body.arguments, (op,), values))
    try:
        unchecked.update(on_op(op_name, attributes))
        if op_name == MODULE:
            _check(attributes)
    except Rejected as error:
        return with_fault(function, ir.Malformed(spelling=op_name, location=location, reason=str(error)))
    promises = sorted(promises_in(attributes).difference(function.promises))
    return replace(function, promises=(*function.promises, *promises)) if promises else function


def with_fault(function: ir.Function, fault: ir.Malformed) -> ir.Function:
    return replace(function, body=replace(function.body, ops=(*function.body.ops, fault)))


def _check(attributes: Attributes) -> None:
    if "sym_name" in attributes or not isinstance(attributes.get("sym_visibility", ""), str):
        check_visibility(attributes)
    if bare := next((name for name in attributes if "." not in name and name not in _OWN), None):
        raise Rejected(f"its attribute {bare} must name its dialect")
