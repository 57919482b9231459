"""One of Z3's solvers, which takes terms that have been translated."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence

from shapecheck.smt.easy import Answer
from shapecheck.smt.library import FALSE, TRUE, Context, Owned, Pointer, as_array, z3

_SETTERS = {bool: "params_set_bool", int: "params_set_uint", float: "params_set_double"}


class Backend:
    def __init__(self, context: Context, settings: Mapping[str, bool | int | float] = {}) -> None:
        self._context = context
        self._solver = Owned(context, "solver", z3.mk_simple_solver(context.pointer))
        self.configure({"ctrl_c": False, **settings})

    def configure(self, settings: Mapping[str, bool | int | float]) -> None:
        c = self._context.pointer
        params = Owned(self._context, "params", z3.mk_params(c))
        for name, value in settings.items():
            getattr(z3, _SETTERS[type(value)])(*params.handle, z3.mk_string_symbol(c, name.encode()), value)
        z3.solver_set_params(*self._solver.handle, params.pointer)

    def add(self, formula: Pointer) -> None:
        z3.solver_assert(*self._solver.handle, formula)

    def push(self) -> None:
        z3.solver_push(*self._solver.handle)

    def pop(self) -> None:
        z3.solver_pop(*self._solver.handle, 1)

    def check(self, assumptions: Sequence[Pointer], budget: int, milliseconds: int) -> Answer:
        # On the context, since setting anything on a solver changes the course of its search.
        z3.update_param_value(self._context.pointer, b"rlimit", b"%d" % budget)
        z3.update_param_value(self._context.pointer, b"timeout", b"%d" % milliseconds)
        answer = z3.solver_check_assumptions(*self._solver.handle, *as_array(assumptions))
        self._context.require_no_error()
        return "sat" if answer == TRUE else "unsat" if answer == FALSE else "unknown"

    def core(self) -> set[Pointer]:
        """After `unsat`, the assumptions that were needed."""
        core = Owned(self._context, "ast_vector", z3.solver_get_unsat_core(*self._solver.handle))
        needed = {z3.ast_vector_get(*core.handle, at) for at in range(z3.ast_vector_size(*core.handle))}
        self._context.require_no_error()
        return needed

    def model(self) -> Values:
        return Values(Owned(self._context, "model", z3.solver_get_model(*self._solver.handle)))

    def smtlib(self) -> str:
        return f"{z3.solver_to_string(*self._solver.handle).decode()}(check-sat)\n"


class Values:
    """Those that a model gives. Where it leaves one open, Z3 chooses one and keeps to it."""

    def __init__(self, model: Owned) -> None:
        self._model = model
        self._result = array("Q", [0])

    def number(self, term: Pointer) -> int:
        return int(z3.get_numeral_string(self._model.context.pointer, self._evaluated(term)))

    def holds(self, formula: Pointer) -> bool:
        return bool(z3.get_bool_value(self._model.context.pointer, self._evaluated(formula)) == TRUE)

    def _evaluated(self, term: Pointer) -> Pointer:
        z3.model_eval(*self._model.handle, term, True, self._result.buffer_info()[0])
        self._model.context.require_no_error()
        return self._result[0]
