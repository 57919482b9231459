"""What ops, functions and files read as."""

import io
import sys

import numpy as np
import pytest

from shapecheck import ir
from shapecheck.dialects.elements.op import Empty
from shapecheck.dialects.opaque.op import Opaque
from shapecheck.mlir.reader import read_file, read_text
from shapecheck.mlir.writing.literals import affine_map
from tests.mlir.programs import SAMPLES, function_text, read_op, read_ops, structure

ARGUMENTS = "%a: tensor<?xf32>, %m: tensor<?x?xf32>, %n: index, %x: f32, %i: i32"
EMPTY = "func.func @f() { return }"


def names(text):
    return [function.name for function in read_text(text)]


def bits(*numbers):
    return tuple(np.array(numbers, np.float32).view(np.uint32).tolist())


def test_an_op_has_its_operands_attributes_and_place():
    text = function_text(
        "  %s = tensor.extract_slice %m[%n, 2] [1, %n] [3, -1] : tensor<?x?xf32> to tensor<?xf32>", ARGUMENTS
    )
    (function,) = read_text(text, "a.mlir")
    (op,), (_, m, n, *_) = function.body.ops, function.arguments
    assert (op.source, op.offsets, op.sizes, op.strides) == (m, (n, 2), (1, n), (3, -1))
    assert (op.result.name, op.result.type) == ("s", ir.TensorType((None,), ir.F32))
    assert (str(function.location), str(op.location)) == ("a.mlir:1:1", "a.mlir:2:8")


def test_affine_maps_stay_as_written():
    op = read_op(
        "%0 = affine.apply affine_map<(d)[s] -> (0 * (d floordiv s) - s * s - 2)>(%n)[%n]", ARGUMENTS
    )
    d, s, binary = ir.AffineDim(0), ir.AffineSymbol(0), ir.AffineBinary
    difference = binary("+", binary("*", 0, binary("floordiv", d, s)), binary("*", binary("*", s, s), -1))
    assert op.map == ir.AffineMap(1, 1, (binary("+", difference, -2),))


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        ("true", 1),
        ("-1 : i1", 1),
        ("255 : i8", -1),
        ("0x10", 16),
        ("-9223372036854775808 : index", -(2**63)),
        ("-0.0 : f32", *bits(-0.0)),
        ("0xFF800000 : f32", *bits(-np.inf)),
        ("dense<1.5e-1> : tensor<1000000000x1000000000xf32>", *bits(0.15)),
        ("dense<[[1.0, - 2.0], // a row\n [0x7F800000, 4.]]> : tensor<2x2xf32>", bits(1, -2, np.inf, 4)),
        ("dense<[7, 7]> : tensor<2xi8>", 7),
        ("dense<[[], []]> : tensor<2x0xi8>", ()),
        ("dense<> : tensor<0x4xf32>", ()),
        ('dense<"0xFFFF0100"> : tensor<2xi16>', (-1, 1)),
        ('dense<"0x0100"> : tensor<5xi16>', 1),
        ('dense<"0x0501"> : tensor<9xi1>', (1, 0, 1, 0, 0, 0, 0, 0, 1)),
        ('dense<"0xFF"> : tensor<100xi1>', 1),
    ],
)
def test_constants(literal, value):
    assert read_op(f"%0 = arith.constant {literal}").value == value


def test_a_resource_is_that_of_its_own_chunk():
    use = function_text("%0 = arith.constant dense_resource<w> : tensor<2xi8>")
    blobs = ['{-# dialect_resources: { builtin: { w: "0x01000000' + b + '" } } #-}' for b in ("0102", "03FF")]
    first, missing, last = read_text("\n// -----\n".join([use + blobs[0], use, use + blobs[1]]))
    assert (first.body.ops[0].value, last.body.ops[0].value) == ((1, 2), (3, -1))
    assert missing.body.ops[0].reason == "its resource is not in the file"


@pytest.mark.parametrize(
    ("section", "value"),
    [
        ('dialect_resources: { builtin: { w: "0x010000000102"\n// w: "0x010000000304"\n} }', (1, 2)),
        ('dialect_resources: { my: { w: "0x010000000304" }, builtin: { w: "0x010000000102" } }', (1, 2)),
        ('external_resources: { builtin: { w: "0x010000000102" } }', None),
        ('dialect_resources: { builtin: { w: "0x0100000001" } }', None),
    ],
)
def test_a_blob_is_the_builtin_dialects_and_holds_every_element(section, value):
    use = function_text("%0 = arith.constant dense_resource<w> : tensor<2xi8>")
    (op,) = read_text(f"{use}{{-# {section} #-}}")[0].body.ops
    assert op.value == value if value else isinstance(op, ir.Unsupported)


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("arith.addi %i, %i overflow<nuw, nsw> : i32", ("nsw", "nuw")),
        ("arith.addi %i, %i overflow<none> : i32", ()),
        ("arith.extui %i nneg : i32 to i64", ("nneg",)),
        ("arith.addf %x, %x {fastmath = #arith.fastmath<nsz>} : f32", ("nsz",)),
        ("arith.addf %x, %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32", ("fast",)),
    ],
)
def test_flags(text, flags):
    assert read_op(f"%0 = {text}", ARGUMENTS).flags == flags


def test_an_encoding_is_part_of_the_type_however_it_is_spaced():
    text = "#e = #my.layout< rows=2 ,cols = [1,2] >\n" + function_text(
        "",
        "%a: tensor<4xf32, #e>, %b: tensor<4 x f32,#my.layout<rows = 2, cols = [1, 2]>>, %c: tensor<4xf32>",
    )
    a, b, c = (argument.type for argument in read_text(text)[0].arguments)
    assert a == b != c


CONVOLUTION = """%0 = "linalg.conv_1d_nwc_wcf"(%t, %t, %t) <{{operandSegmentSizes = array<i32: 2, 1>{}}}> ({{
  ^bb0(%in: f32, %weight: f32, %out: f32):
    %product = arith.mulf %in, %weight : f32
    %sum = arith.addf %out, %product : f32
    linalg.yield %sum : f32
  }}) {{{}}} : (tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>"""


def convolution(properties="", attributes=""):
    return read_op(CONVOLUTION.format(properties, attributes), "%t: tensor<?x?x?xf32>")


def test_strides_and_dilations_scale_the_maps_of_a_convolution():
    def place(*args, **kwargs):
        return affine_map(convolution(*args, **kwargs).maps[0]).partition("-> ")[2]

    assert place() == place(", strides = dense<1> : vector<1xi64>") == "(d0, d1 + d3, d4)>"
    assert place(", strides = dense<2> : tensor<1xi64>") == "(d0, d1 * 2 + d3, d4)>"
    assert place(attributes="dilations = dense<3> : tensor<1xi64>") == "(d0, d1 + d3 * 3, d4)>"


def test_a_stale_cache_of_maps_counts():
    def cached(source, window="x, c, f"):
        results = (source, window, "n, w, f")
        maps = ", ".join(f"affine_map<(n, w, f, x, c) -> ({each})>" for each in results)
        return convolution(attributes=f"linalg.memoized_indexing_maps = [{maps}]")

    assert cached("n, w + x, c").maps == convolution().maps
    assert cached("n, w * 2 + x, c").maps == convolution(", strides = dense<2> : tensor<1xi64>").maps
    for other in (cached("n, w + x + 1, c"), cached("n, w * 0 + x, c"), cached("n, w + x, c", "w + x, c, f")):
        assert isinstance(other, ir.Unsupported)
    swapped = ", ".join(f"affine_map<(m, k) -> ({each})>" for each in ("k, m", "k", "m"))
    product = read_op(
        f"%0 = linalg.matvec {{linalg.memoized_indexing_maps = [{swapped}]}} "
        "ins(%m, %a : tensor<?x?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>",
        ARGUMENTS,
    )
    assert isinstance(product, ir.Unsupported)


def test_every_attribute_of_a_tosa_op_counts():
    def clamp(attributes):
        line = f'%0 = "tosa.clamp"(%a) {attributes} : (tensor<?xf32>) -> tensor<?xf32>'
        return read_op(line, ARGUMENTS)

    spellings = ["", "<{low = 0.0}>", "<{low = 1.0}>", "<{low = 0.0}> {mode = #tosa.nan_mode<IGNORE>}"]
    assert len({clamp(each).signature for each in spellings}) == 4
    assert clamp("<{a = 1, b = 2}>").signature == clamp("{b = 2, a = 1}").signature
    for reference in ("@table", "dense_resource<w> : tensor<2xi8>", "#my.wrap<#alias>"):
        assert isinstance(clamp(f"{{a = {reference}}}"), ir.Unsupported)


def test_a_rounding_mode_makes_an_op_opaque():
    up, down = (
        read_op(f"%0 = arith.truncf %x {mode} : f32 to f16", ARGUMENTS) for mode in ("upward", "downward")
    )
    assert isinstance(up, Opaque) and up.signature != down.signature


@pytest.mark.parametrize(
    ("body", "name", "reason"),
    [
        ('%0 = my.op a ; <( %x $ ) { "}" } // }\n : f32', "my.op", ""),
        ('%0 = "my.op"(%x) : (f32) -> f32', "my.op", ""),
        ("%0 = constant @g : () -> ()", "func.constant", ""),
        ("%0 = tensor.cast %a : tensor<?xf32> to tensor<*xf32>", "tensor.cast", "it works on tensor<*xf32>"),
        ("%0 = ub.poison : tensor<*xi8>", "ub.poison", "it works on tensor<*xi8>"),
        ("%0 = tensor.empty() : tensor<4xf32, #sparse_tensor.encoding<{}>>", "tensor.empty", "it works on"),
        ("scf.for unsigned %j = %n to %n step %n {}", "scf.for", "unsigned"),
        ("scf.for %j = %i to %i step %i : i32 {}", "scf.for", "it counts in i32"),
        ('%0 = "arith.negf"(%x) <{novel}> : (f32) -> f32', "arith.negf", "it has the attribute novel"),
        ("%0 = arith.negf %x fastmath<novel> : f32", "arith.negf", "it has the flag 'novel'"),
        ("%0 = arith.divsi %i, %i overflow<nsw> : i32", "arith.divsi", "overflowFlags"),
        ("%0 = index.casts %n : index to ui8", "index.casts", "it converts"),
        ("%0 = ub.poison <#my.poison> : f32", "ub.poison", "special"),
        (
            '%0 = "linalg.fill"(%x, %a) <{operandSegmentSizes = array<i32: 1, 1>}> ({'
            "^bb0(%in: f32, %out: f32): linalg.yield %out : f32 }) : (f32, tensor<?xf32>) -> tensor<?xf32>",
            "linalg.fill",
            "its body is not the usual one",
        ),
    ],
)
def test_an_unsupported_op_is_named_and_hides_no_other_function(body, name, reason):
    nested = f"%true = arith.constant true\nscf.if %true {{\n{body}\n}}"
    first, second = read_text(function_text(nested, ARGUMENTS) + "func.func @g() { return }")
    (op,) = first.body.ops
    assert isinstance(op, ir.Unsupported) and (op.name, op.location.line) == (name, 4)
    assert reason in op.reason
    assert (second.name, second.body.ops) == ("g", ())


@pytest.mark.parametrize("op", ["linearize_index [%v, %v] by (2, 3)", "delinearize_index %v into (2)"])
def test_index_ops_on_vectors_are_unsupported(op):
    found = read_op(f"%0 = affine.{op} : vector<4xindex>", "%v: vector<4xindex>")
    assert isinstance(found, ir.Unsupported) and found.reason == "it works on vector<4xindex>"


def test_several_blocks_are_unsupported():
    (op,) = read_ops("return\n^unreachable:")
    assert isinstance(op, ir.Unsupported) and (op.name, op.reason) == ("func.func", "it has several blocks")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (
            '%0 = "tensor.dim"(%a) : (tensor<?xf32>) -> index',
            "the number of its operands is 1, but must be 2",
        ),
        ('%0 = "tensor.dim"(%a, %i) : (tensor<?xf32>, i32) -> index', "%i must be an index, but is i32"),
        ('"tensor.empty"() : () -> ()', "the number of its results is 0"),
        ("%0 = tensor.cast %x : f32 to tensor<f32>", "%x must be a ranked tensor"),
        ('%0 = "tensor.concat"(%a) : (tensor<?xf32>) -> tensor<?xf32>', "it lacks the attribute dim"),
        ('%0 = "arith.constant"() {value = 1 : i8} : () -> i32', "its value must have the type"),
        (
            "%0 = tensor.generate %n { ^bb0(%j: index): linalg.yield %x : f32 } : tensor<?xf32>",
            "tensor.yield",
        ),
        ("%0 = linalg.map { math.exp } ins(%m : tensor<?x?xf32>) outs(%a : tensor<?xf32>)", "the shape"),
        ("%0 = arith.negf %1 : f32\n%1 = arith.negf %x : f32", "%1 is used before its definition"),
        ("scf.yield", "it must be the last op of its block"),
        (
            "%e = tensor.empty() : tensor<4xindex>\n"
            "%0 = linalg.fill ins(%i : i32) outs(%e : tensor<4xindex>) -> tensor<4xindex>",
            "it cannot convert i32 to index",
        ),
        ('%0 = "index.add"(%i, %i) : (i32, i32) -> i32', "%i must be an index"),
        ("%0 = bufferization.alloc_tensor(%n) copy(%a) : tensor<?xf32>", "no sizes"),
        (
            "%0 = bufferization.materialize_in_destination %m in %a "
            ": (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?xf32>",
            "does not fit",
        ),
        (
            "%0 = linalg.contract indexing_maps = [affine_map<(d) -> (d + 1)>, affine_map<(d) -> (d)>, "
            "affine_map<(d) -> (d)>] ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) "
            "-> tensor<?xf32>",
            "must be a dimension",
        ),
        (
            '%0 = "tensor.pad"(%a, %n) <{operandSegmentSizes = array<i32: 1, 1, 0>, '
            "static_low = array<i64: 1>, static_high = array<i64: 1>}> ({}) "
            ": (tensor<?xf32>, index) -> tensor<?xf32>",
            "static_low leaves 0 places for 1 operands",
        ),
    ],
)
def test_an_op_with_the_wrong_parts_is_malformed(body, reason):
    op = next(op for op in read_ops(body, ARGUMENTS) if not isinstance(op, Empty))
    assert isinstance(op, ir.Malformed) and reason in op.reason


@pytest.mark.parametrize("last", ["%0 = arith.negf %x : f32", "util.return"])
def test_a_function_without_its_return_is_malformed(last):
    (function,) = read_text(f"func.func @f(%x: f32) {{ {last} }}")
    assert function.body.ops[-1].reason == "its body must end in func.return"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("// nothing", []),
        (f"module @a {{ module {{ {EMPTY} }} }}", ["f"]),
        (
            f"module @a {{ {EMPTY} }} module @b {{ module @c {{ {EMPTY} }} }} {EMPTY}",
            ["a::f", "b::c::f", "f"],
        ),
        (f"{EMPTY}\n// -----\n{EMPTY}\n// -----\nmodule {{ {EMPTY} }}", ["f", "f#2", "f#3"]),
        (f'func.func @"f#2"() {{ return }} {EMPTY} {EMPTY}', ["f#2", "f", "f#3"]),
        (f"func.func private @g(f32 {{my.a}}) -> (f32 {{my.b}}) attributes {{c}}\n{EMPTY}", ["f"]),
        (
            f"module attributes {{transform.with_named_sequence}} {{ transform.s {{ a ; b }}\n{EMPTY} }}",
            ["f"],
        ),
        (f'memref.global "private" @g : memref<1xi8> = dense<1>\n#a = 1\n{EMPTY}', ["f"]),
        ("gpu.module @m { gpu.func @kernel() kernel { gpu.return } }\nllvm.func @declared()", ["kernel"]),
        ('func.func @"caf\\C3\\A9 \\22"() { return }', ['café "']),
    ],
)
def test_the_functions_of_a_file(text, expected):
    assert names(text) == expected


def test_functions_are_found_in_the_ops_of_other_dialects():
    assert names((SAMPLES / "iree.mlir").read_text()) == ["tied", "inner"]


def test_each_chunk_has_its_own_aliases():
    chunks = (f"!t = {element}\n{function_text('', '%x: !t')}" for element in ("f32", "i8"))
    functions = read_text("// -----\n".join(chunks))
    assert [str(function.arguments[0].type) for function in functions] == ["f32", "i8"]


def test_a_comment_that_looks_like_a_chunk_marker_loses_no_alias():
    (function,) = read_text("!t = f32\n// ----- helpers -----\n" + function_text("", "%x: !t"))
    assert function.arguments[0].type == ir.F32


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r"])
def test_other_line_ends_and_standard_input(tmp_path, monkeypatch, line_end):
    sample = SAMPLES / "every_release.mlir"
    content = b"\xef\xbb\xbf" + sample.read_bytes().replace(b"\n", line_end)
    (tmp_path / "windows.mlir").write_bytes(content)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    expected = list(map(structure, read_file(str(sample))))
    assert list(map(structure, read_file(str(tmp_path / "windows.mlir")))) == expected
    piped = read_file("-")
    assert list(map(structure, piped)) == expected
    assert piped[0].location.file == "<stdin>"
