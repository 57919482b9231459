"""For rules: building and matching `linalg.generic`, with maps that are projected permutations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from shapecheck.core.op_site import Meaning, meaning_in
from shapecheck.dialects.generic import op
from shapecheck.dialects.generic.rules.nests import Settled, affine_maps, elementwise_at_any_rank
from shapecheck.dialects.generic.rules.payloads import Body, Compute, Payload, UnknownPayload
from shapecheck.rules.applying import Numbers, evaluate_all, record
from shapecheck.rules.building import put
from shapecheck.rules.candidates import candidate_guards
from shapecheck.rules.conditions import all_of, term_of
from shapecheck.rules.fields import Form
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, fixed
from shapecheck.rules.trace import Trace, current
from shapecheck.rules.unknowns import (
    count_up_to,
    free_rank,
    permutation_of,
    selection_of,
    unknown_sizes,
    with_unknown_flags,
)
from shapecheck.rules.values import (
    Tensor,
    as_tensor,
    element_of,
    is_open,
    meaning_of,
    name_of,
    rank_of,
    settle,
    shaped,
)
from shapecheck.rules.vectors import (
    Axes,
    Vector,
    as_axes,
    as_length,
    located,
    repeat,
    terms_of,
    vec_of,
    vector,
)
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import values
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank


class Generic(Tensor):
    inputs: tuple[Tensor, ...]
    init: Tensor
    maps: tuple[Axes, ...]
    """For each input and then each init, the loop that indexes each of its axes."""
    loops: Dim
    is_reduction: Vector
    payload: Any
    """A `Payload`, or the function that the rule gave."""


def generic(
    inputs: Sequence[Tensor],
    init: Tensor | Sequence[Tensor],
    maps: Sequence[Numbers],
    payload: Compute,
    is_reduction: Numbers | None = None,
) -> Any:
    """A list of inits gives a list of results. By default, each axis of the last is a parallel loop."""
    inits = [init] if isinstance(init, Tensor) else list(init)
    if not inits or len(maps) != len(inputs) + len(inits):
        raise Misuse("a generic needs an init, and a map for each input and each init")
    axes = list(map(as_axes, maps))
    kinds = repeat(False, axes[-1].length) if is_reduction is None else vector(is_reduction)
    results = loop_nest(inputs, inits, axes, kinds, payload)
    return results[0] if isinstance(init, Tensor) else results


def loop_nest(
    inputs: Sequence[Tensor],
    inits: Sequence[Tensor],
    maps: Sequence[Axes],
    is_reduction: Vector,
    payload: Compute,
    name: str = "generic",
    form: Form | None = None,
) -> list[Generic]:
    inputs, inits = tuple(map(as_tensor, inputs)), tuple(map(as_tensor, inits))
    loops, terms = vec_of(is_reduction).length, list(map(terms_of, maps))
    current().expect(
        t.all_of(each.all(lambda loop: t.within(loop, loops)) for each in terms),
        lambda: f"the maps {list(maps)} name a loop that an op with {loops} does not have",
    )
    body = Body(payload, [element_of(each) for each in (*inputs, *inits)])
    fields: dict[str, Any] = {"inputs": inputs, "inits": inits, "body": body}
    meaning: Meaning = meaning_in(op.Generic)
    if loops.number is not None and all(
        each.is_concrete and all(n.number is not None for n in each) for each in terms
    ):
        fields["maps"] = Settled(affine_maps(loops.number, terms))
        fields["iterators"] = tuple("reduction" if each else "parallel" for each in is_reduction)
    elif len(inits) > 1 or (body.may_trap and not current().is_matching):
        # That a matched op does not trap is a premise, which a proof may do without.
        raise NeedsConcreteRank(
            "a generic that may trap or has several results has no model at a symbolic rank"
        )
    else:
        is_elementwise = terms[-1].is_permutation(loops) & term_of(is_reduction.none())
        current().expect(is_elementwise, lambda: "this generic is not elementwise")
        fields["maps"], meaning = Settled(terms), elementwise_at_any_rank
    results = [Generic(name) for _ in inits]
    meanings = evaluate_all(op.Generic, [meaning_of(each).type for each in inits], fields, meaning)
    for result, init, own in zip(results, inits, meanings):
        settle(result, own)
        result.inputs, result.init, result.maps, result.payload = inputs, init, tuple(maps), payload
        result.loops, result.is_reduction = fixed(loops), is_reduction
    record(op.Generic, fields, results[-1], results[:-1], form)
    return results


def size_open_operands(trace: Trace, operands: Sequence[Tensor], maps: Sequence[Axes], loops: Term) -> None:
    """Gives the new inputs among them the extents of their loops, which the others may have settled."""
    extents = unknown_sizes(f"{trace.unique('generic.')}.extent", loops)
    for operand, map in zip(operands, maps):
        if not is_open(operand):
            trace.given(t.eq(rank_of(operand), terms_of(map).length))
            extents = put(extents, located(map), meaning_of(operand).sizes)
    for operand, map in zip(operands, maps):
        own = values(extents).take(terms_of(map))
        shaped(operand, lambda: with_unknown_flags(f"{name_of(operand)}.size", own))  # noqa: B023


def _projection(trace: Trace, operand: Tensor, loops: Term, is_whole: bool) -> Axes:
    rank = (loops if is_whole else count_up_to(trace, loops)) if is_open(operand) else rank_of(operand)
    trace.given(t.eq(rank, loops) if is_whole else rank <= loops)
    if is_whole or rank is loops:
        return Axes(permutation_of(trace, "map", loops))
    return Axes(selection_of(trace, "map", loops, rank)[0])


def _match_generic(
    trace: Trace,
    operands: Sequence[Tensor],
    loops: Term | None,
    reduces: bool,
    may_trap: bool | None,
    payload: Compute | None,
) -> Generic:
    if reduces and trace.is_any_rank and (loops is None or loops.number is None):
        raise NeedsConcreteRank("a reduction has no model at a symbolic rank")
    *inputs, init = operands
    if loops is None and not reduces and not is_open(init):
        loops = rank_of(init)
    if loops is None:
        ranks = (rank_of(each).number or 0 for each in operands if not is_open(each))
        loops = free_rank(trace, t.integer(max(ranks, default=0)))
    maps = [_projection(trace, each, loops, is_whole=False) for each in inputs]
    maps.append(_projection(trace, init, loops, is_whole=not reduces))
    size_open_operands(trace, operands, maps, loops)
    is_reduction = ~maps[-1].mask(fixed(loops)) if reduces else repeat(False, fixed(loops))
    if payload is None:
        reads_init = trace.chooser.choose((False, True))
        may_trap = trace.chooser.choose((False, True)) if may_trap is None else may_trap
        number = sum(each.op is op.Generic for each in trace.applications)
        accumulates = reads_init and reduces and bool(is_reduction.any())
        payload = UnknownPayload(tuple(map(element_of, operands)), reads_init, may_trap, number, accumulates)
        trace.has_stand_ins = True
    return loop_nest(inputs, [init], maps, is_reduction, payload)[0]


class GenericMatcher(Matcher):
    def generic(
        self,
        *inputs: Tensor,
        init: Tensor | None = None,
        loops: Dim | int | None = None,
        reduces: bool = False,
        may_trap: bool | None = None,
        payload: Compute | None = None,
    ) -> Generic:
        """With any payload, unless one is given. With `reduces`, loops that the init lacks are reductions."""
        operands = [*map(as_tensor, inputs), self._or_new(init, "init", inputs[0] if inputs else None)]
        return self._matched(
            _match_generic, operands, None if loops is None else as_length(loops), reduces, may_trap, payload
        )


def _has_trait(each: Generic, trait: str) -> bool:
    return isinstance(each.payload, Payload) and getattr(each.payload, trait)


candidate_guards(op.Generic)(
    {
        "no {} reads its init": lambda each: not _has_trait(each, "reads_init"),
        "no {} may trap": lambda each: not _has_trait(each, "may_trap"),
        "no {} has a reduction": lambda each: each.is_reduction.none(),
        "every map of each {} is a permutation": lambda each: all_of(
            map.length == each.loops for map in each.maps
        ),
    }
)
