"""What the attributes of a module, or of another container, mean for the functions in it."""

from __future__ import annotations

import re
from dataclasses import replace

from shapecheck import ir
from shapecheck.mlir.reading.attributes import Attributes
from shapecheck.mlir.reading.functions import check_visibility
from shapecheck.mlir.reading.promises import is_data_layout, promises_in
from shapecheck.mlir.reading.statement import Rejected

_OWN = ("sym_name", "sym_visibility")
_OTHER_INDEX_WIDTH = re.compile(r"(?:^|[<,])\s*(?:index\s*[=,]\s*+(?!64\b)|[#!][\w$-]++(?![.<]))")
"""An alias in the place of an entry or of its key may hide one."""


def in_module(
    function: ir.Function, op_name: str, attributes: Attributes, location: ir.Location
) -> ir.Function:
    body = function.body
    if any(is_data_layout(each) and _OTHER_INDEX_WIDTH.search(each.body) for each in attributes.values()):
        reason = "its data layout may give index a width other than 64 bits"
        values = tuple(map(ir.Value, function.result_types))
        op = ir.Unsupported(results=values, spelling=op_name, location=location, reason=reason)
        return replace(function, body=ir.Block(body.arguments, (op,), values))
    try:
        if op_name == "builtin.module":
            _check(attributes)
    except Rejected as error:
        fault = ir.Malformed(spelling=op_name, location=location, reason=str(error))
        return replace(function, body=replace(body, ops=(*body.ops, fault)))
    promises = sorted(promises_in(attributes).difference(function.promises))
    return replace(function, promises=(*function.promises, *promises)) if promises else function


def _check(attributes: Attributes) -> None:
    if "sym_name" in attributes:
        check_visibility(attributes)
    if bare := next((name for name in attributes if "." not in name and name not in _OWN), None):
        raise Rejected(f"its attribute {bare} must name its dialect")
