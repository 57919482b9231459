"""Finds rule files, runs them, and selects rules by name."""

from __future__ import annotations

import os
import re
import runpy
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path

from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.rules.declaration import Rule, declared
from shapecheck.rules.misuse import as_input_error
from shapecheck.rules.sources import sources_of

__all__ = ["Rule", "built_in_table", "is_built_in", "load_rules", "select", "upstream_version"]

_MODULE_NAME = "__rules__"


def built_in_table() -> Path:
    """A wheel carries the table inside the package; a checkout has it alongside."""
    package = Path(__file__).parents[1]
    return package / "specs" if (package / "specs").is_dir() else package.parent / "specs"


def is_built_in(rule: Rule) -> bool:
    return (
        rule.location is not None and built_in_table().resolve() in Path(rule.location.file).resolve().parents
    )


def load_rules(
    paths: Sequence[str] = (), patterns: Sequence[str] = (), with_sources: bool = False
) -> list[Rule]:
    """In the order of their files and declarations. With no path, those of the built-in table."""
    by_file: dict[Path, list[Rule]] = {}
    for path in map(Path, paths) if paths else [built_in_table()]:
        files = _rule_files(path)
        for file in files:
            if file.resolve() not in by_file:
                by_file[file.resolve()] = _rules_in(file, with_sources)
        if not any(by_file[file.resolve()] for file in files):
            raise InputError(
                "no rule is declared here; a rule is a function under @rule", Location(str(path))
            )
    rules = [rule for found in by_file.values() for rule in found]
    _refuse_duplicates(rules)
    return select(rules, patterns) if patterns else rules


def _rule_files(path: Path) -> list[Path]:
    """In a folder, names that start with `_` are for shared code, and those with `.` are hidden."""
    if not path.exists():
        raise InputError("no such file or folder", Location(str(path)))
    if not path.is_dir():
        return [path]
    files = sorted(path.rglob("*.py"))
    return [file for file in files if not any(part[0] in "_." for part in file.relative_to(path).parts)]


def _rules_in(file: Path, with_sources: bool) -> list[Rule]:
    found: list[tuple[str, Rule]] = []
    token = declared.set(found)
    try:
        with _importing_from(file.resolve().parent):
            text = file.read_bytes()
            runpy.run_path(str(file), run_name=_MODULE_NAME)
            sources = sources_of(file, text) if with_sources else None
    except (Exception, SystemExit) as error:
        raise as_input_error(error, Location(str(file))) from None
    finally:
        declared.reset(token)
    # The rules of a file that this one imports belong to that file.
    return [replace(rule, sources=sources) for module, rule in found if module == _MODULE_NAME]


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Siblings are forgotten afterwards, since the next folder may have others of the same names."""
    earlier = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.path_importer_cache.pop(str(folder), None)
        for name in set(sys.modules) - earlier:
            top = folder / name.partition(".")[0]
            origin = getattr(sys.modules[name], "__file__", None) or ""
            if origin.startswith((f"{top}.py", f"{top}{os.sep}")) and top.name != "shapecheck":
                del sys.modules[name]


def _refuse_duplicates(rules: Sequence[Rule]) -> None:
    named: dict[str, Rule] = {}
    for rule in rules:
        if (first := named.setdefault(rule.name, rule)) is not rule:
            raise InputError(
                f"a rule named '{rule.name}' is already declared at {first.location}", rule.location
            )


def select(rules: Sequence[Rule], patterns: Sequence[str]) -> list[Rule]:
    names = [rule.name for rule in rules]
    chosen: set[str] = set()
    for pattern in patterns:
        matches = [name for name in names if name == pattern or fnmatchcase(name, pattern)]
        if not matches:
            close = "".join(f"; did you mean '{name}'?" for name in get_close_matches(pattern, names, 1))
            where = " in the built-in table" if all(map(is_built_in, rules)) else ""
            raise InputError(f"no rule matches '{pattern}'{where}{close}")
        chosen.update(matches)
    return [rule for rule in rules if rule.name in chosen]


def upstream_version(rule: Rule, table: Sequence[Rule]) -> Rule | None:
    """What upstream itself does: the newest variant `llvm-N`, or else the rule, if that names its source."""
    head = rule.name.removesuffix(f"/{rule.variant_name}")
    releases = {
        int(number[1]): each
        for each in table
        if (number := re.fullmatch(rf"{re.escape(head)}/llvm-([0-9]+)", each.name))
    }
    if releases:
        return releases[max(releases)]
    return next((each for each in table if each.name == head and each.upstream_file), None)
