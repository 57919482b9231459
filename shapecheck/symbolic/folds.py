"""Folds: what some accumulators hold once they have taken a step at each point of a domain.

In a term, a fold is a call. Its function holds the closed definition, and its arguments are the
inits and whatever else the definition leaves free. So no substitution can capture a counter, and the
solver, which sees only the call, still knows that one fold on equal arguments has one value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from msgspec import Struct, structs

from shapecheck.lazy import sha256
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import mentions, rebuild, rewrite, substitute, subterms, variables_in
from shapecheck.symbolic.terms import Term


class Accumulator(Struct, frozen=True):
    """Stands for what a fold holds before a step, which may be unspecified."""

    name: str
    bounds: tuple[int, int] | None

    @property
    def variables(self) -> tuple[Term, Term]:
        return t.variable(f"{self.name}.specified", boolean=True), t.variable(self.name)

    @property
    def element(self) -> Term:
        return t.ite(*self.variables, t.UNSPECIFIED)

    def holding(self, element: Term) -> dict[Term, Term]:
        return dict(zip(self.variables, (t.specified(element), element)))


class Fold(Struct, frozen=True):
    """The points are visited in row-major order."""

    counters: tuple[Term, ...]
    extents: tuple[Term, ...]
    domain: Term
    """Which points are visited. It implies that each counter is from 0 up to its extent."""
    accumulators: tuple[Accumulator, ...]
    steps: tuple[Term, ...]
    """What each accumulator holds after a point."""
    origin: str
    """The op that it comes from, in words."""

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.domain, *self.extents, *self.steps)

    def mapped(self, change: Callable[[Term], Term]) -> Fold:
        extents, steps = tuple(map(change, self.extents)), tuple(map(change, self.steps))
        return structs.replace(self, extents=extents, domain=change(self.domain), steps=steps)

    def renamed(self, name: str, others: Mapping[Term, Term]) -> Fold:
        counters = tuple(t.variable(f"{name}.k{n}") for n in range(len(self.counters)))
        accumulators = tuple(
            structs.replace(old, name=f"{name}.acc{n}") for n, old in enumerate(self.accumulators)
        )
        done = {**others, **dict(zip(self.counters, counters))}
        for old, new in zip(self.accumulators, accumulators):
            done.update(zip(old.variables, new.variables))
        changed = self.mapped(lambda term: rewrite(term, lambda node: node, done))
        return structs.replace(changed, counters=counters, accumulators=accumulators)

    def steps_from(self, held: Sequence[Term]) -> tuple[Term, ...]:
        done = {}
        for accumulator, element in zip(self.accumulators, held):
            done.update(accumulator.holding(element))
        return tuple(rewrite(step, lambda node: node, done) for step in self.steps)

    def results(self, inits: Sequence[Term]) -> list[Term]:
        """Accumulators that have nothing to do with each other become separate folds."""
        found: dict[int, Term] = {}
        for group in self._groups():
            accumulators, steps = zip(*[(self.accumulators[n], self.steps[n]) for n in group])
            own = structs.replace(self, accumulators=accumulators, steps=steps)
            found.update(zip(group, own.without_unit_loops().closed([inits[n] for n in group])))
        return [found[number] for number in range(len(inits))]

    def _groups(self) -> list[list[int]]:
        groups: list[set[int]] = []
        for number, step in enumerate(self.steps):
            read = {n for n, each in enumerate(self.accumulators) if mentions(step, each.variables)}
            joined = read.union([number], *(group for group in groups if group & {number, *read}))
            groups = [*(group for group in groups if not group & joined), joined]
        return [sorted(group) for group in groups]

    def without_unit_loops(self) -> Fold:
        kept = {
            counter: extent for counter, extent in zip(self.counters, self.extents) if extent is not t.ONE
        }
        zeros = {counter: t.ZERO for counter in self.counters if counter not in kept}
        return structs.replace(self, counters=tuple(kept), extents=tuple(kept.values())).mapped(
            lambda term: substitute(term, zeros)
        )

    def closed(self, inits: Sequence[Term]) -> list[Term]:
        bound = {*self.counters, *(variable for each in self.accumulators for variable in each.variables)}
        free = sorted(set(variables_in(self.terms)) - bound, key=lambda each: each.data)
        parameters = tuple(t.variable(f"fold.free{n}") for n in range(len(free)))
        inner = {old: t.eq(new, 1) if old.boolean else new for old, new in zip(free, parameters)}
        definition = Definition(self.renamed("fold", inner), parameters)
        held = [part for init in inits for part in (_bit(t.specified(init)), init)]
        return definition.results([*held, *(_bit(each) if each.boolean else each for each in free)])


class Definition(Struct, frozen=True, dict=True):
    """A fold in which only the parameters are free."""

    fold: Fold
    parameters: tuple[Term, ...]

    @cached_property
    def functions(self) -> frozenset[Function]:
        return frozenset(functions_in(self.fold.terms))

    @cached_property
    def _name(self) -> str:
        # The solver tells functions apart by name, so a short hash would not do. A call outlives its
        # program, and the next one may have an argument of the same name and another type: hence the bounds.
        places: dict[Term, int] = {}
        lines: list[object] = [len(self.fold.counters), [each.bounds for each in self.fold.accumulators]]
        for node in postorder(self.fold.terms):
            places[node] = len(places)
            label = (node.data.name, node.data.bounds) if node.kind is Kind.CALL else node.data
            lines.append((node.kind, label, [places[arg] for arg in node.args]))
        lines.append([places[term] for term in self.fold.terms])
        return f"fold.{sha256(repr(lines).encode())[:32]}"

    def _steps_are_specified(self, held: Term) -> Term:
        flags = {each.variables[0]: held for each in self.fold.accumulators}
        return substitute(t.all_of(map(t.specified, self.fold.steps)), flags)

    @cached_property
    def _is_total(self) -> bool:
        return self._steps_are_specified(t.TRUE) is t.TRUE

    @cached_property
    def _is_strict(self) -> bool:
        return len(self.fold.steps) == 1 and self._steps_are_specified(t.FALSE) is t.FALSE

    def inits(self, args: Sequence[Term]) -> list[Term]:
        """Each follows a bit that says whether it is specified, which the solver could not otherwise tell."""
        return list(args[1 : 2 * len(self.fold.steps) : 2])

    def results(self, args: Sequence[Term]) -> list[Term]:
        starts_specified = t.all_of(map(t.specified, self.inits(args)))
        results = []
        for number, accumulator in enumerate(self.fold.accumulators):
            name, source = f"{self._name}.{number}", (self, number)
            is_specified = t.call(Function(f"{name}.specified", boolean=True, fold=source), *args)
            if self._is_total:
                is_specified = starts_specified if self._is_strict else starts_specified | is_specified
            value = t.call(Function(name, bounds=accumulator.bounds, fold=source), *args)
            results.append(t.ite(is_specified, value, t.UNSPECIFIED))
        return results


class Folded(Struct, frozen=True):
    """A call of a fold, taken apart."""

    definition: Definition
    number: int
    """Of the accumulator that the call gives."""
    args: tuple[Term, ...]

    @staticmethod
    def of(call: Term) -> Folded:
        definition, number = call.data.fold
        return Folded(definition, number, call.args)

    @property
    def inits(self) -> list[Term]:
        return self.definition.inits(self.args)

    @property
    def results(self) -> list[Term]:
        return self.definition.results(self.args)

    def opened(self, name: str) -> Fold:
        """The counters and accumulators are named after `name`, which must be new."""
        definition = self.definition
        given = self.args[2 * len(definition.fold.steps) :]
        return definition.fold.renamed(name, dict(zip(definition.parameters, given)))


def _bit(condition: Term) -> Term:
    return t.ite(condition, t.ONE, t.ZERO)


def is_fold(term: Term) -> bool:
    return term.kind is Kind.CALL and term.data.fold is not None


def has_folds(terms: Iterable[Term]) -> bool:
    return any(map(is_fold, subterms(terms)))


def functions_in(terms: Iterable[Term]) -> set[Function]:
    """Also those that are called inside folds."""
    found = {term.data for term in subterms(terms) if term.kind is Kind.CALL}
    return found.union(*(function.fold[0].functions for function in found if function.fold))


def has_float_sums(term: Term) -> bool:
    """Whether it has a fold, and arithmetic whose rounding depends on the order."""
    return has_folds([term]) and any(
        function.fuses or (function.monoid and function.monoid.rounds) for function in functions_in([term])
    )


def in_place_of(call: Term, results: Sequence[Term]) -> Term:
    element = results[Folded.of(call).number]
    return t.specified(element) if call.boolean else element


def replace_calls(
    term: Term,
    functions: frozenset[Function],
    replacement: Callable[[Function, Sequence[Term]], Term],
    new_name: Callable[[], str],
    here: Mapping[Term, Term],
) -> Term:
    """Also inside folds. `here` is substituted in the same pass, so calls that it brings in stay."""
    changed: dict[Definition, tuple[list[Term], list[Term]]] = {}

    def inside(part: Term) -> Term:
        return replace_calls(part, functions, replacement, new_name, {})

    def refolded(call: Term, args: Sequence[Term]) -> Term:
        definition = Folded.of(call).definition
        if definition not in changed:
            name = new_name()
            slots = [t.variable(f"{name}.{n:03}") for n in range(len(args))]
            general = Folded(definition, 0, tuple(slots))
            inits = [t.ite(t.eq(bit, 1), init, t.UNSPECIFIED) for bit, init in zip(slots[::2], general.inits)]
            changed[definition] = slots, general.opened(name).mapped(inside).results(inits)
        slots, results = changed[definition]
        return substitute(in_place_of(call, results), dict(zip(slots, args)))

    done = dict(here)
    for node in postorder([term], done.__contains__):
        args = [done[arg] for arg in node.args]
        if node.kind is Kind.CALL and node.data in functions:
            done[node] = replacement(node.data, args)
        elif is_fold(node) and node.data.fold[0].functions & functions:
            done[node] = refolded(node, args)
        else:
            done[node] = rebuild(node, args)
    return done[term]


def reclosed(term: Term, depth: int = 0) -> Term:
    """The same value, with the arguments of each fold worked into its definition as far as they can be."""

    def step(node: Term) -> Term:
        if not is_fold(node):
            return node
        call = Folded.of(node)
        fold = call.opened(f"reclosed{depth}").mapped(lambda inner: reclosed(inner, depth + 1))
        return in_place_of(node, fold.results(call.inits))

    return rewrite(term, step) if has_folds([term]) else term
