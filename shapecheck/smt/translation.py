"""From terms to Z3's, through its C interface: the Python wrappers cost more than most queries do."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from shapecheck.smt.library import z3
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.terms import Term


class Translator:
    def __init__(self, context: z3.Context, linearize: bool) -> None:
        """With `linearize`, multiplication is uninterpreted: unsatisfiable still means unsatisfiable."""
        self._context = context
        self._c = context.ref()
        self._linearize = linearize
        self._sorts = {False: z3.IntSort(context), True: z3.BoolSort(context)}
        self._functions: dict[tuple[Function | str, int, bool], Any] = {}
        self._symbols: set[tuple[str, int, bool]] = set()
        self._numbers: dict[int, Any] = {}
        self._multiples: dict[tuple[int, int], Any] = {}
        self._done: dict[Term, Any] = {}
        self._kept = z3.AstVector(ctx=context)
        """Releases the terms with the translator. A context with terms left in it is very slow to free."""

    def __call__(self, term: Term) -> Any:
        done = self._done
        if term not in done:
            for node in postorder([term], done.__contains__):
                done[node] = self._keep(self._build(node, list(map(done.__getitem__, node.args))))
        return done[term]

    @property
    def size(self) -> int:
        return len(self._done)

    def _keep(self, ast: Any) -> Any:
        z3.Z3_ast_vector_push(self._c, self._kept.vector, ast)
        return ast

    def _number(self, value: int) -> Any:
        if value not in self._numbers:
            self._numbers[value] = self._keep(z3.Z3_mk_numeral(self._c, str(value), self._sorts[False].ast))
        return self._numbers[value]

    def _apply(self, function: Function | str, args: Sequence[Any], boolean: bool = False) -> Any:
        key = (function, len(args), boolean)
        if key not in self._functions:
            name = self._unused_name(*key)
            domain = _array_type(z3.Sort, len(args))(*[self._sorts[False].ast] * len(args))
            symbol, result = z3.Z3_mk_string_symbol(self._c, name), self._sorts[boolean].ast
            self._functions[key] = z3.Z3_mk_func_decl(self._c, symbol, len(args), domain, result)
            self._keep(z3.Z3_func_decl_to_ast(self._c, self._functions[key]))
        return z3.Z3_mk_app(self._c, self._functions[key], *as_array(args))

    def _unused_name(self, function: Function | str, arity: int, boolean: bool) -> str:
        """Z3 goes by the name, yet an input may have one name and other bounds in each case of a rule."""
        name = function if isinstance(function, str) else function.name
        while (name, arity, boolean) in self._symbols:
            name += "'"
        self._symbols.add((name, arity, boolean))
        return name

    def _build(self, term: Term, args: list[Any]) -> Any:
        c = self._c
        match term.kind:
            case Kind.NUMBER:
                return self._number(term.data)
            case Kind.TRUTH:
                return z3.Z3_mk_true(c) if term.data else z3.Z3_mk_false(c)
            case Kind.VARIABLE | Kind.CALL:
                return self._apply(term.data, args, term.boolean)
            case Kind.SUM:
                return self._sum(args, *term.data)
            case Kind.PRODUCT:
                return self._apply("times", args) if self._linearize else z3.Z3_mk_mul(c, *as_array(args))
            case Kind.GROUP:
                return args[0]
            case Kind.DIV:
                # Z3's division rounds down only for a positive divisor, which a constant one is.
                return (
                    self._apply("floordiv", args) if term.args[1].number is None else z3.Z3_mk_div(c, *args)
                )
            case Kind.MIN:
                return z3.Z3_mk_ite(c, self._keep(z3.Z3_mk_le(c, *args)), *args)
            case Kind.ITE:
                return z3.Z3_mk_ite(c, *args)
            case Kind.NONNEGATIVE:
                return z3.Z3_mk_ge(c, args[0], self._number(0))
            case Kind.ZERO:
                return self._equation(term.args[0])
            case Kind.NOT:
                return z3.Z3_mk_not(c, args[0])
            case Kind.AND:
                return z3.Z3_mk_and(c, *as_array(args))
            case Kind.OR:
                return z3.Z3_mk_or(c, *as_array(args))
        raise AssertionError(f"a {term.kind.name} must be eliminated before solving")

    def _sum(self, args: list[Any], weights: Sequence[int], constant: int) -> Any:
        parts = [arg if weight == 1 else self._scaled(weight, arg) for weight, arg in zip(weights, args)]
        parts += [self._number(constant)] * bool(constant)
        return parts[0] if len(parts) == 1 else z3.Z3_mk_add(self._c, *as_array(parts))

    def _scaled(self, weight: int, ast: Any) -> Any:
        key = (weight, ast.value)
        if key not in self._multiples:
            self._multiples[key] = self._keep(z3.Z3_mk_mul(self._c, *as_array([self._number(weight), ast])))
        return self._multiples[key]

    def _equation(self, difference: Term) -> Any:
        # As `a = b` where it can be, which congruence closure uses without arithmetic.
        if difference.kind is Kind.SUM and difference.data == ((1, -1), 0):
            return z3.Z3_mk_eq(self._c, *[self._done[side] for side in difference.args])
        return z3.Z3_mk_eq(self._c, self._done[difference], self._number(0))


def as_array(asts: Sequence[Any]) -> tuple[int, Any]:
    return len(asts), _array_type(z3.Ast, len(asts))(*asts)


@cache
def _array_type(item: Any, length: int) -> Any:
    # ctypes keeps these only weakly, and making one takes longer than making ten terms.
    return item * length
