"""Z3's C interface, loaded when the first query reaches it.

Z3's own Python package is slow to import, and wraps each call in five more. Here a term is a plain pointer,
and it lives as long as its context.
"""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from struct import pack
from typing import Any

Pointer = Any
"""An integer, to Python."""

TRUE, FALSE = 1, -1

# The result, then the parameters: pointer, string or array, integer, Boolean, double, or nothing.
_SIGNATURES = {
    "p": "mk_config",
    "s": "get_full_version",
    "-p": "del_config del_context",
    "pp": "mk_context mk_int_sort mk_bool_sort mk_true mk_false mk_simple_solver mk_params",
    "-ss": "global_param_set",
    "-pp": "set_error_handler solver_inc_ref solver_dec_ref solver_push model_inc_ref model_dec_ref "
    "params_inc_ref params_dec_ref ast_vector_inc_ref ast_vector_dec_ref",
    "ipp": "get_bool_value ast_vector_size",
    "ppp": "mk_not solver_get_model solver_get_unsat_core",
    "spp": "get_numeral_string solver_to_string",
    "pps": "mk_string_symbol",
    "spi": "get_error_msg",
    "-ppi": "solver_pop",
    "-ppp": "solver_assert solver_set_params",
    "-pss": "update_param_value",
    "pppp": "mk_eq mk_le mk_ge mk_div mk_implies",
    "pppi": "ast_vector_get",
    "ppsp": "mk_numeral",
    "ppis": "mk_add mk_mul mk_and mk_or mk_pattern",
    "ppppp": "mk_ite",
    "pppis": "mk_app",
    "ippis": "solver_check_assumptions",
    "-pppb": "params_set_bool",
    "-pppi": "params_set_uint",
    "-pppd": "params_set_double",
    "pppisp": "mk_func_decl",
    "bpppbp": "model_eval",
    "ppiisisp": "mk_forall_const",
}


class SolverError(Exception):
    """Z3 has refused a call, say for lack of memory."""


class _Library:
    """`z3.mk_not` is the C function `Z3_mk_not`."""

    def __getattr__(self, name: str) -> Any:
        from ctypes import CDLL, c_bool, c_char_p, c_double, c_int, c_void_p
        from pathlib import Path

        package = find_spec("z3")
        assert package and package.origin
        # Of the copies there, the one that the package itself loads.
        library = CDLL(str(max(Path(package.origin).with_name("lib").glob("libz3.*"))))
        types = {"p": c_void_p, "s": c_char_p, "i": c_int, "b": c_bool, "d": c_double, "-": None}
        for signature, names in _SIGNATURES.items():
            for each in names.split():
                function: Any = vars(self).setdefault(each, library[f"Z3_{each}"])
                function.restype, *function.argtypes = map(types.get, signature)
        return object.__getattribute__(self, name)


z3 = _Library()


def as_array(pointers: Sequence[Pointer]) -> tuple[int, bytes]:
    return len(pointers), pack(f"{len(pointers)}P", *pointers)


class Context:
    def __init__(self) -> None:
        from ctypes import CFUNCTYPE, c_int, c_void_p

        z3.global_param_set(b"model.compact", b"false")  # Nobody reads a model whole.
        config = z3.mk_config()
        self.pointer: Pointer = z3.mk_context(config)
        z3.del_config(config)
        errors: list[bytes] = []
        self.errors = errors
        handler = CFUNCTYPE(None, c_void_p, c_int)
        self._on_error = handler(lambda *error: errors.append(z3.get_error_msg(*error)))
        z3.set_error_handler(self.pointer, self._on_error)
        self._release = z3.del_context  # As Python exits, `z3` may be gone first.

    def require_no_error(self) -> None:
        """After one, a term or a formula may be missing, so nothing more is believed."""
        if self.errors:
            raise SolverError(self.errors[0].decode())

    @property
    def is_open(self) -> bool:
        return "pointer" in vars(self)

    def close(self) -> None:
        """Frees all that was made in it. Nobody keeps a copy of `pointer`, so a later use raises."""
        if self.is_open:
            self._release(vars(self).pop("pointer"))

    __del__ = close


class Owned:
    """A solver, a model or the like. Z3 frees these by counting references."""

    def __init__(self, context: Context, kind: str, pointer: Pointer) -> None:
        self.context, self.pointer = context, pointer
        self._release = getattr(z3, f"{kind}_dec_ref")
        context.require_no_error()
        getattr(z3, f"{kind}_inc_ref")(context.pointer, pointer)

    @property
    def handle(self) -> tuple[Pointer, Pointer]:
        """The first two arguments of each call on it."""
        return self.context.pointer, self.pointer

    def __del__(self) -> None:
        if self.context.is_open and not self.context.errors:
            self._release(*self.handle)
