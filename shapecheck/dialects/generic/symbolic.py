"""For proofs: `linalg.generic`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from msgspec import structs

from shapecheck import ir
from shapecheck.core.certificates import sole_writer
from shapecheck.core.op_site import Region, Site, meaning
from shapecheck.core.opaque_calls import results_of_call
from shapecheck.core.regions import placeholder, require_signature
from shapecheck.core.scope import Scope
from shapecheck.dialects.generic.op import Generic, LoopIndex
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Accumulator, Fold
from shapecheck.symbolic.indexing import apply_map
from shapecheck.symbolic.rewriting import mentions, substitute
from shapecheck.symbolic.tensors import (
    Scalar,
    Size,
    SymbolicIndex,
    SymbolicTensor,
    Value,
    element_type,
    encoding_bounds,
    equal,
    in_bounds,
    same_types,
    shape_of,
    values,
)
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose

_Writer = Callable[[SymbolicIndex], tuple[SymbolicIndex, Term, Term]]
"""For a place in an output: the point that stores there, whether it exists, and whether others do too.

The counters of the loops that are reduced stay free in the first two.
"""


@dataclass(frozen=True)
class _Nest:
    site: Site
    operands: tuple[Value, ...]
    maps: tuple[ir.AffineMap, ...]
    extents: Vec[Term]
    body: Region

    def place(self, number: int, point: SymbolicIndex) -> SymbolicIndex:
        return Vec.of(apply_map(self.maps[number], point.items)[0])

    def run(
        self, scope: Scope, point: SymbolicIndex, arguments: Sequence[Scalar] | None = None
    ) -> list[Term]:
        if arguments is None:
            arguments = [
                Scalar(operand.at(self.place(number, point)), element_type(operand.type))
                for number, operand in enumerate(self.operands)
            ]
        return [each.at(point) for each in self.body(structs.replace(scope, loop_indices=point), arguments)]


def _sizes(operand: Value) -> tuple[Size, ...]:
    return operand.sizes.items if isinstance(operand, SymbolicTensor) else ()


def _extents(site: Site, operands: Sequence[Value], maps: Sequence[ir.AffineMap], loops: int) -> Vec[Term]:
    site.require(len(maps) == len(operands), "there is an indexing map for each operand")
    fit = all(
        (map.dims, map.symbols, len(map.results)) == (loops, 0, len(_sizes(operand)))
        for map, operand in zip(maps, operands)
    )
    site.require(fit, "each map takes the loops to the axes of its operand")
    axes = [pair for map, operand in zip(maps, operands) for pair in zip(map.results, _sizes(operand))]
    bare = [(expr.position, size) for expr, size in axes if isinstance(expr, ir.AffineDim)]
    sources = dict(reversed(bare))
    site.require(len(sources) == loops, "each loop indexes some axis by itself")
    extents = Vec.of(sources[loop] for loop in range(loops))
    if extents.all(lambda extent: extent.static) is t.TRUE:
        # MLIR looks at the first and the last point only, and not at an axis of size 0.
        every_axis = ir.AffineMap(loops, 0, tuple(expr for expr, _ in axes))
        firsts, can_divide = apply_map(every_axis, [t.ZERO] * loops)
        lasts, _ = apply_map(every_axis, [extent.value - 1 for extent in extents])
        site.require(can_divide, "each divisor is positive")
        for (expr, size), first, last in zip(axes, firsts, lasts):
            spans = t.eq(last + 1, size.value) if isinstance(expr, ir.AffineDim) else t.TRUE
            inside = spans & t.within(first, size.value) & t.within(last, size.value)
            site.require(t.implies(size.static & (size.value > 0), inside), "the static sizes suit the loops")
    site.define(
        t.all_of(t.eq(size.value, sources[loop].value) for loop, size in bare), "the operand sizes agree"
    )
    return values(extents)


def _define_bounds(nest: _Nest) -> None:
    scope, point = nest.site.scope.each(nest.extents)
    for operand, map in zip(nest.operands, nest.maps):
        place, can_divide = apply_map(map, point.items)
        compound = [
            t.within(position, size)
            for expr, position, size in zip(map.results, place, shape_of(operand))
            if not isinstance(expr, ir.AffineDim)
        ]
        nest.site.within(scope).define(t.all_of([can_divide, *compound]), "each operand is indexed in bounds")


def _writer(nest: _Nest, number: int, reduced: Mapping[int, Term]) -> _Writer | None:
    map, shape = nest.maps[number], shape_of(nest.operands[number])
    scope, point = nest.site.scope.each(nest.extents)
    target = scope.local_index("x", len(shape))
    place = nest.place(number, point)
    solved = {
        point.at(expr.position): x for expr, x in zip(map.results, target) if isinstance(expr, ir.AffineDim)
    }
    free = {point.at(loop): counter for loop, counter in reduced.items()}
    unused = [
        (counter, extent)
        for counter, extent in zip(point, nest.extents)
        if not (counter in free or mentions(place, [counter]))
    ]
    solved |= free | {counter: t.ZERO for counter, _ in unused}
    remaining = [counter for counter in point if counter not in solved]
    if remaining:
        found = sole_writer(scope, remaining, equal(place, target))
        if found is None or mentions(found, [*free, *(counter for counter, _ in unused)]):
            return None
        solved |= {counter: substitute(term, solved) for counter, term in zip(remaining, found)}
    # Only bare dims span their axes: `d0 mod 8` may be solved by `d0 = x` and still leave places out.
    bare = {expr for expr in map.results if isinstance(expr, ir.AffineDim)}
    is_permutation = len(shape) == len(point) - len(free) == len(bare)
    stores = (
        t.all_of(t.within(point.at(loop), nest.extents.at(loop)) for loop in reduced)
        if is_permutation
        else in_bounds(point, nest.extents) & equal(place, target)
    )
    exists = substitute(stores, solved)
    is_shared = t.any_of(extent > 1 for _, extent in unused)

    def writer(index: SymbolicIndex) -> tuple[SymbolicIndex, Term, Term]:
        here = dict(zip(target, index))
        return (
            point.map(lambda counter: substitute(solved[counter], here)),
            substitute(exists, here),
            is_shared,
        )

    return writer


def _parallel_result(nest: _Nest, number: int, init: SymbolicTensor, writer: _Writer) -> SymbolicTensor:
    def element_at(index: SymbolicIndex) -> Term:
        point, exists, is_shared = writer(index)

        def stored() -> Term:
            return t.ite(is_shared, t.UNSPECIFIED, nest.run(nest.site.scope.on_demand(point), point)[number])

        return choose(exists, stored, lambda: init.at(index))

    return nest.site.result(init.shape, element_at, number)


def _reduced_result(
    nest: _Nest, number: int, outputs: Sequence[int], reduced: Mapping[int, Term], writer: _Writer
) -> SymbolicTensor:
    """`outputs` are the numbers of the operands that accumulate together, the result's own among them."""
    scope, first_output = nest.site.scope, len(nest.operands) - len(nest.site.result_types)
    init = nest.operands[first_output + number]
    name = scope.run.name("reduction")
    place = Vec(shape_of(init).length, lambda axis: t.variable(f"{name}.x{axis}"))
    types = [element_type(operand.type) for operand in nest.operands]
    held = {n: Accumulator(f"{name}.held{n}", encoding_bounds(types[n])) for n in outputs}

    @cache
    def element() -> Term:
        point, domain, _ = writer(place)
        read = [
            held[n].element if n in held else operand.at(nest.place(n, point))
            for n, operand in enumerate(nest.operands)
        ]
        yields = nest.run(scope.on_demand(point), point, list(map(Scalar, read, types)))
        fold = Fold(
            tuple(reduced.values()),
            tuple(map(nest.extents.at, reduced)),
            domain,
            tuple(held.values()),
            tuple(yields[n - first_output] for n in outputs),
            nest.site.origin,
        )
        results = fold.results([nest.operands[n].at(place) for n in outputs])
        return results[outputs.index(first_output + number)]

    return nest.site.result(
        shape_of(init), lambda index: substitute(element(), dict(zip(place, index))), number
    )


def _reductions(nest: _Nest, iterators: Sequence[str], depends_on: Sequence[set[int]]) -> list[Value] | None:
    """`depends_on` has the outputs that each result reads. None if they are not all folds."""
    first_output = len(nest.operands) - len(depends_on)
    name = nest.site.scope.run.name("reduced")
    makers: list[Callable[[], Value]] = []
    for number, map in enumerate(nest.maps[first_output:]):
        outputs = [n for n in range(first_output, len(nest.maps)) if nest.maps[n] == map]
        reduced = {
            loop: t.variable(f"{name}.{loop}")
            for loop, kind in enumerate(iterators)
            if kind == "reduction" and ir.AffineDim(loop) not in map.results
        }
        writer = _writer(nest, first_output + number, reduced)
        init = nest.operands[first_output + number]
        assert isinstance(init, SymbolicTensor)
        is_raced = writer is None or writer(Vec.identity(init.rank))[2] is not t.FALSE
        if writer is None or is_raced or not depends_on[number] <= set(outputs):
            return None
        makers.append(
            partial(_reduced_result, nest, number, outputs, reduced, writer)
            if reduced
            else partial(_parallel_result, nest, number, init, writer)
        )
    return [make() for make in makers]


@meaning(Generic)
def generic(
    site: Site,
    inputs: tuple[Value, ...],
    inits: tuple[SymbolicTensor, ...],
    maps: tuple[ir.AffineMap, ...],
    iterators: tuple[str, ...],
    body: Region,
) -> list[Value]:
    operands = (*inputs, *inits)
    site.require(
        same_types(site.result_types, [init.type for init in inits]), "its results have its inits' types"
    )
    elements = [element_type(operand.type) for operand in operands]
    nest = _Nest(site, operands, maps, _extents(site, operands, maps, len(iterators)), body)
    require_signature(site, body, elements, elements[len(inputs) :])
    _define_bounds(nest)

    # Placeholders show whether the body has any condition, without following the operands back.
    stem = "outermost" if site.scope.point is None else site.scope.run.name("nested")
    anywhere = Vec(len(iterators), lambda loop: t.variable(f"{stem}.loop{loop}"))
    trial = site.scope.aside().at(anywhere.items)
    stand_ins = [placeholder(f"{stem}.operand{number}", type) for number, type in enumerate(elements)]
    unknowns_made = trial.run.unknowns_made
    yields = nest.run(trial, anywhere, stand_ins)
    # An op that is unknown on placeholders may be exact on the real operands, and then read any output.
    hides_reads = trial.run.unknowns_made > unknowns_made
    site.scope.log.gaps += trial.log.gaps
    site.scope.log.has_opaque_loop |= trial.log.has_opaque_loop

    def outputs_in(terms: Sequence[Term]) -> set[int]:
        outputs = range(len(inputs), len(operands))
        if terms and hides_reads:
            return set(outputs)
        return {n for n in outputs if mentions(terms, [t.specified(stand_ins[n].value)])}

    conditions = [each.holds for each in trial.log.defined]
    if (
        "reduction" in iterators  # not mutated: without one, both ways give the same
        and not trial.log.limits
        and not outputs_in(conditions)
    ):
        results = _reductions(nest, iterators, [outputs_in([each]) for each in yields])
        if results is not None:
            if conditions:
                nest.run(*site.scope.each(nest.extents))
            return results

    writers = [_writer(nest, number, {}) for number in range(len(inputs), len(operands))]
    shared = [
        writer is None or writer(Vec.identity(init.rank))[2] is not t.FALSE
        for writer, init in zip(writers, inits)
    ]
    has_conditions = bool(trial.log.defined or trial.log.limits)
    is_sequential = set(iterators) - {"parallel"} or len(inits) > 1 or has_conditions or None in writers
    if any(shared) and is_sequential:
        signature = (maps, iterators, tuple(yields), tuple(conditions))
        named = structs.replace(site, name="linalg.generic")
        shapes = [init.shape for init in inits]
        return results_of_call(named, signature, operands, shapes, has_conditions, exactly=has_conditions)
    if has_conditions:
        nest.run(*site.scope.each(nest.extents))
    return [
        _parallel_result(nest, n, init, writer)
        for n, (init, writer) in enumerate(zip(inits, writers))
        if writer
    ]


@meaning(LoopIndex)
def loop_index(site: Site, loop: int) -> Scalar:
    point = site.scope.loop_indices
    site.require(isinstance(site.parent, Generic), "it is directly in the body of a linalg op")
    assert point is not None
    site.require(0 <= loop < len(point), "its loop exists")
    return site.scalar(point.at(loop))
