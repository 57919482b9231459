"""A symbol whose attributes can be read in two ways is refused, since MLIR may take the other."""

import pytest

from shapecheck.errors import InputError
from shapecheck.mlir.reading.modules import ModuleParser

GLOBAL = '"memref.global"() <{sym_name = "g", type = memref<i32>, initial_value = dense<2> : tensor<i32>}>'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GLOBAL + " {initial_value = dense<1> : tensor<i32>} : () -> ()", "initial_value is given twice"),
        (GLOBAL + " : () -> i32", "neither operands nor results"),
        ('memref.global @g : memref<i32> {sym_name = "h"}', "sym_name is given twice"),
        ("util.global private @g {initial_value = 2 : i32} = 1 : i32", "initial_value is given twice"),
        ('module @a attributes {sym_name = "b"} {}', "sym_name is given twice"),
        ('func.func private @f() attributes {sym_name = "g"}', "sym_name is given twice"),
        ("func.func private @f(i32 {my.mark}) attributes {arg_attrs = [{}]}", "arg_attrs is given twice"),
        ("memref.global @g : memref<i32> = dense<1> : tensor<i32>", "cannot state one"),
        ('"builtin.module"(%x) ({}) : () -> ()', "neither operands nor results"),
        ('"builtin.module"() ({}) : () -> ()', "needs a block"),
        ("module { ^a: ^b: }", "only one block"),
        ("module { ^a(%x: i32): }", "has no arguments"),
    ],
)
def test_it_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        ModuleParser(text, "a.mlir", 22).functions()
