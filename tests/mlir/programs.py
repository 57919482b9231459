"""Small programs, and their comparison."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant
from shapecheck.ir.symbols import Export
from shapecheck.mlir.reader import read_text
from tests.support import require

SAMPLES = Path(__file__).parent / "samples"
GENERIC = "--mlir-print-op-generic"


def function_text(body, arguments=""):
    """The body starts on line 2."""
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}\n"


def read_ops(body, arguments=""):
    (function,) = read_text(function_text(body, arguments), "test.mlir")
    return function.body.ops


def read_op(body, arguments=""):
    return read_ops(body, arguments)[-1]


def structure(function):
    """Equal for functions that differ only in names, locations, old spellings and how splats are written."""
    numbers = {}

    def plain(part):
        match part:
            case ir.Value():
                return "value", numbers.setdefault(part, len(numbers)), part.type
            case ir.Function():
                return structure(part)
            case Export():
                return part.name, plain(part.function)
            case ir.Block():
                return plain((part.arguments, part.ops, part.yields))
            case Constant(value=int()) if 0 in getattr(part.result.type, "shape", ()):
                return plain(replace(part, value=()))
            case Constant(value=(first, *_) as listed) if set(listed) == {first}:
                return plain(replace(part, value=first))
            case ir.Op():
                fields = (replace(part, text=()) if isinstance(part, ir.Foreign) else part).own_fields()
                if ".iree_" in type(part).__module__:
                    del fields["operands"]  # they are in the order of the text, and other fields hold them
                return part.mnemonic or part.name, plain(tuple(fields.items())), plain(part.results)
            case tuple():
                return tuple(map(plain, part))
        return part

    return plain(function.body), function.result_types


def structures(text, llvm=None):
    return {function.name: structure(function) for function in read_text(text, llvm=llvm)}


def compiler(name):
    """`iree-opt` is installed next to Python, which need not be on the PATH."""
    beside = Path(sys.executable).parent / name
    return str(beside) if beside.exists() else require(name)


def run_compiler(name, text, *flags, check=True):
    command = [compiler(name), "--split-input-file", *flags]
    run = subprocess.run(command, input=text, text=True, capture_output=True, timeout=120)
    assert run.returncode == 0 or (not check and run.returncode == 1), run.stderr[:2000]
    return run.stdout
