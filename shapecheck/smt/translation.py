"""From terms to Z3's."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.smt.library import Context, Pointer, as_array, z3
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.terms import Term


class Translator:
    def __init__(self, context: Context, linearize: bool) -> None:
        """With `linearize`, multiplication is uninterpreted: unsatisfiable still means unsatisfiable."""
        self._context = context
        self._linearize = linearize
        self._sorts = {False: z3.mk_int_sort(context.pointer), True: z3.mk_bool_sort(context.pointer)}
        self._functions: dict[tuple[Function | str, int, bool], Pointer] = {}
        self._symbols: set[tuple[str, int, bool]] = set()
        self._numbers: dict[int, Pointer] = {}
        self._multiples: dict[tuple[int, int], Pointer] = {}
        self._done: dict[Term, Pointer] = {}

    def __call__(self, term: Term) -> Pointer:
        done = self._done
        if term not in done:
            for node in postorder([term], done.__contains__):
                done[node] = self._build(node, list(map(done.__getitem__, node.args)))
                self._context.require_no_error()
        return done[term]

    @property
    def size(self) -> int:
        return len(self._done)

    def _number(self, value: int) -> Pointer:
        if value not in self._numbers:
            self._numbers[value] = z3.mk_numeral(self._context.pointer, b"%d" % value, self._sorts[False])
        return self._numbers[value]

    def _apply(self, function: Function | str, args: Sequence[Pointer], boolean: bool = False) -> Pointer:
        key = (function, len(args), boolean)
        if key not in self._functions:
            # Escaped, since C would end the name at a null character.
            name = self._unused_name(*key).encode("unicode_escape")
            domain = as_array([self._sorts[False]] * len(args))
            symbol, result = z3.mk_string_symbol(self._context.pointer, name), self._sorts[boolean]
            self._functions[key] = z3.mk_func_decl(self._context.pointer, symbol, *domain, result)
        return z3.mk_app(self._context.pointer, self._functions[key], *as_array(args))

    def _unused_name(self, function: Function | str, arity: int, boolean: bool) -> str:
        """Z3 goes by the name, yet an input may have one name and other bounds in each case of a rule."""
        name = function if isinstance(function, str) else function.name
        while (name, arity, boolean) in self._symbols:
            name += "'"
        self._symbols.add((name, arity, boolean))
        return name

    def _build(self, term: Term, args: list[Pointer]) -> Pointer:
        c = self._context.pointer
        match term.kind:
            case Kind.NUMBER:
                return self._number(term.data)
            case Kind.TRUTH:
                return z3.mk_true(c) if term.data else z3.mk_false(c)
            case Kind.VARIABLE | Kind.CALL:
                return self._apply(term.data, args, term.boolean)
            case Kind.SUM:
                return self._sum(args, *term.data)
            case Kind.PRODUCT:
                return self._apply("times", args) if self._linearize else z3.mk_mul(c, *as_array(args))
            case Kind.GROUP:
                return args[0]
            case Kind.DIV:
                # Z3's division rounds down only for a positive divisor, which a constant one is.
                return self._apply("floordiv", args) if term.args[1].number is None else z3.mk_div(c, *args)
            case Kind.MIN:
                return z3.mk_ite(c, z3.mk_le(c, *args), *args)
            case Kind.ITE:
                return z3.mk_ite(c, *args)
            case Kind.NONNEGATIVE:
                return z3.mk_ge(c, args[0], self._number(0))
            case Kind.ZERO:
                return self._equation(term.args[0])
            case Kind.NOT:
                return z3.mk_not(c, args[0])
            case Kind.AND:
                return z3.mk_and(c, *as_array(args))
            case Kind.OR:
                return z3.mk_or(c, *as_array(args))
        raise AssertionError(f"a {term.kind.name} must be eliminated before solving")

    def _sum(self, args: list[Pointer], weights: Sequence[int], constant: int) -> Pointer:
        parts = [arg if weight == 1 else self._scaled(weight, arg) for weight, arg in zip(weights, args)]
        parts += [self._number(constant)] * bool(constant)
        return parts[0] if len(parts) == 1 else z3.mk_add(self._context.pointer, *as_array(parts))

    def _scaled(self, weight: int, ast: Pointer) -> Pointer:
        key = (weight, ast)
        if key not in self._multiples:
            self._multiples[key] = z3.mk_mul(self._context.pointer, *as_array([self._number(weight), ast]))
        return self._multiples[key]

    def _equation(self, difference: Term) -> Pointer:
        # As `a = b` where it can be, which congruence closure uses without arithmetic.
        if difference.kind is Kind.SUM and difference.data == ((1, -1), 0):
            return z3.mk_eq(self._context.pointer, *[self._done[side] for side in difference.args])
        return z3.mk_eq(self._context.pointer, self._done[difference], self._number(0))
