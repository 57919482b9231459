"""Text that MLIR's parser refuses is an error here too, although its meaning could be guessed."""

import pytest

from shapecheck.errors import InputError
from shapecheck.mlir.reader import read_text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%a = memref.alloc() : memref<4xi32, 1, 2>", "memory space must come last"),
        ("%a = memref.alloc() : memref<4xi32, 1, strided<[1]>>", "memory space must come last"),
        ("%a = memref.alloc() : memref<i32, affine_map<(i) -> (i)>>", "the layout has 1 axes"),
        ('%a = memref.alloc() {"" = 1} : memref<i32>', "the name of an attribute"),
        ("%a = memref.alloc() : memref<i32> loc(1)", "not a location"),
        ("%a = memref.get_global @g {my.tag} : memref<i32>", "expected ':'"),
        ("linalg.copy ins(%m {my.tag} : memref<i32>) outs(%m : memref<i32>)", "expected ':'"),
        ("return %m {my.tag} : memref<i32>", "expected ':'"),
        ("memref.alloca_scope { ^a(%x: i32 {my.tag}): }", r"expected '\)'"),
        ('"memref.dealloc"(%m) () : (memref<i32>) -> ()', "expected '{'"),
    ],
)
def test_it_is_refused(line, message):
    with pytest.raises(InputError, match=message):
        read_text(f"func.func @f(%m: memref<i32>) {{\n  {line}\n  return\n}}")
