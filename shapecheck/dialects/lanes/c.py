"""C for the ops into which the vector families expand."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.c.c_text import bytes_in, call
from shapecheck.c.statements import affine_results
from shapecheck.c.writer import CWriter, is_tensor, writes_c
from shapecheck.dialects.lanes.op import Lookup, Reach, Vscale


@writes_c(Vscale)
def vscale(out: CWriter, op: Vscale) -> None:
    out.define(op.result, "number(given_vscale)")


def _element(out: CWriter, op: Lookup, cursor: str) -> str:
    index = [f"{cursor}.index.at[{axis}]" for axis in range(op.map.dims)]
    operands = [*index, *(f"{out.name(symbol)}.bits" for symbol in op.symbols)]
    place = out.listed(affine_results(op.map, operands))
    guards = [f"{guard} >= 0" for guard in affine_results(op.guards, operands)]
    guards += [f"read_lane({out.name(op.mask)}, {place}).bits"] if op.mask else []
    element = f"read_lane({out.name(op.source)}, {place})" if is_tensor(op.source) else out.name(op.source)
    if guards:
        fallback = out.name(op.fallback) if op.fallback else "UNSPECIFIED"
        if op.fallback and is_tensor(op.fallback):
            fallback = f"get({fallback}, {cursor}.place)"
        element = f"{' && '.join(guards)} ? {element} : {fallback}"
    known = " && ".join(f"{out.name(symbol)}.known" for symbol in op.symbols)
    return f"{known} ? ({element}) : UNSPECIFIED" if known else element


@writes_c(Lookup)
def lookup(out: CWriter, op: Lookup) -> None:
    type = op.result.type
    if not isinstance(type, ir.TensorType):
        out.define(op.result, _element(out, op, ""))
        return
    if isinstance(type, ir.VectorType):
        shape = out.lanes(type)
    else:
        assert op.fallback
        shape = f"{out.name(op.fallback)}->shape"
    result = out.define(op.result, call("new_tensor", bytes_in(type.element), shape))
    with out.for_each(f"{result}->shape") as cursor:
        out.line(f"put({result}, {cursor}.place, {_element(out, op, cursor)});")


@writes_c(Reach)
def reach(out: CWriter, op: Reach) -> None:
    out.step(op)
    mask = out.name(op.mask) if op.mask else "NULL"
    is_padded = out.listed(int(axis in op.padded) for axis in range(len(op.indices)))
    lists = out.indices(op.indices), out.lanes(op.window), out.listed(op.axes), is_padded
    out.line(f"{call('expect_reach', out.name(op.source), *lists, mask)};")
