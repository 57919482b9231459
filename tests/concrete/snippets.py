"""Small functions, written as their arguments and their ops."""

from dataclasses import replace

import numpy as np

from shapecheck.concrete.interpreter import run
from shapecheck.concrete.tensors import ConcreteTensor
from shapecheck.ir import TensorInput
from shapecheck.mlir.reader import read_text


def function(arguments, ops):
    """It returns the results of its last op."""
    (read,) = read_text(f"func.func @f({arguments}) {{\n{ops}\nreturn\n}}", "test.mlir")
    yields = read.body.ops[-1].results
    return replace(read, body=replace(read.body, yields=yields), result_types=tuple(v.type for v in yields))


def counting(*shape, start=1):
    return np.arange(start, start + np.prod(shape, dtype=int)).reshape(shape)


def as_inputs(*values):
    """Arrays become tensors; a tuple is a shape whose elements are left free."""

    def as_input(value):
        if isinstance(value, np.ndarray):
            return TensorInput(value.shape, {index: int(cell) for index, cell in np.ndenumerate(value)})
        return TensorInput(value) if isinstance(value, tuple) else value

    return tuple(map(as_input, values))


def outcome(arguments, ops, *values, llvm=22):
    """The results as nested lists, with None where an element is unspecified."""
    results = run(function(arguments, ops), as_inputs(*values), llvm).results
    plain = [each.data.tolist() if isinstance(each, ConcreteTensor) else each for each in results]
    return plain[0] if len(plain) == 1 else plain
