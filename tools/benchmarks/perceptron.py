"""A perceptron of any depth, and a pipeline that takes it from named ops to vectors and loops on buffers."""

from __future__ import annotations

import subprocess
from pathlib import Path

PASSES = (
    "inline",
    "linalg-block-pack-matmul{block-factors=8,8,4}",
    "canonicalize",
    "transform-interpreter{entry-point=lower_packs}",
    "transform-interpreter{entry-point=tile}",
    "canonicalize",
    "transform-interpreter{entry-point=vectorize}",
    "canonicalize",
    "one-shot-bufferize{bufferize-function-boundaries}",
    "convert-linalg-to-loops",
    "fold-memref-alias-ops",
    "canonicalize",
)
_WIDTHS = (50, 70)
"""They alternate. No block divides one, so each layer is padded."""
_ANY = "!transform.any_op"


def _activation(width: int) -> str:
    rows, row = f"tensor<?x{width}xf32>", f"tensor<{width}xf32>"
    return f"""func.func private @activate{width}(%sums: {rows}, %bias: {row}) -> {rows} {{
  %floor = arith.constant 0.0 : f32
  %active = linalg.generic {{
      indexing_maps = [affine_map<(m, n) -> (n)>, affine_map<(m, n) -> (m, n)>],
      iterator_types = ["parallel", "parallel"]}} ins(%bias : {row}) outs(%sums : {rows}) {{
  ^bb0(%shift: f32, %sum: f32):
    %shifted = arith.addf %sum, %shift : f32
    %clipped = arith.maximumf %shifted, %floor : f32
    linalg.yield %clipped : f32
  }} -> {rows}
  return %active : {rows}
}}
"""


def model(layers: int) -> str:
    """Each layer has its own weights and bias, as arguments. The batch size is dynamic."""
    widths = [_WIDTHS[at % len(_WIDTHS)] for at in range(layers + 1)]
    types = [f"tensor<?x{width}xf32>" for width in widths]
    arguments, body = [f"%x0: {types[0]}"], ""
    for at in range(1, layers + 1):
        weights, bias = f"tensor<{widths[at - 1]}x{widths[at]}xf32>", f"tensor<{widths[at]}xf32>"
        arguments += [f"%w{at}: {weights}", f"%b{at}: {bias}"]
        body += f"""  %e{at} = tensor.empty(%rows) : {types[at]}
  %z{at} = linalg.fill ins(%nought : f32) outs(%e{at} : {types[at]}) -> {types[at]}
  %s{at} = linalg.matmul ins(%x{at - 1}, %w{at} : {types[at - 1]}, {weights})
      outs(%z{at} : {types[at]}) -> {types[at]}
  %x{at} = func.call @activate{widths[at]}(%s{at}, %b{at}) : ({types[at]}, {bias}) -> {types[at]}
"""
    return f"""{"".join(map(_activation, _WIDTHS))}func.func @f({", ".join(arguments)}) -> {types[-1]} {{
  %first = arith.constant 0 : index
  %nought = arith.constant 0.0 : f32
  %rows = tensor.dim %x0, %first : {types[0]}
{body}  return %x{layers} : {types[-1]}
}}
"""


def _lowering(op: str, *made: str) -> str:
    handle, results = f'!transform.op<"linalg.{op}">', ", ".join(f'!transform.op<"{each}">' for each in made)
    return f"""%{op} = transform.structured.match ops{{["linalg.{op}"]}} in %top : ({_ANY}) -> {handle}
    transform.structured.lower_{op} %{op} : ({handle}) -> ({results})
    """


def _schedule() -> str:
    kinds = ", ".join(f"#linalg.iterator_type<{kind}>" for kind in ("parallel", "parallel", "reduction") * 2)
    blocked = f"""%blocked = transform.structured.match attributes {{iterator_types = [{kinds}]}} in %top
      : ({_ANY}) -> {_ANY}
    """
    bodies = {
        "lower_packs": _lowering("pack", "tensor.pad", "tensor.expand_shape", "linalg.transpose")
        + _lowering(
            "unpack", "tensor.empty", "linalg.transpose", "tensor.collapse_shape", "tensor.extract_slice"
        ),
        "tile": f"""{blocked}%nest:4 = transform.structured.tile_using_for %blocked tile_sizes [1, 1, 1]
      : ({_ANY}) -> ({", ".join([_ANY] * 4)})""",
        "vectorize": f"{blocked}transform.structured.vectorize %blocked : {_ANY}",
    }
    sequences = "".join(
        f"""  transform.named_sequence @{name}(%top: {_ANY} {{transform.readonly}}) {{
    {body}
    transform.yield
  }}
"""
        for name, body in bodies.items()
    )
    return f"module attributes {{transform.with_named_sequence}} {{\n{sequences}}}\n"


def compile_in_steps(layers: int, folder: Path, tool: str) -> list[Path]:
    """The model's file, and one for the output of each pass."""
    schedule, files = (
        folder / "schedule.mlir",
        [folder / f"{layers}-{at}.mlir" for at in range(len(PASSES) + 1)],
    )
    schedule.write_text(_schedule())
    files[0].write_text(model(layers))
    for source, flag, target in zip(files, PASSES, files[1:]):
        passes = f"transform-preload-library{{transform-library-paths={schedule}}},{flag}"
        subprocess.run([tool, source, f"--pass-pipeline=builtin.module({passes})", "-o", target], check=True)
    return files
