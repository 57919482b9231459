"""Reads the RUN lines of a lit test as data. Nothing in them but a compiler's flags is ever run."""

from __future__ import annotations

import os
import re
import shlex
from dataclasses import dataclass

from shapecheck.mlir.lit_directives import scripts
from shapecheck.mlir.pipeline import Flag, Pipeline, group_flags

SPLIT_MARKER = "// -----"

_OPT = re.compile(r"(.*[-_])?opt(-[\d.]+)?(\.exe)?")
_OPERATORS = "|&;<>"
_INPUT = ("%s", "%/s")
_WRITES = re.compile(
    r"o|info-output-file|log-actions-to|remarks?-.*|mlir-print-ir-tree-dir|mlir-.*reproducer"
    r"|(.*-)?dump-.*-(to|file|path|dir)"
)
_LOADS_CODE = re.compile(r"load|load-.*plugin|run-reproducer|.*-plugin-(file|path)s?")
_READS = re.compile(r"(transform-library-paths|transform(-library)?-file-name|irdl-file)=([^\s{}()]+)")
_NAMES_FILE = re.compile(r"/|%[A-Za-z{]|(file|filename|paths?|dir|directory|toolkit)=|snapshot-op-locations")


@dataclass(frozen=True)
class LitRun:
    line: int
    pipeline: Pipeline
    split_marker: str | None
    verifies_diagnostics: bool
    """Chunks with an `expected-error` are meant to be rejected."""
    expects_failure: bool
    """The line starts with `not`."""


@dataclass(frozen=True)
class Unusable:
    """A line that runs a `*-opt` in a way that cannot be repeated safely."""

    line: int
    reason: str


class _Refused(Exception):
    pass


def read_run_lines(text: str, path: str) -> list[LitRun | Unusable]:
    """An entry for each chain of commands with a `*-opt` in it."""
    runs: list[LitRun | Unusable] = []
    for line, script in scripts(text):
        try:
            chains = _chains(script)
        except _Refused as refusal:
            runs.append(Unusable(line, str(refusal)))
            continue
        for chain in chains:
            try:
                runs += _lit_runs(chain, line, os.path.abspath(path))
            except _Refused as refusal:
                runs.append(Unusable(line, str(refusal)))
    return runs


def _chains(script: str) -> list[list[list[str]]]:
    """The words of each command of each chain of pipes, without redirections of output."""
    lexer = shlex.shlex(script, posix=True, punctuation_chars=_OPERATORS)
    lexer.whitespace_split, lexer.commenters = True, ""
    chains: list[list[list[str]]] = [[[]]]
    try:
        for word in lexer:
            command = chains[-1][-1]
            if word in ("|", "|&"):
                chains[-1].append([])
            elif word in ("&&", "||", ";", "&"):
                chains.append([[]])
            elif ">" in word and not word.strip(_OPERATORS):
                lexer.get_token()
                if command[-1:] in (["1"], ["2"]):
                    command.pop()
            elif word != "<":
                command.append(word)
    except ValueError as error:
        raise _Refused(str(error).lower()) from None
    return chains


def _program(word: str) -> str:
    return os.path.basename(word).strip("%{}($")


def _names_compiler(word: str) -> bool:
    """A bare `opt` is LLVM's, and a word after `%t` is a file."""
    return bool(_OPT.fullmatch(_program(word))) and not re.match(r"-|%/?[tT]|(.*/)?opt\b", word)


def _lit_runs(chain: list[list[str]], line: int, path: str) -> list[LitRun | Unusable]:
    """No compiler of the chain is passed over in silence."""
    commands = [[word for word in words if word not in ("not", "--crash")] for words in chain]
    is_opt = [bool(words and _OPT.fullmatch(_program(words[0]))) for words in commands]
    for words, is_compiler in zip(commands, is_opt):
        is_wrapped = not is_compiler and any(map(_names_compiler, words)) and "FileCheck" not in words[0]
        if is_wrapped and set(_INPUT) & set(words):
            raise _Refused(f"its compiler is started by {shlex.quote(words[0])}")
    if not any(is_opt):
        return []
    start = is_opt.index(True)
    end = [*is_opt, False].index(False, start)
    if commands[:start] != [["cat", "%s"]] and (start or not set(_INPUT) & set(commands[0])):
        raise _Refused("its compiler does not read the test file")
    stages = [
        group_flags([word for word in words[1:] if word not in (*_INPUT, "-")])
        for words in commands[start:end]
    ]
    first = {flag.name: flag.value for flag in stages[0]}
    run = LitRun(
        line,
        Pipeline.of(*([_harmless(flag, path) for flag in stage if _matters(flag)] for stage in stages)),
        (first["split-input-file"] or SPLIT_MARKER) if "split-input-file" in first else None,
        verifies_diagnostics=any(flag.name == "verify-diagnostics" for stage in stages for flag in stage),
        expects_failure=any(words[0] == "not" for words in chain[start:end]),
    )
    if any(words and _names_compiler(words[0]) for words in commands[end:]):
        return [run, Unusable(line, "its last compiler reads the output of another command")]
    return [run]


def _matters(flag: Flag) -> bool:
    return not _WRITES.fullmatch(flag.name) and bool(Pipeline.of([flag]).stages[0])


def _harmless(flag: Flag, path: str) -> Flag:
    """The flag with its paths filled in, provided that it names no file but those it is known to read."""
    if _LOADS_CODE.fullmatch(flag.name):
        raise _Refused(f"--{flag.name} would run code that the test chooses")
    if not flag.words[0].startswith("-") or any(word.startswith("@") for word in flag.words):
        raise _Refused(f"{shlex.join(flag.words)} names another file")
    spelled = "=".join([flag.words[0], " ".join(flag.words[1:])]) if flag.words[1:] else flag.words[0]
    if _NAMES_FILE.search(_READS.sub("", spelled)):
        raise _Refused(f"--{flag.name} names a file that it might write")
    return Flag((_READS.sub(lambda read: f"{read[1]}={_paths(read[3], path)}", spelled),))


def _paths(listed: str, test: str) -> str:
    """Makes each path of a list absolute."""
    folder = os.path.dirname(test)
    meanings = {"s": test, "S": folder, "p": folder, "%": "%"}

    def fill(entry: str) -> str:
        if re.search(r"%/?[tT]", entry):
            raise _Refused(f"{entry} is written by another command")
        return os.path.join(folder, re.sub(r"%/?([sSp%])", lambda found: meanings[found[1]], entry))

    return ",".join(map(fill, listed.split(",")))
