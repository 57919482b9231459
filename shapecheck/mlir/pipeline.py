"""The flags of a `*-opt`, and the passes in them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

# How the input is split, and how and where the output is printed and verified, is for the caller to say.
_OVERRULED = re.compile(
    r"o|split-input-file|output-split-marker|verify-(diagnostics|each|roundtrip)|emit-bytecode.*"
    r"|mlir-(print|elide)-.*|mlir-pretty-debuginfo|mlir-use-nameloc-as-prefix"
    r"|help.*|version|list-passes|show-dialects"
)
_NEEDED_TO_PARSE = {
    "allow-unregistered-dialect",
    "irdl-file",
    "iree-plugin",
    "load-dialect-plugin",
    "no-implicit-module",
}
_TEXTUAL = ("pass-pipeline", "p")
_PIPELINE_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[^(){},"']+|.""")


@dataclass(frozen=True)
class Flag:
    words: tuple[str, ...]
    """`--name`, `--name=value`, or `--name` and `value`."""

    @property
    def name(self) -> str:
        return self.words[0].lstrip("-").partition("=")[0]

    @property
    def value(self) -> str:
        return " ".join([self.words[0].partition("=")[2], *self.words[1:]]).strip()


def group_flags(words: Sequence[str]) -> list[Flag]:
    """A word with no dash belongs to the flag before it."""
    flags: list[Flag] = []
    for word in words:
        if flags and (word == "-" or not word.startswith("-")):
            flags[-1] = Flag((*flags[-1].words, word))
        else:
            flags.append(Flag((word,)))
    return flags


@dataclass(frozen=True)
class Pipeline:
    stages: tuple[tuple[Flag, ...], ...]
    """The flags of each run of the tool. A run reads what the one before it printed."""

    @staticmethod
    def of(*stages: Sequence[Flag]) -> Pipeline:
        return Pipeline(
            tuple(tuple(flag for flag in stage if not _OVERRULED.fullmatch(flag.name)) for stage in stages)
        )

    @property
    def commands(self) -> list[list[str]]:
        """The arguments of each run."""
        return [[word for flag in stage for word in flag.words] for stage in self.stages]

    def without_passes(self) -> Pipeline:
        return Pipeline((tuple(flag for flag in self.stages[0] if flag.name in _NEEDED_TO_PARSE),))

    def prefixes(self, general_options: Collection[str]) -> Iterator[tuple[str, Pipeline]]:
        """Each pass in turn, with the pipeline that stops after it."""
        for count, stage in enumerate(self.stages):
            settings = [
                flag
                for flag in stage
                if flag.name not in _TEXTUAL
                and (flag.name in general_options or flag.name in _NEEDED_TO_PARSE)
            ]
            passes = [flag for flag in stage if flag not in settings]
            for position, flag in enumerate(passes):
                for name, cut in _cuts(flag):
                    yield name, Pipeline((*self.stages[:count], (*settings, *passes[:position], cut)))


def _cuts(flag: Flag) -> Iterator[tuple[str, Flag]]:
    if flag.name not in _TEXTUAL:
        yield flag.name, flag
        return
    text = flag.value
    depth = braces = 0
    name = ""
    for token in _PIPELINE_TOKEN.finditer(text + ","):
        braces += (token[0] == "{") - (token[0] == "}")
        if braces or token[0] == "}":
            continue
        if token[0] == "(":  # what came before names an op, not a pass
            depth, name = depth + 1, ""
        elif token[0] in ",)":
            if name:
                yield name, Flag((f"--pass-pipeline={text[: token.start()]}{')' * depth}",))
            depth, name = depth - (token[0] == ")"), ""
        else:
            name += token[0].strip()
