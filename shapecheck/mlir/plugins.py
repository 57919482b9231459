"""Loads plug-ins, and says which ops come from one."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Iterable
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader

from shapecheck import ir
from shapecheck.errors import InputError, error_in_users_code
from shapecheck.ir.registry import RegistrationError

ENTRY_POINTS = "shapecheck.plugins"


def load_file(path: str) -> None:
    """Loading a file again does nothing."""
    # Workers send ops back by the name of their module.
    name = f"shapecheck_plugin_{os.fsencode(os.path.realpath(path)).hex()}"
    if name in sys.modules:
        return
    loader = SourceFileLoader(name, path)
    spec = spec_from_loader(name, loader)
    assert spec is not None
    sys.modules[name] = module_from_spec(spec)
    try:
        loader.exec_module(sys.modules[name])
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise as_plugin_error(error, ir.Location(path)) from None


@cache
def load_installed() -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        try:
            entry.load()
        except Exception as error:
            cause = f"the installed plug-in {entry.name} cannot be loaded: {_worded(error, None)}"
            raise InputError(cause) from None


def as_plugin_error(error: BaseException, place: ir.Location) -> InputError:
    """At the last line of the plug-in's file that ran."""
    own = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == place.file]
    if not own and isinstance(error, OSError):
        return InputError(f"cannot read it: {error.strerror}", place)
    return _worded(error, ir.Location(place.file, own[-1].lineno) if own else place)


def _worded(error: BaseException, location: ir.Location | None) -> InputError:
    return error_in_users_code(error, location, is_worded=isinstance(error, RegistrationError))


def place_of(op: type[ir.Op]) -> ir.Location:
    """Of the method that defines a plug-in's op."""
    code = op.expand.__code__  # type: ignore[attr-defined]
    return ir.Location(code.co_filename, code.co_firstlineno)


def plugin_assumptions(functions: Iterable[ir.Function]) -> tuple[str, ...]:
    kinds = dict.fromkeys(type(op) for function in functions for op in function.body.walk_expanded())
    return tuple(
        f"{kind.mnemonic} means what the plug-in {os.path.basename(place_of(kind).file)} says"
        for kind in kinds
        if not kind.__module__.startswith("shapecheck.")
    )
