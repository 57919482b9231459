"""Walking terms and putting one subterm in place of another."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind, postorder
from shapecheck.symbolic.terms import Term

BINDERS = (Kind.FORALL, Kind.VECTOR)

_BUILDERS: dict[Kind, Callable[[Term, Sequence[Term]], Term]] = {
    Kind.CALL: lambda old, args: t.call(old.data, *args),
    Kind.SUM: lambda old, args: t.linear(zip(old.data[0], args), old.data[1]),
    Kind.PRODUCT: lambda _, args: t.product(args),
    Kind.GROUP: lambda _, args: t.group(*args),
    Kind.DIV: lambda _, args: t.floordiv(*args),
    Kind.MIN: lambda _, args: t.minimum(*args),
    Kind.ITE: lambda _, args: t.ite(*args),
    Kind.NONNEGATIVE: lambda _, args: t.nonnegative(*args),
    Kind.ZERO: lambda _, args: t.eq(args[0], 0),
    Kind.NOT: lambda _, args: ~args[0],
    Kind.AND: lambda _, args: t.all_of(args),
    Kind.OR: lambda _, args: t.any_of(args),
    Kind.FORALL: lambda _, args: t.forall(*args),
    Kind.VECTOR: lambda _, args: t.vector(*args),
}


def rebuild(term: Term, args: Sequence[Term]) -> Term:
    new = tuple(args)
    return term if new == term.args else _rebuilt(term, new)


@lru_cache(maxsize=16384)
def _rebuilt(term: Term, args: tuple[Term, ...]) -> Term:
    return _BUILDERS[term.kind](term, args)


def rewrite(term: Term, step: Callable[[Term], Term], done: dict[Term, Term] | None = None) -> Term:
    """Applies `step` to every subterm, innermost first. `done` holds earlier answers, and gains more."""
    done = {} if done is None else done
    if term not in done:
        for node in postorder([term], done.__contains__):
            done[node] = step(rebuild(node, tuple(map(done.__getitem__, node.args))))
    return done[term]


def substitute(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """All at once: a replacement is not searched again."""
    return rewrite(term, lambda node: node, dict(replacements))


def at_axis(item: Term, axis: Term) -> Term:
    """The body of a binder at one axis. Binders inside it have an axis of their own."""
    inner = (node for node in postorder([item]) if node.kind in BINDERS)
    return substitute(item, {t.AXIS: axis, **{node: node for node in inner}})


def subterms(roots: Iterable[Term]) -> list[Term]:
    return postorder(roots)


def variables_in(terms: Iterable[Term]) -> list[Term]:
    return [each for each in postorder(terms) if each.kind is Kind.VARIABLE and each is not t.UNSPECIFIED]


def mentions(terms: Term | Iterable[Term], wanted: Iterable[Term]) -> bool:
    return not set(wanted).isdisjoint(postorder([terms] if isinstance(terms, Term) else terms))


def conjuncts(terms: Iterable[Term]) -> list[Term]:
    """The distinct parts that must all hold."""
    found: dict[Term, None] = {}
    seen: set[Term] = set()
    stack = list(terms)[::-1]
    while stack:
        term = stack.pop()
        if term in seen:
            continue
        seen.add(term)
        if term.kind is Kind.AND:
            stack.extend(term.args)
        elif term.kind is Kind.NOT and term.args[0].kind is Kind.OR:
            stack.extend(~part for part in term.args[0].args)
        elif term is not t.TRUE:
            found[term] = None
    return list(found)


def split_by(term: Term, atom: Term) -> tuple[Term, Term]:
    """`q` and `r` with `term = q * atom + r`, where no monomial of `r` has `atom` as a factor."""
    parts, _ = t.monomials(term)
    scaled = []
    for weight, monomial in parts:
        others = list(t.factors(monomial))
        if atom in others:
            others.remove(atom)
            scaled.append((weight, t.monomial_of(others)))
    quotient = t.linear(scaled)
    return quotient, term - quotient * atom
