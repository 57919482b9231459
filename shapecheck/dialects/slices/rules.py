"""For rules: building and matching slices."""

from __future__ import annotations

from functools import partial
from typing import Any

from shapecheck import ir
from shapecheck.dialects.control.op import Forall
from shapecheck.dialects.slices import op
from shapecheck.rules.applying import (
    Hint,
    Numbers,
    apply,
)
from shapecheck.rules.building import like, per_axis, put, unknown_indices
from shapecheck.rules.candidates import Test, candidate_guards, candidate_guards_on_new
from shapecheck.rules.conditions import Condition, as_condition, compile_time
from shapecheck.rules.fields import Writer
from shapecheck.rules.inputs import operands, with_rank
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.trace import Trace, current
from shapecheck.rules.unknowns import (
    count_up_to,
    free_rank,
    is_increasing,
    selection_of,
)
from shapecheck.rules.values import (
    Tensor,
    Unary,
    as_tensor,
    is_open,
    meaning_of,
    rank_of,
)
from shapecheck.rules.vectors import (
    Axes,
    OrderedAxes,
    Vector,
    as_axes,
    identity,
    terms_of,
)
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


class Slice(Unary):
    """`offsets`, `slice_sizes` and `strides` have an item for each axis of the large tensor."""

    offsets: Vector
    slice_sizes: Vector
    strides: Vector
    kept: Axes
    """For each axis of the small tensor, its axis in the large one."""


class InsertSlice(Slice):
    dest: Tensor
    parallel: Condition
    """Whether it is a `parallel_insert_slice`, seen in one iteration of its `scf.forall`."""


def _window(
    large: Tensor, offsets: Any, sizes: Any, strides: Any, kept: Numbers | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields of a slice op, and its attributes for a rule."""
    offsets, sizes, strides = (per_axis(each, large) for each in (offsets, sizes, strides))
    fields = {"offsets": offsets, "sizes": sizes, "strides": strides}
    axes = identity(sizes.length) if kept is None else as_axes(kept)
    if kept is not None:
        current().expect(is_increasing(terms_of(axes)), lambda: f"the kept axes {axes} are not in order")
        fields["kept"] = Hint(axes)
    return fields, {"offsets": offsets, "slice_sizes": sizes, "strides": strides, "kept": axes}


def _reduced_to(parts: dict[str, Any], small: symbolic.Sizes) -> None:
    """Where the types decide which axes are dropped, `kept` is not known."""
    if terms_of(parts["kept"]).length is not small.length:
        del parts["kept"]


def extract_slice(
    source: Tensor,
    offsets: Any,
    sizes: Any,
    strides: Any = 1,
    *,
    kept: Numbers | None = None,
    shape: Numbers | None = None,
) -> Slice:
    """To reduce the rank, give the axes that are `kept`, or the `shape` of the result."""
    fields, parts = _window(source, offsets, sizes, strides, kept)
    type = like(source, fields["sizes"].attribute[parts["kept"]] if shape is None else shape)
    _reduced_to(parts, type.sizes)
    return apply(Slice("slice"), op.ExtractSlice, type, {"source": source, **fields}, source=source, **parts)


def insert_slice(
    source: Tensor,
    dest: Tensor,
    offsets: Any,
    sizes: Any,
    strides: Any = 1,
    *,
    kept: Numbers | None = None,
    parallel: Condition | bool = False,
) -> InsertSlice:
    """A source of lower rank needs `kept` only for a proof at any rank."""
    fields, parts = _window(dest, offsets, sizes, strides, kept)
    _reduced_to(parts, meaning_of(as_tensor(source)).sizes)
    tensors = {"source": source, "dest": dest}
    return apply(
        InsertSlice("inserted"),
        op.InsertSlice,
        meaning_of(dest).type,
        tensors | fields,
        partial(_in_forall, compile_time(parallel, "parallel")),
        parallel=as_condition(parallel),
        **tensors,
        **parts,
    )


def _in_forall(is_parallel: Term, insert: op.InsertSlice, writer: Writer) -> ir.Op:
    if not writer.holds(is_parallel):
        return insert
    shared = ir.Value(insert.dest.type, "shared")
    write = op.ParallelInsertSlice(
        source=insert.source, dest=shared, offsets=insert.offsets, sizes=insert.sizes, strides=insert.strides
    )
    body = ir.Block((ir.Value(ir.INDEX, "i"), shared), (write,), ())
    return Forall(
        results=insert.results, lowers=(0,), uppers=(1,), steps=(1,), inits=(insert.dest,), body=body
    )


def _kept(trace: Trace, name: str, rank: Term, count: Term) -> Axes | None:
    trace.given(count <= rank)
    if count is rank:
        return None
    return OrderedAxes(selection_of(trace, f"{name}.kept", rank, count, in_order=True)[0])


def _match_extract_slice(trace: Trace, source: Tensor, rank_reducing: bool) -> Slice:
    name, rank = trace.unique("slice."), rank_of(source)
    kept = _kept(trace, name, rank, count_up_to(trace, rank) if rank_reducing else rank)
    offsets, sizes, strides = (
        unknown_indices(trace, f"{name}.{part}", rank) for part in ("offset", "size", "stride")
    )
    return extract_slice(source, offsets, sizes, strides, kept=kept)


def _match_insert_slice(
    trace: Trace, source: Tensor, dest: Tensor, rank_reducing: bool, may_be_parallel: bool
) -> InsertSlice:
    name = trace.unique("insert.")
    if is_open(dest) and not is_open(source):
        with_rank(dest, free_rank(trace, rank_of(source)) if rank_reducing else rank_of(source))
    rank = rank_of(dest)
    if not rank_reducing:
        trace.given(t.eq(meaning_of(with_rank(source, rank)).rank, rank))
    elif is_open(source):
        with_rank(source, count_up_to(trace, rank))
    kept = _kept(trace, name, rank, rank_of(source)) if rank_reducing else None
    given = meaning_of(source).sizes
    given = given if kept is None else put(Vec.repeat(Size.fixed(1), rank), terms_of(kept), given)
    offsets, strides = (unknown_indices(trace, f"{name}.{part}", rank) for part in ("offset", "stride"))
    sizes = Vector(operands(trace, f"{name}.size", given))
    parallel = t.variable(f"%{name}.parallel", boolean=True) if may_be_parallel else t.FALSE
    trace.oddities += [parallel] * may_be_parallel
    return insert_slice(source, dest, offsets, sizes, strides, kept=kept, parallel=Condition(parallel))


class SlicesMatcher(Matcher):
    def extract_slice(self, source: Tensor | None = None, *, rank_reducing: bool = True) -> Slice:
        return self._matched(_match_extract_slice, self._or_new(source, "x"), rank_reducing)

    def insert_slice(
        self,
        source: Tensor | None = None,
        dest: Tensor | None = None,
        *,
        rank_reducing: bool = True,
        or_parallel: bool = False,
    ) -> InsertSlice:
        source = self._or_new(source, "x", dest)
        dest = self._or_new(dest, "dest", source)
        return self._matched(_match_insert_slice, source, dest, rank_reducing, or_parallel)


def slice_verifies(large: Tensor, offsets: Any, sizes: Any, strides: Any = 1) -> Condition:
    """The verifier checks static positions even on an axis of size 0, which names none."""
    first, count, step = (per_axis(each, large).attribute for each in (offsets, sizes, strides))
    return ((first < 0) | (first >= large.shape) | (first + (count - 1) * step >= large.shape)).none()


def _is_inside(each: Slice) -> Condition:
    large = each.dest if isinstance(each, InsertSlice) else each.source
    return slice_verifies(large, each.offsets, each.slice_sizes, each.strides)


_SLICES: dict[str, Test] = {
    "no stride of any {} is a negative constant": lambda each: (each.strides.constant < 0).none(),
    "every stride of each {} is the constant 1": lambda each: (each.strides.constant == 1).all(),
    "every offset of each {} is the constant 0": lambda each: (each.offsets.constant == 0).all(),
    "no {} reduces the rank": lambda each: each.kept.length == each.offsets.length,
}
candidate_guards(op.ExtractSlice, op.InsertSlice)(_SLICES)
candidate_guards_on_new(op.ExtractSlice, op.InsertSlice)(
    {"the static positions of each new {} are in bounds": _is_inside}
)
