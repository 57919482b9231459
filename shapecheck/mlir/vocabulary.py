"""The names that ops had in older releases, and those of terminators."""

from __future__ import annotations

from shapecheck.ir.registry import NamedPart, import_everywhere

_current_names: NamedPart[str] = NamedPart("a current name", "syntax")
_older_names: dict[str, tuple[str, int]] = {}

terminates: NamedPart[int] = NamedPart("a count of regions", "syntax")
"""For each terminator, how many regions it has."""
ANY_COUNT = -1

yield_count: NamedPart[int] = NamedPart("a count of operands", "syntax")
"""For a terminator whose custom form has room for just so many."""

handle_users: NamedPart[frozenset[str]] = NamedPart("a list of users", "syntax")
"""For a dialect's type that only stands for something of the caller's, the ops that may work on it."""


def renamed(old: str, new: str, release: int) -> None:
    _current_names(old)(new)
    _older_names[new] = old, release


def current_name(name: str) -> str:
    return _current_names.of(name) or name


def name_in(name: str, llvm: int) -> str:
    current_name(name)  # Loads the families that may have renamed it.
    older, release = _older_names.get(name, ("", 0))
    return older if llvm < release else name


def older_names(llvm: int) -> dict[str, str]:
    """By their current names, for the ops that had another in this release."""
    import_everywhere("op")
    return {new: old for new, (old, release) in _older_names.items() if llvm < release}


_COMPILER_HINTS = frozenset(
    {"lowering_config", "compilation_info", "translation_info", "root_op", "mapping"}
    | {"loop_annotation", "unroll_loop", "root"}
)


def is_discardable(attribute: str) -> bool:
    """Whether an attribute's name says that it leaves the meaning of its op alone.

    MLIR promises so of names with a dialect prefix. Passes also leave marks that begin with an
    underscore, and a few hints on how to compile the op or where a schedule starts.
    """
    return "." in attribute or attribute.startswith("_") or attribute in _COMPILER_HINTS
